"""Cutting areas and walls down to explored ground. A row of cells is a bitmask, whose lowest bit is the westmost."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from soterion.space.explored import Explored
from soterion.space.points import Point, Segment, between


def fill_polygon(corners: Sequence[Point], cell_ft: float) -> dict[int, int]:
    """Return the cells whose middles are in a polygon, by the number of their row."""
    rows: dict[int, int] = {}
    scaled = [(x / cell_ft - 0.5, y / cell_ft - 0.5) for x, y in corners]
    for edge in pairwise([*scaled, scaled[0]]):
        (x, top), (far_x, bottom) = sorted(edge, key=lambda at: at[1])
        for row in range(max(0, math.ceil(top)), math.ceil(bottom)):
            # A cell is inside if an odd number of edges pass west of it, so each edge flips all that lie east.
            column = math.ceil(x + (far_x - x) * (row - top) / (bottom - top))
            rows[row] = rows.get(row, 0) ^ -1 << max(0, column)
    return rows


def _list_runs(row: int) -> Iterator[tuple[int, int]]:
    while row:
        first = row & -row
        past = (row + first) & ~row
        yield first.bit_length() - 1, past.bit_length() - 1
        row &= -past


def list_rectangles(rows: Sequence[int], cell_ft: float) -> list[tuple[Point, ...]]:
    """Return rectangles that cover exactly these cells. They reveal nothing of the shape that the cells came from."""
    found: list[tuple[Point, ...]] = []
    tops: dict[tuple[int, int], int] = {}
    for number, (above, row) in enumerate(pairwise([0, *rows, 0])):
        if row == above:
            continue
        going_on = {run: tops.pop(run, number) for run in _list_runs(row)}
        for run, top in tops.items():
            west, east, north, south = (count * cell_ft for count in (*run, top, number))
            found.append(((west, north), (east, north), (east, south), (west, south)))
        tops = going_on
    return found


def list_explored_parts(segment: Segment, explored: Explored) -> list[Segment]:
    """Return the parts of a segment that run through explored cells, or along their edges."""
    start, end = sorted(segment)
    cell, shares = explored.cell_ft, {0.0, 1.0}
    for one, two in zip(start, end, strict=True):
        lines = range(math.floor(min(one, two) / cell) + 1, math.ceil(max(one, two) / cell))
        shares.update((line * cell - one) / (two - one) for line in lines)
    pieces = groupby(pairwise(sorted(shares)), lambda piece: explored.covers(between(start, end, sum(piece) / 2)))
    runs = [list(run) for is_seen, run in pieces if is_seen]
    parts = ((between(start, end, run[0][0]), between(start, end, run[-1][1])) for run in runs)
    return [part for part in parts if part[0] != part[1]]
