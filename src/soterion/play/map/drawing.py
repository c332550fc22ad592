"""Working out a map's walls and doors from its floors, and finding the stretch of wall that was tapped."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from soterion.play.state.maps import Map
from soterion.rules.combat.distances import SQUARE
from soterion.rules.schema.places import round_point
from soterion.space import floors
from soterion.space.floors import Polygon
from soterion.space.points import Point, Segment, between, length, nearest_on
from soterion.space.walls import Walls

TAP_FT = SQUARE / 2
_ON_OPENING_FT = 1.5
_WIDEST_MOUTH_FT = 1.5 * SQUARE  # A corridor meets a round room at a slant.
_WIDEST_PASSAGE_FT = 2 * SQUARE
_NARROWEST_FT = 2
_FLANK_FT = 0.5


class WallChanges(NamedTuple):
    """The walls to remove and to add after a map's floors have changed."""

    gone: list[Segment]
    new: list[Segment]
    mouths: list[Segment]
    """Where a corridor now enters a room."""


def is_corridor(floor: Polygon) -> bool:
    west, north, east, south = floors.find_bounds(floor)
    return min(east - west, south - north) <= SQUARE


def follow_floors(before: Sequence[Polygon], after: Sequence[Polygon]) -> WallChanges:
    """Return how the outline of the floors changes. Only the floors that touch a changed one are looked at."""
    old, new = set(before), set(after)
    boxes = {each: floors.find_bounds(each) for each in (*before, *after)}
    changed, staying = [boxes[each] for each in old ^ new], old & new
    near = [
        each for each, box in boxes.items() if each not in staying or any(floors.bounds_meet(box, it) for it in changed)
    ]
    was, now = (frozenset(index for index, each in enumerate(near) if each in kept) for kept in (old, new))
    rooms = frozenset(index for index, each in enumerate(near) if not is_corridor(each))
    edges = floors.list_edges(near)
    opened = [each for each in edges if each.bounds(rooms & now) and each.is_within(now)]
    fresh = Walls(each.segment for each in opened if not (each.bounds(rooms & was) and each.is_within(was)))
    mouths = floors.list_chords(each.segment for each in opened)
    return WallChanges(
        [each.segment for each in edges if each.bounds(was) and not each.bounds(now)],
        [each.segment for each in edges if each.bounds(now) and not each.bounds(was)],
        [it for it in mouths if _NARROWEST_FT <= length(*it) <= _WIDEST_MOUTH_FT and _has_new_ends(it, fresh)],
    )


def _has_new_ends(mouth: Segment, fresh: Walls) -> bool:
    return all(fresh.touches(end) for end in mouth)


def pick_doorways(mouths: Iterable[Segment], openings: Iterable[Segment]) -> list[Segment]:
    """Return the mouths that have no door or window within a square, so that a short passage gets only one door."""
    middles, picked = [between(*each, 0.5) for each in openings], []
    for mouth in mouths:
        middle = between(*mouth, 0.5)
        if all(length(middle, other) > SQUARE for other in middles):
            middles.append(middle)
            picked.append(mouth)
    return picked


def has_lost_floor(opening: Segment, erased: Sequence[Polygon], left: Sequence[Polygon]) -> bool:
    """Return whether there is now rock on a side of a door or window where there was floor."""
    return any(is_on_floor(at, erased) and not is_on_floor(at, left) for at in floors.list_flanks(opening, _FLANK_FT))


def is_on_outline(opening: Segment, polygons: Sequence[Polygon]) -> bool:
    return sum(is_on_floor(at, polygons) for at in floors.list_flanks(opening, _FLANK_FT)) == 1


def is_on_floor(at: Point, polygons: Iterable[Polygon]) -> bool:
    return any(floors.covers(each, at) for each in polygons)


