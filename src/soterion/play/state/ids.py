"""Permanent ids for characters, goods, devices, chests, waiting checks, encounters, maps and scenes.

An id is a hash of a name and a random salt, because a counter would tell players how much is hidden. Files hold names
only, so a table is converted on reading and on writing.
"""

import hashlib
import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, TypeVar

from soterion.play.state.checks import Asked
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.play.state.fight import Fight
from soterion.play.state.maps import Map
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.characters.character import GOODS, Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.fields import Model

Thing = TypeVar("Thing", Character, Device, Chest, Asked, Item, Weapon, Map)
Rewrite = Callable[[str], str]

CHARACTER, DEVICE, CHECK, ENCOUNTER, ITEM, MAP, SCENE, CHEST = "c", "d", "k", "e", "g", "m", "s", "b"


def is_id(text: str) -> bool:
    return re.fullmatch("[bcdkegmos][0-9a-f]{12}", text) is not None


def make_id(kind: str, name: str, salt: str = "", taken: Container[str] = ()) -> str:
    """Make an id that is not `taken`. Never change the formula: format 1 gets its ids from it on every reading."""
    digests = (hashlib.sha256(f"{salt}/{name}/{attempt}".encode()).hexdigest() for attempt in count())
    return next(made for digest in digests if (made := kind + digest[:12]) not in taken)


def _with_ids(things: tuple[Thing, ...], kind: str, salt: str, earlier: set[str]) -> Iterator[Thing]:
    """Yield the things, with a new id for any that has none or repeats one, as half of a split stack does."""
    taken = earlier | {each.id for each in things}
    for each in things:
        if not each.id or each.id in earlier:
            each = each.but(id=make_id(kind, each.actor if isinstance(each, Asked) else each.name, salt, taken))
            taken.add(each.id)
        earlier.add(each.id)
        yield each


def _with_inner_ids(who: Character, others: tuple[Character, ...], salt: str) -> Character:
    """Give ids to a character's encounter and goods."""
    if who.encounter and not who.encounter_id:
        prepared = (each.encounter_id for each in others if each.hidden and each.encounter == who.encounter)
        who = who.but(encounter_id=next(filter(None, prepared), make_id(ENCOUNTER, who.encounter, salt)))
    held = [goods.id for field in GOODS for goods in getattr(who, field)]
    if all(held) and len(set(held)) == len(held):
        return who
    earlier: set[str] = set()
    return who.but(**{key: tuple(_with_ids(getattr(who, key), ITEM, salt + who.id, earlier)) for key in GOODS})


def _common_with_ids(common: Common, salt: str) -> Common:
    if not (common.weapons or common.gear):
        return common
    earlier: set[str] = set()
    weapons = tuple(_with_ids(common.weapons, ITEM, salt, earlier))
    return common.but(weapons=weapons, gear=tuple(_with_ids(common.gear, ITEM, salt, earlier)))


def _chest_with_ids(chest: Chest, salt: str) -> Chest:
    held = [each.id for each in chest.weapons] + [each.id for each in chest.goods]
    if all(held) and len(set(held)) == len(held):
        return chest
    return chest.holding(_common_with_ids(chest.contents, salt + chest.id))


def assign_ids(table: Table, salt: str = "") -> Table:
    """Return the table with an id for everything that lacks one."""
    characters = tuple(_with_ids(table.characters, CHARACTER, salt, set()))
    return replace(
        _with_maps(table, _with_ids(table.maps, MAP, salt, set())),
        characters=tuple(_with_inner_ids(who, characters, salt) for who in characters),
        devices=tuple(_with_ids(table.devices, DEVICE, salt, set())),
        chests=tuple(_chest_with_ids(each, salt) for each in _with_ids(table.chests, CHEST, salt, set())),
        asks=tuple(_with_ids(table.asks, CHECK, salt, set())),
        common=_common_with_ids(table.common, salt),
    )


def convert_to_ids(table: Table, salt: str = "") -> Table:
    """Convert a table from a file for play: give everything an id, and replace references by name with ids."""
    table = _convert_references(
        assign_ids(_without_ids(table), salt),
        lambda name: make_id(CHARACTER, name, salt),
        lambda name: make_id(DEVICE, name, salt),
        lambda name: make_id(CHEST, name, salt),
        lambda name: make_id(MAP, name, salt),
    )
    return _convert_scenes(table, salt)


def convert_to_names(table: Table) -> Table:
    """Convert a table for a file: remove the ids, and replace references by id with names."""
    names = {
        each.id: each.name for part in (table.characters, table.devices, table.chests, table.maps) for each in part
    }

    def name(mention: str) -> str:
        return names.get(mention, mention)

    return _without_ids(_convert_references(_convert_scenes(table, None), name, name, name, name))


