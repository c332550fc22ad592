"""Taking a scene's characters and devices off the table, and bringing them back as they were."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TypeVar

from soterion.names import spelling
from soterion.play.effects.unique_names import find_free_name
from soterion.play.map.placing import prune_maps
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.play.state.ids import make_id
from soterion.play.state.maps import Map
from soterion.play.state.scenes import Cast, Places, PreparedScene
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.places import plain
from soterion.space.points import Point

Thing = TypeVar("Thing", Character, Device, Chest)


def collect_cast(table: Table, ids: Collection[str]) -> Cast:
    """Collect these characters and devices with their places. Any grips are ended."""
    characters = tuple(who.having(grip=None) for who in table.characters if who.id in ids)
    devices = tuple(each for each in table.devices if each.id in ids)
    chests = tuple(each for each in table.chests if each.id in ids)
    names = {each.id: each.name for part in (characters, devices, chests) for each in part}
    places = (
        Places(
            map=ground.id,
            width_ft=ground.width_ft,
            tokens={names[key]: token for key, token in ground.tokens.items() if key in names},
            traps={names[key]: at for key, at in ground.traps.items() if key in names},
            chests={names[key]: at for key, at in ground.chests.items() if key in names},
            dropped=tuple(each.but(owner=names[each.owner]) for each in ground.dropped if each.owner in names),
        )
        for ground in sorted(table.maps, key=lambda each: each.name)
    )
    used = tuple(each for each in places if each.tokens or each.traps or each.chests or each.dropped)
    return Cast(characters=characters, devices=devices, chests=chests, places=used)


def remove_from_table(table: Table, ids: Collection[str]) -> Table:
    """Remove these characters and devices, their places, and the waiting checks that concern them."""
    asks = (
        each
        for each in table.asks
        if not {each.actor, each.check.target, each.check.device, each.resisting and each.resisting.user} & {*ids}
    )
    devices = (each.but(maker=None) if each.maker in ids else each for each in table.devices if each.id not in ids)
    characters = tuple(who for who in table.characters if who.id not in ids)
    chests = tuple(each for each in table.chests if each.id not in ids)
    return prune_maps(replace(table, characters=characters, devices=tuple(devices), chests=chests, asks=tuple(asks)))


def _merge_uniquely(there: tuple[Thing, ...], coming: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """Join two lists, keeping names and ids unique. Of two namesakes, rename a hidden one, or else the newcomer."""
    everyone: list[Thing] = list(there + coming)
    named: set[str] = set()
    for at in sorted(range(len(everyone)), key=[each.hidden for each in everyone].__getitem__):
        it: Thing = everyone[at]
        if spelling(it.name) in named:
            it = it.but(name=find_free_name(it.name, (each.name for each in everyone if it.hidden or not each.hidden)))
        if at >= len(there) and any(each.id == it.id for each in there):
            it = it.but(id=make_id(it.id[0], it.name, it.id, {each.id for each in everyone}))
        everyone[at] = it
        named.add(spelling(it.name))
    return tuple(everyone)


def _make_scaler(ground: Map, places: Places) -> Callable[[Point], Point]:
    factor = ground.width_ft / places.width_ft
    return lambda at: (
        max(0, min(plain(at[0] * factor), ground.width_ft)),
        max(0, min(plain(at[1] * factor), ground.height_ft)),
    )


def with_cast(table: Table, cast: Cast) -> Table:
    """Add a cast to the table, each member in the place that it had."""
    characters = _merge_uniquely(table.characters, cast.characters)
    makers = {who.id for who in characters}
    devices = _merge_uniquely(
        table.devices, tuple(it if it.maker in makers else it.but(maker=None) for it in cast.devices)
    )
    people = {old.name: new.id for old, new in zip(cast.characters, characters[len(table.characters) :], strict=True)}
    traps = {old.name: new.id for old, new in zip(cast.devices, devices[len(table.devices) :], strict=True)}
    fitted = {old.id: traps[old.name] for old in cast.devices}
    chests = _merge_uniquely(table.chests, tuple(it.but(trap=fitted.get(it.trap or "")) for it in cast.chests))
    chest_ids = {old.name: new.id for old, new in zip(cast.chests, chests[len(table.chests) :], strict=True)}

    def place_cast(ground: Map) -> Map:
        for places in (each for each in cast.places if each.map == ground.id):
            scaled = _make_scaler(ground, places)
            tokens = {people[key]: it.but(at=scaled(it.at)) for key, it in places.tokens.items() if key in people}
            dropped = (it.but(owner=people[it.owner], at=scaled(it.at)) for it in places.dropped if it.owner in people)
            ground = ground.but(
                tokens=ground.tokens | tokens,
                traps=ground.traps | {traps[key]: scaled(at) for key, at in places.traps.items() if key in traps},
                chests=ground.chests
                | {chest_ids[it]: scaled(at) for it, at in places.chests.items() if it in chest_ids},
                dropped=(*ground.dropped, *dropped),
            )
        return ground

    table = replace(table, map=table.map and place_cast(table.map), other_maps=tuple(map(place_cast, table.other_maps)))
    return replace(table, characters=characters, devices=devices, chests=chests)


def find_ids_outside_party(table: Table) -> set[str]:
    """Return the ids of all characters outside the party, and of the devices and chests that belong to no map."""
    things = {each.id for part in (table.devices, table.chests) for each in part if not each.map}
    return {who.id for who in table.characters if not who.in_party} | things


def list_hidden_ids(table: Table) -> list[str]:
    """List the hidden characters, devices and chests. A chest's trap goes where the chest goes."""
    fitted = {each.trap: each.hidden for each in table.chests if each.trap}
    devices = [each.id for each in table.devices if fitted.get(each.id, each.hidden)]
    return [*(who.id for who in table.characters if who.hidden), *devices, *(it.id for it in table.chests if it.hidden)]


def find_open_cast_ids(table: Table) -> set[str]:
    """Return the ids of the open scene's characters and devices."""
    scenes = table.scenes
    return (
        find_ids_outside_party(table) - {*scenes.unattached}.intersection(list_hidden_ids(table))
        if scenes.open
        else set()
    )


def find_scene_cast(scene: PreparedScene, table: Table) -> Cast:
    """Return a scene's cast, whether the scene is open or closed."""
    return collect_cast(table, find_open_cast_ids(table)) if scene.id == table.scenes.open else scene.cast


def find_scene_map(scene: PreparedScene, table: Table) -> Map | None:
    return next((each for each in table.maps if each.id == scene.map), None)


def build_scene_table(table: Table, scene: PreparedScene) -> Table:
    """Return a table of the party and a closed scene's cast, on which the usual actions can edit that scene."""
    party = remove_from_table(table, find_ids_outside_party(table))
    free = tuple(who.having(grip=None) for who in party.characters)
    return with_cast(replace(party, characters=free, fight=None, asks=(), map=None, other_maps=party.maps), scene.cast)
