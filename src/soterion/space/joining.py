"""Closing the small gaps that drawn walls are left with, and opening one for each door."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import product

from soterion.space.points import TOLERANCE, Point, Segment, angle_between, bearing, length, nearest_on, rounded
from soterion.space.walls import Walls, meet

NEAR_FT = 1
# How many nearby walls are looked at before the rest stay as drawn. Only walls that are heaped up come to so many.
_END_WORK, _DOOR_WORK = 100_000, 20_000
_PARALLEL_DEGREES = 20
_BEHIND_DEGREES = 135
_SLIVER_FT = 0.05
_NEAREST = 8  # the walls that one end may be joined to


def with_doorways(walls: Sequence[Segment], doors: Iterable[Segment]) -> list[Segment]:
    """Return the walls without the stretches that a door lies along."""
    index, work = Walls(walls), 0
    pieces: dict[Segment, list[Segment]] = {}
    for door in doors:
        near = index.near(door, NEAR_FT) if work < _DOOR_WORK else []
        for wall in near:
            pieces[wall] = [part for piece in pieces.get(wall, [wall]) for part in _beside(piece, door)]
            work += 1 + len(pieces[wall])
    return [piece for wall in walls for piece in pieces.get(wall, [wall])]


def _beside(wall: Segment, door: Segment) -> list[Segment]:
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
    """Return the walls with each loose end joined to the walls, doors and edges that are within a foot of it.

    A wall is made longer, or a short one is added. Nothing is moved, since that would open gaps along its side.
    Gaps between two `settled` segments are left as they are.
    """
    everything = list({frozenset(each): each for each in (*walls, *doors)}.values())
    index, work = Walls(everything), 0
    uses, openings = Counter(end for each in everything for end in each), set(doors)
    fresh = Walls(each for each in everything if each not in settled)
    joins: dict[frozenset[Point], tuple[Segment, Point, Point]] = {}
    for own in everything:
        for end, other_end in (own, own[::-1]):
            if uses[end] > 1 or work > _END_WORK or (own in settled and not fresh.near((end, end), NEAR_FT)):
                continue
            near = [each for each in index.near((end, end), NEAR_FT) if each != own]
            work += len(near)
            if not any(meet(own, each) and length(end, nearest_on(each, end)) < _SLIVER_FT for each in near):
                for target in (*_walls_to_join(end, other_end, near), *_edge_to_join(end, size)):
                    joins.setdefault(frozenset((end, target)), (own, end, target))
    longer: dict[Segment, Segment] = {}
    added = []
    for own, end, target in joins.values():
        first, last = longer.get(own, own)
        stretched = (target, last) if first == end else (first, target)
        if own not in openings and end in (first, last) and meet((end, end), stretched):
            longer[own] = stretched
        else:
            added.append((end, target))
    return [*(longer.get(wall, wall) for wall in walls), *added]


def _walls_to_join(end: Point, other_end: Point, near: list[Segment]) -> Iterator[Point]:
    """Yield a point on each wall that a loose end should be joined to, nearest first."""
    joined = [(other_end, end)]
    for feet, at, wall in sorted((length(end, at := nearest_on(each, end)), at, each) for each in near)[:_NEAREST]:
        # The short pieces of a curve lie within a foot of its end too, but behind it.
        behind = at != end and angle_between(bearing(other_end, end), bearing(end, at)) > _BEHIND_DEGREES
        if feet > NEAR_FT + TOLERANCE or behind:
            continue
        if not any(meet(wall, each) for each in joined):
            yield _touching(end, at, wall)
        joined.append(wall)


def _touching(end: Point, at: Point, wall: Segment) -> Point:
    """Return `at`, or where rounding left that short of a slanting wall, a point just beyond it."""
    steps = sorted(product((-0.01, 0, 0.01), repeat=2), key=lambda step: math.hypot(*step))
    tries = (rounded((at[0] + east, at[1] + south)) for east, south in steps)
    return next((each for each in tries if meet((end, each), wall)), min(wall, key=lambda its: length(end, its)))


def _edge_to_join(end: Point, size: Point) -> list[Point]:
    x, y = end
    nearest = min(((0, y), (size[0], y), (x, 0), (x, size[1])), key=lambda at: length(end, at))
    inside = 0 < x < size[0] and 0 < y < size[1]
    return [nearest] if inside and length(end, nearest) <= NEAR_FT + TOLERANCE else []
