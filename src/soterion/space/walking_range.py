"""The ground within some feet of a place, going round walls.

It is what is in sight of the place, then the shadow behind each wall's end as seen from just round that end, and so
on. Each turn is charged about what a route spends in standing clear of the wall, so the two agree to a foot or two.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from soterion.space.corners import find_far_ends
from soterion.space.envelope import BLIND, Direction, Face, turn
from soterion.space.horizon import Horizon
from soterion.space.points import Point, hundredths
from soterion.space.walls import Walls

WORK = 60_000  # walls tried, after which the further ground is left out
ARC_STEP = math.radians(7.5)
OVERLAP = math.radians(2)  # each shadow overlaps the ground beside it by this, so that no seam shows
# From here on, lengths are in hundredths of a foot.
OFF_THE_WALL = 4  # less than a `corners.HAIR`, so never through another wall
COST_A_RADIAN = 135
SLACK = 100  # a wall's end is still explored if it is reached by a way up to this much longer than the best


class _Fan(NamedTuple):
    """The ground that can be reached in straight lines from `apex`, with `left` of the walk remaining."""

    apex: tuple[int, int]
    left: float
    heading: float = 0  # the angle at which the apex is reached
    side: int = 0  # 1 if the way then turns clockwise, -1 if anticlockwise, 0 if neither

    def radius(self, angle: float) -> float:
        turned = self.side and abs(math.remainder(angle - self.heading, math.tau))
        return max(self.left - COST_A_RADIAN * turned, 0)


def within(start: Point, walls: Walls, width: float, height: float, feet: float) -> tuple[tuple[Point, ...], ...]:
    """Return overlapping clockwise polygons that together cover the ground within `feet` of `start`."""
    size, order, work = hundredths((width, height)), count(), 0
    waiting = [(0.0, next(order), _Fan(hundredths(start), feet * 100))]
    done, polygons = set(), []
    most_left: dict[tuple[int, int], float] = {}
    while waiting and work < WORK:
        fan = heapq.heappop(waiting)[2]
        if (fan.apex, fan.side) in done or fan.left < most_left.get(fan.apex, 0) - SLACK:
            continue
        horizon = _look_into_shadow(fan, walls, size) if fan.side else Horizon(fan.apex, walls, size, fan.left)
        work += 10 + (len(horizon.tried) if horizon else 0)
        if horizon:
            done.add((fan.apex, fan.side))
            most_left[fan.apex] = max(fan.left, most_left.get(fan.apex, 0))
            polygons.append(_outline_fan(fan, horizon))
            for onward in _list_onward_fans(fan, horizon, size):
                if onward.side:
                    heapq.heappush(waiting, (-onward.left, next(order), onward))
                else:
                    most_left[onward.apex] = max(onward.left, most_left.get(onward.apex, 0))
    return tuple(polygon for polygon in polygons if len(polygon) > 2)


def _list_onward_fans(fan: _Fan, horizon: Horizon, size: tuple[int, int]) -> Iterator[_Fan]:
    """Yield a fan for each wall's end in sight and in reach. It has a side only if it may cast a shadow."""
    (x, y), faces = horizon.origin, horizon.faces
    for index, face in enumerate(faces):
        if face is BLIND:
            continue
        for side, (dx, dy), edge in (1, face[4][:2], index), (-1, face[4][2:], index + 1):
            beside = faces[(index - side) % len(faces)]
            joined = beside is not BLIND and beside[0] * dx + beside[1] * dy >= beside[2]
            if joined and not _is_behind(beside, face):
                continue  # an inside corner, which may be gone round later from its other side
            on_map = 0 < x + dx < size[0] and 0 < y + dy < size[1]
            if on_map and turn(dx, dy) == horizon.turns[edge] % 4:
                heading = math.atan2(dy, dx)
                if (left := fan.radius(heading) - math.hypot(dx, dy)) > 0:
                    yield _Fan((x + dx, y + dy), left, heading, 0 if joined else side)


def _is_behind(one: Face, other: Face) -> bool:
    (px, py, qx, qy), (a, b, c, _, _) = one[4], other
    return a * px + b * py >= c and a * qx + b * qy >= c


def _look_into_shadow(fan: _Fan, walls: Walls, size: tuple[int, int]) -> Horizon | None:
    """Return the view into the shadow behind a wall's end, or None if the apex is not such an end."""
    x, y = fan.apex
    turns = [
        ((fan.side * (math.atan2(far_y - y, far_x - x) - fan.heading) + OVERLAP) % math.tau - OVERLAP, far_x, far_y)
        for far_x, far_y in find_far_ends(fan.apex, walls)[0]
    ]
    if not turns or max(turns)[0] > math.pi + OVERLAP or max(turns)[0] - min(turns)[0] >= math.pi - 1e-9:
        return None
    turned, far_x, far_y = min(turns)
    out_x, out_y = _make_direction(fan.heading + fan.side * (turned - math.pi / 2), OFF_THE_WALL)
    x, y = x + out_x, y + out_y
    ahead = _make_direction(fan.heading - fan.side * 2 * OVERLAP, 10_000)
    along = far_x - x - out_x, far_y - y - out_y  # to the wall's middle, so that its far end is seen
    return Horizon((x, y), walls, size, fan.left, wedge=(ahead, along) if fan.side > 0 else (along, ahead))


def _make_direction(angle: float, far: float) -> Direction:
    return round(far * math.cos(angle)), round(far * math.sin(angle))


def _outline_fan(fan: _Fan, horizon: Horizon) -> tuple[Point, ...]:
    x, y = horizon.origin
    points: list[Point] = []
    for first, last, face in horizon.sectors():
        rim = [fan.apex] if face is BLIND else [(x + dx, y + dy) for dx, dy in _trace_rim(fan, first, last, face)]
        points += [(east / 100, south / 100) for east, south in rim]
    return tuple(point for index, point in enumerate(points) if point != points[index - 1])


def _trace_rim(fan: _Fan, first: Direction, last: Direction, face: Face) -> Iterator[Direction]:
    """Yield the far side of a sector: its wall where that is in reach, and an arc elsewhere."""
    a, b, c, _, _ = face
    start = math.atan2(first[1], first[0])
    end = start + math.atan2(first[0] * last[1] - first[1] * last[0], first[0] * last[0] + first[1] * last[1])
    nearest, square_on = c / math.hypot(a, b), start + math.remainder(math.atan2(b, a) - start, math.tau)
    bends = []
    for side in -1, 1:
        angle = square_on
        for _ in range(2):  # the radius depends a little on the angle
            angle = square_on + side * math.acos(nearest / max(fan.radius(angle), nearest))
        bends.append(angle)
    arc = [step * ARC_STEP for step in range(math.ceil(start / ARC_STEP), math.ceil(end / ARC_STEP))]
    if bends[0] < bends[1]:
        arc = sorted([angle for angle in arc if not bends[0] < angle < bends[1]] + bends)
    for angle in (start, *(angle for angle in arc if start < angle < end), end):
        facing, radius = math.cos(angle - square_on), fan.radius(angle)
        yield _make_direction(angle, nearest / facing if nearest < radius * facing else radius)
