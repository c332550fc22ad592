"""Choosing where to go for a move: within reach, away from danger, or back among friends."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ARM, ATTACK, FOOT, NO_AREA, NONE, PASS
from soterion.play.simulator.kernel.ground.lines import DOORS, is_passed
from soterion.play.simulator.kernel.ground.patches import footing_at
from soterion.play.simulator.kernel.ground.places import feet_between, is_within, squared
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route
from soterion.play.simulator.kernel.ground.standing import (
    LONGEST_ARM,
    advance,
    can_reach_from,
    find_approach,
    find_square_beside,
    find_square_between,
    find_step_back,
)
from soterion.play.simulator.kernel.ground.walking import can_move, margin_for, walk_left
from soterion.play.simulator.kernel.mapped.aiming import aim_near, note_worths
from soterion.play.simulator.kernel.sides import count_foes, foe
from soterion.play.simulator.records import Move

_AT_HAND, _NEARBY = 15, 50  # feet
_OUTMATCHED = 2.0  # times one's own side's strength
_MAY_FALL = 2.0  # times the worth of one blow: a foe with less Health may not last until the next
_WORTH_A_RETREAT = 10  # feet gained


def find_weapon_place(arena: Arena, who: Fighter, move: Move) -> int:
    """Return where the weapon that a move picks up lies, or NONE if it is at hand."""
    return NONE if move.lies_at == NONE else arena.supplies[who.supplies.first + move.lies_at]


def approach(arena: Arena, who: Fighter, at: int) -> int:
    """Set `arena.goal` to bring a move within reach. Return the move, or PASS if a walk is not enough."""
    move, target, arena.goal = arena.moves[at], arena.fighters[arena.target], who.at
    place, less, reach = target.at, margin_for(who, move, target), move.reach
    if move.kind == ARM:
        place, less, reach = find_weapon_place(arena, who, move), who.margin, arena.settings.touch_reach_ft
    elif not move.aimed or target.place == who.place:
        return at
    if place == NONE or can_reach_from(arena, who, who.at, place, less, reach, move.by_hand):
        return at
    if move.whole_round or not can_move(who):
        return PASS
    arena.goal = find_approach(arena, who, place, less, reach, move.by_hand, target.place if move.melee else NONE)
    walked = feet_of(arena, find_own_route(arena, who, arena.goal)) <= walk_left(who)
    return at if walked and can_reach_from(arena, who, arena.goal, place, less, reach, move.by_hand) else PASS


def _find_danger(arena: Arena, who: Fighter, place: int) -> int:
    """Return the nearest foe who fights hand to hand and could strike at this place after a walk, or NONE."""
    found, least = NONE, 0
    for number in range(count_foes(arena, who)):
        each = foe(arena, who, number)
        reach, apart = each.walk * can_move(each) + each.reach + 1, squared(place, each.at, who.margin + each.margin)
        near = each.melee & (apart < reach * reach * FOOT * FOOT) & ((found == NONE) | (apart < least))
        if near and is_passed(arena, each.at, place, arena.opened, True):
            found, least = each.place, apart
    return found


def keep_away(arena: Arena, who: Fighter, at: int) -> None:
    """Set `arena.goal` further from the foes who are closing in, where the move, if it is aimed, still reaches."""
    danger = _find_danger(arena, who, who.at) if can_move(who) else NONE
    if danger == NONE:
        return
    move, target, threat = arena.moves[at], arena.fighters[arena.target], arena.fighters[danger].at
    wanted = feet_between(who.at, threat) + _WORTH_A_RETREAT
    for attempt in range(10):
        square = find_step_back(arena, who, threat, attempt)
        if square == NONE or feet_between(square, threat) < wanted:
            continue
        less = margin_for(who, move, target)
        if move.aimed and not can_reach_from(arena, who, square, target.at, less, move.reach, move.by_hand):
            continue
        nearest = _find_danger(arena, who, square)
        if nearest == NONE or feet_between(square, arena.fighters[nearest].at) >= wanted:
            arena.goal = square
            return


def is_rash(arena: Arena, who: Fighter, goal: int) -> bool:
    """Return whether a run would end beside no friend, among foes too strong for the friends who are near."""
    our_threat, our_health, their_threat, their_health = who.threat, float(who.health), 0.0, 0.0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        if not each.up or at == who.place or not is_within(each.at, goal, 0, _NEARBY):
            continue
        if each.side == who.side:
            if is_within(each.at, goal, 0, _AT_HAND):
                return False
            our_threat, our_health = our_threat + each.threat, our_health + each.health
        elif each.melee and can_move(each) and is_passed(arena, each.at, goal, arena.opened, True):
            their_threat, their_health = their_threat + each.threat, their_health + each.health
    return their_threat * their_health > _OUTMATCHED * our_threat * our_health


def hold_back(arena: Arena, who: Fighter, foe_at: int) -> int:
    """Return where to wait for friends or foes: beside a friend who is further forward, or just out of danger."""
    front, touch = who.at, arena.settings.touch_reach_ft
    for at in range(arena.headcount):
        each = arena.fighters[at]
        if each.up and each.side == who.side and squared(each.at, foe_at, 0) < squared(front, foe_at, 0):
            front = each.at
    if not is_within(who.at, front, who.margin, _AT_HAND):
        return find_approach(arena, who, front, who.margin, touch, True, NONE)
    feet = feet_of(arena, find_own_route(arena, who, arena.goal)) - _NEARBY + _AT_HAND
    while feet > touch:
        stop = advance(arena, who, arena.goal, feet)
        if _find_danger(arena, who, stop) == NONE:
            return stop
        feet -= _WORTH_A_RETREAT
    return who.at


def _find_better_footing(arena: Arena, who: Fighter, move: Move) -> int:
    """Return a square within a walk from which to strike on better footing, or else where the fighter stands."""
    target, footing = arena.fighters[arena.target], footing_at(arena, who.at)
    if not (footing and can_move(who)):
        return who.at
    square = find_square_beside(arena, who, target.at, margin_for(who, move, target), move.reach, True, target.place)
    better = square != NONE and footing_at(arena, square) < footing
    return square if better and feet_of(arena, find_own_route(arena, who, square)) <= walk_left(who) else who.at


def take_position(arena: Arena, who: Fighter, at: int) -> int:
    """Aim an area from the goal, keep away to shoot, or find a good square to strike from.

    Return the move, or PASS if the area would do more harm than good.
    """
    move = arena.moves[at]
    if move.area != NO_AREA and arena.aim == NONE:
        here, opened = who.at, arena.opened
        arena.opened |= arena.lines[find_own_route(arena, who, arena.goal) + DOORS]
        who.at = arena.goal
        note_worths(arena, who, move)
        at = at if aim_near(arena, who, move, arena.fighters[arena.target]) > 0 else PASS
        who.at, arena.opened = here, opened
    from_afar = move.hostile & move.aimed & (move.reach > LONGEST_ARM) & (move.area == NO_AREA)
    if from_afar & (not move.whole_round) & (arena.goal == who.at):
        keep_away(arena, who, at)
    elif arena.patch_count and move.melee and not move.whole_round and arena.goal == who.at:
        arena.goal = _find_better_footing(arena, who, move)
    target = arena.fighters[arena.target]
    has_blows_to_spare = (move.swings > 1) & (target.health * move.swings < _MAY_FALL * who.threat)
    if has_blows_to_spare & (move.kind == ATTACK) & move.melee and can_move(who):
        arena.goal = find_square_between(arena, who, arena.goal, move.reach, target)
    return at
