"""Walling up a doorway so that no seam shows where it was."""

from collections.abc import Iterable, Sequence

from soterion.space.points import Point, Segment, length, nearest_on
from soterion.space.wall_gaps import NEAR_FT, with_doorways
from soterion.space.walls import Walls

_SLACK_FT = 0.05


def _is_in_line(wall: Segment, door: Segment) -> bool:
    """Return whether the shorter of the two lies on the line through the longer."""
    short, ((x, y), (far_x, far_y)) = sorted((wall, door), key=lambda each: length(*each))
    most = _SLACK_FT * length((x, y), (far_x, far_y))
    return all(abs((far_x - x) * (at[1] - y) - (far_y - y) * (at[0] - x)) <= most for at in short)


def _is_covered(door: Segment, near: Sequence[Segment]) -> bool:
    cut = sum(length(*wall) for wall in near) - sum(length(*wall) for wall in with_doorways(near, [door]))
    return cut >= length(*door) - _SLACK_FT


def _meets(wall: Segment, door: Segment) -> bool:
    pairs = ((wall, door), (door, wall))
    return any(length(end, nearest_on(other, end)) <= NEAR_FT for one, other in pairs for end in one)


def _merge_segments(segments: Sequence[Segment]) -> Segment:
    """Return the one segment that covers these, which are in line. It runs the way that the first does."""
    (x, y), (far_x, far_y) = segments[0]

    def measure_along(at: Point) -> float:
        return (at[0] - x) * (far_x - x) + (at[1] - y) * (far_y - y)

    ends = [end for each in segments for end in each]
    return min(ends, key=measure_along), max(ends, key=measure_along)


def without_doorways(walls: Sequence[Segment], doors: Iterable[Segment]) -> list[Segment]:
    """Return the walls with each doorway filled in. A patch merges with walls in line, and keeps their order."""
    index = Walls(walls)
    standing: dict[Segment, Segment] = {wall: wall for wall in walls}  # what has become of each wall
    added: list[Segment] = []
    order = {wall: at for at, wall in enumerate(standing)}
    for door in doors:
        near = sorted({*(wall for wall in index.near(door, NEAR_FT) if wall in order), *added}, key=order.__getitem__)
        now = [wall for wall in dict.fromkeys(standing[each] for each in near) if _meets(wall, door)]
        if _is_covered(door, now):
            continue
        neighbours = [wall for wall in now if _is_in_line(wall, door)]
        merged = _merge_segments([*neighbours, door])
        standing |= {old: merged for old, new in standing.items() if new in neighbours} | {door: merged}
        order.setdefault(door, len(order))
        added.append(door)
    return list(dict.fromkeys(standing.values()))