def add_walls(walls: Sequence[Segment], more: Sequence[Segment]) -> list[Segment]:
    """Return the walls with some more, which are merged with those that they continue."""
    index = Walls(more)
    touched = [wall for wall in walls if index.near(wall, 0)]
    merged = floors.merge_in_line([*touched, *more])
    left = set(walls) - set(touched)
    return [*(wall for wall in walls if wall in left), *((round_point(a), round_point(b)) for a, b in merged)]


def find_opening(ground: Map, at: Point, openings: Sequence[Segment]) -> Segment | None:
    """Return the door or window at a tapped place, or else where one would go: in a wall, or across a corridor."""
    walls = ground.layout.value.indexed
    feet, wall = _find_nearest(walls.near((at, at), TAP_FT), at)
    to_opening, opening = _find_nearest(openings, at)
    if to_opening <= min(feet + 0.01, TAP_FT):
        return opening
    across = _find_crossing(ground, at)
    if across and length(at, nearest_on(across, at)) < feet:
        return opening if to_opening <= _ON_OPENING_FT or (opening and _is_same_opening(opening, across)) else across
    return _find_square_of(wall, at, ground) if wall and feet <= TAP_FT else None


def _is_same_opening(one: Segment, other: Segment) -> bool:
    return length(between(*one, 0.5), between(*other, 0.5)) <= _ON_OPENING_FT


def _find_nearest(segments: Iterable[Segment], at: Point) -> tuple[float, Segment | None]:
    return min(((length(at, nearest_on(each, at)), each) for each in segments), default=(float("inf"), None))


def _find_square_of(wall: Segment, at: Point, ground: Map) -> Segment | None:
    """Return the square-wide stretch of a wall at a place, on the grid if the wall is. It may span short pieces."""
    feet, (start, end) = length(*wall), sorted(wall)
    if feet < SQUARE:
        start, end = _extend_along(wall, ground.layout.value.indexed)
        return (start, end) if length(start, end) >= _NARROWEST_FT else None
    first = length(start, nearest_on(wall, at)) - SQUARE / 2
    for axis in (0, 1):
        if start[1 - axis] == end[1 - axis]:
            first = (at[axis] - ground.grid[axis]) // SQUARE * SQUARE + ground.grid[axis] - start[axis]
    first = min(max(first, 0), feet - SQUARE)
    return round_point(between(start, end, first / feet)), round_point(between(start, end, (first + SQUARE) / feet))


def _extend_along(piece: Segment, walls: Walls) -> Segment:
    """Follow a curve both ways from one of its pieces, while it stays near the line between its ends."""
    chain = list(piece)
    for _ in range(4 * SQUARE):
        chain.reverse()
        end = chain[-1]
        onward = [at for wall in walls.near((end, end), 0) if end in wall for at in wall if at not in chain]
        if len(onward) == 1 and length(chain[0], end) < length(*(chord := (chain[0], onward[0]))) <= SQUARE + 2:
            chain += onward if all(length(at, nearest_on(chord, at)) < 0.9 for at in chain) else []
    return round_point(min(chain[0], chain[-1])), round_point(max(chain[0], chain[-1]))


def _find_crossing(ground: Map, at: Point) -> Segment | None:
    """Return the nearest grid line that spans a passage or a gap in a wall, from one wall to another."""
    walls, found = ground.layout.value.indexed, []
    for axis in (0, 1):
        line = round((at[axis] - ground.grid[axis]) / SQUARE) * SQUARE + ground.grid[axis]
        middle, *ways = (
            (line, at[1] + feet) if axis == 0 else (at[0] + feet, line)
            for feet in (0, -_WIDEST_PASSAGE_FT, _WIDEST_PASSAGE_FT)
        )
        if all(walls.blocks(middle, way) for way in ways):
            one, other = (round_point(between(middle, way, walls.clear_share(middle, way))) for way in ways)
            on_floor = not ground.scenery.floors or is_on_floor(at, ground.scenery.floors)
            if on_floor and _NARROWEST_FT <= length(one, other) <= _WIDEST_PASSAGE_FT:
                found.append((one, other))
    return _find_nearest(found, at)[1]
