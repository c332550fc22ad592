"""The nearest wall in every direction from a place on a map, in whole hundredths of a foot."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import count

from soterion.space.envelope import BLIND, FULL_TURN, OPEN, Direction, Envelope, Face, make_face, turn
from soterion.space.wall_tree import Box, Wall
from soterion.space.walls import Walls

MANY_SECTORS = 64  # walls that span more sectors are set aside and added together, which is faster


class Horizon(Envelope):
    """The `Envelope` of a map's walls and edges. Nothing is visible from a point on a wall or off the map.

    Walls are added nearest first, and whole boxes of hidden ones are skipped. Walls beyond `reach`, or after the first
    `most_walls`, are ignored, so too much may seem visible there. With a `wedge`, only the directions clockwise from
    its first to its second are visible.
    """

    def __init__(
        self,
        origin: tuple[int, int],
        walls: Walls,
        size: tuple[int, int],
        reach: float = math.inf,
        most_walls: float = math.inf,
        wedge: tuple[Direction, Direction] | None = None,
    ) -> None:
        super().__init__()
        self.origin = x, y = origin
        self.tried: set[Wall] = set()
        self.showing: list[Wall] = []  # all that are in sight, and some that are not
        if not (0 <= x <= size[0] and 0 <= y <= size[1]) or walls.touches((x / 100, y / 100)):
            self.faces = [BLIND]
            return
        if wedge:
            first, last = turn(*wedge[0]), turn(*wedge[1]) or FULL_TURN
            self.directions |= {first: wedge[0], last: wedge[1]}
            self.turns = sorted({*self.turns, first, last})
            inside = [first <= at < last if first < last else not last <= at < first for at in self.turns[:-1]]
            self.faces = [OPEN if each else BLIND for each in inside]
        corners = (-x, -y), (size[0] - x, -y), (size[0] - x, size[1] - y), (-x, size[1] - y)
        for index, corner in enumerate(corners):
            if edge := make_face(*corners[index - 1], *corner):
                self.add(edge)
        self.faces = [BLIND if face is OPEN else face for face in self.faces]
        self._add_walls(self._list_leaves(walls.roots, reach * reach), most_walls)

    def may_see(self, x: int, y: int) -> bool:
        """Return False if a place is certainly hidden. One just behind a wall's end may give True."""
        x, y = x - self.origin[0], y - self.origin[1]
        a, b, c, _, _ = self.faces[bisect_right(self.turns, turn(x, y)) - 1] if x or y else OPEN
        return a * x + b * y <= c or c < 0  # the map's edge can be followed, though it borders a blind sector

    def _add_walls(self, leaves: Iterator[list[Wall]], most: float) -> None:
        x, y = self.origin
        put_off: list[Face] = []
        for leaf in leaves:
            for wall in leaf:
                if wall in self.tried:
                    continue
                self.tried.add(wall)
                face = make_face(wall[0] - x, wall[1] - y, wall[2] - x, wall[3] - y)
                if face and (shows := self.add(face, MANY_SECTORS)) is not False:
                    self.showing.append(wall)
                    if shows is None:
                        put_off.append(face)
            if len(self.tried) >= most:
                break
        if put_off:
            self.add_all(put_off)

    def _list_leaves(self, roots: tuple[Box, ...], reach_squared: float) -> Iterator[list[Wall]]:
        x, y = self.origin
        order = count()
        waiting = [(0, next(order), root) for root in roots]
        while waiting:
            near, _, box = heapq.heappop(waiting)
            if near > reach_squared:
                return
            if near and self._is_hidden(box, near):
                continue
            if not box.halves:
                yield box.walls
            for half in box.halves:
                west, north, east, south = half.bounds
                dx, dy = max(west - x, 0, x - east), max(north - y, 0, y - south)
                heapq.heappush(waiting, (dx * dx + dy * dy, next(order), half))

    def _is_hidden(self, box: Box, near: int) -> bool:
        """Return whether all of a box, whose squared distance is `near`, is behind the walls added so far."""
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
        for a, b, c, far, _ in self.between(first, last):
            if far >= near and a * (west if a > 0 else east) + b * (north if b > 0 else south) <= c:
                return False
        return True
