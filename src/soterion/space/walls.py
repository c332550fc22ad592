"""Walls, and whether a straight line gets past them. Crossing and touching are decided exactly."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from soterion.space.points import Point, Segment, between, hundredths, length
from soterion.space.wall_tree import Box, Wall, along, inside

STOP_SHORT_FT = 0.05


class Walls:
    """Segments that stop sight and movement. They may cross, overlap or have no length."""

    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self.segments = tuple(segments)
        distinct = list(dict.fromkeys(map(exact, self.segments)))
        self.roots: tuple[Box, ...] = (Box.around(distinct),) if distinct else ()

    def plus(self, more: Iterable[Segment]) -> "Walls":
        """These walls and some more, without indexing these again."""
        both = Walls(more)
        if not both.segments:
            return self
        both.segments, both.roots = self.segments + both.segments, self.roots + both.roots
        return both

    @lru_cache(maxsize=2048)  # noqa: B019 (each viewer, and each move that is tried, asks about the same lines)
    def blocks(self, a: Point, b: Point) -> bool:
        """Whether the line from `a` to `b` crosses or touches a wall."""
        return next(self._hits(a, b), None) is not None

    def touches(self, point: Point) -> bool:
        return self.blocks(point, point)

    def clear_share(self, a: Point, b: Point) -> float:
        """How much of the way from `a` to `b` comes before the first wall, from 0 to 1."""
        return min(self._hits(a, b), default=1.0)

    def stop(self, a: Point, b: Point) -> Point:
        """Where something that goes from `a` towards `b` ends: at `b`, or just short of the first wall."""
        if not self.blocks(a, b):
            return b
        feet = length(a, b)
        clear, short = self.clear_share(a, b) * feet, STOP_SHORT_FT
        while short < clear:
            # At a shallow angle, rounding can put the point on the wall or through it.
            if not self.blocks(a, point := between(a, b, (clear - short) / feet)):
                return point
            short *= 2
        return a

    def nearest_end(self, point: Point, within: float) -> Point | None:
        """The nearest end of a wall that is no more than `within` feet away."""
        (x, y), reach = hundredths(point), round(within * 100)
        ends = (
            ((ex - x) ** 2 + (ey - y) ** 2, ex, ey)
            for walls in inside(self.roots, x - reach, y - reach, x + reach, y + reach)
            for wall in walls
            for ex, ey in (wall[:2], wall[2:])
        )
        squared, ex, ey = min(ends, default=(math.inf, 0, 0))
        return (ex / 100, ey / 100) if squared <= reach * reach else None

    def _hits(self, a: Point, b: Point) -> Iterator[float]:
        """The share of the way from `a` to `b` at which each wall is first touched, in no order."""
        ax, ay, bx, by = line = exact((a, b))
        dx, dy = bx - ax, by - ay
        level = dx * ay - dy * ax
        for walls in along(self.roots, line):
            for px, py, qx, qy in walls:
                p_side, q_side = dx * py - dy * px - level, dx * qy - dy * qx - level
                if p_side * q_side > 0:
                    continue
                a_side = (qx - px) * (ay - py) - (qy - py) * (ax - px)
                b_side = (qx - px) * (by - py) - (qy - py) * (bx - px)
                if a_side * b_side > 0:
                    continue
                if a_side != b_side:
                    yield a_side / (a_side - b_side)
                elif _overlap(ax, bx, px, qx) and _overlap(ay, by, py, qy):
                    nearer = min(dx * (px - ax) + dy * (py - ay), dx * (qx - ax) + dy * (qy - ay))
                    yield nearer / (dx * dx + dy * dy) if nearer > 0 else 0.0


def exact(segment: Segment) -> Wall:
    (ax, ay), (bx, by) = segment
    return round(ax * 100), round(ay * 100), round(bx * 100), round(by * 100)


def _overlap(a: int, b: int, p: int, q: int) -> bool:
    return min(a, b) <= max(p, q) and min(p, q) <= max(a, b)
