"""The shortest way round walls and pits, counting slow ground for what it costs."""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, repeat

from soterion.space.corners import CLEARANCE_FT, Corner, corner_at
from soterion.space.horizon import Horizon
from soterion.space.points import TOLERANCE, Point, hundredths, length, rounded, whole
from soterion.space.terrain.regions import FIRM, Terrain
from soterion.space.terrain.turning_places import find_turning_places
from soterion.space.wall_tree import Wall
from soterion.space.walls import Walls

WORK = 60_000  # walls and legs tried in one search, after which it gives up
WORK_A_WALL = 40  # and this much more for each wall, which is enough to search the whole of a maze
SLOW_LEGS = 600  # after this many legs meet slow ground or a pit, a search settles for a nearly shortest way
HASTE = 1.5  # the weight that it then gives to the remaining distance (weighted A*)
WALLS_A_CORNER = 200  # how many of the nearest walls are searched for the next places to turn


def route(
    start: Point,
    goals: Iterable[Point],
    walls: Walls,
    width: float,
    height: float,
    most: float = math.inf,
    terrain: Terrain = FIRM,
) -> tuple[Point, ...] | None:
    """Return the points after `start` on the shortest way to any goal, turning only just off walls and regions.

    Return None if there is no way of at most `most` counted feet, or the search ran out of work.
    """
    search = _Search(start, walls, (width, height), most, terrain)
    search.goals = {goal for goal in map(rounded, goals) if search.is_on_map(goal) and not walls.touches(goal)}
    if not search.goals:
        return None
    nearest = min(sorted(search.goals), key=lambda goal: length(start, goal))
    straight = terrain.count_safe_feet(start, nearest)
    is_open = straight < math.inf and straight <= search.most and not walls.blocks(start, nearest)
    if is_open and straight <= length(start, nearest):
        return () if nearest == search.start else (nearest,)
    for place, feet in search.places():
        if place in search.goals:
            # A bend that does not save a whole foot is not worth making.
            return (nearest,) if is_open and whole(straight) <= whole(feet) else search.trace_way_to(place)
        search.queue_onward_legs(place, feet)
    return (nearest,) if is_open else None


def spread(
    start: Point, walls: Walls, size: Point, terrain: Terrain, most: float
) -> Iterator[tuple[Point, float, Point]]:
    """Yield the start, then each place within `most` feet where a route may turn, with its feet and the turn before."""
    search = _Search(start, walls, size, most, terrain)
    for place, feet in search.places():
        yield place, feet, search.came_from[place]
        search.queue_onward_legs(place, feet)


class _Search:
    """A* over the corners that see each other. A leg is checked only when it is the best one left."""

    def __init__(self, start: Point, walls: Walls, size: Point, most: float, terrain: Terrain) -> None:
        self.start, self.walls, self.size, self.most = rounded(start), walls, size, most + TOLERANCE
        self.terrain, self.slow_legs, self.haste = terrain, 0, 1.0
        self.goals: set[Point] = set()
        self.came_from: dict[Point, Point] = {}
        self.waiting = [(0.0, 0.0, self.start, self.start, False)]  # the last item: the feet include slow ground
        self.corners: dict[tuple[int, int], Corner] = {}
        self.to_go: dict[Point, float] = {}
        self.work, self.most_work = 0, WORK + WORK_A_WALL * len(walls.segments)

    def is_on_map(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def places(self) -> Iterator[tuple[Point, float]]:
        """Yield each place that is reached, most promising first, with the feet that it takes."""
        while self.waiting and self.work < self.most_work:
            _, feet, place, before, counted = heapq.heappop(self.waiting)
            if place in self.came_from:
                continue
            if not counted:
                self.work += 5
                if self.walls.blocks(before, place):
                    continue
                if self.terrain.regions and (more := self._count_extra_feet(before, place)):
                    self._queue(feet + more, place, before, counted=True)
                    self._note_slow_leg()
                    continue
            self.came_from[place] = before
            yield place, feet

    def _count_extra_feet(self, a: Point, b: Point) -> float:
        return self.terrain.count_safe_feet(a, b) - length(a, b)

    def _note_slow_leg(self) -> None:
        self.work += 10
        self.slow_legs += 1
        if self.slow_legs == SLOW_LEGS and self.goals:
            legs, self.waiting, self.haste = self.waiting, [], HASTE
            for _, feet, place, before, counted in legs:
                self._queue(feet, place, before, counted=counted)

    def _queue(self, feet: float, place: Point, before: Point, *, counted: bool = False) -> None:
        to_go = self._estimate_feet_to_go(place)
        if feet < math.inf and feet + to_go <= self.most:
            heapq.heappush(self.waiting, (feet + self.haste * to_go, feet, place, before, counted))

    def queue_onward_legs(self, place: Point, feet: float) -> None:
        """Queue the legs from a place that may be unblocked."""
        reach = (self.most - feet + CLEARANCE_FT) * 100  # a turning place can be nearer than its wall
        horizon, in_view = _look_onward(place, self.walls, self.size, reach)
        self.work += len(horizon.tried)
        onward = self.goals.union(*(corner.places for corner in self._list_corners(horizon.tried)))
        if self.terrain.regions:
            turns = find_turning_places(self.terrain, self.walls)
            onward.update(turns.list_near(place))
            self.work += len(turns.corners) // 50
        for point in onward.difference(self.came_from):
            if (shows := in_view.get(point)) is None:
                shows = in_view[point] = horizon.may_see(*hundredths(point)) and self.is_on_map(point)
            if shows:
                self._queue(feet + length(place, point), point, place)

    def trace_way_to(self, place: Point) -> tuple[Point, ...]:
        way = []
        while place != self.start:
            way.append(place)
            place = self.came_from[place]
        return tuple(reversed(way))

    def _list_corners(self, walls: set[Wall]) -> Iterator[Corner]:
        bounded, known = _get_corner_cache(self.walls, self.size)
        for end in {end for wall in walls for end in (wall[:2], wall[2:])}:
            if end not in self.corners:
                if self.work >= self.most_work:
                    return
                self.corners[end] = known[end] = known.get(end) or corner_at(end, bounded)
                # Counted even if it was known, so that an answer does not depend on what was asked before.
                self.work += 1 + self.corners[end].crowd // 10
            yield self.corners[end]

    def _estimate_feet_to_go(self, point: Point) -> float:
        if point not in self.to_go:
            self.to_go[point] = min(map(length, repeat(point), self.goals), default=0.0)
        return self.to_go[point]


@lru_cache(maxsize=128)  # Searches for each of a fighter's targets, or during a drag, start from the same places.
def _look_onward(place: Point, walls: Walls, size: Point, reach: float) -> tuple[Horizon, dict[Point, bool]]:
    """Return the horizon from a place, and a dict in which searches keep which places may be in view of it."""
    return Horizon(hundredths(place), walls, hundredths(size), reach, WALLS_A_CORNER), {}


@lru_cache(maxsize=8)  # Finding corners is most of a first search, and every move on a map searches again.
def _get_corner_cache(walls: Walls, size: Point) -> tuple[Walls, dict[tuple[int, int], Corner]]:
    """Return the walls plus the map's edges, and a dict in which searches keep the corners that they find."""
    width, height = size
    return walls.plus(pairwise(((0, 0), (width, 0), (width, height), (0, height), (0, 0)))), {}
