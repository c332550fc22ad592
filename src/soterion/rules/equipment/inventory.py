"""Goods changing hands: finding, pricing, taking and stowing them (M3, F6, W)."""

from fractions import Fraction

from soterion.errors import Refusal
from soterion.names import Index, fold
from soterion.rules.characters.belongings import Item, Weapon, placed
from soterion.rules.characters.character import Character
from soterion.rules.equipment import suits
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.enums import Reach, Size
from soterion.rules.schema.lookups import goods_id
from soterion.rules.schema.money import Money

Goods = Item | Weapon


def title(goods: Goods, book: Book) -> str:
    known = book.wearables.get(goods.name) or book.gear.get(goods.name)
    return known.name if known and isinstance(goods, Item) else goods.name


def how_many(goods: Goods) -> int:
    return goods.quantity if isinstance(goods, Item) else 1 if goods.count is None else goods.count


def list_price(goods: Goods, size: Size, book: Book) -> Money | None:
    """What one costs new, for an owner of this size."""
    if goods.price is not None:
        return goods.price
    if isinstance(goods, Weapon):
        kind = book.weapon_index.get(goods.name)
        return kind.price.times(book.sizes[size]) if kind else None
    if wearable := book.wearables.get(goods.name):
        return suits.price(wearable, goods.size or size, book)
    return book.gear[goods.name].price if goods.name in book.gear else None


def resale(parcel: list[Goods], size: Size, rules: Ruleset) -> Money | None:
    """What goods sell for; None if any has no price."""
    worth = Money(0)
    for goods in parcel:
        each = list_price(goods, size, rules.book)
        if each is None:
            return None
        worth += each.times(how_many(goods))
    return worth.times(rules.rulings.resale_share)


def weight_lb(goods: Goods, size: Size, book: Book) -> Fraction:
    """What one weighs; nothing, if the book does not list it."""
    if isinstance(goods, Weapon):
        kind = book.weapon_index.get(goods.name)
        return kind.weight_lb * book.sizes[size] if kind else Fraction(0)
    if wearable := book.wearables.get(goods.name):
        return suits.weight_lb(wearable, goods.size or size, book)
    return book.gear[goods.name].weight_lb if goods.name in book.gear else Fraction(0)


def from_the_shop(name: str, quantity: int, size: Size, book: Book) -> list[Goods]:
    kind = None if book.armor_index.get(name) else book.weapon_index.get(name)
    if not kind:
        return [Item(name=goods_id(book, name), quantity=quantity)]
    weapon = Weapon.of(kind, size).but(price=kind.price.times(book.sizes[size]))
    counted = book.skills[kind.group].reach is Reach.THROWN and not kind.ammunition
    return [weapon.but(count=quantity)] if counted else [weapon] * quantity


def stowed(who: Character, *parcel: Goods) -> Character:
    """With more goods. Like is stacked with like, and a weapon goes into a free hand."""
    gear, weapons = list(who.gear), list(who.weapons)
    for goods in parcel:
        if isinstance(goods, Item):
            item = goods.but(size=None) if goods.size == who.size else goods
            at = next((n for n, had in enumerate(gear) if had.but(quantity=item.quantity, id=item.id) == item), None)
            if at is None:
                gear.append(item)
            else:
                gear[at] = gear[at].but(quantity=gear[at].quantity + item.quantity)
        elif goods.count is not None and (had := next((w for w in weapons if _same_kind(w, goods)), None)):
            weapons[weapons.index(had)] = had.but(count=(had.count or 0) + goods.count)
        else:
            weapons.append(goods.but(place=None))
    return who.but(gear=tuple(gear), weapons=placed(tuple(weapons)))


def _same_kind(had: Weapon, new: Weapon) -> bool:
    return had.count is not None and (had.name, had.group, had.damage) == (new.name, new.group, new.damage)


def possessions(who: Character) -> list[Goods]:
    """All that could be handed over."""
    return [
        *(w for w in who.weapons if not w.natural and w.count != 0),
        *who.armor,
        *(i for i in who.gear if i.quantity),
    ]