def _convert_scenes(table: Table, salt: str | None) -> Table:
    """Convert the scenes' references to ids, or to names if `salt` is None. Drop those to things that are gone."""

    def pair_up(things: Iterable[Character | Device | Chest | Map]) -> dict[str, str]:
        return dict((it.id, it.name) if salt is None else (it.name, it.id) for it in things)

    scenes, maps, characters = table.scenes, pair_up(table.maps), pair_up(table.characters)

    def convert_customers(people: tuple[Character, ...]) -> tuple[Character, ...]:
        return tuple(
            who.but(merchant=who.merchant.with_customers(characters)) if who.merchant else who for who in people
        )

    table = replace(table, characters=convert_customers(table.characters))

    def convert_scene(scene: PreparedScene) -> PreparedScene:
        key, cast = "" if salt is None else make_id(SCENE, scene.name, salt), scene.cast
        devices = tuple(each.but(maker=None) for each in cast.devices)
        own = _without_ids(Table(cast.characters, devices=devices, chests=cast.chests))
        own = own if salt is None else assign_ids(own, salt + key)
        traps = pair_up(cast.devices if salt is None else own.devices)
        chests = tuple(each.with_mentions(characters.get, traps.get) for each in own.chests)
        places = tuple(each.but(map=maps[each.map]) for each in cast.places if each.map in maps)
        scene = scene.but(id=key, picture="", map=maps.get(scene.map or ""))
        return scene.with_cast(
            cast.but(characters=convert_customers(own.characters), devices=own.devices, chests=chests, places=places)
        )

    def convert_all(mentions: tuple[str, ...], *kinds: dict[str, str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new for kind in kinds for old, new in kind.items() if old in mentions))

    opened = (it for it in scenes.listed if scenes.open == (it.id if salt is None else it.name))
    scenes = scenes.but(
        open=next((it.name if salt is None else make_id(SCENE, it.name, salt) for it in opened), None),
        unattached=convert_all(scenes.unattached, characters, pair_up(table.devices), pair_up(table.chests)),
        companions=convert_all(scenes.companions, characters),
    )
    return replace(table, scenes=scenes.listing(tuple(map(convert_scene, scenes.listed))))


def _with_maps(table: Table, maps: Iterable[Map]) -> Table:
    """Replace the table's `maps` with these, in the same order."""
    if not (listed := tuple(maps)):
        return table
    return replace(table, map=listed[0], other_maps=listed[1:]) if table.map else replace(table, other_maps=listed)


def _without_ids(table: Table) -> Table:
    return replace(
        _with_maps(table, (each.but(id="") for each in table.maps)),
        characters=tuple(who.without_ids() for who in table.characters),
        devices=tuple(each.but(id="") for each in table.devices),
        chests=tuple(each.holding(each.contents.without_ids()).but(id="") for each in table.chests),
        asks=tuple(each.but(id="") for each in table.asks),
        common=table.common.without_ids(),
    )


def _convert_field(record: Model | None, field: str, rewrite: Rewrite) -> Any:
    mention = record and getattr(record, field)
    return record.but(**{field: rewrite(mention)}) if record and mention else record


def _convert_references(table: Table, character: Rewrite, device: Rewrite, chest: Rewrite, ground: Rewrite) -> Table:
    def convert_ask(ask: Asked) -> Asked:
        check = _convert_field(_convert_field(ask.check, "target", character), "device", device)
        return ask.but(
            actor=character(ask.actor), check=check, resisting=_convert_field(ask.resisting, "user", character)
        )

    def convert_fight(fight: Fight) -> Fight:
        fighters = (
            each.but(actor=character(each.actor), aim=_convert_field(each.aim, "target", character))
            for each in fight.fighters
        )
        postponed = (each.but(slot=_convert_field(each.slot, "actor", character)) for each in fight.postponed)
        slot = _convert_field(fight.slot, "actor", character)
        left = tuple(each.but(actor=character(each.actor)) for each in fight.left)
        return fight.but(fighters=tuple(fighters), slot=slot, postponed=tuple(postponed), left=left)

    def convert_map(old: Map) -> Map:
        return old.with_each_lock(lambda lock: lock.with_mentions(character, device)).but(
            chests={chest(key): at for key, at in old.chests.items()},
            tokens={character(key): token for key, token in old.tokens.items()},
            traps={device(key): at for key, at in old.traps.items()},
            traps_seen=tuple(_convert_field(each, "trap", device) for each in old.traps_seen),
            dropped=tuple(_convert_field(each, "owner", character) for each in old.dropped),
        )

    return replace(
        _with_maps(table, map(convert_map, table.maps)),
        characters=tuple(who.having(grip=_convert_field(who.state.grip, "by", character)) for who in table.characters),
        devices=tuple(_convert_field(_convert_field(it, "maker", character), "map", ground) for it in table.devices),
        chests=tuple(_convert_field(each.with_mentions(character, device), "map", ground) for each in table.chests),
        fight=table.fight and convert_fight(table.fight),
        asks=tuple(map(convert_ask, table.asks)),
    )
