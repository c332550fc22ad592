"""The places where a route may turn: just off each end of a wall that can be walked round."""

import math
from itertools import pairwise
from typing import NamedTuple

from soterion.space.points import TOLERANCE, Point, bearing, length, step
from soterion.space.wall_tree import inside
from soterion.space.walls import Walls

CLEARANCE_FT = 1.5
NEAREST_FT = 0.03
HAIR = 5  # hundredths


def find_far_ends(end: tuple[int, int], walls: Walls) -> tuple[set[tuple[int, int]], int]:
    """Return the other ends of the walls that meet at a point, and how many walls were examined.

    Walls within `HAIR` of the point count as meeting, so that no route leads through a crack.
    """
    x, y = end
    near = [wall for leaf in inside(walls.roots, x - HAIR, y - HAIR, x + HAIR, y + HAIR) for wall in leaf]
    found = {
        far
        for ax, ay, bx, by in near
        if abs((ax - x) * (by - y) - (ay - y) * (bx - x)) <= HAIR * math.hypot(bx - ax, by - ay)
        if min(ax, bx) - HAIR <= x <= max(ax, bx) + HAIR and min(ay, by) - HAIR <= y <= max(ay, by) + HAIR
        for far in ((ax, ay), (bx, by))
        if math.dist(far, end) > HAIR
    }
    return found, len(near)


class Corner(NamedTuple):
    places: list[Point]  # closer in where room is short
    crowd: int  # how many walls were looked at


def corner_at(end: tuple[int, int], walls: Walls) -> Corner:
    at, (others, crowd) = (end[0] / 100, end[1] / 100), find_far_ends(end, walls)
    return Corner(_list_turning_places(at, sorted({bearing(at, (x / 100, y / 100)) for x, y in others}), walls), crowd)


def _list_turning_places(at: Point, leaving: list[float], walls: Walls) -> list[Point]:
    """Return turning places in the opening wider than 180° between the `leaving` bearings, if there is one."""
    if not leaving:
        return [step(at, each, _measure_clearance(at, each, walls)) for each in (45, 135, 225, 315)]
    opening, first = max((after - before, before) for before, after in pairwise([*leaving, leaving[0] + 360]))
    if opening <= 180 + TOLERANCE:
        return []
    middle = first + opening / 2
    # Also measure at right angles to each wall, so that the places at a narrow passage's mouth line up with it.
    room = min(_measure_clearance(at, each, walls) for each in {middle, first + 90, first + opening - 90})
    if opening <= 270 + TOLERANCE:
        return [step(at, middle, room)]
    # A sharp end needs two places, since the way to a single one could graze the wall.
    sides = middle - (opening - 180) / 4, middle + (opening - 180) / 4
    return [step(at, side, min(room, _measure_clearance(at, side, walls))) for side in sides]


def _measure_clearance(at: Point, towards: float, walls: Walls) -> float:
    """Return the usual clearance, or half the distance to the next wall if that is less."""
    start, end = step(at, towards, NEAREST_FT), step(at, towards, 2 * CLEARANCE_FT)
    share = walls.clear_share(start, end)
    return CLEARANCE_FT if share == 1 else max(share * length(start, end) / 2, NEAREST_FT)
