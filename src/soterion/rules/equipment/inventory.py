"""A character's inventory: finding, pricing, adding and removing goods (M3, F6, W)."""

from collections.abc import Iterable
from fractions import Fraction

from soterion.errors import Refusal
from soterion.names import Index, fold
from soterion.rules.characters.belongings import Item, Items, Place, Weapon, placed
from soterion.rules.characters.character import GOODS, Character
from soterion.rules.equipment import suits
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.content import ArmorSet, Gear, WeaponKind
from soterion.rules.schema.enums import Size
from soterion.rules.schema.lookups import goods_id
from soterion.rules.schema.money import Money

Goods = Item | Weapon


def title(goods: Goods, book: Book) -> str:
    known = book.wearables.get(goods.name) or book.gear.get(goods.name)
    return known.name if known and isinstance(goods, Item) else goods.name


def how_many(goods: Goods) -> int:
    return goods.quantity if isinstance(goods, Item) else 1 if goods.count is None else goods.count


def list_price(goods: Goods, size: Size, book: Book) -> Money | None:
    """Return the price of one new item, for an owner of this size."""
    if goods.price is not None:
        return goods.price
    if isinstance(goods, Weapon):
        kind = goods.entry(book)
        return kind.price.times(book.sizes[goods.size or size]) if kind and kind.price is not None else None
    if wearable := book.wearables.get(goods.name):
        return suits.price(wearable, goods.size or size, book)
    return book.gear[goods.name].price if goods.name in book.gear else None


def resale(parcel: list[Goods], size: Size, rules: Ruleset) -> Money | None:
    """Return what goods sell for; None if any has no price."""
    worth = Money(0)
    for goods in parcel:
        each = list_price(goods, size, rules.book)
        if each is None:
            return None
        worth += each.times(how_many(goods))
    return worth.times(rules.rulings.resale_share)


def weight_lb(goods: Goods, size: Size, book: Book) -> Fraction:
    """Return the weight of one item, or 0 if the book does not list it."""
    if isinstance(goods, Weapon):
        kind = goods.entry(book)
        return kind.weight_lb * book.sizes[goods.size or size] if kind else Fraction(0)
    if wearable := book.wearables.get(goods.name):
        return suits.weight_lb(wearable, goods.size or size, book)
    return book.gear[goods.name].weight_lb if goods.name in book.gear else Fraction(0)


def entry_of(goods: Goods, book: Book) -> ArmorSet | Gear | WeaponKind | None:
    if isinstance(goods, Weapon):
        return goods.entry(book)
    return book.wearables[goods.name].set if goods.name in book.wearables else book.gear.get(goods.name)


def is_for_sale(kind: ArmorSet | Gear | WeaponKind) -> bool:
    """Return whether a player may buy it."""
    return kind.is_offered and kind.price is not None


def make_shop_goods(name: str, quantity: int, size: Size, book: Book) -> list[Goods]:
    kind = None if book.armor_index.get(name) else book.indexes.weapons.get(name)
    if not kind:
        return [Item(name=goods_id(book, name), quantity=quantity)]
    weapon = Weapon.of(kind, size)
    weapon = weapon.but(price=list_price(weapon, size, book))
    return [weapon.but(count=quantity)] if book.is_counted(kind) else [weapon] * quantity


def stow_goods(who: Character, parcel: Iterable[Goods], book: Book, *, in_hand: bool = True) -> Character:
    """Add goods to a character. Only identical goods stack (M3), and a weapon may go into a free hand."""

    def kind(goods: Goods) -> Goods:
        alike = goods.but(id="", price=list_price(goods, who.size, book))
        return alike.but(quantity=1) if isinstance(alike, Item) else alike.but(count=1, place=None)

    gear, weapons = list(who.gear), list(who.weapons)
    stacks = {kind(item): at for at, item in reversed(list(enumerate(gear)))}
    for goods in parcel:
        goods = goods.but(size=None) if goods.size == who.size else goods
        if isinstance(goods, Item):
            at = stacks.setdefault(kind(goods), len(gear))
            gear[at : at + 1] = [gear[at].but(quantity=gear[at].quantity + goods.quantity) if gear[at:] else goods]
        elif goods.count and (
            had := next((w for w in weapons if w.count is not None and kind(w) == kind(goods)), None)
        ):
            weapons[weapons.index(had)] = had.but(count=how_many(had) + goods.count)
        else:
            weapons.append(goods.but(place=None if in_hand else Place.STOWED))
    return who.but(gear=tuple(gear), weapons=placed(tuple(weapons)))