def worth(who: Character, book: Book) -> Money:
    """What all of a character's priced goods cost new."""
    prices = ((list_price(goods, who.size, book), how_many(goods)) for goods in possessions(who))
    return sum((each.times(count) for each, count in prices if each), Money(0))


def sized(goods: Goods, owner: Character, book: Book) -> Goods:
    """Armor keeps the size of the owner that it leaves."""
    return (
        goods.but(size=goods.size or owner.size) if isinstance(goods, Item) and goods.name in book.wearables else goods
    )


def take_armor(items: tuple[Item, ...], wanted: Armor) -> tuple[tuple[Item, ...], list[Item]]:
    """What is left, and what was taken. A piece can come out of a set, and a set stands for any of its pieces."""
    have = [item.name for item in items]
    if wanted.id in have:
        return without_one(items, [have.index(wanted.id)])
    return without_one(items, [have.index(piece.id) for piece in wanted.pieces if piece.id in have])


def without_one(items: tuple[Item, ...], places: list[int]) -> tuple[tuple[Item, ...], list[Item]]:
    """What is left after taking one from each of these places, and what was taken."""
    left = (item.but(quantity=item.quantity - 1) if at in places else item for at, item in enumerate(items))
    return tuple(item for at, item in enumerate(left) if item.quantity or at not in places), [
        items[at].but(quantity=1) for at in places
    ]


def broken_up(items: tuple[Item, ...], wanted: Armor, book: Book) -> tuple[Item, ...]:
    """With one set split into its pieces, if that is the only way to get at the wanted piece."""
    whole = book.wearables[wanted.set.id]
    have = [item.name for item in items]
    if wanted.id in have or whole.id not in have:
        return items
    left, (suit,) = without_one(items, [have.index(whole.id)])
    return (*left, *(suit.but(name=p.id, bonus=suit.bonus * p.share, price=None, id="") for p in whole.pieces))


def taken(who: Character, name: str, quantity: int, book: Book) -> tuple[Character, list[Goods]]:
    """Without some goods, and those goods. An id takes that very thing first; then what is carried goes first."""
    parcel: list[Goods] = []
    if chosen := next((goods for goods in possessions(who) if goods.id == name), None):
        who, first = _take_from(who, chosen, quantity, book)
        name, parcel = title(chosen, book), [sized(first, who, book)]
    got = sum(map(how_many, parcel))
    while got < quantity:
        who, more = _take_some(who, name, quantity - got, book)
        if not more:
            owned = Index.of("item", [title(goods, book) for goods in possessions(who)])
            raise Refusal(
                f"{who.name} has only {got} of {name}" if got else f"{who.name} has no {name}{owned.hint(name)}"
            )
        got += how_many(more[0])  # the loose pieces of one set count as one
        parcel += [sized(goods, who, book) for goods in more]
    return who, parcel


def _take_some(who: Character, name: str, most: int, book: Book) -> tuple[Character, list[Goods]]:
    if wanted := book.armor_index.get(name):
        for field in ("gear", "armor"):
            left, got = take_armor(broken_up(getattr(who, field), wanted, book), wanted)
            if got:
                return who.but(**{field: left}), [*got]
    key = fold(goods_id(book, name))
    carried = (item for item in who.gear if fold(item.name) == key and item.quantity)
    armed = (each for each in reversed(who.weapons) if fold(each.name) == fold(name) and each in possessions(who))
    if goods := next(carried, None) or next(armed, None):
        who, gone = _take_from(who, goods, most, book)
        return who, [gone]
    return who, []


def _take_from(who: Character, goods: Goods, most: int, book: Book) -> tuple[Character, Goods]:
    """Up to `most` out of one stack."""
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
    """The carried gear that a weapon shoots, where the sheet counts any."""
    if weapon.ammunition:
        return [item for item in who.gear if fold(item.name) == fold(weapon.ammunition)]
    return [item for item in who.gear if item.name in book.gear and book.gear[item.name].ammunition_for == weapon.group]


def shots_left(who: Character, weapon: Weapon, rules: Ruleset) -> int | None:
    """None where nothing is counted."""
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
