"""How much of a move's worth is left once the fighter has gone within reach of its target."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOOT, NO_WAY, NONE
from soterion.play.simulator.kernel.ground.lines import TURN
from soterion.play.simulator.kernel.ground.patches import is_pit
from soterion.play.simulator.kernel.ground.places import feet_between, is_within
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route
from soterion.play.simulator.kernel.ground.standing import LONGEST_ARM, find_square_beside
from soterion.play.simulator.kernel.ground.walking import can_move, margin_for, reaches_on_map, walk_left
from soterion.play.simulator.records import Move

WITHIN_A_WALK, _AFTER_A_RUN = 0.9, 0.35  # of a move's worth


def _is_deep_in_a_pit(arena: Arena, who: Fighter, place: int, less: int, reach: int) -> bool:
    """Return whether a place is in a pit, with no free square at its edge from which a short reach gets there."""
    short = is_pit(arena, place) and reach <= LONGEST_ARM
    return short and find_square_beside(arena, who, place, less, reach, False, NONE) == NONE


def share_after_going(arena: Arena, who: Fighter, place: int, less: int, reach: int) -> float:
    """Return the share of a move's worth that is left after going within reach of a place."""
    if not can_move(who) or (arena.patch_count and _is_deep_in_a_pit(arena, who, place, less, reach)):
        return 0.0
    route = find_own_route(arena, who, place)
    feet = feet_of(arena, route)
    if feet >= NO_WAY:
        return 0.0
    # The place is in sight from the last turn of the route, if not sooner.
    feet -= min(reach + less / FOOT, feet_between(arena.lines[route + TURN], place) if reach > LONGEST_ARM else feet)
    return WITHIN_A_WALK if feet <= walk_left(who) else _AFTER_A_RUN * who.run / (who.run + feet)


def nearness(arena: Arena, who: Fighter, move: Move, target: Fighter, may_move: bool) -> float:
    """Return the share of a move's worth that is left after getting within reach of its target."""
    return nearness_on_map(arena, who, move, target, may_move) if arena.mapped else 1.0


def nearness_on_map(arena: Arena, who: Fighter, move: Move, target: Fighter, may_move: bool) -> float:
    """Do `nearness` without testing `arena.mapped`, for the loops that run only on a map."""
    if reaches_on_map(arena, who, move, target):
        return 1.0
    if move.whole_round or not may_move:
        return 0.0
    share = share_after_going(arena, who, target.at, margin_for(who, move, target), move.reach)
    return share * _AFTER_A_RUN / 2 if target.crowded else share


def count_feet_in_a_walk(who: Fighter, move: Move) -> int:
    """Return a gap beyond which no walk brings a move within reach."""
    return move.reach + who.walk + 1


def is_within_a_walk(arena: Arena, who: Fighter, move: Move, target: Fighter) -> bool:
    near = is_within(who.at, target.at, who.margin + target.margin, count_feet_in_a_walk(who, move))
    return near and nearness_on_map(arena, who, move, target, True) >= WITHIN_A_WALK
