"""Ways round walls: the shortest to a goal, and all the ground within some feet."""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from soterion.space.corners import CLEARANCE_FT, Corner, corner_at
from soterion.space.envelope import BLIND, Direction, Face
from soterion.space.horizon import Horizon
from soterion.space.points import TOLERANCE, Point, hundredths, length, rounded
from soterion.space.wall_tree import Wall
from soterion.space.walls import Walls

WORK = 60_000  # walls and legs tried in one search, after which it gives up
WALLS_A_CORNER = 200  # the nearest, whose ends are the places to try next
ARC_STEP = math.radians(7.5)


def route(
    start: Point, goals: Iterable[Point], walls: Walls, width: float, height: float, most: float = math.inf
) -> tuple[Point, ...] | None:
    """The points after `start` on the shortest way to any of the goals, turning only just off the ends of walls.

    None if there is no way of at most `most` feet, or none was found in a bounded search.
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
        search.go_on(place, feet, WALLS_A_CORNER)
    return None


def within(start: Point, walls: Walls, width: float, height: float, feet: float) -> tuple[tuple[Point, ...], ...]:
    """Overlapping polygons, all clockwise, that together are the ground within `feet` of `start` round the walls."""
    search = _Search(start, walls, (width, height), feet)
    polygons = (_outline(search.go_on(place, gone, math.inf), (feet - gone) * 100) for place, gone in search.places())
    return tuple(polygon for polygon in polygons if len(polygon) > 2)


class _Search:
    """A* over the corners that see each other. A leg is checked only when it is the best one left."""

    def __init__(self, start: Point, walls: Walls, size: Point, most: float) -> None:
        self.start, self.walls, self.size, self.most = rounded(start), walls, size, most + TOLERANCE
        self.goals: set[Point] = set()
        self.came_from: dict[Point, Point] = {}
        self.waiting = [(0.0, 0.0, self.start, self.start)]
        self.corners: dict[tuple[int, int], Corner] = {}
        self.to_go: dict[Point, float] = {}
        self.work = 0

    def on_map(self, point: Point) -> bool:
        return 0 <= point[0] <= self.size[0] and 0 <= point[1] <= self.size[1]

    def places(self) -> Iterator[tuple[Point, float]]:
        """Each place that is reached, most promising first, with the feet that it takes."""
        while self.waiting and self.work < WORK:
            _, feet, place, before = heapq.heappop(self.waiting)
            if place not in self.came_from:
                self.work += 5
                if not self.walls.blocks(before, place):
                    self.came_from[place] = before
                    yield place, feet

    def go_on(self, place: Point, feet: float, most_walls: float) -> Horizon:
        """Looks round from a place, and queues the legs that may be open."""
        reach = (self.most - feet + CLEARANCE_FT) * 100  # a corner stands off its wall, so can be nearer than it
        horizon = Horizon(hundredths(place), self.walls, hundredths(self.size), reach, most_walls)
        self.work += len(horizon.tried)
        onward = set(self.goals)
        for corner in self._corners(horizon.tried):
            # A route keeps the others too, as they can lead to a corner whose own places are hidden from here.
            if self.goals or corner.casts_shadow(*horizon.origin):
                onward.update(corner.places)
        for point in onward:
            if point not in self.came_from and horizon.may_see(*hundredths(point)) and self.on_map(point):
                gone = feet + length(place, point)
                if (best := gone + self._to_go(point)) <= self.most:
                    heapq.heappush(self.waiting, (best, gone, point, place))
        return horizon

    def way_to(self, place: Point) -> tuple[Point, ...]:
        way = []
        while place != self.start:
            way.append(place)
            place = self.came_from[place]
        return tuple(reversed(way))

    def _corners(self, walls: set[Wall]) -> Iterator[Corner]:
        known = _known_corners(self.walls)
        for end in {end for wall in walls for end in (wall[:2], wall[2:])}:
            if end not in self.corners:
                if self.work >= WORK:
                    return
                self.corners[end] = known[end] = known.get(end) or corner_at(end, self.walls)
                # Counted even if it was known, so that an answer does not depend on what was asked before.
                self.work += 1 + self.corners[end].crowd // 10
            yield self.corners[end]

    def _to_go(self, point: Point) -> float:
        if point not in self.to_go:
            self.to_go[point] = min((length(point, goal) for goal in self.goals), default=0.0)
        return self.to_go[point]


@lru_cache(maxsize=8)
def _known_corners(walls: Walls) -> dict[tuple[int, int], Corner]:
    """Filled in by searches, as one set of walls is searched again and again."""
    return {}


def _outline(horizon: Horizon, radius: float) -> tuple[Point, ...]:
    """What is in sight and within `radius` hundredths."""
    x, y = horizon.origin
    points = [
        (round(x + dx) / 100, round(y + dy) / 100)
        for sector in horizon.sectors()
        for dx, dy in _rim(*sector, max(radius, 0))
    ]
    return tuple(point for index, point in enumerate(points) if point != points[index - 1])


def _rim(first: Direction, last: Direction, face: Face, radius: float) -> Iterator[Point]:
    """The far side of a sector: its wall where that is within the radius, and an arc elsewhere."""
    if face is BLIND:
        yield 0, 0
        return
    a, b, c, _, _ = face
    start = math.atan2(first[1], first[0])
    end = start + math.atan2(first[0] * last[1] - first[1] * last[0], first[0] * last[0] + first[1] * last[1])
    nearest = c / math.hypot(a, b)
    square_on = start + math.remainder(math.atan2(b, a) - start, math.tau)
    spread = math.acos(nearest / radius) if nearest < radius else 0.0
    arc = (step * ARC_STEP for step in range(math.ceil(start / ARC_STEP), math.ceil(end / ARC_STEP)))
    bends = [angle for angle in arc if abs(angle - square_on) >= spread]
    bends += (angle for angle in (square_on - spread, square_on + spread) if spread and start < angle < end)
    for angle in (start, *sorted(bends), end):
        facing = math.cos(angle - square_on)
        feet = nearest / facing if nearest < radius * facing else radius
        yield feet * math.cos(angle), feet * math.sin(angle)
