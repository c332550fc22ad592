"""Which square cells lie wholly within a polygon. A row of cells is one number, with the westmost as its lowest bit."""

from collections.abc import Iterable

from soterion.space.sight import Edge


def wholly_inside(edges: Iterable[Edge], cell: int, size: tuple[int, int]) -> list[int]:
    """Return the rows of cells that are inside a polygon and cut by no edge. Off the map counts as inside."""
    width, height = size
    rows = -(-height // cell)
    inside, cut = [0] * rows, [0] * rows
    for (a, b, c), start, end in edges:
        if start[1] * end[2] > end[1] * start[2]:
            start, end = end, start
        top, first = _around(start[1], start[2] * cell)
        _, bottom = _around(end[1], end[2] * cell)
        west, east = _around(start[0], start[2] * cell)
        end_west, end_east = _around(end[0], end[2] * cell)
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


def _around(number: int, over: int) -> tuple[int, int]:
    """Return a quotient rounded down, and rounded up."""
    return number // over, -(-number // over)
