"""The nearest wall in every direction from one point.

Everything here is in whole hundredths of a foot, measured from that point. A direction is ordered by its `turn`: one
correctly rounded division of whole numbers, so equal directions have equal turns and no crack opens at a shared end.
"""

import heapq
import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import count

from soterion.space.wall_tree import Box, Wall
from soterion.space.walls import Walls

Direction = tuple[int, int]
# The line a·x + b·y = c of a wall, with the viewer where that sum is less, and the squared distance of its further end.
Face = tuple[int, int, int, float]

FULL_TURN = 4.0
OPEN: Face = (0, 0, 1, math.inf)  # behind everything
BLIND: Face = (0, 0, -1, 0)  # in front of everything


def turn(x: int, y: int) -> float:
    """Grows from 0 to 4 as a direction turns from east through south, like an angle but with no trigonometry."""
    size = abs(x) + abs(y)
    return (size - x) / size if y >= 0 else (3 * size + x) / size


class Horizon:
    """Sectors around a point, each with the face that closes it. From on a wall or off the map, all are blind.

    Walls are laid nearest first, and whole boxes of hidden ones are skipped. The answer is right out to `reach`, or
    until `most_walls` have been tried; beyond that it leaves sight too open.
    """

    def __init__(
        self,
        origin: tuple[int, int],
        walls: Walls,
        size: tuple[int, int],
        reach: float = math.inf,
        most_walls: float = math.inf,
    ) -> None:
        self.origin = x, y = origin
        self.turns = [0.0, FULL_TURN]  # where each sector starts, and the last one ends
        self.faces = [BLIND]
        self.directions: dict[float, Direction] = {0.0: (1, 0), FULL_TURN: (1, 0)}
        self.tried: set[Wall] = set()
        self.showing: list[Wall] = []  # all that are in sight, and some that later ones hid
        width, height = size
        if not (0 <= x <= width and 0 <= y <= height) or walls.touches((x / 100, y / 100)):
            return
        self.faces = [OPEN]
        for edge in (0, 0, width, 0), (width, 0, width, height), (0, height, width, height), (0, 0, 0, height):
            self._add(edge)
        self.faces = [BLIND if face is OPEN else face for face in self.faces]
        for leaf in self._leaves(walls.roots, reach * reach):
            for wall in leaf:
                if wall not in self.tried:
                    self.tried.add(wall)
                    if self._add(wall):
                        self.showing.append(wall)
            if len(self.tried) >= most_walls:
                break

    def may_see(self, x: int, y: int) -> bool:
        """False only if a place on the map is surely hidden; one that a wall's end just covers can pass."""
        x, y = x - self.origin[0], y - self.origin[1]
        a, b, c, _ = self.faces[bisect_right(self.turns, turn(x, y)) - 1] if x or y else OPEN
        return a * x + b * y <= c or c < 0  # the map's edge can be followed, though it borders a blind sector

    def sectors(self) -> list[tuple[Direction, Direction, Face]]:
        """Each sector's first and last direction and its face, with neighbours on one line joined."""
        joined: list[tuple[Direction, Direction, Face]] = []
        for start, end, face in zip(self.turns, self.turns[1:], self.faces, strict=False):
            first = joined.pop()[0] if joined and _in_line(joined[-1][2], face) else self.directions[start]
            joined.append((first, self.directions[end], face))
        if len(joined) > 1 and _in_line(joined[0][2], joined[-1][2]):
            joined[0] = joined.pop()[0], *joined[0][1:]
        return joined

    def _leaves(self, roots: tuple[Box, ...], reach_squared: float) -> Iterator[list[Wall]]:
        x, y = self.origin
        order = count()
        waiting = [(0, next(order), root) for root in roots]
        while waiting:
            near, _, box = heapq.heappop(waiting)
            if near > reach_squared:
                return
            if near and self._hides(box, near):
                continue
            if not box.halves:
                yield box.walls
            for half in box.halves:
                west, north, east, south = half.bounds
                dx, dy = max(west - x, 0, x - east), max(north - y, 0, y - south)
                heapq.heappush(waiting, (dx * dx + dy * dy, next(order), half))

    def _hides(self, box: Box, near: int) -> bool:
        """Whether all of a box, whose squared distance is `near`, is behind what has been laid."""
        x, y = self.origin
        west, north, east, south = box.bounds
        west, north, east, south = west - x, north - y, east - x, south - y
        if north > 0:
            first, last = turn(east, north if east > 0 else south), turn(west, south if west > 0 else north)
        elif south < 0:
            first, last = turn(west, north if west > 0 else south), turn(east, south if east > 0 else north)
        elif west > 0:
            first, last = turn(west, north), turn(west, south)
        else:
            first, last = turn(east, south), turn(east, north)
        start, end = bisect_right(self.turns, first) - 1, bisect_left(self.turns, last)
        for a, b, c, far in self.faces[start:end] if first <= last else self.faces[start:] + self.faces[:end]:
            if far >= near and a * (west if a > 0 else east) + b * (north if b > 0 else south) <= c:
                return False
        return True

    def _add(self, wall: Wall) -> bool:
        """Lays a wall, and says whether any of it is in front of what was there, or in line with it."""
        x, y = self.origin
        px, py, qx, qy = wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y
        c = px * qy - py * qx
        if c == 0:  # seen edge on, it hides no ground
            return False
        if c < 0:
            px, py, qx, qy, c = qx, qy, px, py, -c
        first, last = turn(px, py), turn(qx, qy)
        face = qy - py, px - qx, c, max(px * px + py * py, qx * qx + qy * qy)
        if first < last:
            shows = self._lay(face, first, last, px, py, qx, qy)
        else:
            shows = self._lay(face, first, FULL_TURN, px, py, qx, qy)
            shows |= last > 0 and self._lay(face, 0.0, last, px, py, qx, qy)
        if shows:
            self.directions[first], self.directions[last] = (px, py), (qx, qy)
        return shows

    def _lay(self, face: Face, first: float, last: float, px: int, py: int, qx: int, qy: int) -> bool:
        """Puts `face` wherever it is the nearer between two turns. Its wall runs from p to q."""
        turns, faces = self.turns, self.faces
        shows = False
        # Backwards, so that splitting a sector does not move those still to come.
        for index in range(bisect_left(turns, last) - 1, bisect_right(turns, first) - 2, -1):
            a, b, c, _ = old = faces[index]
            p_behind, q_behind = a * px + b * py - c, a * qx + b * qy - c
            if p_behind >= 0 and q_behind >= 0:
                shows |= p_behind == q_behind == 0
                continue
            start, end = max(turns[index], first), min(turns[index + 1], last)
            if p_behind > 0 or q_behind > 0:
                # The wall crosses the old line, in this direction.
                crossing = px * abs(q_behind) + qx * abs(p_behind), py * abs(q_behind) + qy * abs(p_behind)
                at = turn(*crossing)
                if start < at < end:
                    self.directions.setdefault(at, crossing)
                    start, end = (at, end) if p_behind > 0 else (start, at)
                elif (p_behind > 0) != _comes_before(at, start, turn(px, py)):
                    continue
            shows = True
            if end < turns[index + 1]:
                turns.insert(index + 1, end)
                faces.insert(index + 1, old)
            elif index + 1 < len(faces) and faces[index + 1] is face:
                del turns[index + 1], faces[index + 1]
            if start > turns[index]:
                turns.insert(index + 1, start)
                faces.insert(index + 1, face)
            else:
                faces[index] = face
        return shows


def _comes_before(one: float, other: float, since: float) -> bool:
    """Whether, turning on from `since`, `one` is reached no later than `other`."""
    return (one < since, one) <= (other < since, other)


def _in_line(one: Face, other: Face) -> bool:
    if one is BLIND or other is BLIND:
        return one is other
    return one[0] * other[2] == other[0] * one[2] and one[1] * other[2] == other[1] * one[2]
