"""Slow ground and pits: what is at a place, what a leg (a straight part of a move) costs, and where it meets a pit."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter, or_
from typing import NamedTuple

from soterion.space.points import Point, between, hundredths, length
from soterion.space.terrain.polygons import Polygon, Span
from soterion.space.terrain.seen_parts import SeenCells
from soterion.space.walls import exact

_INTO_A_PIT_FT = 0.05  # a fall ends this far inside the edge, so that rounding cannot put it outside


class Region(NamedTuple):
    shape: Polygon
    cost: int = 1
    """The feet of movement that each foot in it costs."""
    depth: int = 0
    """Above 0 for a pit."""
    number: int = 0
    """For the caller to tell regions apart."""


class Piece(NamedTuple):
    """A part of a leg that is in one region. `first` and `last` are fractions of the leg."""

    first: float
    last: float
    region: Region


class Fall(NamedTuple):
    at: Point
    depth: int


class Terrain:
    """A map's regions. Where two overlap, the later counts. If `seen` is given, unseen ground counts as firm."""

    def __init__(self, regions: Iterable[Region] = (), seen: SeenCells | None = None) -> None:
        self.regions = [each for each in regions if not seen or seen.has_any(*each.shape.bounds)]
        self._seen = seen
        self._partly_seen = {each.shape for each in self.regions if seen and not seen.has_all(*each.shape.bounds)}
        self._index = self._index_bounds()

    def _index_bounds(self) -> list[tuple[list[int], list[int]]]:
        """List for each side of the bounding boxes its values in order, and the regions up to each value, as bits."""
        sides = []
        for side, sign in enumerate((1, 1, -1, -1)):
            ordered = sorted((sign * each.shape.bounds[side], 1 << bit) for bit, each in enumerate(self.regions))
            sides.append(([value for value, _ in ordered], [0, *accumulate((bit for _, bit in ordered), or_)]))
        return sides

    def find_near(self, west: float, north: float, east: float, south: float) -> Iterator[Region]:
        """Yield the regions whose bounding boxes touch a rectangle in hundredths, the uppermost first."""
        found = -1
        for (values, bits), most in zip(self._index, (east, south, -west, -north), strict=True):
            found &= bits[bisect_right(values, most)]
        while found:
            top = found.bit_length() - 1
            found ^= 1 << top
            yield self.regions[top]

    def is_seen(self, point: Point) -> bool:
        return not self._seen or self._seen.has_all(*hundredths(point) * 2)

    def find_region(self, point: Point) -> Region | None:
        x, y = hundredths(point)
        found = next((each for each in self.find_near(x, y, x, y) if each.shape.holds(x, y)), None)
        return found if found and self.is_seen(point) else None

    def find_depth(self, point: Point) -> int:
        region = self.find_region(point)
        return region.depth if region else 0

    def split(self, a: Point, b: Point) -> list[Piece]:
        """Return the parts of a leg that are in a region, in order."""
        leg = ax, ay, bx, by = exact((a, b))
        pieces: list[Piece] = []
        for region in self.find_near(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)):
            if not (spans := region.shape.find_spans(leg)):
                continue
            if self._seen and region.shape in self._partly_seen:
                spans = [part for span in spans for part in self._seen.find_spans(leg, span)]
            if not pieces:  # the usual case: no other region covers this one
                pieces = [Piece(first, last, region) for first, last in spans if first < last]
                continue
            if not (bare := _list_gaps(pieces)):
                break
            for first, last in spans:
                shared = ((max(first, low), min(last, high)) for low, high in bare)
                pieces += (Piece(low, high, region) for low, high in shared if low < high)
            pieces.sort(key=attrgetter("first"))
        return pieces

    def count_feet(self, a: Point, b: Point) -> float:
        """Return the feet of movement that a leg costs."""
        return length(a, b) * (1 + _sum_extra_cost(self.split(a, b)))

    def count_path(self, points: Iterable[Point]) -> float:
        return math.fsum(self.count_feet(a, b) for a, b in pairwise(points))

    def count_safe_feet(self, a: Point, b: Point) -> float:
        """Return the feet of movement that a leg costs, or infinity if it enters a pit."""
        pieces = self.split(a, b)
        return math.inf if self._find_fall(a, b, pieces) else length(a, b) * (1 + _sum_extra_cost(pieces))

    def find_fall(self, a: Point, b: Point) -> Fall | None:
        """Return where a leg first enters a pit. One that starts over a pit may leave it by any side."""
        return self._find_fall(a, b, self.split(a, b))

    def _find_fall(self, a: Point, b: Point, pieces: Sequence[Piece]) -> Fall | None:
        entered, over = self._list_pits_entered(a, pieces)
        for first, last, _ in entered:
            middle = (first + last) / 2
            for share in min(first + _INTO_A_PIT_FT / length(a, b), middle), middle:
                if depth := self.find_depth(at := between(a, b, share)):
                    return Fall(at, depth)
        depth = self.find_depth(b) if a != b else 0
        return Fall(b, depth) if depth > over else None  # it ends on the very edge

    def _list_pits_entered(self, a: Point, pieces: Sequence[Piece]) -> tuple[list[Piece], int]:
        """Return the pieces that enter a pit, and the depth under the start if the leg never leaves that pit."""
        pits = [piece for piece in pieces if piece.region.depth]
        over, reached = self.find_depth(a) if pits else 0, 0.0
        while pits and pits[0].first <= reached and pits[0].region.depth <= over:
            reached = pits.pop(0).last
        return pits, over if reached == 1 else 0

    def find_share(self, a: Point, b: Point, feet: float, pieces: Sequence[Piece]) -> float:
        """Return the fraction of a leg that can be walked on `feet` of movement without entering a pit."""
        left, share = feet / (length(a, b) or 1), 0.0
        end = next((piece.first for piece in self._list_pits_entered(a, pieces)[0]), 1.0)
        for first, last, region in pieces:
            if left <= first - share:
                break
            left -= first - share
            if left <= (last - first) * region.cost:
                return min(first + left / region.cost, end)
            left, share = left - (last - first) * region.cost, last
        return min(share + left, end)


def _list_gaps(pieces: Sequence[Piece]) -> list[Span]:
    """Return the parts of a leg that none of its pieces, which are in order, covers."""
    ends = [0.0, *(end for piece in pieces for end in piece[:2]), 1.0]
    return [(low, high) for low, high in zip(ends[::2], ends[1::2], strict=True) if low < high]


def _sum_extra_cost(pieces: Iterable[Piece]) -> float:
    return sum((last - first) * (region.cost - 1) for first, last, region in pieces)


FIRM = Terrain()
