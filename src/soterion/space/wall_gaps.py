"""Closing small gaps between hand-drawn walls, and cutting a gap for each door."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import product

from soterion.errors import BadInput
from soterion.space.points import TOLERANCE, Point, Segment, angle_between, bearing, length, nearest_on, rounded
from soterion.space.walls import Walls, meet

NEAR_FT = 1
# How many nearby walls are examined before a map is refused. Only many walls in one spot reach these limits.
_END_WORK, _DOOR_WORK = 100_000, 20_000
_MOST_PAIRS = 500_000  # of ends that share a square foot
_PARALLEL_DEGREES = 20
_BEHIND_DEGREES = 135
_SLIVER_FT = 0.05
_NEAREST = 8  # the walls that one end may be joined to


def _make_heap_error(at: Point) -> BadInput:
    return BadInput(f"walls: too many are heaped together near {at[0]:g}, {at[1]:g} to be joined; remove some of them")


def _refuse_heaps(segments: Iterable[Segment]) -> None:
    squares = Counter((x // NEAR_FT, y // NEAR_FT) for each in segments for x, y in set(each))
    if sum(ends * ends for ends in squares.values()) > _MOST_PAIRS:
        raise _make_heap_error(squares.most_common(1)[0][0])


def with_doorways(walls: Sequence[Segment], doors: Iterable[Segment]) -> list[Segment]:
    """Return the walls without the stretches that a door lies along."""
    _refuse_heaps(set(walls))
    index, work = Walls(walls), 0
    pieces: dict[Segment, list[Segment]] = {}
    for door in doors:
        if work > _DOOR_WORK:
            raise _make_heap_error(door[0])
        for wall in index.near(door, NEAR_FT):
            pieces[wall] = [part for piece in pieces.get(wall, [wall]) for part in _cut_doorway(piece, door)]
            work += 1 + len(pieces[wall])
    return [piece for wall in walls for piece in pieces.get(wall, [wall])]


def _cut_doorway(wall: Segment, door: Segment) -> list[Segment]:
    """Return what is left of a wall on each side of a door, which is all of it unless the door lies along it."""
    start, end = wall
    askew = angle_between(bearing(*wall), bearing(*door))
    (first, near_jamb), (last, far_jamb) = sorted(
        ((nearest_on(wall, jamb), jamb) for jamb in door), key=lambda pair: length(start, pair[0])
    )
    apart = max(length(at, nearest_on(door, at)) for at in (first, last))
    if _PARALLEL_DEGREES < askew < 180 - _PARALLEL_DEGREES or apart > NEAR_FT or length(first, last) < _SLIVER_FT:
        return [wall]
    first, last = (jamb if length(at, jamb) < _SLIVER_FT else at for at, jamb in ((first, near_jamb), (last, far_jamb)))
    return [piece for piece in ((start, first), (last, end)) if length(*piece) >= _SLIVER_FT]


def without_gaps(
    walls: Sequence[Segment], doors: Sequence[Segment], size: Point, settled: Container[Segment] = ()
) -> list[Segment]:
    """Return the walls with each end or corner joined to the walls, doors and edges that are within a foot of it.

    A wall is made longer, or a short one is added. Nothing is moved, since that would open gaps along its side.
    Gaps between two `settled` segments are left as they are.
    """
    everything = list({frozenset(each): each for each in (*walls, *doors)}.values())
    _refuse_heaps(everything)
    index, work = Walls(everything), 0
    uses, openings = Counter(end for each in everything for end in each), set(doors)
    fresh = Walls(each for each in everything if each not in settled)
    joins: dict[frozenset[Point], tuple[Segment, Point, Point]] = {}
    done: set[Point] = set()
    for own in everything:
        for end, other_end in (own, own[::-1]):
            if end in done or (own in settled and not fresh.near((end, end), NEAR_FT)):
                continue
            if work > _END_WORK:
                raise _make_heap_error(end)
            done.add(end)
            if uses[end] > 1:
                around = index.near((end, end), NEAR_FT)
                apart = _list_unlinked(end, around)
                work += len(apart) * len(around)
                for target in _join_corner(end, around, apart, size):
                    joins.setdefault(frozenset((end, target)), (own, end, target))
                continue
            near = [each for each in index.near((end, end), NEAR_FT) if each != own]
            work += len(near)
            if not any(meet(own, each) and length(end, nearest_on(each, end)) < _SLIVER_FT for each in near):
                for target in (*_find_wall_joins(end, other_end, near), *_find_edge_join(end, size)):
                    joins.setdefault(frozenset((end, target)), (own, end, target))
    longer: dict[Segment, Segment] = {}
    added = []
    for own, end, target in joins.values():
        first, last = longer.get(own, own)
        stretched = (target, last) if first == end else (first, target)
        if own not in openings and uses[end] == 1 and end in (first, last) and meet((end, end), stretched):
            longer[own] = stretched
        else:
            added.append((end, target))
    return [*(longer.get(wall, wall) for wall in walls), *added]


def _list_unlinked(corner: Point, near: list[Segment]) -> list[Segment]:
    """Return the walls in `near` that are not connected to the corner by a chain of walls."""
    neighbours: defaultdict[Point, list[Point]] = defaultdict(list)
    for a, b in near:
        neighbours[a].append(b)
        neighbours[b].append(a)
    waiting = [corner]
    while waiting:
        waiting += neighbours.pop(waiting.pop(), ())
    return [wall for wall in near if wall[0] in neighbours]


def _join_corner(corner: Point, near: list[Segment], apart: list[Segment], size: Point) -> list[Point]:
    """Return where to join a corner: to the nearest wall that its own walls do not touch, and to the map's edge."""
    run = [wall for wall in near if wall not in apart]
    targets = _find_edge_join(corner, size)
    if targets and any(x in (0, size[0]) or y in (0, size[1]) for wall in run for x, y in wall):
        targets = []
    for feet, at, wall in sorted((length(corner, at := nearest_on(each, corner)), at, each) for each in apart):
        if feet > NEAR_FT + TOLERANCE:
            break
        # A run that crosses the other, or is already tied to it, leaves no gap.
        unlinked = set(_list_unlinked(wall[0], apart))
        if not any(meet(one, other) for one in apart if one not in unlinked for other in run):
            return [*targets, _nudge_onto_wall(corner, at, wall)]
    return targets


