"""The parts of a line that lie on explored ground."""

from itertools import pairwise

from soterion.space.explored import Explored
from soterion.space.points import Segment, between, length
from soterion.space.terrain.polygons import Span, join_spans
from soterion.space.wall_tree import Wall
from soterion.space.walls import exact

_HAIR = 1e-6  # hundredths


class SeenCells:
    """Queries on the cells of explored ground. Coordinates are hundredths of a foot."""

    def __init__(self, explored: Explored) -> None:
        self._rows, (self._width, self._height) = explored.rows, explored.size
        self._cell = round(explored.cell_ft * 100)

    def _find_cells(self, west: float, north: float, east: float, south: float) -> tuple[int, tuple[int, ...]]:
        """Return the columns, as bits, and the rows of the cells that a rectangle touches."""
        cell = self._cell
        first, last = (int(min(max(x, 0), self._width - 1) // cell) for x in (west - _HAIR, east + _HAIR))
        top, bottom = (int(min(max(y, 0), self._height - 1) // cell) for y in (north - _HAIR, south + _HAIR))
        return (2 << last) - (1 << first), self._rows[top : bottom + 1]

    def has_all(self, west: float, north: float, east: float, south: float) -> bool:
        columns, rows = self._find_cells(west, north, east, south)
        return all(row & columns == columns for row in rows)

    def has_any(self, west: float, north: float, east: float, south: float) -> bool:
        columns, rows = self._find_cells(west, north, east, south)
        return any(row & columns for row in rows)

    def find_spans(self, leg: Wall, span: Span, *, either_side: bool = False) -> list[Span]:
        """Return the seen parts of a span. On a line between cells both must be seen, unless `either_side`."""
        (ax, ay, bx, by), (first, last), cell = leg, span, self._cell
        (west, east), (north, south) = (
            sorted((a + (b - a) * first, a + (b - a) * last)) for a, b in ((ax, bx), (ay, by))
        )
        if self.has_all(west, north, east, south):
            return [span]
        if not self.has_any(west, north, east, south):
            return []
        cuts = {
            (line * cell - a) / (b - a)
            for a, b, low, high in ((ax, bx, west, east), (ay, by, north, south))
            if a != b
            for line in range(int(low // cell), int(high // cell) + 1)
        }
        has, seen = self.has_any if either_side else self.has_all, []
        for start, end in pairwise([first, *sorted(cut for cut in cuts if first < cut < last), last]):
            x, y = ax + (bx - ax) * (start + end) / 2, ay + (by - ay) * (start + end) / 2
            if has(x, y, x, y):
                seen.append((start, end))
        return join_spans(seen)

    def clip(self, segment: Segment) -> list[Segment]:
        """Return the seen parts of a segment.

        A cell that a wall cuts is never seen whole, so a part that stops just short of an end is taken to reach it.
        """
        spans = self.find_spans(exact(segment), (0.0, 1.0), either_side=True)
        short = 1.5 * self._cell / 100 / (length(*segment) or 1)
        spans = join_spans((0 if first <= short else first, 1 if last >= 1 - short else last) for first, last in spans)
        return [(between(*segment, first), between(*segment, last)) for first, last in spans]
