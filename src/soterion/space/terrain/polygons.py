"""Polygons in whole hundredths of a foot. A polygon's edges are a part of it."""

from collections.abc import Iterable, Iterator

from soterion.space.points import Point, hundredths
from soterion.space.wall_tree import Wall
from soterion.space.walls import meet

Span = tuple[float, float]  # where a part of a leg begins and ends, as fractions of the leg from 0 to 1


class Polygon:
    def __init__(self, corners: Iterable[Point]) -> None:
        given = [hundredths(each) for each in corners]
        self.corners = [at for index, at in enumerate(given) if at != given[index - 1]] or given[:1]
        self.edges: list[Wall] = [(*self.corners[index - 1], *at) for index, at in enumerate(self.corners)]
        xs, ys = zip(*self.corners, strict=True)
        self.bounds: Wall = min(xs), min(ys), max(xs), max(ys)
        self.double_area = sum(px * qy - qx * py for px, py, qx, qy in self.edges)
        """Above 0 if the corners run clockwise."""

    @property
    def is_flat(self) -> bool:
        """Whether all its corners are in one line."""
        x, y = self.corners[0]
        return all((px - x) * (qy - y) == (qx - x) * (py - y) for px, py, qx, qy in self.edges)

    def holds(self, x: int, y: int) -> bool:
        inside = False
        for px, py, qx, qy in self.edges:
            side = (qx - px) * (y - py) - (qy - py) * (x - px)
            if not side and (x - px) * (x - qx) <= 0 and (y - py) * (y - qy) <= 0:
                return True
            if (py > y) != (qy > y) and (side > 0) == (qy > py):
                inside = not inside
        return inside

    def find_spans(self, leg: Wall) -> list[Span]:
        """Return the parts of a leg that are in the polygon, in order. Touching at one point makes no part."""
        ax, ay, bx, by = leg
        dx, dy = bx - ax, by - ay
        # Test the line as if shifted slightly left and right, so that a part along an edge counts as inside.
        left: list[float] = []
        right: list[float] = []
        for px, py, qx, qy in self.edges:
            p_side, q_side = dx * (py - ay) - dy * (px - ax), dx * (qy - ay) - dy * (qx - ax)
            if p_side * q_side <= 0 and p_side != q_side:
                share = ((px - ax) * (qy - py) - (py - ay) * (qx - px)) / (q_side - p_side)
                if p_side > 0 or q_side > 0:
                    right.append(share)
                if p_side < 0 or q_side < 0:
                    left.append(share)
        if not (left or right):
            return []
        left.sort()
        right.sort()
        pairs = (pair for side in (left, right) for pair in zip(side[::2], side[1::2], strict=True))
        return join_spans(sorted((max(first, 0.0), min(last, 1.0)) for first, last in pairs))

    def find_crossing(self) -> Point | None:
        """Return the start of an edge that crosses or touches an edge other than its neighbours, if there is one."""
        count = len(self.edges)
        for one, other in self._pair_edges():
            if (one - other) % count not in (1, count - 1):
                first, second = (_convert_to_feet(self.edges[index]) for index in sorted((one, other)))
                if meet(first, second):
                    return first[0]
        return None

    def _pair_edges(self) -> Iterator[tuple[int, int]]:
        """Yield the pairs of edges whose bounding boxes overlap."""
        boxes = sorted(
            (min(px, qx), max(px, qx), min(py, qy), max(py, qy), index)
            for index, (px, py, qx, qy) in enumerate(self.edges)
        )
        for position, (_, east, north, south, index) in enumerate(boxes):
            for west, _, top, bottom, other in boxes[position + 1 :]:
                if west > east:
                    break
                if top <= south and north <= bottom:
                    yield index, other


def _convert_to_feet(edge: Wall) -> tuple[Point, Point]:
    return (edge[0] / 100, edge[1] / 100), (edge[2] / 100, edge[3] / 100)


def join_spans(spans: Iterable[Span]) -> list[Span]:
    """Merge ordered spans that touch, and drop those with no length."""
    joined: list[Span] = []
    for first, last in spans:
        if first >= last:
            continue
        if joined and first <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], last)
        else:
            joined.append((first, last))
    return joined
