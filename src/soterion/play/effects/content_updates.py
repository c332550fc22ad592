"""Keeping what characters hold in step with the entries that it came from (M3).

Weapons and conditions carry their figures, so that they go on working when a pack is gone.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from soterion.play.state.maps import Dropped
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.rules.characters.belongings import FIGURES, ListedWeapon, Weapon
from soterion.rules.characters.character import GOODS, Character
from soterion.rules.characters.state import CONDITION_FIGURES, Condition, ListedCondition
from soterion.rules.equipment.inventory import Goods, list_price
from soterion.rules.schema.abilities import ConditionKind
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import WeaponKind
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import Model

Renamed = dict[tuple[str, str], str]
"""By its owner and its old name, what a weapon is now called."""


def followed(table: Table, book: Book) -> Table:
    """The table with the book's present names and figures. It is the same object if it already has them."""
    rules = Ruleset(book, table.rulings)
    changed = [_changed(who, rules) for who in table.characters]
    holder = _changed(table.common.holder, rules) if table.common.weapons else None
    if not (holder or any(changed)):
        return table
    characters = tuple(new or old for old, new in zip(table.characters, changed, strict=True))
    renamed = _renamed(table.characters, characters)
    maps = [each.but(dropped=_dropped(each.dropped, renamed)) for each in table.maps]
    return replace(
        table,
        characters=characters,
        common=table.common.as_held_by(holder) if holder else table.common,
        map=maps.pop(0) if table.map else None,
        other_maps=tuple(maps),
    )


def with_new_book(table: Table, old: Book, new: Book) -> Table:
    """The table after a change of its packs, closed scenes and all. Goods keep the price that they were made with."""

    def priced(who: Character) -> Character:
        def kept(goods: Goods) -> Goods:
            price = list_price(goods, who.size, old)
            return goods if price in (None, list_price(goods, who.size, new)) else goods.but(price=price)

        return who.but(**{field: tuple(map(kept, getattr(who, field))) for field in GOODS})

    def in_scene(scene: PreparedScene) -> PreparedScene:
        cast = scene.cast
        linked = followed(Table(cast.characters), old).characters
        characters = followed(Table(tuple(map(priced, linked))), new).characters
        if characters == cast.characters:
            return scene
        renamed = _renamed(cast.characters, characters)
        places = tuple(each.but(dropped=_dropped(each.dropped, renamed)) for each in cast.places)
        return scene.with_cast(cast.but(characters=characters, places=places))

    table = replace(
        table,
        characters=tuple(map(priced, table.characters)),
        common=table.common.as_held_by(priced(table.common.holder)),
        scenes=table.scenes.listing(tuple(map(in_scene, table.scenes.listed))),
    )
    return followed(table, new)


@lru_cache(maxsize=1024)
def _changed(who: Character, rules: Ruleset) -> Character | None:
    book = rules.book
    new = who.but(
        weapons=tuple(_linked_weapon(each, who.size, book).following(book, who.size) for each in who.weapons),
        pools=_by_id(who.pools, book),
    ).having(
        conditions=tuple(_linked_condition(each, book).following(book) for each in who.state.conditions),
        spent=_by_id(who.state.spent, book),
    )
    return None if new == who else new


def _by_id(pools: dict[str, int], book: Book) -> dict[str, int]:
    """A pool that was written down under a name of its entry is that entry's."""
    found: dict[str, int] = {}
    for name, points in pools.items():
        key = book.pool_id(name)
        found[key] = max(points, found.get(key, 0))
    return found


def _linked_weapon(weapon: Weapon, owners_size: Size, book: Book) -> Weapon:
    """Formats 1 and 2 did not say which figures were a weapon's own. Those that its entry once had were not."""
    if weapon.listed or weapon.natural:
        return weapon
    kind, size = weapon.entry(book), weapon.size or owners_size
    former = (each for each in book.former if isinstance(each, WeaponKind) and each.id in book.weapons)
    versions = [ListedWeapon.of(each, size) for each in former if each.name == weapon.name]
    if not kind:
        alike = (book.weapons[each.id] for each in versions if each.damage == weapon.damage)
        kind = next(alike, None)
    if not kind or not (versions := [each for each in versions if each.id == kind.id]):
        return weapon
    return weapon.but(listed=ListedWeapon.of(kind, size).but(**_copied(weapon, versions, FIGURES)))


def _linked_condition(condition: Condition, book: Book) -> Condition:
    """One that was laid in format 1 or 2, or before it had an entry. A bare name takes all from its entry."""
    if condition.listed:
        return condition
    former = (each for each in book.former if isinstance(each, ConditionKind) and each.id in book.conditions)
    versions = [each for each in former if each.name == condition.name]
    alike = (book.conditions[each.id] for each in versions if each.bonuses == condition.bonuses)
    if not (kind := book.condition_index.get(condition.name) or next(alike, None)):
        return condition
    versions = [each for each in versions if each.id == kind.id]
    if not (condition.modifier or condition.damage):
        versions.append(ConditionKind(id=kind.id, name=kind.name))
    return condition.but(listed=ListedCondition.of(kind).but(**_copied(condition, versions, CONDITION_FIGURES)))


def _copied(thing: Weapon | Condition, versions: Sequence[Model], figures: Sequence[str]) -> dict[str, Any]:
    """Its name, and those of its figures that some version of its entry had."""
    fields = (key for key in figures if any(getattr(each, key) == getattr(thing, key) for each in versions))
    return {key: getattr(thing, key) for key in ("name", *fields)}


def _renamed(before: tuple[Character, ...], after: tuple[Character, ...]) -> Renamed:
    """The table's maps mention an owner by id, and a closed scene's by name."""
    return {
        (owner, was.name): now.name
        for old, new in zip(before, after, strict=True)
        for was, now in zip(old.weapons, new.weapons, strict=True)
        for owner in (old.id, old.name)
    }


def _dropped(lying: tuple[Dropped, ...], renamed: Renamed) -> tuple[Dropped, ...]:
    return tuple(each.but(weapon=renamed.get((each.owner, each.weapon), each.weapon)) for each in lying)
