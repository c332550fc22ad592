"""The spatial index of walls: a tree of boxes, in whole hundredths of a foot."""

from collections.abc import Iterator
from functools import cached_property

Wall = tuple[int, int, int, int]  # x and y of one end, then of the other

LEAF_WALLS = 8
DEPTH = 14


class Box:
    """A rectangle and the walls that touch it. It is halved only when first searched, so a new tree costs little."""

    def __init__(self, bounds: tuple[int, int, int, int], walls: list[Wall], depth: int = 0) -> None:
        self.bounds = bounds  # west, north, east, south
        self.walls = walls
        self.depth = depth

    @classmethod
    def around(cls, walls: list[Wall]) -> "Box":
        ax, ay, bx, by = zip(*walls, strict=True)
        return cls((min(ax + bx), min(ay + by), max(ax + bx), max(ay + by)), walls)

    @cached_property  # Every search passes through the same boxes, and most boxes are never halved.
    def halves(self) -> tuple["Box", ...]:
        """The halves that hold walls; none if this box is a leaf."""
        if len(self.walls) <= LEAF_WALLS or self.depth >= DEPTH:
            return ()
        west, north, east, south = self.bounds
        if east - west >= south - north:
            middle = (west + east) // 2
            parts = (west, north, middle, south), (middle, north, east, south)
        else:
            middle = (north + south) // 2
            parts = (west, north, east, middle), (west, middle, east, south)
        found = [(part, [wall for wall in self.walls if _meets(wall, part)]) for part in parts]
        # Long walls are in both halves, so cutting them further costs much and gains little.
        mostly_shared = sum(len(walls) for _, walls in found) > 1.8 * len(self.walls)
        depth = self.depth + (4 if mostly_shared else 1)
        return tuple(Box(_shrink_bounds(part, walls), walls, depth) for part, walls in found if walls)


def _meets(wall: Wall, bounds: tuple[int, int, int, int]) -> bool:
    ax, ay, bx, by = wall
    west, north, east, south = bounds
    if (ax < west > bx) or (ax > east < bx) or (ay < north > by) or (ay > south < by):
        return False
    dx, dy = bx - ax, by - ay
    off_centre = dx * (north + south - 2 * ay) - dy * (west + east - 2 * ax)
    return abs(off_centre) <= abs(dx) * (south - north) + abs(dy) * (east - west)


def _shrink_bounds(bounds: tuple[int, int, int, int], walls: list[Wall]) -> tuple[int, int, int, int]:
    west, north, east, south = Box.around(walls).bounds
    return max(west, bounds[0]), max(north, bounds[1]), min(east, bounds[2]), min(south, bounds[3])


def along(roots: tuple[Box, ...], line: Wall) -> Iterator[list[Wall]]:
    """Yield the walls of each leaf that a line touches."""
    waiting = list(roots)
    while waiting:
        box = waiting.pop()
        if _meets(line, box.bounds):
            if halves := box.halves:
                waiting += halves
            else:
                yield box.walls


def inside(roots: tuple[Box, ...], west: int, north: int, east: int, south: int) -> Iterator[list[Wall]]:
    """Yield the walls of each leaf that a rectangle touches."""
    waiting = list(roots)
    while waiting:
        box = waiting.pop()
        left, top, right, bottom = box.bounds
        if left <= east and right >= west and top <= south and bottom >= north:
            if halves := box.halves:
                waiting += halves
            else:
                yield box.walls
