"""How `best` plays on a map. Each choice leaves a target, a place to go to first, and a place to aim at in the arena.

None of this is a rule of the game.
"""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ARM, ATTACK, BURST, FOOT, NO_AREA, NO_WAY, NONE, PASS
from soterion.play.simulator.kernel.ground.areas import is_in_area
from soterion.play.simulator.kernel.ground.lines import DOORS, TURN, is_clear, is_passed
from soterion.play.simulator.kernel.ground.patches import footing_at, is_pit
from soterion.play.simulator.kernel.ground.places import feet_between, is_within, place_on_map, squared, x_of, y_of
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
from soterion.play.simulator.kernel.ground.walking import can_move, margin_for, reaches_on_map, walk_left
from soterion.play.simulator.kernel.sides import count_foes, foe
from soterion.play.simulator.kernel.targets import is_open, list_within, needs_no_help, suits
from soterion.play.simulator.kernel.weapons import first_weapon
from soterion.play.simulator.kernel.worth import ability_worth, blow_worth, worth
from soterion.play.simulator.records import Move

WITHIN_A_WALK, _AFTER_A_RUN = 0.9, 0.35  # of a move's worth
_LEAST_SHARE = 1e-6
_BETTER_ARMED = 1.05  # times the worth of the weapon in hand, for another to be fetched
_TRIES = 4  # of foes who turn out to have no free square within a walk
_AT_HAND, _NEARBY = 15, 50  # feet
_OUTMATCHED = 2.0  # times one's own side's strength
_MAY_FALL = 2.0  # times the worth of one blow: a foe with less Health may not last until the next
_WORTH_A_RETREAT = 10  # feet gained
_SHIFTS = ((7, 0), (5, 5), (0, 7), (-5, 5), (-7, 0), (-5, -5), (0, -7), (5, -5))  # in sevenths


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
    return _nearness_on_map(arena, who, move, target, may_move) if arena.mapped else 1.0


def _nearness_on_map(arena: Arena, who: Fighter, move: Move, target: Fighter, may_move: bool) -> float:
    """The compiler takes `arena.mapped` to be false, so the loops in this module avoid asking for it."""
    if reaches_on_map(arena, who, move, target):
        return 1.0
    if move.whole_round or not may_move:
        return 0.0
    share = share_after_going(arena, who, target.at, margin_for(who, move, target), move.reach)
    return share * _AFTER_A_RUN / 2 if target.crowded else share


def _weigh_area(arena: Arena, who: Fighter, move: Move, aim: int) -> float:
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
    arena.aim, most = target.at, _weigh_area(arena, who, move, target.at)
    hope = _keep_worths_near(arena, move, target) if move.area == BURST else most
    for attempt in range(2 * len(_SHIFTS)):
        if most >= hope:
            break
        east, south = _SHIFTS[attempt % len(_SHIFTS)]
        seventh = (move.feet * FOOT - FOOT // 2) // (14 if attempt < len(_SHIFTS) else 7)
        aim = place_on_map(arena, x_of(target.at) + east * seventh, y_of(target.at) + south * seventh)
        value = _weigh_area(arena, who, move, aim) if aim != NONE else most
        if value > most and _can_aim(arena, who, move, aim):
            arena.aim, most = aim, value
    return most


def _aim_area(arena: Arena, who: Fighter, move: Move) -> int:
    """Aim an area from where the fighter stands. Return whom it is meant for, or NONE if nobody is in reach."""
    note_worths(arena, who, move)
    found, richest, most, greatest = NONE, NONE, 0.0, 0.0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        if arena.worths[at] > 0 and suits(arena, who, move, each) and reaches_on_map(arena, who, move, each):
            value = _weigh_area(arena, who, move, each.at)
            found, most = at if value > most else found, max(most, value)
            richest, greatest = at if arena.promise > greatest else richest, max(greatest, arena.promise)
    if richest == NONE:
        return NONE
    arena.value = aim_near(arena, who, move, arena.fighters[richest])
    if found == NONE or arena.value >= most:
        return richest
    arena.aim, arena.value = arena.fighters[found].at, most
    return found


def _find_weapon_place(arena: Arena, who: Fighter, move: Move) -> int:
    """Return where the weapon that a move picks up lies, or NONE if it is at hand."""
    return NONE if move.lies_at == NONE else arena.supplies[who.supplies.first + move.lies_at]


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
    place, reach = _find_weapon_place(arena, who, move), arena.settings.touch_reach_ft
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
        for number in range(list_within(arena, who, move.hostile, _count_feet_in_a_walk(who, move), runs)):
            each = arena.fighters[arena.nearby[number]]
            if not suits(arena, who, move, each) or needs_no_help(move, each):
                continue
            value = _weigh_area(arena, who, move, each.at) if move.area == BURST else worth(arena, who, at, each)
            if value <= most:
                continue  # which spares looking for the way there
            share = _nearness_on_map(arena, who, move, each, may_move)
            value *= share * (share >= least_share)
            found, most = each.place if value > most else found, max(most, value)
        if runs or not may_run or found != NONE:
            arena.value, arena.takes_a_run = most, runs
            return found
        runs, most = True, least


def _count_feet_in_a_walk(who: Fighter, move: Move) -> int:
    """Return a gap beyond which no walk brings a move within reach."""
    return move.reach + who.walk + 1


def is_within_a_walk(arena: Arena, who: Fighter, move: Move, target: Fighter) -> bool:
    near = is_within(who.at, target.at, who.margin + target.margin, _count_feet_in_a_walk(who, move))
    return near and _nearness_on_map(arena, who, move, target, True) >= WITHIN_A_WALK


def weigh_on_map(arena: Arena, who: Fighter, first: int, last: int, least: float, may_move: bool) -> int:
    """Return the best move in a range, on any target, or PASS if none is worth more than `least`."""
    found, most, target, aim = PASS, least, who.place, NONE
    usual, may_run = arena.slots[who.slots.first].move, may_move
    for at in range(first, last):
        move = arena.moves[at]
        if (move.outclassed and at != usual) or not is_open(arena, who, move):
            continue
        each = _aim_area(arena, who, move) if move.area != NO_AREA else NONE
        if move.kind == ARM:
            each, arena.value, arena.aim = who.place, _weigh_arming(arena, who, at), NONE
        elif each == NONE:
            each = _pick_target(arena, who, at, most, may_move, may_run)
            may_run &= (at != usual) | arena.takes_a_run
        if each != NONE and arena.value > most:
            found, most, target, aim = at, arena.value, each, arena.aim
    arena.target, arena.aim = target, aim
    return found


def approach(arena: Arena, who: Fighter, at: int) -> int:
    """Set `arena.goal` to bring a move within reach. Return the move, or PASS if a walk is not enough."""
    move, target, arena.goal = arena.moves[at], arena.fighters[arena.target], who.at
    place, less, reach = target.at, margin_for(who, move, target), move.reach
    if move.kind == ARM:
        place, less, reach = _find_weapon_place(arena, who, move), who.margin, arena.settings.touch_reach_ft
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


def _is_rash(arena: Arena, who: Fighter, goal: int) -> bool:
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


def _hold_back(arena: Arena, who: Fighter, foe_at: int) -> int:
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


def _take_position(arena: Arena, who: Fighter, at: int) -> int:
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
        made = _take_position(arena, who, made)
    elif arena.moves[found].aimed and arena.moves[found].hostile and _is_rash(arena, who, arena.goal):
        arena.goal = _hold_back(arena, who, arena.fighters[arena.target].at)
    arena.intent = found
    return made
