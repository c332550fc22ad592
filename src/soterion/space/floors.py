"""Floors, which are polygons that may overlap, and the edges where one ends or meets another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from soterion.errors import BadInput
from soterion.space import stretches
from soterion.space.points import Point, Segment, length, rounded
from soterion.space.walls import Walls, exact

Polygon = tuple[Point, ...]
Bounds = tuple[float, float, float, float]  # west, north, east, south

_ON_FT = 0.03  # A point this near a slanting line counts as on it, to allow for rounding.
_ASIDE_FT = 0.002
_ROUND_SIDES = 24
_BLOCK_FT = 100
_MOST_WORK = 3_000_000  # sides examined before a map is refused; only many overlapping floors reach it


class Edge(NamedTuple):
    """A stretch of a floor's side that no other side crosses, with the indexes of the floors to its left and right."""

    segment: Segment
    left: frozenset[int]
    right: frozenset[int]

    def bounds(self, floors: frozenset[int]) -> bool:
        """Return whether this edge is on the outline of these floors: they lie on just one side of it."""
        return self.left.isdisjoint(floors) != self.right.isdisjoint(floors)

    def is_within(self, floors: frozenset[int]) -> bool:
        return not (self.left.isdisjoint(floors) or self.right.isdisjoint(floors))


def make_rectangle(corner: Point, opposite: Point) -> Polygon:
    west, north, east, south = find_bounds((corner, opposite))
    return (west, north), (east, north), (east, south), (west, south)


def make_oval(corner: Point, opposite: Point) -> Polygon:
    """Return the oval that fills a rectangle. It has a flat side on each of the rectangle's, to meet a corridor."""
    west, north, east, south = find_bounds((corner, opposite))
    turn = math.tau / _ROUND_SIDES
    across, down = ((high - low) / 2 / math.cos(turn / 2) for low, high in ((west, east), (north, south)))
    angles = (turn * (side + 0.5) for side in range(_ROUND_SIDES))
    x, y = (west + east) / 2, (north + south) / 2
    return tuple(rounded((x + across * math.cos(angle), y + down * math.sin(angle))) for angle in angles)


