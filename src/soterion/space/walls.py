"""Walls, and whether a straight line gets past them. Crossing and touching are decided exactly."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from soterion.space.points import Point, Segment, between, hundredths, length, nearest_on, step
from soterion.space.wall_tree import Box, Wall, along, inside

STOP_SHORT_FT = 0.05
_LEAST_STEP_FT = 0.02
_ASIDE_FT = 0.1, 1.25


class Walls:
    """Segments that stop sight and movement. They may cross, overlap or have no length."""

    def __init__(self, segments: Iterable[Segment] = ()) -> None:
        self.segments = tuple(segments)
        distinct = list(dict.fromkeys(map(exact, self.segments)))
        self.roots: tuple[Box, ...] = (Box.around(distinct),) if distinct else ()

    def plus(self, more: Iterable[Segment]) -> "Walls":
        """Return these walls and some more, reusing the index of these."""
        both = Walls(more)
        if not both.segments:
            return self
        both.segments, both.roots = self.segments + both.segments, self.roots + both.roots
        return both

    @lru_cache(maxsize=2048)  # noqa: B019 (each viewer, and each move that is tried, asks about the same lines)
    def blocks(self, a: Point, b: Point) -> bool:
        """Return whether the line from `a` to `b` crosses or touches a wall."""
        return next(self._list_hits(a, b), None) is not None

    def touches(self, point: Point) -> bool:
        return self.blocks(point, point)

    def clear_share(self, a: Point, b: Point) -> float:
        """Return how much of the way from `a` to `b` comes before the first wall, from 0 to 1."""
        return min((share for share, _ in self._list_hits(a, b)), default=1.0)

    def stop(self, a: Point, b: Point) -> Point:
        """Return where a move from `a` towards `b` ends: at `b`, or just short of the first wall."""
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

    def near(self, segment: Segment, feet: float) -> list[Segment]:
        """Return the walls whose bounding boxes come within some feet of a segment's."""
        (ax, ay, bx, by), reach = exact(segment), round(feet * 100)
        west, north, east, south = min(ax, bx) - reach, min(ay, by) - reach, max(ax, bx) + reach, max(ay, by) + reach
        found = dict.fromkeys(wall for leaf in inside(self.roots, west, north, east, south) for wall in leaf)
        return [
            ((px / 100, py / 100), (qx / 100, qy / 100))
            for px, py, qx, qy in found
            if _overlap(west, east, px, qx) and _overlap(north, south, py, qy)
        ]

    def first_in_line(self, eye: Point, a: Point, b: Point) -> Point | None:
        """Return the first point on the way from `a` to `b` that has an unblocked line to `eye`, if any has."""
        share, least = 0.0, _LEAST_STEP_FT / (length(a, b) or _LEAST_STEP_FT)
        while hit := next(self._list_hits(eye, point := between(a, b, share)), None):
            if share == 1:
                return None
            share = min(1, max(share, _find_shadow_end(hit[1], eye, (a, b), share - least)) + least)
        return point

    def clear_of(self, point: Point, size: Point) -> Point:
        """Return the point, or if it is on a wall, one beside it on a map of this size."""
        if not self.touches(point):
            return point
        ways = ([step(point, towards, feet) for feet in _ASIDE_FT] for towards in range(0, 360, 45))
        ends = [self.stop(aside, further) for aside, further in ways if not self.touches(aside)]

        def measure_room(at: Point) -> float:
            walls = self.near((at, at), _ASIDE_FT[1])
            return min((length(at, nearest_on(wall, at)) for wall in walls), default=math.inf)

        return max(
            (at for at in ends if 0 <= at[0] <= size[0] and 0 <= at[1] <= size[1]), key=measure_room, default=point
        )

    def _list_hits(self, a: Point, b: Point) -> Iterator[tuple[float, Wall]]:
        line = exact((a, b))
        for walls in along(self.roots, line):
            yield from _list_touched(line, walls)


def meet(one: Segment, other: Segment) -> bool:
    """Return whether two segments cross or touch."""
    return any(_list_touched(exact(one), [exact(other)]))


def _list_touched(line: Wall, walls: list[Wall]) -> Iterator[tuple[float, Wall]]:
    """Yield each wall that a line touches, with the share of the line that comes before it."""
    ax, ay, bx, by = line
    dx, dy = bx - ax, by - ay
    level = dx * ay - dy * ax
    for wall in walls:
        px, py, qx, qy = wall
        p_side, q_side = dx * py - dy * px - level, dx * qy - dy * qx - level
        if p_side * q_side > 0:
            continue
        a_side = (qx - px) * (ay - py) - (qy - py) * (ax - px)
        b_side = (qx - px) * (by - py) - (qy - py) * (bx - px)
        if a_side * b_side > 0:
            continue
        if a_side != b_side:
            yield a_side / (a_side - b_side), wall
        elif _overlap(ax, bx, px, qx) and _overlap(ay, by, py, qy):
            nearer = min(dx * (px - ax) + dy * (py - ay), dx * (qx - ax) + dy * (qy - ay))
            yield nearer / (dx * dx + dy * dy) if nearer > 0 else 0.0, wall


def _find_shadow_end(wall: Wall, eye: Point, way: Segment, after: float) -> float:
    """Return the next fraction of `way` at which it crosses one of the three lines that bound a wall's shadow."""
    (ax, ay, bx, by), (ex, ey), shares = exact(way), hundredths(eye), [1.0]
    for px, py, qx, qy in (wall, (ex, ey, *wall[:2]), (ex, ey, *wall[2:])):
        a_side, b_side = ((qx - px) * (y - py) - (qy - py) * (x - px) for x, y in ((ax, ay), (bx, by)))
        if a_side != b_side:
            shares.append(a_side / (a_side - b_side))
    return min(share for share in shares if share > after)


def exact(segment: Segment) -> Wall:
    (ax, ay), (bx, by) = segment
    return round(ax * 100), round(ay * 100), round(bx * 100), round(by * 100)


def _overlap(a: int, b: int, p: int, q: int) -> bool:
    return min(a, b) <= max(p, q) and min(p, q) <= max(a, b)
