"""The abilities, pools and bonuses that a character has from its sheet, class, goods and conditions (E1, E6, E7)."""

from collections import Counter
from collections.abc import Container, Iterator
from dataclasses import dataclass
from functools import lru_cache

from soterion.rules.characters.belongings import Item, Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.schema.abilities import Ability, Bonuses, ClassLevel, Gifts, Profession
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import ArmorSet, Gear, WeaponKind
from soterion.rules.schema.enums import Origin
from soterion.rules.terms import Term


@dataclass(frozen=True)
class Known:
    """An ability that a character has."""

    ability: Ability
    goods: Item | Weapon | None = None
    """What gives it, if it is not the character's own."""
    consumed: bool = False


def callings(who: Character, book: Book) -> list[Profession]:
    """Return a character's class and profession, in that order, if it has them."""
    return list(filter(None, (book.classes.get(who.class_ or ""), book.professions.get(who.profession or ""))))


def _levels(who: Character, book: Book) -> Iterator[tuple[str, ClassLevel]]:
    if kind := book.classes.get(who.class_ or ""):
        yield from ((f"{kind.name} level {at}", kind.levels[at]) for at in sorted(kind.levels) if at <= who.level)


def _goods(who: Character, book: Book) -> Iterator[tuple[Item | Weapon, ArmorSet | Gear | WeaponKind]]:
    """Yield the carried gear and weapons and each complete worn set of armor, with their entries."""
    yield from ((item, book.gear[item.name]) for item in who.gear if item.quantity and item.name in book.gear)
    worn = {item.name: item for item in who.armor if item.name in book.wearables}
    for key, item in {book.wearables[name].set.id: item for name, item in worn.items()}.items():
        if key in worn or all(piece.id in worn for piece in book.wearables[key].pieces):
            yield item, book.armor[key]
    for weapon in who.weapons:
        if weapon.place is not Place.DROPPED and weapon.count != 0 and (kind := weapon.entry(book)):
            yield weapon, kind


@lru_cache(maxsize=512)  # It saves about a tenth of listing a caster's choices.
def abilities(who: Character, rules: Ruleset) -> tuple[Known, ...]:
    """Return a character's abilities. Its own come first, so that no item is used up needlessly."""
    book = rules.book
    own = dict.fromkeys([*who.abilities, *(key for _, level in _levels(who, book) for key in level.abilities)])
    known = [Known(book.abilities[key]) for key in own if key in book.abilities]
    for goods, kind in _goods(who, book):
        known += [Known(book.abilities[key], goods, isinstance(kind, Gear) and kind.consumed) for key in kind.abilities]
    return tuple(known)


def full_pools(who: Character, book: Book) -> dict[str, int]:
    total = Counter(who.pools)
    for _, level in _levels(who, book):
        total.update(level.pools)
    return dict(total)


def pools_left(who: Character, book: Book) -> dict[str, int]:
    return {pool: max(0, full - who.state.spent.get(pool, 0)) for pool, full in full_pools(who, book).items()}


def shortfall(who: Character, ability: Ability, book: Book) -> str | None:
    """Return why the character cannot pay for an ability, if it cannot."""
    left = pools_left(who, book) if ability.cost else {}
    for pool, points in ability.cost.items():
        if (has := left.get(pool, 0)) < points:
            return f"{ability.name} costs {points} {book.pool_name(pool).lower()}, and {who.name} has {has}"
    return None


def pay_for_ability(who: Character, known: Known) -> Character:
    """Return the character after paying an ability's cost and using up any item that it consumes."""
    spent = Counter(who.state.spent) + Counter(known.ability.cost)
    used = known.goods.id if known.goods and known.consumed else None
    left = (item.but(quantity=item.quantity - 1) if item.id == used else item for item in who.gear)
    return who.but(gear=tuple(item for item in left if item.quantity or item.id != used)).having(spent=dict(spent))


def refill_pools(who: Character, book: Book, *when: str) -> Character:
    """Refill the pools whose `refills` is one of `when`: "rest" or "fight"."""
    refills = {pool: book.pools[pool].refills if pool in book.pools else "rest" for pool in who.state.spent}
    return who.having(spent={pool: spent for pool, spent in who.state.spent.items() if refills[pool] not in when})


@lru_cache(maxsize=512)  # It saves about 13% of listing a fighter's choices.
def lasting_bonuses(who: Character, rules: Ruleset) -> list[tuple[str, Bonuses]]:
    book = rules.book
    sources: dict[str, Gifts | Ability] = {each.ability.name: each.ability for each in abilities(who, rules)}
    sources |= dict(_levels(who, book))
    goods = {kind.name: kind for _, kind in _goods(who, book) if not isinstance(kind, WeaponKind)}
    return [(name, each.bonuses) for name, each in (*sources.items(), *goods.items()) if each.bonuses]


def bonus_terms(who: Character, helped: Container[str], rules: Ruleset, weapon: Weapon | None = None) -> list[Term]:
    """Return a term for each source that helps any of these. A weapon helps only its own attacks."""
    sources = [(each.name, each.bonuses) for each in who.state.conditions]
    if rules.book.indexes.has_gifts:
        sources += lasting_bonuses(who, rules)
        if weapon and (kind := weapon.entry(rules.book)) and kind.bonuses:
            sources.append((kind.name, kind.bonuses))
    if not sources:
        return []
    totals = ((name, sum(value for key, value in bonuses.items() if key in helped)) for name, bonuses in sources)
    return [Term(name, total, Origin.TABLE, "E1") for name, total in totals if total]
