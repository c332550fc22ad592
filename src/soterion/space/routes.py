"""The shortest way round walls."""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from soterion.space.corners import CLEARANCE_FT, Corner, corner_at
from soterion.space.horizon import Horizon
from soterion.space.points import TOLERANCE, Point, hundredths, length, rounded
from soterion.space.wall_tree import Wall
from soterion.space.walls import Walls

WORK = 60_000  # walls and legs tried in one search, after which it gives up
WORK_A_WALL = 40  # and this much more for each wall, which is enough to search the whole of a maze
WALLS_A_CORNER = 200  # the nearest, whose ends are the places to try next


def route(
    start: Point, goals: Iterable[Point], walls: Walls, width: float, height: float, most: float = math.inf
) -> tuple[Point, ...] | None:
    """Return the points after `start` on the shortest way to any goal, turning only just off the ends of walls.

    Return None if there is no way of at most `most` feet, or the search ran out of work.
    """
    search = _Search(start, walls, (width, height), most)
    search.goals = {goal for goal in map(rounded, goals) if search.on_map(goal) and not walls.touches(goal)}
    if not search.goals:
        return None
    nearest = min(sorted(search.goals), key=lambda goal: length(start, goal))
    if length(start, nearest) <= search.most and not walls.blocks(start, nearest):
        return () if nearest == search.start else (nearest,)
    for place, feet in search.places():
        if place in search.goals:
            return search.way_to(place)
        search.go_on(place, feet)
    return None


class _Search:
    """A* over the corners that see each other. A leg is checked only when it is the best one left."""

    def __init__(self, start: Point, walls: Walls, size: Point, most: float) -> None:
        self.start, self.walls, self.size, self.most = rounded(start), walls, size, most + TOLERANCE
        self.goals: set[Point] = set()
        self.came_from: dict[Point, Point] = {}
        self.waiting = [(0.0, 0.0, self.start, self.start)]
        self.corners: dict[tuple[int, int], Corner] = {}
        self.to_go: dict[Point, float] = {}
        self.work, self.most_work = 0, WORK + WORK_A_WALL * len(walls.segments)

    def on_map(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def places(self) -> Iterator[tuple[Point, float]]:
        """Yield each place that is reached, most promising first, with the feet that it takes."""
        while self.waiting and self.work < self.most_work:
            _, feet, place, before = heapq.heappop(self.waiting)
            if place not in self.came_from:
                self.work += 5
                if not self.walls.blocks(before, place):
                    self.came_from[place] = before
                    yield place, feet

    def go_on(self, place: Point, feet: float) -> None:
        """Queue the legs from a place that may be unblocked."""
        reach = (self.most - feet + CLEARANCE_FT) * 100  # a corner stands off its wall, so can be nearer than it
        horizon = Horizon(hundredths(place), self.walls, hundredths(self.size), reach, WALLS_A_CORNER)
        self.work += len(horizon.tried)
        onward = self.goals.union(*(corner.places for corner in self._corners(horizon.tried)))
        for point in onward:
            if point not in self.came_from and horizon.may_see(*hundredths(point)) and self.on_map(point):
                gone = feet + length(place, point)
                if (best := gone + self._to_go(point)) <= self.most:
                    heapq.heappush(self.waiting, (best, gone, point, place))

    def way_to(self, place: Point) -> tuple[Point, ...]:
        way = []
        while place != self.start:
            way.append(place)
            place = self.came_from[place]
        return tuple(reversed(way))

    def _corners(self, walls: set[Wall]) -> Iterator[Corner]:
        bounded, known = _known_corners(self.walls, self.size)
        for end in {end for wall in walls for end in (wall[:2], wall[2:])}:
            if end not in self.corners:
                if self.work >= self.most_work:
                    return
                self.corners[end] = known[end] = known.get(end) or corner_at(end, bounded)
                # Counted even if it was known, so that an answer does not depend on what was asked before.
                self.work += 1 + self.corners[end].crowd // 10
            yield self.corners[end]

    def _to_go(self, point: Point) -> float:
        if point not in self.to_go:
            self.to_go[point] = min((length(point, goal) for goal in self.goals), default=0.0)
        return self.to_go[point]


@lru_cache(maxsize=8)  # Finding corners is most of a first search, and every move on a map searches again.
def _known_corners(walls: Walls, size: Point) -> tuple[Walls, dict[tuple[int, int], Corner]]:
    """Return the walls plus the map's edges, and a dict in which searches keep the corners that they find."""
    width, height = size
    return walls.plus(pairwise(((0, 0), (width, 0), (width, height), (0, height), (0, 0)))), {}
