"""Choosing a move. Each function returns the move's index, and leaves its target in `arena.target`."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import (
    AID,
    ATTACKING,
    BEST,
    ESCAPE,
    FIGHTERS,
    KEEP_GRIP,
    MOVING,
    NONE,
    PASS,
    RANDOM,
    STRENGTH,
    WEAKEST_FIRST,
)
from soterion.play.simulator.kernel.conditions import escapable
from soterion.play.simulator.kernel.dice import one_of
from soterion.play.simulator.kernel.mapped.choices import best_on_map, weigh_on_map
from soterion.play.simulator.kernel.mapped.nearness import is_within_a_walk, nearness
from soterion.play.simulator.kernel.mapped.positions import approach, keep_away
from soterion.play.simulator.kernel.moves import escape_number, lock_damage
from soterion.play.simulator.kernel.odds import check_chance
from soterion.play.simulator.kernel.sides import count_foes, foe, weakest_foe, weigh_foes
from soterion.play.simulator.kernel.targets import may_attack
from soterion.play.simulator.kernel.unmapped.choices import (
    best_blow,
    choose_off_map,
    is_a_blow_worth_more,
    is_worth_making,
)
from soterion.play.simulator.kernel.worth import is_worth_holding
from soterion.play.simulator.kernel.wounds import NEAR_DEATH, NO_HURRY, is_dying, rate_urgency, rounds_to_live
from soterion.play.simulator.records import Move

_CAN_WAIT = (NEAR_DEATH + 1) * FIGHTERS  # and any greater result of `rate_urgency`
_HOPELESS = 0.4  # the chance below which a lock is not fought
_A_LIFE = 16.0  # rounds of the helper's own blows, in a fight that is as good as won
_IN_A_CLOSE_FIGHT = 0.08  # of that, which outweighs a usual blow only when a friend's time is nearly up
_LEAST = 0.001  # the worth below which a move is not made
_WORTH_A_SUPPLY = 0.15  # of the user's threat, below which an ability that takes no slot is kept for later


def _stuck(arena: Arena, who: Fighter) -> int:
    """Return the move for a fighter who cannot attack: escape if possible, or else pass."""
    return ESCAPE if who.held_by != NONE or (who.conditions and escapable(arena, who) != NONE) else PASS


def climb_or_pass(arena: Arena, who: Fighter) -> int:
    """Return the move for an action slot in which there is nothing else to do."""
    return arena.kits[who.kit].climb if who.climb_ft and who.held_by == NONE and not who.prevents & MOVING else PASS


def pick_foe(arena: Arena, who: Fighter, move: Move, foes: int) -> Fighter:
    """Return the target of a plain attack, by the fighter's tactic."""
    if who.tactic == BEST:
        return best_blow(arena, who, move)
    number = 0
    if who.tactic == WEAKEST_FIRST:
        number = weakest_foe(arena, who.side)
    elif who.tactic == RANDOM:
        number = one_of(who, foes)
    return foe(arena, who, number)


def plain_attack(arena: Arena, who: Fighter, at: int, in_action_slot: bool) -> int:
    """Return the move `at` if the fighter can attack, or else an escape or a pass."""
    foes = count_foes(arena, who)
    if not (foes and may_attack(who, in_action_slot or arena.settings.loses_any_slot)):
        return _stuck(arena, who) if in_action_slot else PASS
    arena.target = pick_foe(arena, who, arena.moves[at], foes).place
    return at


def best_free_ability(arena: Arena, who: Fighter, at: int) -> bool:
    """Return whether an ability that takes no slot is worth using now."""
    least = _WORTH_A_SUPPLY * who.threat
    if arena.mapped:
        return weigh_on_map(arena, who, at, at + 1, least, False) != PASS
    return is_worth_making(arena, who, at, least)


def _while_held(arena: Arena, who: Fighter) -> int:
    """Choose whether to try an escape. Each try from a lock hurts, so a hopeless one is not made."""
    number = escape_number(arena, arena.fighters[who.held_by], who.grip_margin)
    hopeless = who.locked and (
        lock_damage(arena, who) >= who.health or check_chance(arena, who, STRENGTH, number) < _HOPELESS
    )
    return PASS if hopeless and arena.settings.held_may_pass else ESCAPE


