"""Finding the best place at which to aim a burst, a cone or a line."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BURST, FOOT, NONE
from soterion.play.simulator.kernel.ground.areas import is_in_area
from soterion.play.simulator.kernel.ground.lines import is_clear
from soterion.play.simulator.kernel.ground.places import is_within, place_on_map, x_of, y_of
from soterion.play.simulator.kernel.ground.walking import reaches_on_map
from soterion.play.simulator.kernel.targets import suits
from soterion.play.simulator.kernel.worth import ability_worth
from soterion.play.simulator.records import Move

_SHIFTS = ((7, 0), (5, 5), (0, 7), (-5, 5), (-7, 0), (-5, -5), (0, -7), (5, -5))  # in sevenths


def weigh_area(arena: Arena, who: Fighter, move: Move, aim: int) -> float:
    """Return an area's value at a place, from `arena.worths`. Its value if it spared friends is left in `promise`."""
    total = arena.promise = 0.0
    for number in range(arena.weighed_count):
        at = arena.weighed[number]
        if is_in_area(arena, who, move, aim, arena.fighters[at]):
            value = arena.worths[at]
            total, arena.promise = total + value, arena.promise + max(0.0, value)
    return total


def _can_aim(arena: Arena, who: Fighter, move: Move, aim: int) -> bool:
    return aim != NONE and is_within(who.at, aim, who.margin, move.reach) and is_clear(arena, who.at, aim, arena.opened)


def note_worths(arena: Arena, who: Fighter, move: Move) -> None:
    count = 0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        arena.worths[at] = 0.0 if each.dead else ability_worth(arena, who, move, each, False)
        arena.weighed[count] = at
        count += arena.worths[at] != 0
    arena.weighed_count = count


def _keep_worths_near(arena: Arena, move: Move, target: Fighter) -> float:
    """Weigh only those whom a burst near the target may take in, and return the most that one can be worth."""
    total, count, feet = 0.0, 0, 2 * move.feet + move.feet // 50  # a slanting shift is a hundredth longer
    for number in range(arena.weighed_count):
        at = arena.weighed[count] = arena.weighed[number]
        near = is_within(target.at, arena.fighters[at].at, arena.fighters[at].margin, feet)
        total, count = total + near * max(0.0, arena.worths[at]), count + near
    arena.weighed_count = count
    return total


def aim_near(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    """Leave in `arena.aim` the best place for an area that is meant for this target, and return its value.

    It needs `note_worths` first, every time.
    """
    arena.aim, most = target.at, weigh_area(arena, who, move, target.at)
    hope = _keep_worths_near(arena, move, target) if move.area == BURST else most
    for attempt in range(2 * len(_SHIFTS)):
        if most >= hope:
            break
        east, south = _SHIFTS[attempt % len(_SHIFTS)]
        seventh = (move.feet * FOOT - FOOT // 2) // (14 if attempt < len(_SHIFTS) else 7)
        aim = place_on_map(arena, x_of(target.at) + east * seventh, y_of(target.at) + south * seventh)
        value = weigh_area(arena, who, move, aim) if aim != NONE else most
        if value > most and _can_aim(arena, who, move, aim):
            arena.aim, most = aim, value
    return most


def aim_area(arena: Arena, who: Fighter, move: Move) -> int:
    """Aim an area from where the fighter stands. Return whom it is meant for, or NONE if nobody is in reach."""
    note_worths(arena, who, move)
    found, richest, most, greatest = NONE, NONE, 0.0, 0.0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        if arena.worths[at] > 0 and suits(arena, who, move, each) and reaches_on_map(arena, who, move, each):
            value = weigh_area(arena, who, move, each.at)
            found, most = at if value > most else found, max(most, value)
            richest, greatest = at if arena.promise > greatest else richest, max(greatest, arena.promise)
    if richest == NONE:
        return NONE
    arena.value = aim_near(arena, who, move, arena.fighters[richest])
    if found == NONE or arena.value >= most:
        return richest
    arena.aim, arena.value = arena.fighters[found].at, most
    return found
