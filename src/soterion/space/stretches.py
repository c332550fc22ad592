"""Parts of walls, kept exactly as intervals of the lines that they lie on, in whole hundredths of a foot."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise

from soterion.space.points import Segment
from soterion.space.wall_tree import Wall

Line = tuple[int, int, int]  # a·x + b·y = c, in lowest terms, so walls in line with each other have the same one
Interval = tuple[int, int]  # of y if the line is steep, else of x
LinePart = tuple[Line, Interval]
Stretches = Mapping[Line, Sequence[Interval]]  # each line's intervals are sorted, and do not touch


def reduce_line(a: int, b: int, c: int) -> Line:
    common = math.gcd(a, b) if (a, b) > (0, 0) else -math.gcd(a, b)
    return a // common, b // common, c // common


def choose_axis(line: Line) -> int:
    """Return which coordinate measures a line's intervals: 0 for x, 1 for y."""
    return int(abs(line[0]) > abs(line[1]))


def located(wall: Wall) -> LinePart:
    """Return the line and interval of a wall that has some length."""
    ax, ay, bx, by = wall
    line = reduce_line(by - ay, ax - bx, ax * by - ay * bx)
    one, other = (ay, by) if choose_axis(line) else (ax, bx)
    return line, (one, other) if one < other else (other, one)


def of_walls(walls: Iterable[Wall]) -> Stretches:
    return added({}, (located(wall) for wall in walls if wall[:2] != wall[2:]))


def segment_of(line: Line, interval: Interval) -> Segment:
    (a, b, c), (low, high) = line, interval
    if choose_axis(line):
        return (round((c - b * low) / a) / 100, low / 100), (round((c - b * high) / a) / 100, high / 100)
    return (low / 100, round((c - a * low) / b) / 100), (high / 100, round((c - a * high) / b) / 100)


def each(stretches: Stretches) -> Iterator[LinePart]:
    return ((line, interval) for line in sorted(stretches) for interval in stretches[line])


def added(stretches: Stretches, more: Iterable[LinePart]) -> Stretches:
    new: dict[Line, list[Interval]] = {}
    for line, interval in more:
        new.setdefault(line, []).append(interval)
    return {**stretches, **{line: _join_intervals([*stretches.get(line, ()), *found]) for line, found in new.items()}}


def overlaps(intervals: Sequence[Interval], low: int, high: int) -> Iterator[Interval]:
    """Yield the parts of ordered intervals that lie between `low` and `high`."""
    for index in range(bisect_right(intervals, low, key=lambda interval: interval[1]), len(intervals)):
        start, end = intervals[index]
        if start >= high or low >= high:
            return
        yield max(start, low), min(end, high)


def keep_within(some: Iterable[LinePart], others: Stretches) -> Iterator[LinePart]:
    """Yield the parts of some stretches that lie on the others."""
    return ((line, part) for line, interval in some for part in overlaps(others.get(line, ()), *interval))


def subtract(some: Iterable[LinePart], others: Stretches) -> Iterator[LinePart]:
    """Yield the parts of some stretches that lie on none of the others."""
    for line, (low, high) in some:
        ends = [low, *chain(*overlaps(others.get(line, ()), low, high)), high]
        yield from ((line, (one, two)) for one, two in zip(ends[::2], ends[1::2], strict=True) if one < two)


def split_into_feet(some: Iterable[LinePart]) -> Iterator[LinePart]:
    """Yield the stretches foot by foot. What is left over goes with the last foot, since a sliver is hard to see."""
    for line, (low, high) in some:
        yield from ((line, part) for part in pairwise((*range(low, max(high - 99, low + 1), 100), high)))


def update(
    known: Sequence[LinePart], real: Sequence[LinePart], is_seen: Callable[[Segment], bool]
) -> tuple[LinePart, ...]:
    """Return the known stretches, with each foot that is seen taken from the real ones."""
    standing = added({}, real)
    gone, new = split_into_feet(subtract(known, standing)), split_into_feet(subtract(real, added({}, known)))
    kept, found = (it for it in gone if not is_seen(segment_of(*it))), (it for it in new if is_seen(segment_of(*it)))
    return tuple(each(added({}, chain(keep_within(known, standing), kept, found))))


def in_rectangle(line: Line, bounds: tuple[int, int, int, int], *, outwards: bool = False) -> Interval | None:
    """Return the interval of a line that is within a rectangle, rounded inwards unless asked otherwise."""
    a, b, c = line
    low, least, high, most = bounds
    if choose_axis(line):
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
    (a, b, c), axis = line, choose_axis(line)
    norm, off = a * a + b * b, c - a * centre[0] - b * centre[1]
    if (spare := radius * radius * norm - off * off) <= 0:
        return None
    middle, half = centre[axis] + line[axis] * off / norm, abs(line[1 - axis]) * math.sqrt(spare) / norm
    return math.ceil(middle - half), math.floor(middle + half)


def _join_intervals(intervals: list[Interval]) -> tuple[Interval, ...]:
    joined: list[Interval] = []
    for low, high in sorted(intervals):
        if joined and low <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(joined[-1][1], high)
        else:
            joined.append((low, high))
    return tuple(joined)