def _find_dying_friend(arena: Arena, who: Fighter, at_once: bool) -> int:
    """Return the friend who is nearest to death, or NONE. With `at_once`, one who is near death and within a walk."""
    aid, found, least = arena.moves[arena.kits[who.kit].first_aid], NONE, _CAN_WAIT if at_once else NO_HURRY
    for at in range(arena.ailing_count):
        friend = arena.fighters[arena.ailing[at]]
        urgency = rate_urgency(arena, friend)
        fits = (friend.side == who.side) & is_dying(friend) & (urgency < least)
        if arena.mapped and fits and at_once:
            fits = is_within_a_walk(arena, who, aid, friend)
        elif arena.mapped and fits:
            fits = nearness(arena, who, aid, friend, True) >= _LEAST
        found, least = friend.place if fits else found, urgency if fits else least
    return found


def _weigh_friends(arena: Arena, who: Fighter) -> float:
    """Return the strength of the fighter's side, as `weigh_foes` does for the others."""
    if arena.side_count == 2:
        return weigh_foes(arena, 1 - who.side)
    threat, health = 0.0, 0
    for at in range(arena.headcount):
        each = arena.fighters[at]
        if each.up and each.side == who.side:
            threat, health = threat + each.threat, health + each.health
    return threat * health


def _rate_spare_time(arena: Arena, who: Fighter) -> float:
    """Return how well the fighter's side can spare a slot: least in a close fight, and 1 in one that is won or lost."""
    ours, theirs = _weigh_friends(arena, who), max(_LEAST, weigh_foes(arena, who.side))
    lost = (1 - 8 * ours / theirs) * (arena.enemy_sides == 1)  # two enemies may yet wear each other down
    return max(_IN_A_CLOSE_FIGHT, 1 - 2 * theirs / ours, lost)


def _weigh_first_aid(arena: Arena, who: Fighter, friend: Fighter) -> float:
    """Return the value of trying First Aid now: the chance that it works and that no later try would."""
    left = rounds_to_live(arena, friend)
    works = check_chance(arena, who, AID, arena.settings.first_aid_number)
    needed_now = works
    for tries in range(NEAR_DEATH):  # one power would be a loop of changing length, which is mispredicted
        arena.powers[tries], needed_now = needed_now, needed_now * (1 - works)
    return _A_LIFE * who.threat * _rate_spare_time(arena, who) * arena.powers[max(0, left - 1)]


def may_prefer_first_aid(arena: Arena, who: Fighter, move: Move) -> bool:
    """With no map, return False if `best_action` would surely put the plain attack `move` before First Aid."""
    friend = _find_dying_friend(arena, who, True)
    least = max(_LEAST, _weigh_first_aid(arena, who, arena.fighters[friend]) if friend != NONE else 0.0)
    return not is_a_blow_worth_more(arena, who, move, least)


def _give_first_aid(arena: Arena, who: Fighter, friend: int) -> int:
    arena.target, arena.intent = friend, arena.kits[who.kit].first_aid
    return approach(arena, who, arena.intent) if arena.mapped else arena.intent


def _do_without_attacking(arena: Arena, who: Fighter) -> int:
    """With no foe to attack, get free, tend the dying, get away from foes that one dare not strike, or climb."""
    if _stuck(arena, who) == ESCAPE:
        return ESCAPE
    friend = _find_dying_friend(arena, who, False)
    if friend != NONE:
        return _give_first_aid(arena, who, friend)
    if arena.mapped and who.prevents & ATTACKING:
        keep_away(arena, who, PASS)
    return climb_or_pass(arena, who)


def best_action(arena: Arena, who: Fighter) -> int:
    if who.held_by != NONE:
        return _while_held(arena, who)
    for at in range(arena.headcount if who.busy and arena.settings.grip_needs_keeping and not who.motion else 0):
        if arena.fighters[at].held_by == who.place and is_worth_holding(arena, who, arena.fighters[at]):
            return KEEP_GRIP
    friend = _find_dying_friend(arena, who, True) if arena.sides[who.side].bleeding else NONE
    least = max(_LEAST, _weigh_first_aid(arena, who, arena.fighters[friend]) if friend != NONE else 0.0)
    found = arena.intent = PASS
    if count_foes(arena, who) and arena.mapped:
        found = best_on_map(arena, who, least)
    elif count_foes(arena, who):
        found = arena.intent = choose_off_map(arena, who, least)
    if arena.intent != PASS and (found != PASS or arena.goal != who.at):
        return found
    return _give_first_aid(arena, who, friend) if least > _LEAST else _do_without_attacking(arena, who)
