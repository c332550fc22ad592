"""What a correction would change, as rows for its preview.

Each table is turned into a tree of all that it holds, and the two trees are compared. A new field therefore shows
here by itself, under its own name.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import shorten
from typing import Any

from soterion.play.state.chests import Chest
from soterion.play.state.locks import NO_LOCK
from soterion.play.state.maps import Map
from soterion.play.state.scenes import Cast, Places, PreparedScene
from soterion.play.state.table import Table
from soterion.play.views.sheet_diff import format_plainly
from soterion.rules.characters.character import GOODS, Character
from soterion.rules.characters.gifts import full_pools, pools_left
from soterion.rules.characters.health import status, vitals
from soterion.rules.characters.merchant import Ware
from soterion.rules.equipment import inventory, wares
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.fields import Model
from soterion.rules.schema.money import FOR_READING

_LONGEST = 120
_LABELS = {"class": "Class", "open": "Numbers shown", "told": "Players believe", "away": "Has left", "at": "Place"}
_FILES = {"layout": "Walls and doors", "explored": "Explored ground", "picture": "Picture", "portrait": "Portrait"}


@dataclass(frozen=True, slots=True)
class Consequence:
    who: str
    what: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class _Thing:
    """A key in the tree that is matched by id, so that a renamed thing is still the same one."""

    id: str
    name: str = field(compare=False)


Tree = dict[Any, Any]
"""Nested labels and values. When a whole branch is added or removed, only its first value is shown."""


def _dump(record: Model, *left_out: str) -> Tree:
    fields = record.model_dump(mode="json", context=FOR_READING)
    return {key: value for key, value in fields.items() if key not in ("id", *left_out)}


def _describe_goods(holder: Character, book: Book) -> Tree:
    return {
        _Thing(each.id, f"Has {inventory.title(each, book)}"): {"": inventory.how_many(each)}
        | {key: getattr(each, key) for key in type(each).model_fields if key not in ("id", "quantity", "count")}
        | {"worn": each in holder.armor}
        for each in inventory.possessions(holder)
    }


def _count_wares(stock: Iterable[Ware], book: Book) -> Tree:
    counts = Counter[str]()
    for ware in stock:
        parts = (wares.name_ware(ware, book), wares.describe_ware(ware), "" if ware.price is None else str(ware.price))
        counts[", ".join(filter(None, parts))] += inventory.how_many(ware)
    return dict(counts)


def _describe_character(who: Character, where: str, rules: Ruleset) -> Tree:
    now, book = vitals(who, rules), rules.book
    figures = {"Where": where, "Health": now.health, "Core": now.core, "State": status(who, rules).value}
    figures |= {"Money": str(who.purse), "Conditions": [each.described for each in who.state.conditions]}
    state = _dump(who.state, "wounds", "core_wounds", "dead", "conditions", "spent", "out_of_sight")
    sheet = _dump(who, "state", "purse", "encounter_id", "last_seen", *GOODS)
    if shop := who.merchant:
        sheet["merchant"] |= {"stock": _count_wares(shop.stock, book), "usual": _count_wares(shop.usual_stock, book)}
    # A forced use can spend more than a pool holds.
    full = full_pools(who, book)
    overspent = {
        pool: spent - full.get(pool, 0) for pool, spent in who.state.spent.items() if spent > full.get(pool, 0)
    }
    figures |= {"Left of": pools_left(who, book), "Overspent": overspent}
    return figures | _describe_goods(who, book) | sheet | state


def _describe_chest(chest: Chest, where: str, book: Book) -> Tree:
    figures: Tree = {"Where": where, "Money": str(chest.money)}
    return figures | _describe_goods(chest.contents.holder, book) | _dump(chest, "money", "goods", "weapons")


def _describe_map(ground: Map, *, in_play: bool) -> Tree:
    doors = ground.layout.value.doors_by_id
    opened = sorted(doors[key].name or f"the one at {list(doors[key].start)}" for key in ground.open_doors)
    known = f"{len(ground.doors_seen)}, of which {sum(ground.doors_seen.values())} open"
    rest = _dump(
        ground,
        "tokens",
        "traps",
        "chests",
        "open_doors",
        "doors_seen",
        "kept_locks",
        "layout_seen",
        "scenery_seen",
        "chests_seen",
        "traps_seen",
    )
    for key, door in ground.whole_layout.doors_by_id.items():
        rest[_Thing(key, door.name or f"The door at {list(door.start)}")] = _dump(ground.locks.get(key, NO_LOCK))
    return {"In play": in_play, "Open doors": opened, "Doors that the party knows": known} | rest


def _describe_scene(scene: PreparedScene, table: Table, book: Book) -> Tree:
    writing = scene.writing
    goods = [f"{each.quantity} × {inventory.title(each, book)}" for each in writing.treasure.goods]
    treasure = {"money": str(writing.treasure.money), "goods": goods}
    own = _dump(scene, "kept_writing", "kept_cast") | _dump(writing) | {"treasure": treasure}
    return {"Place in the list": table.scenes.listed.index(scene) + 1} | own


def _describe_fight(table: Table) -> Tree:
    due = table.awaited(narrator=True)
    if not (table.fight and due):
        return {"Whose slot": "no fight"}
    slot = f"{due['actor'] or 'nobody'}, round {due['round']}"
    fighters = {_Thing(each.actor, table[each.actor].name): _dump(each, "name") for each in table.fight.fighters}
    rest = table.fight.model_dump(mode="json", exclude={"fighters", "slot", "round"}, exclude_defaults=True)
    if due["slot"] not in ("action", None):
        slot += f" ({due['slot']})"
    counts = [each.count for each in table.fight.fighters]
    tied = [table[each.actor].name for each in table.fight.fighters if counts.count(each.count) > 1]
    return {"Whose slot": slot} | fighters | rest | ({"Order on a tie": ", ".join(tied)} if tied else {})


def _describe_table(table: Table, book: Book, unchanged_scenes: set[PreparedScene], unchanged_ids: set[str]) -> Tree:
    rules, tree = Ruleset(book, table.rulings), Tree()
    scenes = [each for each in table.scenes.listed if each not in unchanged_scenes]
    holders: list[tuple[Table | Cast, str]] = [(table, "at the table"), *((it.cast, f"in {it.name}") for it in scenes)]
    for holder, where in holders:
        for who in holder.characters:
            tree[_Thing(who.id, who.name)] = {} if who.id in unchanged_ids else _describe_character(who, where, rules)
        tree |= {_Thing(each.id, each.name): {"Where": where} | _dump(each) for each in holder.devices}
        tree |= {_Thing(each.id, each.name): _describe_chest(each, where, book) for each in holder.chests}
    for ground in table.maps:
        tree[_Thing(ground.id, f"The map {ground.name}")] = _describe_map(ground, in_play=ground is table.map)
        for key, place in _describe_places(ground).items():
            tree[_Thing(key, "")][_Thing(ground.id, f"Place on {ground.name}")] = place
    for scene in scenes:
        tree[_Thing(scene.id, f"The scene {scene.name}")] = _describe_scene(scene, table, book)
        ids = {each.name: each.id for each in scene.cast.chests}
        ids |= {each.name: each.id for each in scene.cast.devices} | {it.name: it.id for it in scene.cast.characters}
        for kept in scene.cast.places:
            name = next((each.name for each in table.maps if each.id == kept.map), "a removed map")
            for key, place in _describe_places(kept).items():
                tree[_Thing(ids[key], "")][_Thing(kept.map, f"Place on {name}")] = place
    for ask in table.asks:
        asked = {"": ask.check.skill or str(ask.check.attribute)} | _dump(ask.check) | _dump(ask, "actor", "check")
        tree[_Thing(ask.actor, "")][_Thing(ask.id, "Waiting check")] = asked
    time = f"{table.clock}:{table.clock.second:02}" if table.clock.second else str(table.clock)
    return tree | {
        "The party": {"Time": time, "Common purse": str(table.common.purse)},
        "The common stash": _describe_goods(table.common.holder, book),
        "The fight": _describe_fight(table),
        "The table": {"Open scene": table.scenes.open, "Packs": [each.name for each in table.packs.used]},
        "Rulings": _dump(table.rulings),
    }


def _describe_places(holder: Map | Places) -> dict[str, Tree]:
    tokens = {key: {"": _dump(token)["at"]} | _dump(token, "at") for key, token in holder.tokens.items()}
    return tokens | {key: {"": list(at)} for key, at in (holder.traps | holder.chests).items()}


def _format_label(key: object) -> str:
    if isinstance(key, _Thing):
        return key.name
    name = str(key)
    return _LABELS.get(name) or _FILES.get(name) or name[:1].upper() + name[1:].replace("_", " ")


def _compare(old: Any, new: Any, path: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], Any, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _compare(old.get(key), new.get(key), (*path, key))
    elif isinstance(path[-1], _Thing):
        first = next(iter(old or new))
        yield (*path, first), old and old[first], new and new[first]
    elif old != new and (old or new or format_plainly(old) != format_plainly(new)):
        yield path, old, new


def list_consequences(before: Table, old_book: Book, after: Table, new_book: Book) -> Iterator[Consequence]:
    """Yield a row for each thing that differs between two tables, as the Narrator would read it."""
    unchanged = {was for was, now in zip(before.scenes.listed, after.scenes.listed, strict=False) if was == now}
    same_rules = old_book is new_book and before.rulings == after.rulings
    ids = {who.id for who in before.characters if same_rules and after.find(who.id) == who}
    old, new = _describe_table(before, old_book, unchanged, ids), _describe_table(after, new_book, unchanged, ids)
    names = {key.id: key.name.removeprefix("The map ") for key in new | old if isinstance(key, _Thing)}
    names |= {each.id: each.name for each in (*before.scenes.listed, *after.scenes.listed)}

    def format_value(value: object) -> str:
        text = format_plainly(value)
        for key, name in names.items():
            text = text.replace(key, name)
        return text if len(text) <= _LONGEST else shorten(text, _LONGEST, placeholder=" …")

    for (who, *what), was, now in _compare(old, new, ()):
        label = ": ".join(filter(None, map(_format_label, what)))
        if what[-1] in _FILES or format_value(was) == format_value(now):
            yield Consequence(_format_label(who), label, "as it is" if was else "none", "changed" if now else "none")
        else:
            yield Consequence(_format_label(who), label, format_value(was), format_value(now))
