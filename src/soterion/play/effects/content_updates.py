"""Updating characters' weapons, conditions and pools when their entries in a pack change (M3).

A weapon or condition has its own figures, so it still works when its pack is gone. It also keeps its entry's id and
last figures in `listed`. Only figures that still match those are updated, so one that was typed in stays.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from soterion.play.state.chests import Chest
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
"""A weapon's new name, by its owner and its old name."""


def sync_with_book(table: Table, book: Book) -> Table:
    """Return the table with the book's current names and figures, or the same object if it has them already."""
    rules = Ruleset(book, table.rulings)
    changed = [_update_character(id(who), who, rules) for who in table.characters]
    holder = _update_character(0, table.common.holder, rules) if table.common.weapons else None
    chests = tuple(_update_chest(each, rules) for each in table.chests)
    if not (holder or any(changed)) and chests == table.chests:
        return table
    characters = tuple(new or old for old, new in zip(table.characters, changed, strict=True))
    renamed = _find_renamed_weapons(table.characters, characters)
    maps = [each.but(dropped=_rename_dropped(each.dropped, renamed)) for each in table.maps]
    return replace(
        table,
        characters=characters,
        chests=chests,
        common=table.common.as_held_by(holder) if holder else table.common,
        map=maps.pop(0) if table.map else None,
        other_maps=tuple(maps),
    )


def switch_book(table: Table, old: Book, new: Book) -> Table:
    """Update the table and its closed scenes after a change of packs. Goods keep their earlier price."""

    def keep_prices(who: Character) -> Character:
        def keep_price(goods: Goods) -> Goods:
            price = list_price(goods, who.size, old)
            return goods if price in (None, list_price(goods, who.size, new)) else goods.but(price=price)

        def keep_stock_prices(stock: tuple[Goods, ...]) -> tuple[Goods, ...]:
            """Let unused wares take the new book's price. Keep the old price for the others, and where it has none."""
            return tuple(keep_price(it) if it.size or list_price(it, who.size, new) is None else it for it in stock)

        if shop := who.merchant:
            usual = shop.usual and keep_stock_prices(shop.usual)
            who = who.but(merchant=shop.but(stock=keep_stock_prices(shop.stock), usual=usual))
        return who.but(**{field: tuple(map(keep_price, getattr(who, field))) for field in GOODS})

    def keep_chest_prices(chests: tuple[Chest, ...]) -> tuple[Chest, ...]:
        return tuple(each.holding(each.contents.as_held_by(keep_prices(each.contents.holder))) for each in chests)

    def update_scene(scene: PreparedScene) -> PreparedScene:
        cast = scene.cast
        linked = sync_with_book(Table(cast.characters), old).characters
        characters = sync_with_book(Table(tuple(map(keep_prices, linked))), new).characters
        chests = sync_with_book(Table(chests=keep_chest_prices(cast.chests)), new).chests
        if (characters, chests) == (cast.characters, cast.chests):
            return scene
        renamed = _find_renamed_weapons(cast.characters, characters)
        places = tuple(each.but(dropped=_rename_dropped(each.dropped, renamed)) for each in cast.places)
        return scene.with_cast(cast.but(characters=characters, chests=chests, places=places))

    table = replace(
        table,
        characters=tuple(map(keep_prices, table.characters)),
        common=table.common.as_held_by(keep_prices(table.common.holder)),
        chests=keep_chest_prices(table.chests),
        scenes=table.scenes.listing(tuple(map(update_scene, table.scenes.listed))),
    )
    return sync_with_book(table, new)


def _update_chest(chest: Chest, rules: Ruleset) -> Chest:
    holder = _update_character(0, chest.contents.holder, rules) if chest.weapons else None
    return chest.holding(chest.contents.as_held_by(holder)) if holder else chest


@lru_cache(maxsize=1024)  # Every action and view asks for each character, and few have changed.
def _update_character(_: int, who: Character, rules: Ruleset) -> Character | None:
    """Return the updated character, or None if nothing changes.

    The first argument is `id(who)`, since comparing copies of sheets would take an eighth of each action. It is 0 for
    the holder of a stash or chest, which is a new object each time.
    """
    book, state = rules.book, who.state
    weapons = tuple(_link_weapon(each, who.size, book).following(book, who.size) for each in who.weapons)
    conditions = tuple(_link_condition(each, book).following(book) for each in state.conditions)
    pools, spent = _key_pools_by_id(who.pools, book), _key_pools_by_id(state.spent, book)
    if (weapons, pools, conditions, spent) == (who.weapons, who.pools, state.conditions, state.spent):
        return None
    return who.but(weapons=weapons, pools=pools).having(conditions=conditions, spent=spent)


def _key_pools_by_id(pools: dict[str, int], book: Book) -> dict[str, int]:
    """Key pools by their entry's id, merging any that were written under its name."""
    found: dict[str, int] = {}
    for name, points in pools.items():
        key = book.pool_id(name)
        found[key] = max(points, found.get(key, 0))
    return found


def _link_weapon(weapon: Weapon, owners_size: Size, book: Book) -> Weapon:
    """Link a weapon stored in format 1 or 2 to its entry. Figures that match a past version count as copied from it."""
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
    return weapon.but(listed=ListedWeapon.of(kind, size).but(**_find_copied_figures(weapon, versions, FIGURES)))


def _link_condition(condition: Condition, book: Book) -> Condition:
    """Link a condition to its entry if it has no link yet. One with only a name takes the entry's figures."""
    if condition.listed:
        return condition
    former = (each for each in book.former if isinstance(each, ConditionKind) and each.id in book.conditions)
    versions = [each for each in former if each.name == condition.name]
    alike = (book.conditions[each.id] for each in versions if each.bonuses == condition.bonuses)
    if not (kind := book.indexes.conditions.get(condition.name) or next(alike, None)):
        return condition
    versions = [each for each in versions if each.id == kind.id]
    if not (condition.modifier or condition.damage):
        versions.append(ConditionKind(id=kind.id, name=kind.name))
    return condition.but(
        listed=ListedCondition.of(kind).but(**_find_copied_figures(condition, versions, CONDITION_FIGURES))
    )


def _find_copied_figures(
    thing: Weapon | Condition, versions: Sequence[Model], figures: Sequence[str]
) -> dict[str, Any]:
    """Return the thing's name, and those of its figures that some version of its entry had."""
    fields = (key for key in figures if any(getattr(each, key) == getattr(thing, key) for each in versions))
    return {key: getattr(thing, key) for key in ("name", *fields)}


def _find_renamed_weapons(before: tuple[Character, ...], after: tuple[Character, ...]) -> Renamed:
    """Map weapons' old names to new. Owners are keyed by id for the table's maps, and by name for closed scenes."""
    return {
        (owner, was.name): now.name
        for old, new in zip(before, after, strict=True)
        for was, now in zip(old.weapons, new.weapons, strict=True)
        for owner in (old.id, old.name)
    }


def _rename_dropped(lying: tuple[Dropped, ...], renamed: Renamed) -> tuple[Dropped, ...]:
    return tuple(each.but(weapon=renamed.get((each.owner, each.weapon), each.weapon)) for each in lying)
