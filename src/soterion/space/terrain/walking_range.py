"""How far a character can walk among slow ground and pits, as a fan of straight legs from each turning place."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from soterion.space.envelope import BLIND, Direction
from soterion.space.horizon import Horizon
from soterion.space.points import Point, hundredths, length, rounded
from soterion.space.routes import spread
from soterion.space.terrain.regions import Terrain
from soterion.space.terrain.turning_places import find_turning_places
from soterion.space.walking_range import within
from soterion.space.walls import Walls

Outlines = tuple[tuple[Point, ...], ...]
MOST_FANS = 150  # ground that needs more fans than this is left out
_ARC_STEP = math.radians(12)
_PAST_A_CORNER = math.radians(0.3)
_CORNERS_A_FAN = 8
_SHARPEST_BEND = math.radians(100)  # on an edge; a way that doubles back there could be shortened


def outline_ranges(
    start: Point, walls: Walls, size: Point, terrain: Terrain, ranges: Sequence[float]
) -> list[Outlines]:
    """Return, for each number of feet, overlapping clockwise polygons that together cover the ground within it."""
    most, (x, y) = max(ranges), hundredths(start)
    if most > 0 and any(terrain.find_near(x - most * 100, y - most * 100, x + most * 100, y + most * 100)):
        fans = _Fans(walls, size, terrain)
        places = list(islice(spread(start, walls, size, terrain, most), MOST_FANS))
        found = [
            [fans.outline(at, feet - gone, before) for at, gone, before in places if gone < feet] for feet in ranges
        ]
        # Use the fans only if they met a region, or the outline's shape would reveal an unseen one nearby.
        if fans.met_a_region:
            return [tuple(each for each in outlines if len(each) > 2) for outlines in found]
    return [within(start, walls, *size, feet) if feet > 0 else () for feet in ranges]


def _face_onward(before: Point, place: Point) -> tuple[Direction, Direction]:
    """Return the directions between which a route may go on from a bend, clockwise."""
    heading = math.atan2(place[1] - before[1], place[0] - before[0])
    first, last = (heading + side * _SHARPEST_BEND for side in (-1, 1))
    return hundredths((100 * math.cos(first), 100 * math.sin(first))), hundredths(
        (100 * math.cos(last), 100 * math.sin(last))
    )


class _Fans:
    def __init__(self, walls: Walls, size: Point, terrain: Terrain) -> None:
        self._walls, self._size, self._terrain = walls, hundredths(size), terrain
        turns = find_turning_places(terrain, walls)
        self._corners, self._on_edges = sorted(set(turns.corners.values())), turns.on_edges
        self.met_a_region = False

    def outline(self, apex: Point, feet: float, before: Point) -> tuple[Point, ...]:
        (x, y), far = hundredths(apex), feet * 100 + 1
        near = list(self._terrain.find_near(x - far, y - far, x + far, y + far))
        # A wall that is this close is reached, whatever the ground on the way.
        sure_ft = 0 if any(each.depth for each in near) else feet / max((each.cost for each in near), default=1) - 0.1
        points: list[Point] = []
        for rays in self._list_rays(apex, feet, before):
            if self.met_a_region and max(rays[0][1], rays[-1][1]) <= sure_ft:
                del rays[1:-1]  # the whole of the wall is reached
            ends = [self._walk_straight(apex, angle, wall, feet, sure_ft) for angle, wall in rays]
            at_wall = [False, *(is_at_wall for _, is_at_wall in ends), False]
            points += (end for index, (end, _) in enumerate(ends) if not all(at_wall[index : index + 3]))
        return tuple(point for index, point in enumerate(points) if point != points[index - 1])

    def _walk_straight(
        self, apex: Point, angle: float, wall_ft: float, feet: float, sure_ft: float
    ) -> tuple[Point, bool]:
        """Return where a straight walk ends, and whether that is at the wall."""
        open_ft = min(feet, wall_ft)
        east, south = open_ft * math.cos(angle), open_ft * math.sin(angle)
        end = apex[0] + east, apex[1] + south
        pieces = [] if self.met_a_region and open_ft <= sure_ft else self._terrain.split(apex, end)
        self.met_a_region = self.met_a_region or bool(pieces)
        share = self._terrain.find_share(apex, end, feet, pieces) if pieces else 1
        return rounded((apex[0] + east * share, apex[1] + south * share)), wall_ft < feet and share == 1

    def _list_rays(self, apex: Point, feet: float, before: Point) -> Iterator[list[tuple[float, float]]]:
        """Yield the angles towards each wall, in clockwise order, each with the feet to the wall that way."""
        near = sorted((at for at in self._corners if length(apex, at) < feet), key=lambda at: length(apex, at))
        angles = [step * _ARC_STEP for step in range(round(math.tau / _ARC_STEP))]
        for x, y in near[:_CORNERS_A_FAN]:
            angles += (math.atan2(y - apex[1], x - apex[0]) + side * _PAST_A_CORNER for side in (-1, 1))
        wedge = _face_onward(before, apex) if apex in self._on_edges and apex != before else None
        for first, last, face in Horizon(hundredths(apex), self._walls, self._size, feet * 100, wedge=wedge).sectors():
            start, (a, b, c, _, _) = math.atan2(first[1], first[0]), face
            if face is BLIND:
                yield [(start, 0)]
                continue
            wide = math.atan2(first[0] * last[1] - first[1] * last[0], first[0] * last[0] + first[1] * last[1])
            # Where the wall passes out of range, the outline bends.
            aside = math.acos(min(c / math.hypot(a, b) / 100 / feet, 1))
            bends = [math.atan2(b, a) + side * aside for side in (-1, 1) if aside]
            inside = sorted(turned for angle in angles + bends if 0 < (turned := (angle - start) % math.tau) < wide)
            rays = [start + turned for turned in (0, *inside, wide)]
            facings = (a * math.cos(angle) + b * math.sin(angle) for angle in rays)
            yield [(angle, c / it / 100 if it > 0 else feet) for angle, it in zip(rays, facings, strict=True)]
