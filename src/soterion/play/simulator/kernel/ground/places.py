"""Places, and the distances between them (G1)."""

from math import sqrt

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOOT, NONE, SQUARE
from soterion.space.gaps import squared_gap

_SHIFT = 20
_LOW = (1 << _SHIFT) - 1
_SLACK = 10  # hundredths by which two tokens may overlap


def pack(x: int, y: int) -> int:
    return x << _SHIFT | y


def x_of(place: int) -> int:
    return place >> _SHIFT


def y_of(place: int) -> int:
    return place & _LOW


def squared(one: int, other: int, less: int) -> int:
    return squared_gap((one >> _SHIFT) - (other >> _SHIFT), (one & _LOW) - (other & _LOW), less)


def feet_between(one: int, other: int) -> float:
    east, south = (one >> _SHIFT) - (other >> _SHIFT), (one & _LOW) - (other & _LOW)
    return sqrt(east * east + south * south) / FOOT


def is_within(one: int, other: int, less: int, feet: int) -> bool:
    """Return whether the gap between two places, rounded down, is at most `feet`."""
    return squared(one, other, less) < (feet + 1) * (feet + 1) * FOOT * FOOT


def place_on_map(arena: Arena, x: int, y: int) -> int:
    """Return the place, or NONE if it is off the map."""
    return pack(x, y) if (x >= 0) & (x <= arena.width) & (y >= 0) & (y <= arena.height) else NONE


def snap(along: int, grid: int, margin: int) -> int:
    """Return the nearest coordinate at which a token fits the grid. A large one stands on a corner of the squares."""
    middle = grid + SQUARE // 2 + margin
    return (along - middle + SQUARE // 2) // SQUARE * SQUARE + middle


def nearest_square(arena: Arena, who: Fighter, x: int, y: int) -> int:
    return place_on_map(arena, snap(x, arena.grid_x, who.margin), snap(y, arena.grid_y, who.margin))


def is_free(arena: Arena, who: Fighter, place: int) -> bool:
    """Return whether the fighter would cover nobody who is standing."""
    x, y, room = x_of(place), y_of(place), SQUARE + who.margin - _SLACK
    for at in range(arena.headcount):
        other = arena.fighters[at]
        apart = max(abs((other.at >> _SHIFT) - x), abs((other.at & _LOW) - y)) - other.margin
        if apart < room and other.up & (at != who.place):
            return False
    return True
