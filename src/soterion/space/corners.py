"""The places where a route may turn: just off each end of a wall that can be walked round."""

import math

from soterion.space.points import Point, bearing, length, step
from soterion.space.wall_tree import inside
from soterion.space.walls import Walls

CLEARANCE_FT = 1.5
NEAREST_FT = 0.03


def corners(end: tuple[int, int], walls: Walls) -> list[Point]:
    """The turning places round the end of a wall, given in hundredths. They stand closer in where room is short."""
    at = end[0] / 100, end[1] / 100
    leaving = sorted({bearing(at, (x / 100, y / 100)) for x, y in _far_ends(end, walls)})
    if not leaving:
        return [step(at, each, _clearance(at, each, walls)) for each in (45, 135, 225, 315)]
    opening, first = max((after - before, before) for before, after in _neighbours(leaving))
    if opening <= 180 + 1e-9:
        return []
    middle = first + opening / 2
    room = _clearance(at, middle, walls)
    if opening <= 270 + 1e-9:
        return [step(at, middle, room)]
    # One place would not do for a sharp end: the way to it could graze the wall.
    sides = middle - (opening - 180) / 4, middle + (opening - 180) / 4
    return [step(at, side, min(room, _clearance(at, side, walls))) for side in sides]


def _far_ends(end: tuple[int, int], walls: Walls) -> set[tuple[int, int]]:
    """The other ends of the walls that stop at a point or pass through it."""
    x, y = end
    return {
        far
        for leaf in inside(walls.roots, x, y, x, y)
        for ax, ay, bx, by in leaf
        if (ax - x) * (by - y) == (ay - y) * (bx - x) and (ax - x) * (bx - x) + (ay - y) * (by - y) <= 0
        for far in ((ax, ay), (bx, by))
        if far != end
    }


def _neighbours(bearings: list[float]) -> list[tuple[float, float]]:
    return list(zip(bearings, [*bearings[1:], bearings[0] + 360], strict=True))


def _clearance(at: Point, towards: float, walls: Walls) -> float:
    """Half of the way to the next wall, if that is less than the usual clearance."""
    start, end = step(at, towards, NEAREST_FT), step(at, towards, 2 * CLEARANCE_FT)
    share = walls.clear_share(start, end)
    return CLEARANCE_FT if math.isclose(share, 1) else max(share * length(start, end) / 2, NEAREST_FT)
