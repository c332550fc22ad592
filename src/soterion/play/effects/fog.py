"""Fog of war after each action: recording the ground that the party sees, and revealing those on it (G8)."""

from itertools import chain

from soterion.play.draft.draft import Draft, Readers
from soterion.play.effects import turns
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.effects.unique_names import take_lowest_number
from soterion.play.map.known_layout import learn_all_changes, update_layout_seen
from soterion.play.map.known_traps import keep_trap, update_traps_seen
from soterion.play.map.lockables import list_holders
from soterion.play.map.placing import move_off_walls
from soterion.play.state.blobs import Kept
from soterion.play.state.devices import Device
from soterion.play.state.layouts import Door
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views.chests import mark_chests_seen
from soterion.play.views.lit_ground import find_seen
from soterion.play.views.scenery import update_scenery_seen
from soterion.play.views.sight import Eye, is_in_sight, is_seen, list_viewpoints, look_from
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import margin
from soterion.space.cells import joined_cells
from soterion.space.points import Point, Segment, between, length

_ALONG_A_DOOR = (0.5, 0.1, 0.9)
_AT_THE_DOOR = 0.25  # feet; a line to a closed door stops just short of it


def sees_door(door: Door, ground: Map, eyes: tuple[Eye, ...]) -> bool:
    return not ground.fog or _sees_site(door.segment, ground, eyes)


def _sees_site(site: Segment, ground: Map, eyes: tuple[Eye, ...]) -> bool:
    if site[0] == site[1]:
        return is_in_sight(site[0], ground, eyes)
    return any(_sees_up_to(between(*site, share), ground, eye) for eye in eyes for share in _ALONG_A_DOOR)


def remember_trap(draft: Draft, device: Device) -> bool:
    """Have the party keep what they know of a device that is about to change. Return whether they miss the change."""
    draft.table = keep_trap(draft.table, device, draft.table)
    if not (device.hidden or draft.table.is_known(device)):
        return True
    old, eyes = draft.table.recall_trap(device.id), list_viewpoints(draft.table, draft.rules)
    return bool(old and not (old.site and _sees_site(old.site, draft.map(), eyes)))


def _sees_up_to(point: Point, ground: Map, eye: Eye) -> bool:
    """Return whether an eye sees a point that may be on a closed door. Light on its far side does not count."""
    if eye.sources is None:
        return length(ground.barriers.stop(eye.at, point), point) <= _AT_THE_DOOR
    feet = max(length(eye.at, point), _AT_THE_DOOR)
    return eye.sees(between(point, eye.at, _AT_THE_DOOR / feet), ground)


def _box_view(eye: Eye, ground: Map) -> tuple[float, float, float, float]:
    """Return the west, north, east and south of all that is in line with an eye, with a foot to spare."""
    xs, ys = zip(eye.at, *look_from(eye.at, ground).outline, strict=True)
    return min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1


def mark_seen(ground: Map, eyes: tuple[Eye, ...]) -> Map:
    """Return the map with the ground and doors that are visible from these points marked as seen."""
    if not eyes:
        return ground
    doors, before = ground.layout.value.doors_by_id, ground.seen_ground
    cells, walls = zip(*(find_seen(eye, ground) for eye in eyes), strict=True)
    in_sight = joined_cells(*cells)
    explored = before.adding(in_sight, chain(*walls), but=[door.segment for door in doors.values()])
    boxes = [_box_view(eye, ground) for eye in eyes]

    def list_eyes_about(door: Door) -> tuple[Eye, ...]:
        (west, east), (north, south) = (sorted(pair) for pair in zip(*door.segment, strict=True))
        return tuple(
            eye
            for eye, (left, top, right, bottom) in zip(eyes, boxes, strict=True)
            if left <= east and west <= right and top <= south and north <= bottom
        )

    news = {
        key: is_open
        for key, door in doors.items()
        if ground.doors_seen.get(key) != (is_open := key in ground.open_doors)
        if (about := list_eyes_about(door)) and sees_door(door, ground, about)
    }
    kept = ground.explored if explored is before else Kept.of(explored)

    def is_looked_at(at: Point) -> bool:
        return any(
            left <= at[0] <= right and top <= at[1] <= bottom and _sees_up_to(at, ground, eye)
            for eye, (left, top, right, bottom) in zip(eyes, boxes, strict=True)
        )

    marked = ground.but(explored=kept, doors_seen=ground.doors_seen | news)
    return update_scenery_seen(update_layout_seen(marked, is_looked_at, (doors[key] for key in news)), in_sight)


