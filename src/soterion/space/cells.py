"""Sets of grid cells, and which lie wholly in a shape. Each row is a bitmask, whose lowest bit is the westmost cell."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from soterion.space.points import Point
from soterion.space.sight import Edge

Rows = dict[int, int]
"""Each row's bitmask by its number. Empty rows are left out."""
_Run = tuple[int, int]


def wholly_inside(edges: Iterable[Edge], cell: int, size: tuple[int, int]) -> list[int]:
    """Return the rows of cells that are inside a polygon and cut by no edge. Off the map counts as inside."""
    width, height = size
    rows = -(-height // cell)
    inside, cut = [0] * rows, [0] * rows
    for (a, b, c), start, end in edges:
        if start[1] * end[2] > end[1] * start[2]:
            start, end = end, start
        top, first = _divide_down_and_up(start[1], start[2] * cell)
        _, bottom = _divide_down_and_up(end[1], end[2] * cell)
        west, east = _divide_down_and_up(start[0], start[2] * cell)
        end_west, end_east = _divide_down_and_up(end[0], end[2] * cell)
        # A cell is inside if an odd number of edges pass west of it, so each edge flips all that lie east.
        if b == 0:
            flip, column = -1 << east, 0 if c == width else (1 << east) - (1 << west)
            inside[first:bottom] = [row ^ flip for row in inside[first:bottom]]
            if column:
                cut[top:bottom] = [row | column for row in cut[top:bottom]]
        elif a == 0:
            if top < bottom and c != height:
                cut[top] |= (1 << max(east, end_east)) - (1 << min(west, end_west))
        else:
            if first == top:
                inside[top] ^= -1 << east
            over, down, eastwards = a * cell, b * cell, b < 0
            across = c - down * top
            for row in range(top + 1, bottom):
                across -= down
                next_west, rest = divmod(across, over)
                next_east = next_west + 1 if rest else next_west
                inside[row] ^= -1 << next_east
                cut[row - 1] |= (1 << next_east) - (1 << west) if eastwards else (1 << east) - (1 << next_west)
                west, east = next_west, next_east
            cut[bottom - 1] |= (1 << max(east, end_east)) - (1 << min(west, end_west))
    return [row & ~crossed for row, crossed in zip(inside, cut, strict=True)]


def _divide_down_and_up(number: int, over: int) -> tuple[int, int]:
    """Return a quotient rounded down, and rounded up."""
    return number // over, -(-number // over)


def in_circle(rows: Rows, centre: tuple[int, int], radius: int, cell: int) -> Rows:
    """Return those of the cells that lie wholly within a circle."""
    (x, y), found = centre, {}
    for number, row in rows.items():
        down = max(y - number * cell, (number + 1) * cell - y)
        if down < radius:
            across = math.isqrt(radius * radius - down * down)
            first, past = max(0, -((across - x) // cell)), (x + across) // cell
            if first < past and (row := row & (1 << past) - (1 << first)):
                found[number] = row
    return found


def common_cells(some: Rows, others: Rows) -> Rows:
    return {number: row for number in some.keys() & others.keys() if (row := some[number] & others[number])}


def joined_cells(*areas: Rows) -> Rows:
    found = dict(areas[0]) if areas else {}
    for rows in areas[1:]:
        for number, row in rows.items():
            found[number] = found.get(number, 0) | row
    return found


def trace_outlines(rows: Rows, cell: int) -> list[tuple[Point, ...]]:
    """Return smoothed polygons that cover the cells. They reveal nothing of the shape that the cells came from."""
    strips: list[tuple[int, list[_Run]]] = []
    above: list[list[_Run]] = []
    for number in sorted(rows):
        above, here = above if number - 1 in rows else [], []
        for west, east in _list_runs(rows[number]):
            strip = next((each for each in above if each[-1][0] < east and west < each[-1][1]), None)
            if strip is None:
                strips.append((number, strip := []))
            above = [each for each in above if each is not strip]
            strip.append((west, east))
            here.append(strip)
        above = here

    def trace(top: int, runs: list[_Run], side: int) -> list[Point]:
        steps: list[tuple[int, int]] = []
        for x, alike in groupby(runs, itemgetter(side)):
            steps += (x, top), (x, top := top + len(list(alike)))
        return [(x * cell / 100, y * cell / 100) for x, y in _smooth(steps)]

    return [(*trace(top, runs, 1), *reversed(trace(top, runs, 0))) for top, runs in strips]


def _list_runs(row: int) -> Iterator[_Run]:
    while row:
        first = row & -row
        past = (row + first) & ~row
        yield first.bit_length() - 1, past.bit_length() - 1
        row &= -past


def _smooth(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Drop the points that are within a cell of the line between those that are kept (Douglas and Peucker)."""
    kept, ends = [0], [len(points) - 1]
    while ends:
        (x, y), (far_x, far_y) = points[kept[-1]], points[ends[-1]]
        dx, dy = far_x - x, far_y - y
        offsets = [abs(dx * (py - y) - dy * (px - x)) for px, py in points[kept[-1] : ends[-1]]]
        if max(offsets) > math.hypot(dx, dy):
            ends.append(kept[-1] + offsets.index(max(offsets)))
        else:
            kept.append(ends.pop())
    return [points[at] for at in kept]
