"""Chests as one viewer knows them. The party sees into an open one while one of its members is beside it (G16)."""

from dataclasses import dataclass, field, replace

from soterion import limits
from soterion.play.state.chests import Chest, TypedChest
from soterion.play.state.locks import Lock
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views import replies
from soterion.play.views.sight import Eye, is_in_sight, list_viewpoints
from soterion.rules.characters.health import can_act
from soterion.rules.combat.distances import margin
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Ruleset
from soterion.space.points import Point, gap


@dataclass(frozen=True, slots=True)
class SeenChest:
    id: str
    name: str
    at: Point | None
    open: bool
    locked: bool
    """For players, whether it was locked when they last tried it."""
    secret: bool
    contents: Common | None
    """None if the viewer cannot see into it."""
    lock: Lock | None = field(default=None, hash=False)
    """For the Narrator."""


def is_present(thing_id: str, places: str, table: Table) -> bool:
    """Return whether a thing is on the map in play, or on none. `places` is the maps' field, "chests" or "traps"."""
    holding = [ground for ground in table.maps if thing_id in getattr(ground, places)]
    return not holding or holding[0] is table.map


def is_here(chest: Chest, table: Table) -> bool:
    return table.is_in_play(chest) and is_present(chest.id, "chests", table)


def is_watched(chest: Chest, table: Table, rules: Ruleset) -> bool:
    """Return whether the party sees a chest just now."""
    if chest.hidden or not is_here(chest, table):
        return False
    ground = table.map
    return not (ground and (at := ground.chests.get(chest.id))) or is_in_sight(
        at, ground, list_viewpoints(table, rules)
    )


def mark_chests_seen(table: Table, eyes: tuple[Eye, ...]) -> Table:
    """Return the table with the party remembering each chest that is visible from these places, as it is now."""
    if not (ground := table.map) or not (ground.fog and (ground.chests or ground.chests_seen)):
        return table

    def mark(chest: Chest) -> Chest:
        if chest.hidden:
            return chest if chest.seen_open is None else chest.but(seen_open=None)
        is_new = chest.seen_open != chest.open and (at := ground.chests.get(chest.id)) and is_in_sight(at, ground, eyes)
        return chest.but(seen_open=chest.open) if is_new else chest

    def is_outdated(old: TypedChest) -> bool:
        moved_to = (ground.chests.get(each.id) for each in table.chests if each.id == old.id and not each.hidden)
        return not any(at and is_in_sight(at, ground, eyes) for at in (old.at, *moved_to))

    left = tuple(filter(is_outdated, ground.chests_seen))
    updated = ground if len(left) == len(ground.chests_seen) else ground.but(chests_seen=left)
    return replace(table, map=updated, chests=tuple(map(mark, table.chests)))


def remember_chest(table: Table, chest: Chest) -> Table:
    """Return the table with the party keeping what they know of a chest, which is about to change."""

    def remember(ground: Map) -> Map:
        at = ground.chests.get(chest.id)
        if not (ground.fog and at) or any(each.id == chest.id for each in ground.chests_seen):
            return ground
        old = TypedChest.model_construct(**dict(chest.to_lock()), name=chest.name)
        old = old.but(id=chest.id, at=at, open=chest.seen_open, seen_open=chest.seen_open)
        return ground.but(chests_seen=(*ground.chests_seen, old)[-limits.CHESTS :])

    if chest.hidden or chest.seen_open is None:
        return table
    return replace(table, map=table.map and remember(table.map), other_maps=tuple(map(remember, table.other_maps)))


def recall_chests(table: Table) -> Table:
    """Return the table with the chests of the map in play where and as the party remembers them."""
    if not ((ground := table.map) and ground.fog and ground.chests_seen):
        return table
    places = {each.id: each.at for each in ground.chests_seen if each.at}
    chests = (*(each for each in table.chests if each.id not in places), *ground.chests_seen)
    return replace(table, chests=chests, map=ground.but(chests=ground.chests | places, chests_seen=()))


def _is_beside_party(at: Point, ground: Map, table: Table, rules: Ruleset) -> bool:
    places = ((who, table.at(who)) for who in table.party if can_act(who, rules))
    return any(
        gap(here, at, margin(who, rules)) <= rules.rulings.touch_reach_ft and not ground.obstacles.blocks(here, at)
        for who, here in places
        if here
    )


def view_chest(chest: Chest, table: Table, rules: Ruleset, *, narrator: bool) -> SeenChest | None:
    """Return a chest as the viewer knows it, or None if they know of no such chest."""
    if narrator:
        place = next((each.chests[chest.id] for each in table.maps if chest.id in each.chests), None)
        return SeenChest(
            chest.id, chest.name, place, chest.open, chest.locked, chest.hidden, chest.contents, chest.to_lock()
        )
    if chest.hidden or not is_here(chest, table):
        return None
    ground, watched = table.map, is_watched(chest, table, rules)
    at = ground.chests.get(chest.id) if ground else None
    if (is_open := chest.open if watched else chest.seen_open) is None:
        return None
    inside = watched and is_open and (not (ground and at) or _is_beside_party(at, ground, table, rules))
    locked = chest.seems_locked and not is_open
    return SeenChest(chest.id, chest.name, at, is_open, locked, False, chest.contents if inside else None)


def list_seen_chests(
    table: Table, rules: Ruleset, *, narrator: bool, ground: Map | None = None
) -> tuple[SeenChest, ...]:
    """List the chests in play that a viewer knows of, or those placed on `ground`. Sorting hides their ages."""
    if not narrator:
        table = recall_chests(table)
        ground = ground and table.map
    chests = (each for each in table.chests if (each.id in ground.chests if ground else is_here(each, table)))
    seen = filter(None, (view_chest(each, table, rules, narrator=narrator) for each in chests))
    return tuple(sorted(seen, key=lambda each: (each.name, each.id)))


def describe_common(common: Common) -> replies.Common:
    weapons, gear = ([each.stored() for each in goods] for goods in (common.weapons, common.gear))
    return {"purse_copper": common.purse.copper, "weapons": weapons, "gear": gear}


def describe_chest(chest: SeenChest) -> replies.Chest:
    found = replies.Chest(id=chest.id, name=chest.name, at=chest.at, open=chest.open, locked=chest.locked)
    if chest.contents:
        found["contents"] = describe_common(chest.contents)
    if chest.lock:
        found["lock"] = chest.lock.written()
    return found