def find_bounds(points: Iterable[Point]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def bounds_meet(one: Bounds, other: Bounds) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def list_sides(polygon: Polygon) -> list[Segment]:
    return [(a, b) for a, b in pairwise((*polygon, polygon[0])) if a != b]


def covers(polygon: Polygon, point: Point) -> bool:
    """Return whether a point is inside a polygon. One on a side may count either way."""
    (x, y), inside = point, False
    for (ax, ay), (bx, by) in pairwise((*polygon, polygon[0])):
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


def find_inner_point(polygon: Polygon) -> Point:
    """Return the middle of the widest stretch of a polygon along the line halfway down it."""
    _, north, _, south = find_bounds(polygon)
    y = (north + south) / 2
    sides = list_sides(polygon)
    xs = sorted(ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides if (ay > y) != (by > y))
    west, east = max(
        zip(xs[::2], xs[1::2], strict=True), key=lambda ends: ends[1] - ends[0], default=polygon[0][:1] * 2
    )
    return rounded(((west + east) / 2, y))


def list_flanks(segment: Segment, feet: float = _ASIDE_FT) -> tuple[Point, Point]:
    """Return the two points just to the left and right of a segment's middle."""
    (ax, ay), (bx, by) = segment
    share, x, y = feet / length(*segment), (ax + bx) / 2, (ay + by) / 2
    return (x + (by - ay) * share, y - (bx - ax) * share), (x - (by - ay) * share, y + (bx - ax) * share)


def list_edges(floors: Sequence[Polygon]) -> list[Edge]:
    """Split the floors' sides wherever they meet, and find the floors to the left and right of each piece."""
    sides = Walls(side for floor in floors for side in list_sides(floor))
    boxes = list(map(find_bounds, floors))
    blocks: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for index, box in enumerate(boxes):
        for block in _list_blocks(box):
            blocks[block].append(index)
    edges: dict[frozenset[Point], Edge] = {}
    work = 0
    for side in dict.fromkeys(sides.segments):
        others, box = sides.near(side, 0), find_bounds(side)
        around = [index for block in _list_blocks(box) for index in blocks[block]]
        near = [index for index in set(around) if bounds_meet(box, boxes[index])]
        shares = sorted({0.0, 1.0, *(share for other in others for share in _list_crossings(side, other))})
        work += len(around) + 10 * len(others) + 2 * len(shares) * sum(len(floors[index]) for index in near)
        if work > _MOST_WORK:
            x, y = side[0]
            raise BadInput(f"floors: too many overlap near {x:g}, {y:g} for their walls to be found; use fewer")
        for a, b in pairwise(_find_point_along(side, share) for share in shares):
            ends = rounded(a), rounded(b)
            if ends[0] != ends[1] and frozenset(ends) not in edges:
                left, right = (frozenset(it for it in near if covers(floors[it], at)) for at in list_flanks((a, b)))
                edges[frozenset(ends)] = Edge(ends, left, right)
    return list(edges.values())


def trace_outline(floors: Sequence[Polygon]) -> list[Segment]:
    """Return the walls round the floors, taken together."""
    everything = frozenset(range(len(floors)))
    return merge_in_line(edge.segment for edge in list_edges(floors) if edge.bounds(everything))


def merge_in_line(segments: Iterable[Segment]) -> list[Segment]:
    """Merge segments that touch and lie on one straight line."""
    return [stretches.segment_of(*each) for each in stretches.each(stretches.of_walls(map(exact, segments)))]


def cut_out(segments: Iterable[Segment], cuts: Iterable[Segment]) -> list[Segment]:
    """Return the segments without the stretches that the cuts lie along."""
    index, left = Walls(cuts), []
    for segment in segments:
        feet, reached = length(*segment), 0.0
        along = (_find_overlap(segment, cut) for cut in index.near(segment, _ON_FT))
        if not (gaps := sorted(filter(None, along))):
            left.append(segment)
            continue
        at = segment[0]
        for (start, first), (end, last) in (*gaps, ((feet, segment[1]), (feet, segment[1]))):
            if start - reached > _ON_FT:
                left.append((at, first))
            if end > reached:
                reached, at = end, last
    return left


def list_chords(segments: Iterable[Segment]) -> list[Segment]:
    """Return a straight segment between the ends of each chain of segments that has exactly two ends."""
    neighbours: defaultdict[Point, list[Point]] = defaultdict(list)
    for a, b in segments:
        neighbours[a].append(b)
        neighbours[b].append(a)
    chords = []
    while neighbours:
        waiting, ends = [next(iter(neighbours))], []
        while waiting:
            linked = neighbours.pop(at := waiting.pop(), [])
            ends += [at] if len(linked) == 1 else []
            waiting += linked
        if len(ends) == 2:
            chords.append((min(ends), max(ends)))
    return chords


def _list_blocks(box: Bounds) -> Iterable[tuple[int, int]]:
    west, north, east, south = (int(feet // _BLOCK_FT) for feet in box)
    return product(range(west, east + 1), range(north, south + 1))


def _find_point_along(segment: Segment, share: float) -> Point:
    (ax, ay), (bx, by) = segment
    return ax + (bx - ax) * share, ay + (by - ay) * share


def _list_crossings(side: Segment, other: Segment) -> Iterator[float]:
    """Yield the shares of a side at which another crosses it, or begins or ends along it."""
    (ax, ay, bx, by), (px, py, qx, qy) = exact(side), exact(other)
    dx, dy = bx - ax, by - ay
    p_side, q_side = dx * (py - ay) - dy * (px - ax), dx * (qy - ay) - dy * (qx - ax)
    if p_side * q_side > 0:
        return
    ends = [(dx * (x - ax) + dy * (y - ay)) / (dx * dx + dy * dy) for x, y in ((px, py), (qx, qy))]
    shares = ends if p_side == q_side else [ends[0] + (ends[1] - ends[0]) * p_side / (p_side - q_side)]
    yield from (share for share in shares if 0 < share < 1)


def _find_overlap(segment: Segment, cut: Segment) -> tuple[tuple[float, Point], tuple[float, Point]] | None:
    """Return where a cut begins and ends along a segment, as feet from its start and as places."""
    (ax, ay), (bx, by) = segment
    feet, ends = length(*segment), sorted(cut, key=lambda at: (at[0] - ax) * (bx - ax) + (at[1] - ay) * (by - ay))
    first, last = ((((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / feet, (x, y)) for x, y in ends)
    first, last = max(first, (0.0, segment[0])), min(last, (feet, segment[1]))
    if last[0] <= first[0] or any(
        _measure_from_line(it, at) > _ON_FT for it in (segment, cut) for _, at in (first, last)
    ):
        return None
    return first, last


def _measure_from_line(line: Segment, point: Point) -> float:
    (ax, ay), (bx, by) = line
    return abs((bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax)) / length(*line)
