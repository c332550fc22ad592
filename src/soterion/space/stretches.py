"""Parts of walls, kept exactly as intervals of the lines that they lie on, in whole hundredths of a foot."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence

from soterion.space.points import Segment
from soterion.space.wall_tree import Wall

Line = tuple[int, int, int]  # a·x + b·y = c, in lowest terms, so walls in line with each other have the same one
Interval = tuple[int, int]  # of y if the line is steep, else of x
Stretches = Mapping[Line, Sequence[Interval]]  # each line's are in order, and do not touch


def lowest_terms(a: int, b: int, c: int) -> Line:
    common = math.gcd(a, b) if (a, b) > (0, 0) else -math.gcd(a, b)
    return a // common, b // common, c // common


def axis_of(line: Line) -> int:
    """Return which coordinate measures a line's intervals: 0 for x, 1 for y."""
    return int(abs(line[0]) > abs(line[1]))


def located(wall: Wall) -> tuple[Line, Interval]:
    """Return the line and interval of a wall that has some length."""
    ax, ay, bx, by = wall
    line = lowest_terms(by - ay, ax - bx, ax * by - ay * bx)
    one, other = (ay, by) if axis_of(line) else (ax, bx)
    return line, (one, other) if one < other else (other, one)


def of_walls(walls: Iterable[Wall]) -> Stretches:
    return added({}, (located(wall) for wall in walls if wall[:2] != wall[2:]))


def segment_of(line: Line, interval: Interval) -> Segment:
    (a, b, c), (low, high) = line, interval
    if axis_of(line):
        return (round((c - b * low) / a) / 100, low / 100), (round((c - b * high) / a) / 100, high / 100)
    return (low / 100, round((c - a * low) / b) / 100), (high / 100, round((c - a * high) / b) / 100)


def each(stretches: Stretches) -> Iterator[tuple[Line, Interval]]:
    return ((line, interval) for line in sorted(stretches) for interval in stretches[line])


def added(stretches: Stretches, more: Iterable[tuple[Line, Interval]]) -> Stretches:
    new: dict[Line, list[Interval]] = {}
    for line, interval in more:
        new.setdefault(line, []).append(interval)
    return {**stretches, **{line: _joined([*stretches.get(line, ()), *found]) for line, found in new.items()}}


def overlaps(intervals: Sequence[Interval], low: int, high: int) -> Iterator[Interval]:
    """Yield the parts of ordered intervals that lie between `low` and `high`."""
    for index in range(bisect_right(intervals, low, key=lambda interval: interval[1]), len(intervals)):
        start, end = intervals[index]
        if start >= high or low >= high:
            return
        yield max(start, low), min(end, high)


def in_rectangle(line: Line, bounds: tuple[int, int, int, int], *, outwards: bool = False) -> Interval | None:
    """Return the interval of a line that is within a rectangle, rounded inwards unless asked otherwise."""
    a, b, c = line
    low, least, high, most = bounds
    if axis_of(line):
        a, b, low, least, high, most = b, a, least, low, most, high
    if a < 0:
        a, b, c = -a, -b, -c
    first, last = sorted((c - b * least, c - b * most))
    if a == 0:
        return (low, high) if first <= 0 <= last else None
    first, last = (first // a, -(-last // a)) if outwards else (-(-first // a), last // a)
    low, high = max(low, first), min(high, last)
    return (low, high) if low < high else None


def in_circle(line: Line, centre: tuple[int, int], radius: int) -> Interval | None:
    """Return the interval of a line that is within a circle, rounded inwards."""
    (a, b, c), axis = line, axis_of(line)
    norm, off = a * a + b * b, c - a * centre[0] - b * centre[1]
    if (spare := radius * radius * norm - off * off) <= 0:
        return None
    middle, half = centre[axis] + line[axis] * off / norm, abs(line[1 - axis]) * math.sqrt(spare) / norm
    return math.ceil(middle - half), math.floor(middle + half)


def _joined(intervals: list[Interval]) -> tuple[Interval, ...]:
    joined: list[Interval] = []
    for low, high in sorted(intervals):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], high)
        else:
            joined.append((low, high))
    return tuple(joined)
