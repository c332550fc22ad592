"""The shortest way between two places. It turns only at `Arena.corners`, and leads through doors that can be opened."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FENCE, NO_WAY, NONE
from soterion.play.simulator.kernel.ground.lines import (
    BARRED,
    CROSSED,
    DOORS,
    LENGTH,
    OVER_OPEN_GROUND,
    TURN,
    find_line,
    trace_line,
)
from soterion.play.simulator.kernel.ground.patches import count_leg
from soterion.play.simulator.kernel.ground.places import feet_between

_PARTS = 2**30  # of a foot, in which a length is stored
_UNKNOWN, _SHUT, _LINKED, _WITH_A_KEY = range(4)


def _measure_leg(arena: Arena, start: int, end: int) -> float:
    """Return the feet that a straight leg counts as."""
    return count_leg(arena, start, end) if arena.patch_count else feet_between(start, end)


def _measure_link(arena: Arena, one: int, other: int) -> float:
    if not arena.patch_count:
        return feet_between(arena.corners[one], arena.corners[other])
    at = min(one, other) * arena.corner_count + max(one, other)
    if not arena.link_feet[at]:
        arena.link_feet[at] = count_leg(arena, arena.corners[one], arena.corners[other])
    return arena.link_feet[at]


def _can_walk(arena: Arena, crossed: int) -> bool:
    return not crossed & (FENCE | arena.barred)


def _trace_link(arena: Arena, start: int, end: int) -> int:
    crossed = trace_line(arena, start, end)
    return _SHUT if crossed & FENCE else _WITH_A_KEY if crossed & arena.keyed else _LINKED


def _can_follow(arena: Arena, link: int, start: int, end: int) -> bool:
    return link == _LINKED or (link == _WITH_A_KEY and _can_walk(arena, trace_line(arena, start, end)))


def _are_linked(arena: Arena, one: int, other: int) -> bool:
    count = arena.corner_count
    if arena.links[one * count + other] == _UNKNOWN:
        link = _trace_link(arena, arena.corners[one], arena.corners[other])
        arena.links[one * count + other] = arena.links[other * count + one] = link
    return _can_follow(arena, arena.links[one * count + other], arena.corners[one], arena.corners[other])


def _spread(arena: Arena, start: int, first: int) -> None:
    """Find the way from a place to every corner, by Dijkstra's method."""
    count, nearest, least = arena.corner_count, NONE, NO_WAY
    for at in range(count):
        straight = _can_walk(arena, trace_line(arena, start, arena.corners[at]))
        feet = _measure_leg(arena, start, arena.corners[at]) if straight else NO_WAY
        arena.corner_feet[first + at], arena.came_from[first + at], arena.settled[at] = feet, NONE, False
        if feet < least:
            nearest, least = at, feet
    while nearest != NONE:
        here, gone, nearest, least = nearest, least, NONE, NO_WAY
        arena.settled[here] = True
        for at in range(count):
            if arena.settled[at]:
                continue
            if arena.links[here * count + at] != _SHUT and _are_linked(arena, here, at):
                feet = gone + _measure_link(arena, here, at)
                if feet < arena.corner_feet[first + at]:
                    arena.corner_feet[first + at], arena.came_from[first + at] = feet, here
            if arena.corner_feet[first + at] < least:
                nearest, least = at, arena.corner_feet[first + at]


def _find_ways(arena: Arena, start: int) -> int:
    """Return where the ways from this place begin in `arena.corner_feet` and `arena.came_from`."""
    slot = ((start ^ start >> 20) * 7 + arena.barred) % arena.origin_count
    if arena.origins[slot] != start + 1 or arena.origins_barred[slot] != arena.barred:
        arena.origins[slot], arena.origins_barred[slot] = start + 1, arena.barred
        _spread(arena, start, slot * arena.corner_count)
    return slot * arena.corner_count


def _find_end_links(arena: Arena, end: int) -> int:
    """Return where this place's links to the corners begin in `arena.end_links`."""
    slot = (end ^ end >> 20) * 7 % arena.origin_count
    first = slot * arena.corner_count
    if arena.ends[slot] != end + 1:
        arena.ends[slot] = end + 1
        for at in range(first, first + arena.corner_count):
            arena.end_links[at] = _UNKNOWN
    return first


def _find_last_corner(arena: Arena, first: int, end: int, least: float) -> int:
    """Return where the shortest way to a place last turns, or NONE if no way that turns is shorter than `least`."""
    found, links = NONE, _find_end_links(arena, end)
    for at in range(arena.corner_count):
        gone, corner = arena.corner_feet[first + at], arena.corners[at]
        if gone < least and arena.end_links[links + at] != _SHUT and gone + feet_between(corner, end) < least:
            if arena.end_links[links + at] == _UNKNOWN:
                arena.end_links[links + at] = _trace_link(arena, corner, end)
            if _can_follow(arena, arena.end_links[links + at], corner, end):
                feet = gone + _measure_leg(arena, corner, end)
                found, least = at if feet < least else found, min(least, feet)
    return found


def trace_route(arena: Arena, start: int, end: int) -> int:
    """Put a route's places in `arena.path`, from its end back to its start. Return their number, or 0 for no route."""
    arena.path[0], count = end, 1
    clear = _can_walk(arena, arena.lines[find_line(arena, start, end) + CROSSED])
    straight = _measure_leg(arena, start, end) if clear else NO_WAY
    if straight > feet_between(start, end):
        first = _find_ways(arena, start)
        corner = _find_last_corner(arena, first, end, straight)
        if corner == NONE and straight >= NO_WAY:
            return 0
        while corner != NONE:
            arena.path[count], corner = arena.corners[corner], arena.came_from[first + corner]
            count += 1
    arena.path[count] = start
    return count + 1


def _to_parts(feet: float) -> int:
    return int(feet * _PARTS) + (feet > 0)


def _enter_route(arena: Arena, at: int, start: int, end: int) -> None:
    count, doors = trace_route(arena, start, end), 0
    feet = 0.0 if count else NO_WAY
    for leg in range(count - 1):
        feet += _measure_leg(arena, arena.path[leg + 1], arena.path[leg])
        doors |= arena.lines[at + CROSSED] if count == 2 else trace_line(arena, arena.path[leg + 1], arena.path[leg])
    arena.lines[at + LENGTH], arena.lines[at + DOORS] = _to_parts(feet), doors
    arena.lines[at + TURN], arena.lines[at + BARRED] = arena.path[1] if count else start, arena.barred


def find_route(arena: Arena, start: int, end: int) -> int:
    """Return a route's entry in `arena.lines`. It is valid until another line is asked for."""
    at = find_line(arena, start, end)
    if at == OVER_OPEN_GROUND:
        arena.lines[at + LENGTH], arena.lines[at + TURN] = _to_parts(feet_between(start, end)), start
    elif (arena.lines[at + LENGTH] == NONE) | (arena.lines[at + BARRED] != arena.barred):
        _enter_route(arena, at, start, end)
    return at


def find_own_route(arena: Arena, who: Fighter, end: int) -> int:
    """Return a fighter's route from where it stands. Routes found after it pass the same locked doors (G14)."""
    arena.barred = who.barred & ~arena.opened
    return find_route(arena, who.at, end)


def trace_own_route(arena: Arena, who: Fighter, end: int) -> int:
    arena.barred = who.barred & ~arena.opened
    return trace_route(arena, who.at, end)


def feet_of(arena: Arena, route: int) -> float:
    """Return a route's length, which is at least `NO_WAY` if there is none."""
    return arena.lines[route + LENGTH] / _PARTS
