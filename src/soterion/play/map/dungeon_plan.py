"""The plan of a generated dungeon, in whole squares: its rooms, and the passages between them.

Each room has a plot of its own, and passages bend only in the strips between plots, so nothing ever crosses.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypeVar

from soterion.dice.sources import SeededDice

T = TypeVar("T")
Cell = tuple[int, int]

_PLOT, _STRIP = 7, 3
_ROOMS_A_LOOP, _LOOPS_A_SECRET = 4, 3
_WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)


class Chance:
    """Choices made from a seed, which come out the same in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._dice = SeededDice(seed)

    def pick(self, options: Sequence[T]) -> T:
        return options[self._dice.roll(len(options), "a dungeon") - 1]

    def one_in(self, times: int) -> bool:
        return self.pick(range(times)) == 0

    def shuffle(self, things: Sequence[T]) -> list[T]:
        left = list(things)
        return [left.pop(self.pick(range(len(left)))) for _ in things]


@dataclass(frozen=True)
class Room:
    spans: tuple[range, range]
    """Its columns and its rows."""
    is_round: bool

    @property
    def middle(self) -> Cell:
        columns, rows = self.spans
        return columns[len(columns) // 2], rows[len(rows) // 2]

    @property
    def cells(self) -> list[Cell]:
        """The squares that are wholly on its floor."""
        reach = len(self.spans[0]) / 2 - 0.7 if self.is_round else math.inf
        return [cell for cell in product(*self.spans) if math.dist(cell, self.middle) <= reach]

    def list_exits(self, axis: int) -> range:
        """Return the rows (for axis 0) or columns by which a passage may leave. None is at a corner."""
        middle = self.middle[1 - axis]
        return range(middle, middle + 1) if self.is_round else self.spans[1 - axis][1:-1]


@dataclass(frozen=True)
class Passage:
    rooms: tuple[int, int]
    """The indexes of the two rooms, the earlier first."""
    turns: tuple[Cell, ...]
    """From a square just inside the first room, by each bend, to one just inside the second."""


@dataclass(frozen=True)
class DungeonPlan:
    rooms: list[Room]
    branches: list[Passage]
    """The passages that connect the dungeon: one into each room after the first, from an earlier room."""
    loops: list[Passage]
    secret_loops: list[Passage]


def plan_dungeon(count: int, chance: Chance) -> DungeonPlan:
    wanted = 0 if count < 4 else 1 if count < 6 else max(2, count // _ROOMS_A_LOOP)
    while True:
        plots, links = _grow_plots(count, chance)
        pairs = ((one, other) for other in range(count) for one in range(other))
        spare = [it for it in pairs if math.dist(plots[it[0]], plots[it[1]]) == 1 and it not in links]
        if len(spare) >= wanted:
            break
    west, north = map(min, zip(*plots, strict=True))
    corners = [(1 + (x - west) * (_PLOT + _STRIP), 1 + (y - north) * (_PLOT + _STRIP)) for x, y in plots]
    spare = chance.shuffle(spare)[:wanted]
    # The flat side of a secret door would show in a round room's wall.
    square = {0, *(index for pair in spare[::_LOOPS_A_SECRET] for index in pair)}
    rooms = [
        _make_room(corner, chance, 3 if index else 5, is_round=index not in square and chance.one_in(5))
        for index, corner in enumerate(corners)
    ]
    branches, loops = ([_make_passage(pair, rooms, corners, chance) for pair in pairs] for pairs in (links, spare))
    return DungeonPlan(rooms, branches, loops, loops[::_LOOPS_A_SECRET])


def _grow_plots(count: int, chance: Chance) -> tuple[list[Cell], list[tuple[int, int]]]:
    """Choose a plot for each room, and the links between them. Most adjoin the previous plot, so that the way winds."""
    columns = math.ceil(math.sqrt(count * 1.6))
    rows = math.ceil(count * 1.15 / columns)
    free = set(product(range(columns), range(rows)))
    plots, links = [(0, chance.pick(range(rows)))], list[tuple[int, int]]()
    while len(plots) < count:
        free.discard(plots[-1])
        beside = ((index, (x + east, y + south)) for index, (x, y) in enumerate(plots) for east, south in _WAYS)
        ways = [(index, plot) for index, plot in beside if plot in free]
        index, plot = chance.pick(ways if chance.one_in(3) else [each for each in ways if each[0] == ways[-1][0]])
        links.append((index, len(plots)))
        plots.append(plot)
    return plots, links


def _make_room(corner: Cell, chance: Chance, least: int, *, is_round: bool) -> Room:
    sides = range(least, _PLOT + 1)
    sizes = [chance.pick((5, _PLOT))] * 2 if is_round else chance.shuffle([chance.pick(sides), chance.pick(sides[1:])])
    starts = [edge + chance.pick(range(_PLOT - size + 1)) for edge, size in zip(corner, sizes, strict=True)]
    return Room((range(starts[0], starts[0] + sizes[0]), range(starts[1], starts[1] + sizes[1])), is_round)


def _make_passage(pair: tuple[int, int], rooms: list[Room], corners: list[Cell], chance: Chance) -> Passage:
    axis = int(corners[pair[0]][0] == corners[pair[1]][0])
    first, second = sorted(pair, key=corners.__getitem__)
    leaving, entering = rooms[first].list_exits(axis), rooms[second].list_exits(axis)
    start, end = rooms[first].spans[axis][-1], rooms[second].spans[axis][0]
    if shared := [line for line in leaving if line in entering]:
        line = chance.pick(shared)
        turns = [(start, line), (end, line)]
    else:
        bend, one, other = corners[first][axis] + _PLOT + _STRIP // 2, chance.pick(leaving), chance.pick(entering)
        turns = [(start, one), (bend, one), (bend, other), (end, other)]
    cells = tuple((across, along) if axis else (along, across) for along, across in turns)
    return Passage(pair, cells if first == pair[0] else cells[::-1])
