"""The places where a route may turn: just off each end of a wall that can be walked round."""

from itertools import pairwise
from typing import NamedTuple

from soterion.space.points import TOLERANCE, Point, bearing, length, step
from soterion.space.wall_tree import inside
from soterion.space.walls import Walls

CLEARANCE_FT = 1.5
NEAREST_FT = 0.03


class Corner(NamedTuple):
    """The end of one or more walls, in hundredths."""

    end: tuple[int, int]
    far_ends: tuple[tuple[int, int], ...]  # of the walls that stop there or pass through
    places: list[Point]  # closer in where room is short
    crowd: int  # how many walls were looked at to find them

    def casts_shadow(self, x: int, y: int) -> bool:
        """Whether, from x, y, all its walls lie to one side, so that there is ground to be found behind it."""
        dx, dy = self.end[0] - x, self.end[1] - y
        sides = [dx * (far_y - y) - dy * (far_x - x) for far_x, far_y in self.far_ends]
        return not sides or min(sides) >= 0 or max(sides) <= 0


def corner_at(end: tuple[int, int], walls: Walls) -> Corner:
    x, y = end
    near = [wall for leaf in inside(walls.roots, x, y, x, y) for wall in leaf]
    far_ends = {
        far
        for ax, ay, bx, by in near
        if (ax - x) * (by - y) == (ay - y) * (bx - x) and (ax - x) * (bx - x) + (ay - y) * (by - y) <= 0
        for far in ((ax, ay), (bx, by))
        if far != end
    }
    at = x / 100, y / 100
    leaving = sorted({bearing(at, (far_x / 100, far_y / 100)) for far_x, far_y in far_ends})
    return Corner(end, tuple(far_ends), _places(at, leaving, walls), len(near))


def _places(at: Point, leaving: list[float], walls: Walls) -> list[Point]:
    """Places in the one opening wider than 180°, if there is one, between the bearings of the walls that leave."""
    if not leaving:
        return [step(at, each, _clearance(at, each, walls)) for each in (45, 135, 225, 315)]
    opening, first = max((after - before, before) for before, after in pairwise([*leaving, leaving[0] + 360]))
    if opening <= 180 + TOLERANCE:
        return []
    middle = first + opening / 2
    # Square on from each wall too, so that the places at the mouth of a narrow passage are in line with it.
    room = min(_clearance(at, each, walls) for each in {middle, first + 90, first + opening - 90})
    if opening <= 270 + TOLERANCE:
        return [step(at, middle, room)]
    # One place would not do for a sharp end: the way to it could graze the wall.
    sides = middle - (opening - 180) / 4, middle + (opening - 180) / 4
    return [step(at, side, min(room, _clearance(at, side, walls))) for side in sides]


def _clearance(at: Point, towards: float, walls: Walls) -> float:
    """Half of the way to the next wall, if that is less than the usual clearance."""
    start, end = step(at, towards, NEAREST_FT), step(at, towards, 2 * CLEARANCE_FT)
    share = walls.clear_share(start, end)
    return CLEARANCE_FT if share == 1 else max(share * length(start, end) / 2, NEAREST_FT)
