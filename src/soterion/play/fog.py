"""After each action: the party remembers the ground that it sees, and finds those who stand on it (G8)."""

from soterion.play import turns
from soterion.play.draft import Draft
from soterion.play.kept import Kept
from soterion.play.maps import Door, Map
from soterion.play.naming import take_lowest_number
from soterion.play.placing import off_the_walls
from soterion.play.sight import in_sight, sight_from, viewpoints
from soterion.play.table import Table
from soterion.space.points import Point, between, clipped, length

_ALONG_A_DOOR = (0.5, 0.1, 0.9)
_AT_THE_DOOR = 0.25  # feet; a line to a closed door stops just short of it


def sees_door(door: Door, ground: Map, eyes: tuple[Point, ...]) -> bool:
    points = [between(door.start, door.end, share) for share in _ALONG_A_DOOR]
    return not ground.fog or any(
        length(ground.barriers.stop(eye, point), point) <= _AT_THE_DOOR for eye in eyes for point in points
    )


def looked_at(ground: Map, eyes: tuple[Point, ...]) -> Map:
    """With all that is seen from these points remembered."""
    if not eyes:
        return ground
    doors, before = ground.layout.value.doors_by_id, ground.seen_ground
    explored, openings = before, frozenset(door.segment for door in doors.values())
    for eye in eyes:
        explored = explored.seeing(sight_from(eye, ground), but=openings)
    xs, ys = zip(*(point for eye in eyes for point in (eye, *sight_from(eye, ground).outline)), strict=True)
    corners = (min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1)
    now = ((key, key in ground.open_doors) for key, door in doors.items() if clipped(door.segment, *corners))
    news = {
        key: is_open
        for key, is_open in now
        if ground.doors_seen.get(key) != is_open and sees_door(doors[key], ground, eyes)
    }
    kept = ground.explored if explored is before else Kept.of(explored)
    return ground.but(explored=kept, doors_seen=ground.doors_seen | news)


def _view_changed(old: Map | None, new: Map) -> bool:
    return not old or (old.id, old.fog, old.kept, old.open_doors) != (new.id, new.fog, new.kept, new.open_doors)


def look_around(draft: Draft, before: Table) -> None:
    ground = draft.table.map
    if not ground or draft.blind:
        return
    if ground != before.map:
        draft.put_map(ground := off_the_walls(ground))
    eyes = (*draft.passed, *viewpoints(draft.table, draft.rules)) if ground.fog else ()
    if ground.fog:
        looked = () if _view_changed(before.map, ground) else viewpoints(before, draft.rules)
        if fresh := tuple(eye for eye in eyes if eye not in looked):
            draft.put_map(looked_at(ground, fresh))
    waiting = [(key, token.at) for key, token in ground.tokens.items() if token.when_seen]
    found = [draft.table[key] for key, at in waiting if in_sight(at, ground, eyes)]
    found = [draft.put(who.but(hidden=False)) for who in found if who.hidden and not who.state.away]
    for each in found:
        shown = draft.table[each.id]
        # A script goes on using the name that it knows.
        shown = take_lowest_number(draft, shown) if draft.seat or draft.careful else shown
        draft.say(f"{shown.name} comes into sight", shown)
        if not shown.bystander:
            turns.enlist(draft, shown)