def _has_view_changed(old: Map | None, new: Map) -> bool:
    return not old or (old.id, old.fog, old.kept, old.open_doors) != (new.id, new.fog, new.kept, new.open_doors)


def _look_around(draft: Draft, before: Table) -> None:
    if draft.blind:
        return
    if (ground := draft.table.map) and ground != before.map:
        draft.put_map(move_off_walls(ground))
    found = _reveal_seen(draft, before) if draft.table.map else []
    _note_who_is_out_of_sight(draft)
    _note_disabled_devices(draft)
    draft.passed, draft.glimpsed = [], set()
    for key in found:
        shown = draft.table[key] if draft.keeps_foe_numbers else take_lowest_number(draft, draft.table[key])
        draft.say(f"{shown.name} comes into sight", audience=Readers.EVERYONE)
        if not shown.bystander:
            turns.enlist(draft, shown)


def settle_and_look(draft: Draft, before: Table) -> None:
    """Look around and move the fight on. The end of a round can wake a party member or fell one, so look again."""
    _look_around(draft, before)
    before = draft.table
    turns.advance_fight(draft)
    if (
        before.map
        and before.map.fog
        and list_viewpoints(before, draft.rules) != list_viewpoints(draft.table, draft.rules)
    ):
        _look_around(draft, before)


def _reveal_seen(draft: Draft, before: Table) -> list[str]:
    """Record the ground that is seen, reveal the characters on it who appear when seen, and return their ids."""
    ground = draft.map()
    eyes = (*draft.passed, *list_viewpoints(draft.table, draft.rules)) if ground.fog else ()
    if ground.fog:
        looked = () if _has_view_changed(before.map, ground) else list_viewpoints(before, draft.rules)
        if fresh := tuple(dict.fromkeys(eye for eye in eyes if eye not in looked)):
            draft.put_map(mark_seen(ground, fresh))
        draft.table = mark_chests_seen(draft.table, eyes)
        if ground.traps_seen:
            draft.put_map(update_traps_seen(draft.table, draft.map(), lambda site: _sees_site(site, ground, eyes)))
    elif ground.layout_seen or ground.scenery_seen or ground.chests_seen or ground.traps_seen:
        draft.put_map(learn_all_changes(ground))
    waiting = [(draft.table[key], token.at) for key, token in ground.tokens.items() if token.when_seen]
    found = [
        who
        for who, at in waiting
        if who.id in draft.glimpsed or is_in_sight(at, ground, eyes, margin(who, draft.rules))
    ]
    return [draft.put(who.but(hidden=False)).id for who in found if who.hidden and not who.state.away]


def _note_who_is_out_of_sight(draft: Draft) -> None:
    table, ground = draft.table, draft.table.map
    eyes = list_viewpoints(table, draft.rules) if ground and ground.fog else ()

    def update_sight(who: Character) -> Character:
        out_of_sight = not (who.hidden or is_seen(who, table, draft.rules, eyes))
        if out_of_sight and who.last_seen and ground:
            at = ground.at(who.id)
            if not (at and draft.passed and is_in_sight(at, ground, tuple(draft.passed), margin(who, draft.rules))):
                return who
        return who.seen_afresh(out_of_sight=out_of_sight)

    if (updated := tuple(map(update_sight, table.characters))) != table.characters:
        draft.change(characters=updated)
    dismissed = (who for who in table.characters if who.last_seen and who.last_seen.dismissed and who.state.away)
    if gone := {who.id for who in dismissed if not draft.table[who.id].last_seen}:
        draft.table = remove_from_table(draft.table, gone)


def _note_disabled_devices(draft: Draft) -> None:
    ground = draft.table.map
    for device in (each for each in draft.table.devices if each.disabled_unseen):
        eyes, holders = (*draft.passed, *list_viewpoints(draft.table, draft.rules)), list_holders(draft.table, device)
        places = (ground.traps.get(device.id), *(ground.chests.get(it.thing.id) for it in holders)) if ground else ()
        doors = (each.thing for each in holders if isinstance(each.thing, Door))
        if ground and (
            any(at and is_in_sight(at, ground, eyes) for at in places)
            or any(sees_door(it, ground, eyes) for it in doors)
        ):
            draft.put_device(device.but(disabled_unseen=False))
