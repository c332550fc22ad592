"""The shortest way between two places. It turns only at `Arena.corners`, and leads through doors that can be opened."""

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import FENCE, NO_WAY, NONE, WALL
from soterion.play.simulator.kernel.ground.lines import CROSSED, DOORS, LENGTH, TURN, find_line, trace_line
from soterion.play.simulator.kernel.ground.places import feet_between

_PARTS = 2**30  # of a foot, in which a length is stored
_UNKNOWN, _SHUT, _LINKED = range(3)


def _measure_leg(arena: Arena, start: int, end: int) -> float:
    """Return the feet that a straight leg counts as."""
    return feet_between(start, end)


def _can_walk(crossed: int) -> bool:
    return crossed != WALL and not crossed & FENCE


def _are_linked(arena: Arena, one: int, other: int) -> bool:
    count = arena.corner_count
    if arena.links[one * count + other] == _UNKNOWN:
        link = _LINKED if _can_walk(trace_line(arena, arena.corners[one], arena.corners[other])) else _SHUT
        arena.links[one * count + other] = arena.links[other * count + one] = link
    return arena.links[one * count + other] == _LINKED


def _spread(arena: Arena, start: int, first: int) -> None:
    """Find the way from a place to every corner, by Dijkstra's method."""
    count, nearest, least = arena.corner_count, NONE, NO_WAY
    for at in range(count):
        straight = _can_walk(trace_line(arena, start, arena.corners[at]))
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
                feet = gone + _measure_leg(arena, arena.corners[here], arena.corners[at])
                if feet < arena.corner_feet[first + at]:
                    arena.corner_feet[first + at], arena.came_from[first + at] = feet, here
            if arena.corner_feet[first + at] < least:
                nearest, least = at, arena.corner_feet[first + at]


def _find_ways(arena: Arena, start: int) -> int:
    """Return where the ways from this place begin in `arena.corner_feet` and `arena.came_from`."""
    slot = (start ^ start >> 20) * 7 % arena.origin_count
    if arena.origins[slot] != start + 1:
        arena.origins[slot] = start + 1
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


def _find_last_corner(arena: Arena, first: int, end: int) -> int:
    found, least, links = NONE, NO_WAY, _find_end_links(arena, end)
    for at in range(arena.corner_count):
        gone, corner = arena.corner_feet[first + at], arena.corners[at]
        if gone < least and arena.end_links[links + at] != _SHUT and gone + feet_between(corner, end) < least:
            if arena.end_links[links + at] == _UNKNOWN:
                arena.end_links[links + at] = _LINKED if _can_walk(trace_line(arena, corner, end)) else _SHUT
            feet = gone + _measure_leg(arena, corner, end)
            if feet < least and arena.end_links[links + at] == _LINKED:
                found, least = at, feet
    return found


def trace_route(arena: Arena, start: int, end: int) -> int:
    """Put a route's places in `arena.path`, from its end back to its start. Return their number, or 0 for no route."""
    arena.path[0], count = end, 1
    if not _can_walk(arena.lines[find_line(arena, start, end) + CROSSED]):
        first = _find_ways(arena, start)
        corner = _find_last_corner(arena, first, end)
        if corner == NONE:
            return 0
        while corner != NONE:
            arena.path[count], corner = arena.corners[corner], arena.came_from[first + corner]
            count += 1
    arena.path[count] = start
    return count + 1


def _enter_route(arena: Arena, at: int, start: int, end: int) -> None:
    count, doors = trace_route(arena, start, end), 0
    feet = 0.0 if count else NO_WAY
    for leg in range(count - 1):
        feet += _measure_leg(arena, arena.path[leg + 1], arena.path[leg])
        doors |= arena.lines[at + CROSSED] if count == 2 else trace_line(arena, arena.path[leg + 1], arena.path[leg])
    arena.lines[at + LENGTH], arena.lines[at + DOORS] = int(feet * _PARTS) + (feet > 0), doors
    arena.lines[at + TURN] = arena.path[1] if count else start


def find_route(arena: Arena, start: int, end: int) -> int:
    """Return a route's entry in `arena.lines`. It is valid until another line is asked for."""
    at = find_line(arena, start, end)
    if arena.lines[at + LENGTH] == NONE:
        _enter_route(arena, at, start, end)
    return at


def feet_of(arena: Arena, route: int) -> float:
    """Return a route's length, which is at least `NO_WAY` if there is none."""
    return arena.lines[route + LENGTH] / _PARTS