def _find_wall_joins(end: Point, other_end: Point, near: list[Segment]) -> Iterator[Point]:
    """Yield a point on each wall that a loose end should be joined to, nearest first."""
    joined = [(other_end, end)]
    for feet, at, wall in sorted((length(end, at := nearest_on(each, end)), at, each) for each in near)[:_NEAREST]:
        # The short pieces of a curve lie within a foot of its end too, but behind it.
        behind = at != end and angle_between(bearing(other_end, end), bearing(end, at)) > _BEHIND_DEGREES
        if feet > NEAR_FT + TOLERANCE or behind:
            continue
        if not any(meet(wall, each) for each in joined):
            yield _nudge_onto_wall(end, at, wall)
        joined.append(wall)


def _nudge_onto_wall(end: Point, at: Point, wall: Segment) -> Point:
    """Return `at`, or where rounding left that short of a slanting wall, a point just beyond it."""
    steps = sorted(product((-0.01, 0, 0.01), repeat=2), key=lambda step: math.hypot(*step))
    tries = (rounded((at[0] + east, at[1] + south)) for east, south in steps)
    return next((each for each in tries if meet((end, each), wall)), min(wall, key=lambda its: length(end, its)))


def _find_edge_join(end: Point, size: Point) -> list[Point]:
    x, y = end
    nearest = min(((0, y), (size[0], y), (x, 0), (x, size[1])), key=lambda at: length(end, at))
    inside = 0 < x < size[0] and 0 < y < size[1]
    return [nearest] if inside and length(end, nearest) <= NEAR_FT + TOLERANCE else []
