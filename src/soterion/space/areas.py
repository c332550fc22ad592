"""Bursts, cones and lines: which points each holds, edges included, and its outline for drawing.

A `margin` is how far a body extends from its centre. It is subtracted from the east–west and north–south distances.
"""

import math
from dataclasses import dataclass

from soterion.space.points import TOLERANCE, Point, angle_between, bearing, exact_gap, heading, rounded, step

ARC_STEP_DEGREES = 7.5


@dataclass(frozen=True)
class Burst:
    centre: Point
    radius: float

    @property
    def origin(self) -> Point:
        return self.centre

    def holds(self, point: Point, margin: float = 0) -> bool:
        return exact_gap(self.centre, point, margin) <= self.radius + TOLERANCE

    def outline(self) -> tuple[Point, ...]:
        return _list_arc_points(self.centre, self.radius, 0, 360)[:-1]


@dataclass(frozen=True)
class Cone:
    """A sector of a circle, `degrees` wide in all. Aimed at its own origin, it points north."""

    origin: Point
    towards: Point
    length: float
    degrees: float
    margin: float = 0

    def holds(self, point: Point, margin: float = 0) -> bool:
        feet = exact_gap(self.origin, point, self.margin + margin)
        off_axis = angle_between(bearing(self.origin, self.towards), bearing(self.origin, point))
        return point == self.origin or (feet <= self.length + TOLERANCE and off_axis <= self.degrees / 2)

    def outline(self) -> tuple[Point, ...]:
        first = bearing(self.origin, self.towards) - self.degrees / 2
        return self.origin, *_list_arc_points(self.origin, self.length, first, self.degrees, self.margin)


@dataclass(frozen=True)
class Line:
    """A rectangle with `origin` in the middle of one end. Aimed at its own origin, it points north."""

    origin: Point
    towards: Point
    length: float
    width: float
    margin: float = 0

    def holds(self, point: Point, margin: float = 0) -> bool:
        east, south = self._find_heading()
        dx, dy = point[0] - self.origin[0], point[1] - self.origin[1]
        ahead, aside = dx * east + dy * south, dx * south - dy * east
        feet = exact_gap((0, 0), (ahead * east, ahead * south), self.margin + margin)
        return ahead >= -TOLERANCE and feet <= self.length + TOLERANCE and abs(aside) <= self.width / 2 + TOLERANCE

    def outline(self) -> tuple[Point, ...]:
        (x, y), (east, south), half = self.origin, self._find_heading(), self.width / 2
        far = _measure_reach(bearing(self.origin, self.towards), self.length, self.margin)
        corners = (0, half), (far, half), (far, -half), (0, -half)
        points = ((x + ahead * east + aside * south, y + ahead * south - aside * east) for ahead, aside in corners)
        return tuple(map(rounded, points))

    def _find_heading(self) -> Point:
        return heading(bearing(self.origin, self.towards))


def _list_arc_points(
    centre: Point, radius: float, first: float, degrees: float, margin: float = 0
) -> tuple[Point, ...]:
    steps = max(math.ceil(degrees / ARC_STEP_DEGREES), 1)
    bearings = (first + degrees * each / steps for each in range(steps + 1))
    return tuple(step(centre, each, _measure_reach(each, radius, margin)) for each in bearings)


def _measure_reach(towards: float, feet: float, margin: float) -> float:
    """Return the distance along a bearing at which the gap from a body with this margin is `feet`."""
    lesser, greater = sorted(abs(part(math.radians(towards))) for part in (math.sin, math.cos))
    if (straight := (feet + margin) / greater) * lesser <= margin:
        return straight
    both = margin * (lesser + greater)
    return both + math.sqrt(both * both - 2 * margin * margin + feet * feet)
