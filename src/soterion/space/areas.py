"""Bursts, cones and lines: which points each holds, edges included, and its outline for drawing."""

import math
from dataclasses import dataclass

from soterion.space.points import TOLERANCE, Point, angle_between, bearing, length, rounded, step

ARC_STEP_DEGREES = 7.5


@dataclass(frozen=True)
class Burst:
    centre: Point
    radius: float

    @property
    def origin(self) -> Point:
        return self.centre

    def holds(self, point: Point) -> bool:
        return length(self.centre, point) <= self.radius + TOLERANCE

    def outline(self) -> tuple[Point, ...]:
        return _arc(self.centre, self.radius, 0, 360)[:-1]


@dataclass(frozen=True)
class Cone:
    """A sector of a circle, `degrees` wide in all. Aimed at its own origin, it points north."""

    origin: Point
    towards: Point
    length: float
    degrees: float

    def holds(self, point: Point) -> bool:
        feet = length(self.origin, point)
        off_axis = angle_between(bearing(self.origin, self.towards), bearing(self.origin, point))
        return feet == 0 or (feet <= self.length + TOLERANCE and off_axis <= self.degrees / 2)

    def outline(self) -> tuple[Point, ...]:
        first = bearing(self.origin, self.towards) - self.degrees / 2
        return self.origin, *_arc(self.origin, self.length, first, self.degrees)


@dataclass(frozen=True)
class Line:
    """A rectangle with `origin` in the middle of one end. Aimed at its own origin, it points north."""

    origin: Point
    towards: Point
    length: float
    width: float

    def holds(self, point: Point) -> bool:
        east, south = self._heading()
        dx, dy = point[0] - self.origin[0], point[1] - self.origin[1]
        ahead, aside = dx * east + dy * south, dx * south - dy * east
        return -TOLERANCE <= ahead <= self.length + TOLERANCE and abs(aside) <= self.width / 2 + TOLERANCE

    def outline(self) -> tuple[Point, ...]:
        (x, y), (east, south), half = self.origin, self._heading(), self.width / 2
        corners = (0, half), (self.length, half), (self.length, -half), (0, -half)
        return tuple(
            rounded((x + ahead * east + aside * south, y + ahead * south - aside * east)) for ahead, aside in corners
        )

    def _heading(self) -> Point:
        angle = math.radians(bearing(self.origin, self.towards))
        return math.sin(angle), -math.cos(angle)


def _arc(centre: Point, radius: float, first: float, degrees: float) -> tuple[Point, ...]:
    steps = max(math.ceil(degrees / ARC_STEP_DEGREES), 1)
    return tuple(step(centre, first + degrees * each / steps, radius) for each in range(steps + 1))
