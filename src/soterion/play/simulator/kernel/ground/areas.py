"""Who is inside a burst, a cone or a line (E3)."""

from math import hypot

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BURST, CONE, FOOT
from soterion.play.simulator.kernel.ground.lines import is_clear
from soterion.play.simulator.kernel.ground.places import squared, x_of, y_of
from soterion.play.simulator.records import Move
from soterion.space.gaps import is_wider

_HAIR = 1e-6  # hundredths


def _is_ahead(arena: Arena, who: Fighter, move: Move, aim: int, other: Fighter) -> bool:
    east, south = float(x_of(aim) - x_of(who.at)), float(y_of(aim) - y_of(who.at))
    x, y, less = float(x_of(other.at) - x_of(who.at)), float(y_of(other.at) - y_of(who.at)), who.margin + other.margin
    if move.area == CONE:
        near = squared(who.at, other.at, less) <= move.feet * move.feet * FOOT * FOOT
        return near and not is_wider(east, south, x, y, arena.settings.cone_cosine)
    length = hypot(east, south)
    east, south = east / length, south / length
    ahead, aside = x * east + y * south, x * south - y * east
    far = hypot(max(abs(ahead * east) - less, 0.0), max(abs(ahead * south) - less, 0.0))
    wide = abs(aside) - arena.settings.line_width_ft * FOOT / 2
    return max(-ahead, far - move.feet * FOOT, wide) <= _HAIR


def is_in_area(arena: Arena, who: Fighter, move: Move, aim: int, other: Fighter) -> bool:
    if move.area == BURST:
        near = squared(aim, other.at, other.margin) <= move.feet * move.feet * FOOT * FOOT
        return near and is_clear(arena, aim, other.at, arena.opened)
    if other.place == who.place or aim == who.at:
        return False
    return _is_ahead(arena, who, move, aim, other) and is_clear(arena, who.at, other.at, arena.opened)
