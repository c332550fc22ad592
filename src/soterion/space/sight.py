"""What can be seen from one point. Walls that are out of sight do not affect the result, so it cannot reveal them."""

from dataclasses import dataclass
from typing import NamedTuple

from soterion.space.envelope import BLIND, Direction, Face
from soterion.space.horizon import Horizon
from soterion.space.points import Point, hundredths
from soterion.space.stretches import Interval, Line, choose_axis, located, overlaps, reduce_line
from soterion.space.wall_tree import Wall
from soterion.space.walls import Walls

Vertex = tuple[int, int, int]  # x and y in hundredths of a foot, as two numerators and their common denominator
Edge = tuple[Line, Vertex, Vertex]


class Stretch(NamedTuple):
    """A part of a wall that is in sight."""

    wall: Wall
    line: Line
    interval: Interval


@dataclass(frozen=True)
class Sight:
    origin: Point
    edges: tuple[Edge, ...]  # the exact boundary of the ground in sight
    stretches: tuple[Stretch, ...]
    outline: tuple[Point, ...]  # of the ground in sight, rounded; empty if there is none


def look(origin: Point, walls: Walls, width: float, height: float) -> Sight:
    """Return what is in sight from `origin`. Nothing is visible from a point on a wall."""
    horizon = Horizon(hundredths(origin), walls, hundredths((width, height)))
    x, y = horizon.origin
    sectors = [
        (first, _find_vertex(x, y, first, face), _find_vertex(x, y, last, face), face)
        for first, last, face in horizon.sectors()
    ]
    edges: list[Edge] = []
    seen: dict[Line, list[Interval]] = {}
    for index, ((dx, dy), start, end, face) in enumerate(sectors):
        before = sectors[index - 1][2]
        if before[0] * start[2] != start[0] * before[2] or before[1] * start[2] != start[1] * before[2]:
            edges.append((reduce_line(dy, -dx, dy * x - dx * y), before, start))
        if face is not BLIND:
            a, b, c, _, _ = face
            line = reduce_line(a, b, c + a * x + b * y)
            edges.append((line, start, end))
            seen.setdefault(line, []).append(_find_interval(line, start, end))
    points = [(round(x / over) / 100, round(y / over) / 100) for _, (x, y, over), _ in edges]
    outline = tuple(point for index, point in enumerate(points) if point != points[index - 1])
    return Sight(origin, tuple(edges), _list_stretches(horizon.showing, seen), outline)


def _find_vertex(x: int, y: int, direction: Direction, face: Face) -> Vertex:
    """Return where a ray from x, y meets a face."""
    if face is BLIND:
        return x, y, 1
    (dx, dy), (a, b, c, _, _) = direction, face
    over = a * dx + b * dy
    return x * over + dx * c, y * over + dy * c, over


def _find_interval(line: Line, start: Vertex, end: Vertex) -> Interval:
    """Return the whole hundredths between two points of a line."""
    axis = choose_axis(line)
    if start[axis] * end[2] > end[axis] * start[2]:
        start, end = end, start
    return -(-start[axis] // start[2]), end[axis] // end[2]


def _list_stretches(walls: list[Wall], seen: dict[Line, list[Interval]]) -> tuple[Stretch, ...]:
    ordered = {line: sorted((low, high) for low, high in found if low < high) for line, found in seen.items()}
    stretches: list[Stretch] = []
    for wall in sorted(walls):
        line, (low, high) = located(wall)
        if line in ordered:
            stretches += (Stretch(wall, line, part) for part in overlaps(ordered[line], low, high))
    return tuple(stretches)
