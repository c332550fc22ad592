"""Bringing chests and a map's devices to the table, and linking doors and chests to their traps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from soterion.errors import BadInput, Refusal
from soterion.names import Index, spelling
from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.effects.unique_names import find_free_name
from soterion.play.map.lockables import collect_fitted_traps, put_chest
from soterion.play.state.chests import Chest, TypedChest
from soterion.play.state.devices import MapDevice
from soterion.play.state.ids import is_id
from soterion.play.state.locks import Lock
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.rules.checks.difficulty import read_base
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import locating
from soterion.space.points import Point

L = TypeVar("L", bound=Lock)


def _refuse_namesakes(field: str, names: Sequence[str]) -> None:
    spelled = [spelling(name) for name in names]
    if twice := next((name for name in names if spelled.count(spelling(name)) > 1), None):
        raise BadInput(f"{field}: two are named {twice!r}")


def read_chests(typed: Sequence[TypedChest], book: Book) -> tuple[Chest, ...]:
    _refuse_namesakes("chests", [each.name for each in typed])
    with locating("chests"):
        return tuple(each.chest(book).but(id="") for each in typed)


def link_traps(table: Table) -> Table:
    """In a table read from a file, resolve each `trap` to its device's name, and give the device its holder's map."""
    names, homes = Index.of("device", [each.name for each in table.devices]), dict[str, str | None]()

    def link(lock: L, place: str, home: str | None) -> L:
        if not lock.trap:
            return lock
        with locating(f"{place}: trap"):
            name = names.find(lock.trap)
            if homes.setdefault(name, home) != home:
                raise BadInput(f"{name!r} is already on a door or chest that belongs elsewhere")
        return lock.but(trap=name)

    def link_doors(ground: Map) -> Map:
        return ground.with_each_lock(lambda lock: link(lock, "doors", ground.name))

    table = replace(table, map=table.map and link_doors(table.map), other_maps=tuple(map(link_doors, table.other_maps)))
    chests = tuple(link(each, each.name, each.map) for each in table.chests)
    return replace(table, chests=chests, devices=tuple(it.but(map=homes.get(it.name, it.map)) for it in table.devices))


def link_trap(draft: Draft, lock: L, map_id: str | None) -> L:
    """Resolve a lock's `trap` to a device's id. The device is taken off the ground, and assigned to `map_id`."""
    if not lock.trap:
        return lock
    device = draft.device(lock.trap)
    draft.put_device(device.but(map=map_id))
    for ground in (each for each in draft.table.maps if device.id in each.traps):
        draft.put_map(ground.but(traps={key: at for key, at in ground.traps.items() if key != device.id}))
    return lock.but(trap=device.id)


def name_chest(draft: Draft, chest: Chest) -> Chest:
    """Return the chest with a unique name. If players know of it, an unseen chest of that name is renamed instead."""
    if is_id(chest.name):
        raise Refusal("That name looks like an id; choose another")
    table = draft.table

    def is_known(each: Chest) -> bool:
        is_in_fog = table.map and table.map.fog and each.id in table.map.chests and each.seen_open is None
        return table.is_in_play(each) and not (each.hidden or is_in_fog)

    others = [each for each in table.chests if each.id != chest.id]
    name = find_free_name(chest.name, (it.name for it in others if is_known(it) or not is_known(chest)))
    if namesake := next((each for each in others if spelling(each.name) == spelling(name)), None):
        spare = find_free_name(name, (each.name for each in others))
        put_chest(draft, namesake.but(name=spare))
        draft.say(f"The unseen {name} is now called {spare}", audience=Readers.NARRATOR, aside=True)
    return chest.but(name=name)


def drop_loose_traps(before: Table, table: Table) -> Table:
    """Remove each device that was on a door or chest, and now is on none and has no place."""
    if before.chests == table.chests and [it.kept_locks for it in before.maps] == [it.kept_locks for it in table.maps]:
        return table
    placed = {key for ground in table.maps for key in ground.traps}
    loose = collect_fitted_traps(before) - collect_fitted_traps(table) - placed
    return remove_from_table(table, loose) if loose else table


def furnish_map(draft: Draft, ground: Map, devices: Sequence[MapDevice], chests: Sequence[TypedChest]) -> Map:
    """Add the devices and chests that come with a new map, link every `trap` to its device, and return the map."""
    _refuse_namesakes("devices", [each.name for each in devices])
    for name, place in ((each.name, each.at) for part in (devices, chests) for each in part):
        if place and not ground.holds(place):
            raise BadInput(f"{name}: {ground.off(place)}")
    first = len(draft.table.devices)
    for typed in devices:
        with locating(f"{typed.name}: resist"):
            read_base(typed.resist, {})
        name = find_free_name(typed.name, (each.name for each in draft.table.devices))
        draft.put_device(typed.device().but(name=name, map=ground.id))
    draft.identify()
    added = list(zip(devices, draft.table.devices[first:], strict=True))
    own = Index("device", {typed.name: device.id for typed, device in added})

    def link(lock: L) -> L:
        return link_trap(draft, lock.but(trap=own.get(lock.trap) or lock.trap), ground.id) if lock.trap else lock

    places: dict[str, Point] = {}
    for written, chest in zip(chests, read_chests(chests, draft.book), strict=True):
        stored = put_chest(draft, name_chest(draft, link(chest).but(map=ground.id)))
        places |= {stored.id: written.at} if written.at else {}
    traps = {device.id: typed.at for typed, device in added if typed.at}
    draft.put_map(ground := ground.with_each_lock(link).but(traps=traps, chests=places))
    return ground