def possessions(who: Character) -> list[Goods]:
    """Return all the goods that a character could hand over."""
    weapons = (each for each in who.weapons if not each.natural and each.count != 0)
    return [*weapons, *who.armor, *(each for each in who.gear if each.quantity)]


def sized(goods: Goods, owner: Character, book: Book) -> Goods:
    """Mark armor or a weapon with its owner's size, which it keeps when it changes hands (M3)."""
    has_a_size = isinstance(goods, Weapon) or goods.name in book.wearables
    return goods.but(size=goods.size or owner.size) if has_a_size else goods


def resized(old: Character, new: Character, book: Book) -> Character:
    """Return the new sheet, with the goods that it already had keeping their old size (M3)."""
    had = {each.id for field in GOODS for each in getattr(old, field)}

    def kept(goods: Goods) -> Goods:
        if goods.id not in had or (isinstance(goods, Weapon) and goods.natural):
            return goods
        goods = sized(goods, old, book)
        return goods.but(size=None) if goods.size == new.size else goods

    return new if new.size == old.size else new.but(**{key: tuple(map(kept, getattr(new, key))) for key in GOODS})


def take_armor(items: Items, wanted: Armor, book: Book, most: int = 1) -> tuple[Items, list[Item]]:
    """Take up to `most` of some armor, and return what is left and what was taken.

    A piece can be taken out of a set, and asking for a set takes any loose pieces of it.
    """
    items = _split_sets(items, wanted, book, most)
    stacks = {item.name: at for at, item in reversed(list(enumerate(items))) if item.quantity}
    names = [wanted.id] if wanted.id in stacks else [piece.id for piece in wanted.pieces if piece.id in stacks]
    return take_each(items, [stacks[name] for name in names], most)


def take_each(items: Items, places: list[int], most: int = 1) -> tuple[Items, list[Item]]:
    """Take the same number, up to `most`, from each index. Return what is left and what was taken."""
    number = min([most, *(items[at].quantity for at in places)])
    left = (item.but(quantity=item.quantity - number) if at in places else item for at, item in enumerate(items))
    kept = tuple(item for at, item in enumerate(left) if item.quantity or at not in places)
    return kept, [items[at].but(quantity=number) for at in places]


def _split_sets(items: Items, wanted: Armor, book: Book, most: int) -> Items:
    """Split up to `most` sets into pieces, if that is the only way to get the wanted piece."""
    whole = book.wearables[wanted.set.id]
    have = [item.name if item.quantity else None for item in items]
    if wanted.id in have or whole.id not in have:
        return items
    left, (suits,) = take_each(items, [have.index(whole.id)], most)

    def part(piece: Armor) -> Item:
        price = None if suits.price is None else suits.price.times(piece.share)
        return suits.but(name=piece.id, bonus=suits.bonus * piece.share, price=price, id="")

    return (*left, *map(part, whole.pieces))


