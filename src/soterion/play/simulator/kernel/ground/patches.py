"""Bad ground and pits: what is at a place, and the feet that a leg counts (G12)."""

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import FIRM, NO_WAY, NONE, SPOT_SIZE, SPOTS
from soterion.play.simulator.kernel.ground.places import feet_between, x_of, y_of
from soterion.play.simulator.records import Patch

# The parts of an entry in `Arena.spots`. The last two are filled in by `light`.
PLACE, PATCH, LIT_WITH, LAMPLIGHT = range(4)
_HAIR = 1e-5  # hundredths
_LEAST_SHARE = 1e-9


def _list_near(arena: Arena, start: int, end: int) -> int:
    """Put the patches that a leg may touch in `arena.near`, the uppermost first, and return their number."""
    west, east = min(x_of(start), x_of(end)), max(x_of(start), x_of(end))
    north, south, count = min(y_of(start), y_of(end)), max(y_of(start), y_of(end)), 0
    for at in range(arena.patch_count - 1, -1, -1):
        patch = arena.patches[at]
        if patch.west <= east and patch.east >= west and patch.north <= south and patch.south >= north:
            arena.near[count] = at
            count += 1
    return count


def _holds(arena: Arena, patch: Patch, x: float, y: float) -> bool:
    """Return whether a point is in a patch or on its edge."""
    if not (patch.west - _HAIR <= x <= patch.east + _HAIR and patch.north - _HAIR <= y <= patch.south + _HAIR):
        return False
    inside = False
    for at in range(patch.edges.first, patch.edges.last):
        edge = arena.edges[at]
        east, south = edge.bx - edge.ax, edge.by - edge.ay
        side, slack = east * (y - edge.ay) - south * (x - edge.ax), _HAIR * (abs(east) + abs(south))
        if abs(side) <= slack and (x - edge.ax) * (x - edge.bx) + (y - edge.ay) * (y - edge.by) <= slack:
            return True
        if (edge.ay > y) != (edge.by > y) and (side > 0) == (south > 0):
            inside = not inside
    return inside


def _find_patch(arena: Arena, near: int, start: int, end: int, share: float) -> int:
    """Return the uppermost of the `near` patches at a share of the way along a leg, or NONE."""
    x, y = x_of(start) + (x_of(end) - x_of(start)) * share, y_of(start) + (y_of(end) - y_of(start)) * share
    for at in range(near):
        if _holds(arena, arena.patches[arena.near[at]], x, y):
            return arena.near[at]
    return NONE


def _find_next_edge(arena: Arena, near: int, start: int, end: int, gone: float) -> float:
    """Return the first share of a leg after `gone` at which it meets the edge of a `near` patch, or else 1."""
    x, y, found = x_of(start), y_of(start), 1.0
    east, south = x_of(end) - x, y_of(end) - y
    for number in range(near):
        edges = arena.patches[arena.near[number]].edges
        for at in range(edges.first, edges.last):
            edge = arena.edges[at]
            one, other = east * (edge.ay - y) - south * (edge.ax - x), east * (edge.by - y) - south * (edge.bx - x)
            if one != other and (one <= 0 <= other or other <= 0 <= one):
                share = ((edge.ax - x) * (edge.by - edge.ay) - (edge.ay - y) * (edge.bx - edge.ax)) / (other - one)
                if gone + _LEAST_SHARE < share < found:
                    found = share
    return found


def _depth_of(arena: Arena, patch: int) -> int:
    return 0 if patch == NONE else arena.patches[patch].depth


def count_leg(arena: Arena, start: int, end: int) -> float:
    """Return the feet that a leg counts, or `NO_WAY` if it crosses or grazes a pit.

    It may leave the pit that it starts over. It may also end in one, so that there is a way towards whoever is there.
    """
    near, gone, extra, fallen = _list_near(arena, start, end), 0.0, 0.0, False
    over = _depth_of(arena, _find_patch(arena, near, start, end, 0.0))
    while near and gone < 1:
        edge = _find_next_edge(arena, near, start, end, gone)
        patch = _find_patch(arena, near, start, end, (gone + edge) / 2)
        if not _depth_of(arena, patch):
            if fallen:
                return NO_WAY
            over = 0
        if patch != NONE:
            extra += (edge - gone) * (arena.patches[patch].cost - 1)
        depth = _depth_of(arena, _find_patch(arena, near, start, end, edge))
        fallen, gone = fallen or max(depth, _depth_of(arena, patch)) > over, edge
        if fallen and not depth:
            return NO_WAY
    return feet_between(start, end) * (1 + extra)


def find_spot(arena: Arena, place: int) -> int:
    """Return where a place's entry begins in `arena.spots`. It is valid until another place is asked for."""
    mixed = place * 389 + (place >> 20) * 3_079
    at = ((mixed ^ mixed >> 11) & (SPOTS - 1)) * SPOT_SIZE
    if arena.spots[at + PLACE] != place + 1:
        _enter_spot(arena, at, place)
    return at


def _enter_spot(arena: Arena, at: int, place: int) -> None:
    arena.spots[at + PLACE], arena.spots[at + LIT_WITH] = place + 1, NONE
    arena.spots[at + PATCH] = _find_patch(arena, _list_near(arena, place, place), place, place, 0.0)


def footing_at(arena: Arena, place: int) -> int:
    patch = arena.spots[find_spot(arena, place) + PATCH] if arena.patch_count else NONE
    return FIRM if patch == NONE else arena.patches[patch].footing


def depth_at(arena: Arena, place: int) -> int:
    return _depth_of(arena, arena.spots[find_spot(arena, place) + PATCH]) if arena.patch_count else 0


def is_pit(arena: Arena, place: int) -> bool:
    return depth_at(arena, place) > 0
