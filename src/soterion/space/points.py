"""Places, distances and bearings. A place is feet east and south, to a hundredth; a bearing is degrees from north."""

import math
from collections.abc import Iterable
from itertools import pairwise

from soterion.space.gaps import squared_gap

Point = tuple[float, float]
Segment = tuple[Point, Point]

TOLERANCE = 1e-9  # far above float error on any map, and far below a hundredth
length = math.dist


def hundredths(point: Point) -> tuple[int, int]:
    """Return a point in whole hundredths of a foot, on which arithmetic is exact."""
    return round(point[0] * 100), round(point[1] * 100)


def rounded(point: Point) -> Point:
    x, y = hundredths(point)
    return x / 100, y / 100


def path_length(points: Iterable[Point]) -> float:
    return math.fsum(math.dist(a, b) for a, b in pairwise(points))


def whole(feet: float) -> int:
    """Round down, allowing for float error just below a whole number."""
    return math.floor(feet + TOLERANCE)


def gap(a: Point, b: Point, less: float = 0.0) -> int:
    """Return the whole feet between two points, after taking `less` off both the east and the south distance."""
    (ax, ay), (bx, by) = hundredths(a), hundredths(b)
    return math.isqrt(squared_gap(ax - bx, ay - by, round(less * 100))) // 100


def bearing(a: Point, b: Point) -> float:
    """Return the degrees clockwise from north from `a` to `b`, or 0 if they are the same."""
    (ax, ay), (bx, by) = hundredths(a), hundredths(b)
    return math.degrees(math.atan2(bx - ax, ay - by)) % 360


def heading(bearing: float) -> Point:
    """Return the unit vector of a bearing, as feet east and south."""
    return math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))


def angle_between(first: float, second: float) -> float:
    """Return the smaller angle between two bearings, with float error rounded away."""
    return round(abs((first - second + 180) % 360 - 180), 9)


def span(bearings: Iterable[float]) -> float:
    """Return the degrees of the narrowest cone that holds all the bearings."""
    around = sorted(each % 360 for each in bearings)
    if not around:
        return 0.0
    return round(360 - max(after - before for before, after in pairwise([*around, around[0] + 360])), 9)


def step(start: Point, bearing: float, feet: float) -> Point:
    angle = math.radians(bearing)
    return rounded((start[0] + feet * math.sin(angle), start[1] - feet * math.cos(angle)))


def between(a: Point, b: Point, share: float) -> Point:
    """Return the point that lies `share` of the way from `a` to `b`."""
    return rounded((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))


def nearest_on(segment: Segment, point: Point) -> Point:
    a, b = segment
    dx, dy = b[0] - a[0], b[1] - a[1]
    if not (dx or dy):
        return a
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy)
    return between(a, b, min(max(share, 0), 1))


def exact_gap(a: Point, b: Point, less: float = 0.0) -> float:
    """Return `gap` without rounding it down."""
    return math.hypot(max(abs(a[0] - b[0]) - less, 0), max(abs(a[1] - b[1]) - less, 0))


def first_within(a: Point, b: Point, centre: Point, radius: float, less: float = 0.0) -> Point | None:
    """Return the first point from `a` to `b` whose `exact_gap` from `centre` is at most `radius`, if any."""
    if not less:
        return _find_first_in_circle(a, b, centre, radius)
    # Those points make a square with rounded corners: four circles and two rectangles.
    (x, y), far = centre, less + radius
    corners = [(x + east, y + south) for east in (-less, less) for south in (-less, less)]
    parts = (clipped((a, b), (x - dx, y - dy), (x + dx, y + dy)) for dx, dy in ((far, less), (less, far)))
    entries = [
        *(_find_first_in_circle(a, b, corner, radius) for corner in corners),
        *(part and part[0] for part in parts),
    ]
    return min(filter(None, entries), key=lambda at: length(a, at), default=None)


def _find_first_in_circle(a: Point, b: Point, centre: Point, radius: float) -> Point | None:
    (ax, ay), (bx, by), (cx, cy), reach = hundredths(a), hundredths(b), hundredths(centre), round(radius * 100)
    dx, dy, ex, ey = bx - ax, by - ay, cx - ax, cy - ay
    outside = ex * ex + ey * ey - reach * reach
    if outside <= 0:
        return a
    squared, ahead = dx * dx + dy * dy, dx * ex + dy * ey
    discriminant = ahead * ahead - squared * outside
    ends_outside = (cx - bx) ** 2 + (cy - by) ** 2 > reach * reach
    if ahead <= 0 or discriminant < 0 or (ahead > squared and ends_outside):
        return None
    share = (ahead - math.sqrt(discriminant)) / squared
    # Rounding can put the point just outside the circle, so look a few hundredths further too.
    near = [between(a, b, min(share + extra / math.sqrt(squared), 1)) for extra in range(4)]
    return next((point for point in near if length(point, centre) <= radius + TOLERANCE), near[0])


def clipped(segment: Segment, corner: Point, opposite: Point) -> Segment | None:
    """Return the part of a segment within a rectangle, edges included."""
    a, b = segment
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, high = sorted((corner[axis], opposite[axis]))
        if run := b[axis] - a[axis]:
            enters, leaves = sorted(((low - a[axis]) / run, (high - a[axis]) / run))
            first, last = max(first, enters), min(last, leaves)
        elif not low <= a[axis] <= high:
            return None
    return (between(a, b, first), between(a, b, last)) if first <= last else None
