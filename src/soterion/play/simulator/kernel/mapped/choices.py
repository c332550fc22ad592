"""Choosing the best move and its target on a map. Start at `best_on_map`."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ARM, BURST, NO_AREA, NONE, PASS
from soterion.play.simulator.kernel.ground.standing import can_reach_from
from soterion.play.simulator.kernel.mapped.aiming import aim_area, weigh_area
from soterion.play.simulator.kernel.mapped.nearness import (
    WITHIN_A_WALK,
    count_feet_in_a_walk,
    nearness,
    nearness_on_map,
    share_after_going,
)
from soterion.play.simulator.kernel.mapped.positions import (
    approach,
    find_weapon_place,
    hold_back,
    is_rash,
    take_position,
)
from soterion.play.simulator.kernel.sides import count_foes, foe
from soterion.play.simulator.kernel.targets import is_open, list_within, needs_no_help, suits
from soterion.play.simulator.kernel.weapons import first_weapon
from soterion.play.simulator.kernel.worth import blow_worth, worth
from soterion.play.simulator.records import Move

_LEAST_SHARE = 1e-6
_BETTER_ARMED = 1.05  # times the worth of the weapon in hand, for another to be fetched
_TRIES = 4  # of foes who turn out to have no free square within a walk


def _is_no_better(new: Move, held: Move) -> bool:
    hits_no_more = (new.roll.bonus <= held.roll.bonus) & (new.roll.extra == held.roll.extra)
    return hits_no_more & (new.damage <= held.damage) & (new.reach <= held.reach) & (new.swings <= held.swings)


def _weigh_arming(arena: Arena, who: Fighter, at: int) -> float:
    move, held = arena.moves[at], arena.moves[arena.slots[who.slots.first].move]
    new, most, before, value = arena.moves[first_weapon(arena, who, arena.kits[move.kit])], 0.0, 0.0, 0.0
    if _is_no_better(new, held):
        return 0.0
    for number in range(count_foes(arena, who)):
        each = foe(arena, who, number)
        share = nearness(arena, who, new, each, True)
        share *= (share >= WITHIN_A_WALK) | held.melee | (not new.melee)  # a bow is kept until the foe is near
        most = max(most, share * new.swings * blow_worth(arena, who, new, each))
        before = max(before, nearness(arena, who, held, each, True) * held.swings * blow_worth(arena, who, held, each))
        value = max(value, share * worth(arena, who, at, each))
    place, reach = find_weapon_place(arena, who, move), arena.settings.touch_reach_ft
    if place != NONE and not can_reach_from(arena, who, who.at, place, who.margin, reach, move.by_hand):
        value *= share_after_going(arena, who, place, who.margin, reach)
    return value * (most > _BETTER_ARMED * before)


def _pick_target(arena: Arena, who: Fighter, at: int, least: float, may_move: bool, may_run: bool) -> int:
    """Return the best target for a move, or NONE, and leave its value in `arena.value`.

    Any target that can be dealt with in this slot comes before one that takes a run. One that is worth no more than
    `least` may be overlooked. A burst needs `note_worths` first.
    """
    move, found, most, arena.aim, runs = arena.moves[at], NONE, 0.0 if may_run else least, NONE, False
    while True:
        least_share = _LEAST_SHARE if runs else WITHIN_A_WALK
        for number in range(list_within(arena, who, move.hostile, count_feet_in_a_walk(who, move), runs)):
            each = arena.fighters[arena.nearby[number]]
            if not suits(arena, who, move, each) or needs_no_help(move, each):
                continue
            value = weigh_area(arena, who, move, each.at) if move.area == BURST else worth(arena, who, at, each)
            if value <= most:
                continue  # which spares looking for the way there
            share = nearness_on_map(arena, who, move, each, may_move)
            value *= share * (share >= least_share)
            found, most = each.place if value > most else found, max(most, value)
        if runs or not may_run or found != NONE:
            arena.value, arena.takes_a_run = most, runs
            return found
        runs, most = True, least


def weigh_on_map(arena: Arena, who: Fighter, first: int, last: int, least: float, may_move: bool) -> int:
    """Return the best move in a range, on any target, or PASS if none is worth more than `least`."""
    found, most, target, aim = PASS, least, who.place, NONE
    usual, may_run = arena.slots[who.slots.first].move, may_move
    for at in range(first, last):
        move = arena.moves[at]
        if (move.outclassed and at != usual) or not is_open(arena, who, move):
            continue
        each = aim_area(arena, who, move) if move.area != NO_AREA else NONE
        if move.kind == ARM:
            each, arena.value, arena.aim = who.place, _weigh_arming(arena, who, at), NONE
        elif each == NONE:
            each = _pick_target(arena, who, at, most, may_move, may_run)
            may_run &= (at != usual) | arena.takes_a_run
        if each != NONE and arena.value > most:
            found, most, target, aim = at, arena.value, each, arena.aim
    arena.target, arena.aim = target, aim
    return found


def best_on_map(arena: Arena, who: Fighter, least: float) -> int:
    """Return the best move for an action slot. It is PASS if the fighter only moves, or has nothing worth `least`."""
    options, made, found, attempt = arena.kits[who.kit].options, PASS, PASS, 0
    for attempt in range(_TRIES):
        found = weigh_on_map(arena, who, options.first, options.last, least, True)
        made, target, move = approach(arena, who, found), arena.fighters[arena.target], arena.moves[found]
        if made != PASS or not move.aimed or target.crowded or nearness(arena, who, move, target, True) < WITHIN_A_WALK:
            break
        target.crowded = attempt < _TRIES - 1
    for at in range(arena.headcount if attempt else 0):
        arena.fighters[at].crowded = False
    if made != PASS:
        made = take_position(arena, who, made)
    elif arena.moves[found].aimed and arena.moves[found].hostile and is_rash(arena, who, arena.goal):
        arena.goal = hold_back(arena, who, arena.fighters[arena.target].at)
    arena.intent = found
    return made