def take_goods(who: Character, name: str, quantity: int, book: Book) -> tuple[Character, list[Goods]]:
    """Remove goods, and return the character and the goods. An id picks that item first; carried goes before worn."""
    parcel: list[Goods] = []
    if chosen := next((goods for goods in possessions(who) if goods.id == name), None):
        who, first = _take_from(who, chosen, quantity, book)
        name, parcel = chosen.name, [sized(first, who, book)]
    else:
        name = owned_name(who, name, book) or name
    got = sum(map(how_many, parcel))
    while got < quantity:
        who, more = _take_some(who, name, quantity - got, book)
        if not more:
            what = title(Item(name=name), book)
            owned = Index.of("item", [title(goods, book) for goods in possessions(who)])
            amount = f"only {got} of {what}" if got else f"no {what}{owned.hint(what)}"
            raise Refusal(f"{who.name} has {amount}")
        got += how_many(more[0])  # the loose pieces of one set count as one
        parcel += [sized(goods, who, book) for goods in more]
    return stow_goods(who.but(gear=()), who.gear, book), parcel


def owned_name(who: Character, typed: str, book: Book) -> str | None:
    """Return the sheet's name for typed goods. Any listed armor counts, since it may be part of a set."""
    names = {goods.name: goods.name for goods in possessions(who)}
    if typed in names:
        return typed
    listed = book.armor_index.get(typed) or book.indexes.gear.get(typed)
    if listed and (listed.id in names or listed.id in book.wearables):
        return listed.id
    return Index("item", names).get(typed)


def _take_some(who: Character, name: str, most: int, book: Book) -> tuple[Character, list[Goods]]:
    if wanted := book.wearables.get(name):
        for field in ("gear", "armor"):
            left, got = take_armor(getattr(who, field), wanted, book, most)
            if got:
                return who.but(**{field: left}), [*got]
    in_order: list[Goods] = [*who.gear, *(each for each in reversed(who.weapons) if not each.natural)]
    if goods := next((each for each in in_order if each.name == name and how_many(each)), None):
        who, gone = _take_from(who, goods, most, book)
        return who, [gone]
    return who, []


def _take_from(who: Character, goods: Goods, most: int, book: Book) -> tuple[Character, Goods]:
    """Take up to `most` out of one stack."""
    number, rest = min(most, how_many(goods)), max(0, how_many(goods) - most)
    if isinstance(goods, Weapon):
        field, keep = "weapons", bool(rest)
        left: Goods = goods.but(count=rest)
        gone: Goods = goods.but(count=number) if rest else goods
    else:
        field = "gear" if goods in who.gear else "armor"
        # An empty quiver stays on the sheet, or its arrows would stop being counted and never run out.
        keep = bool(rest) or any(goods in quivers(who, weapon, book) for weapon in who.weapons)
        left, gone = goods.but(quantity=rest), goods.but(quantity=number)
    held = getattr(who, field)
    at = held.index(goods)
    return who.but(**{field: (*held[:at], *[left] * keep, *held[at + 1 :])}), gone


def quivers(who: Character, weapon: Weapon, book: Book) -> list[Item]:
    """Return the carried gear that a weapon shoots, where the sheet counts any."""
    if weapon.ammunition:
        return [item for item in who.gear if fold(item.name) == fold(weapon.ammunition)]
    return [item for item in who.gear if item.name in book.gear and book.gear[item.name].ammunition_for == weapon.group]


def shots_left(who: Character, weapon: Weapon, rules: Ruleset) -> int | None:
    """Return the shots left for a weapon, or None if its ammunition is not counted."""
    if not rules.rulings.count_ammunition:
        return None
    carried = quivers(who, weapon, rules.book)
    return sum(item.quantity for item in carried) if carried else weapon.count


def after_a_shot(who: Character, weapon: Weapon, rules: Ruleset) -> Character:
    if not shots_left(who, weapon, rules):
        return who
    if quiver := next((item for item in quivers(who, weapon, rules.book) if item.quantity), None):
        at = who.gear.index(quiver)
        return who.but(gear=(*who.gear[:at], quiver.but(quantity=quiver.quantity - 1), *who.gear[at + 1 :]))
    return with_weapon(who, weapon, count=(weapon.count or 1) - 1)


def with_weapon(who: Character, weapon: Weapon, **changes: object) -> Character:
    at = who.weapons.index(weapon)
    return who.but(weapons=(*who.weapons[:at], weapon.but(**changes), *who.weapons[at + 1 :]))
