"""Choosing where to stand: within reach of a place, as near to it as a run gets, or away from danger."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOOT, NO_WAY, NONE, SQUARE, SQUARES, WINDOW
from soterion.play.simulator.kernel.ground.lines import DOORS, is_clear, is_passed, trace_line
from soterion.play.simulator.kernel.ground.patches import footing_at, is_pit
from soterion.play.simulator.kernel.ground.places import (
    feet_between,
    is_free,
    is_within,
    nearest_square,
    pack,
    snap,
    x_of,
    y_of,
)
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route, trace_own_route
from soterion.play.simulator.kernel.ground.walking import can_go, is_behind, run_left, walk_left
from soterion.play.simulator.kernel.sides import count_foes, foe

LONGEST_ARM = 20
"""Up to this reach in feet, every square around the target is tried."""
_FOR_A_BACK = 9.0  # further feet that a fighter will walk to strike from behind
_FOR_FOOTING = 6.0  # and to strike from footing that is one kind better
_AFTER_THE_WALK = 20.0  # added to a square that takes a run, so that any within a walk is preferred
_STEP = SQUARE / FOOT
_HAIR = 1e-6  # feet, since a route's length is rounded


def can_reach_from(arena: Arena, who: Fighter, stand: int, place: int, less: int, reach: int, by_hand: bool) -> bool:
    """Return whether the place will be in reach after walking to `stand`, with the doors on the way open."""
    if not is_within(stand, place, less, reach):
        return False
    opened = arena.opened | arena.lines[find_own_route(arena, who, stand) + DOORS]
    return is_passed(arena, stand, place, opened, by_hand)


def _can_stand(arena: Arena, who: Fighter, place: int) -> bool:
    return is_free(arena, who, place) and not is_pit(arena, place)


def _cost_going(arena: Arena, who: Fighter, square: int, feet: float, victim: int) -> float:
    """Return what going so far to a square counts as. Against a `victim`, its back and firm footing are preferred."""
    gain = _FOR_A_BACK * ((victim != NONE) & is_behind(arena, square, arena.fighters[max(0, victim)]))
    if arena.patch_count and victim != NONE:
        gain -= _FOR_FOOTING * footing_at(arena, square)
    return feet + (-gain if feet <= walk_left(who) else _AFTER_THE_WALK)


def _list_squares(arena: Arena, who: Fighter, place: int, less: int, reach: int, victim: int) -> int:
    """Put the squares within reach of a place in `arena.squares`, with their costs if nothing is in the way."""
    count, span = 0, (reach + 1) * FOOT + less - SQUARE // 2
    west, north = snap(x_of(place) - span, arena.grid_x, who.margin), snap(y_of(place) - span, arena.grid_y, who.margin)
    east = min(x_of(place) + span + SQUARE // 2, arena.width + 1)
    south = min(y_of(place) + span + SQUARE // 2, arena.height + 1)
    taken = arena.fighters[victim].at if victim != NONE and arena.fighters[victim].up else NONE
    for x in range(max(west, west % SQUARE), east, SQUARE):
        for y in range(max(north, north % SQUARE), south, SQUARE):
            arena.squares[count] = pack(x, y)  # which counts only if it is within reach
            count += is_within(pack(x, y), place, less, reach) & (pack(x, y) != taken) & (count < SQUARES - 1)
    for at in range(count):
        square = arena.squares[at]
        arena.square_costs[at] = _cost_going(arena, who, square, feet_between(who.at, square), victim)
    return count


def find_square_beside(
    arena: Arena, who: Fighter, place: int, less: int, reach: int, by_hand: bool, victim: int
) -> int:
    """Return the nearest free square within reach of a place, or NONE. The most promising are tried first."""
    found, least, count = NONE, NO_WAY / 2, _list_squares(arena, who, place, less, reach, victim)
    while True:
        nearest, hope = NONE, least - _HAIR
        for at in range(count):
            nearest, hope = at if arena.square_costs[at] < hope else nearest, min(hope, arena.square_costs[at])
        if nearest == NONE:
            return found
        square, arena.square_costs[nearest] = arena.squares[nearest], NO_WAY
        if _can_stand(arena, who, square):
            cost = _cost_going(arena, who, square, feet_of(arena, find_own_route(arena, who, square)), victim)
            if cost < least and can_reach_from(arena, who, square, place, less, reach, by_hand):
                found, least = square, cost


def _has_another_in_reach(arena: Arena, who: Fighter, square: int, reach: int, target: Fighter) -> bool:
    for number in range(count_foes(arena, who)):
        each = foe(arena, who, number)
        near = (each.place != target.place) & is_within(square, each.at, who.margin + each.margin, reach)
        if near and is_passed(arena, square, each.at, arena.opened, True):
            return True
    return False


def find_square_between(arena: Arena, who: Fighter, planned: int, reach: int, target: Fighter) -> int:
    """Return a square within a walk that has both the target and another foe in reach, or else the one planned."""
    if reach > LONGEST_ARM or _has_another_in_reach(arena, who, planned, reach, target):
        return planned
    found, least, less = planned, NO_WAY, who.margin + target.margin
    for at in range(_list_squares(arena, who, target.at, less, reach, target.place)):
        square, cost = arena.squares[at], arena.square_costs[at]
        if cost < least and _has_another_in_reach(arena, who, square, reach, target) and _can_stand(arena, who, square):
            walked = feet_of(arena, find_own_route(arena, who, square)) <= walk_left(who)
            if walked and can_reach_from(arena, who, square, target.at, less, reach, True):
                found, least = square, cost
    return found


def _find_stop(arena: Arena, who: Fighter, legs: int, feet: float) -> int:
    """Return a free place to stop at, about so far along the route in `arena.course`, or NONE."""
    start = end = arena.course[legs]
    length = 0.0
    for leg in range(legs, 0, -1):
        feet -= length
        start, end = arena.course[leg], arena.course[leg - 1]
        length = feet_between(start, end)
        if feet <= length:
            break
    if not length:
        return NONE
    east, south = (x_of(end) - x_of(start)) / length, (y_of(end) - y_of(start)) / length
    x, y = x_of(start) + int(east * min(feet, length)), y_of(start) + int(south * min(feet, length))
    for side in (0, 1, -1):
        square = nearest_square(arena, who, x - int(side * south * _STEP), y + int(side * east * _STEP))
        if square != NONE and _can_stand(arena, who, square) and _is_in_range(arena, who, pack(x, y), square):
            return square
    # A narrow passage may hold the middle of no square.
    exact, square = pack(x, y), nearest_square(arena, who, x, y)
    narrow = square == NONE or is_pit(arena, square) or trace_line(arena, exact, square) & WINDOW != 0
    return exact if narrow and _can_stand(arena, who, exact) and _is_in_range(arena, who, exact, exact) else NONE


def _is_in_range(arena: Arena, who: Fighter, on_route: int, stop: int) -> bool:
    route = find_own_route(arena, who, stop)
    opened = arena.opened | arena.lines[route + DOORS]
    return can_go(arena, who, route) and is_clear(arena, stop, on_route, opened)


def _set_course(arena: Arena, who: Fighter, goal: int) -> int:
    """Copy a route to `arena.course`, where other routes will not overwrite it, and return its number of legs."""
    count = trace_own_route(arena, who, goal)
    for at in range(count):
        arena.course[at] = arena.path[at]
    return count - 1


def advance(arena: Arena, who: Fighter, goal: int, most: float) -> int:
    """Return the furthest place on the way to a goal, up to about `most` feet, at which the fighter can stop."""
    feet = min(most, run_left(who), feet_of(arena, find_own_route(arena, who, goal)))
    legs = _set_course(arena, who, goal)
    while legs > 0 and feet > _STEP / 2:
        stop = _find_stop(arena, who, legs, feet)
        if stop != NONE:
            return stop
        feet -= _STEP
    return who.at


def _find_first_in_reach(arena: Arena, who: Fighter, place: int, less: int, reach: int, by_hand: bool) -> int:
    """Return the first stop on the way to a place from which it is in reach, or NONE."""
    most = min(run_left(who), feet_of(arena, find_own_route(arena, who, place)))
    legs, feet = _set_course(arena, who, place), max(_STEP, feet_between(who.at, place) - reach - 2 * less / FOOT)
    while legs > 0 and feet <= most:
        stop = _find_stop(arena, who, legs, feet)
        if stop != NONE and can_reach_from(arena, who, stop, place, less, reach, by_hand):
            return stop
        feet += _STEP
    return NONE


def find_approach(arena: Arena, who: Fighter, place: int, less: int, reach: int, by_hand: bool, victim: int) -> int:
    """Return where to go to have a place within reach, or as far towards that as this slot allows."""
    stand = find_square_beside(arena, who, place, less, reach, by_hand, victim) if reach <= LONGEST_ARM else NONE
    if stand == NONE:
        stand = _find_first_in_reach(arena, who, place, less, reach, by_hand)
    if stand != NONE and can_go(arena, who, find_own_route(arena, who, stand)):
        return stand
    return advance(arena, who, place if stand == NONE else stand, NO_WAY)


def find_step_back(arena: Arena, who: Fighter, danger: int, attempt: int) -> int:
    """Return a free square within a walk and away from a danger, or NONE.

    Attempts 0 to 4 go a whole walk: straight back, then aslant, then sideways. Attempts 5 to 9 go half as far.
    """
    length = feet_between(danger, who.at)
    east, south = (x_of(who.at) - x_of(danger), y_of(who.at) - y_of(danger)) if length else (FOOT, 0)
    back, aside = ((1.0, 0.0), (0.707, 0.707), (0.707, -0.707), (0.0, 1.0), (0.0, -1.0))[attempt % 5]
    scale = (walk_left(who) - _STEP / 2) / (length if length else 1.0) / (1 + attempt // 5)
    x, y = int(scale * (east * back - south * aside)), int(scale * (south * back + east * aside))
    square = nearest_square(arena, who, x_of(who.at) + x, y_of(who.at) + y)
    if square == NONE or scale <= 0 or not is_clear(arena, who.at, square, arena.opened):
        return NONE
    fits = feet_of(arena, find_own_route(arena, who, square)) <= walk_left(who)
    return square if fits and _can_stand(arena, who, square) else NONE
