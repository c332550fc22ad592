"""Choosing a move. Each function returns the move's index, and leaves its target in `arena.target`."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import (
    ARM,
    ATTACKING,
    BEST,
    ESCAPE,
    FOES,
    KEEP_GRIP,
    NONE,
    PASS,
    RANDOM,
    STRENGTH,
    WEAKEST_FIRST,
)
from soterion.play.simulator.kernel.conditions import escapable
from soterion.play.simulator.kernel.dice import one_of
from soterion.play.simulator.kernel.ground import feet_to_go, run_of, walk_of
from soterion.play.simulator.kernel.moves import escape_number, lock_damage
from soterion.play.simulator.kernel.odds import check_chance
from soterion.play.simulator.kernel.sides import count_foes, foe, weakest_foe
from soterion.play.simulator.kernel.targets import is_open, may_attack, suits
from soterion.play.simulator.kernel.weapons import first_weapon
from soterion.play.simulator.kernel.worth import blow_worth, is_worth_holding, of_a_fall, worth
from soterion.play.simulator.kernel.wounds import is_dying
from soterion.play.simulator.records import Move

_FAR_BEHIND = 0.6  # of the usual worth of the best move so far, below which another is not weighed
_HOPELESS = 0.4  # the chance below which a lock is not fought
_WITHIN_A_WALK, _AFTER_A_RUN = 0.9, 0.4  # of a move's worth
_HURT = 0.6  # of its Health Pool, above which a friend is not healed
_LEAST = 0.001  # the worth below which a move is not made
_WORTH_A_SUPPLY = 0.15  # of the user's threat, below which an ability that takes no slot is kept for later


def _stuck(arena: Arena, who: Fighter) -> int:
    """Return the move for a fighter who cannot attack: escape if possible, or else pass."""
    return ESCAPE if who.held_by != NONE or (who.conditions and escapable(arena, who) != NONE) else PASS


def _weigh_blows(arena: Arena, who: Fighter, move: Move, foes: int) -> Fighter:
    found, most = foe(arena, who, 0), -1.0
    for number in range(foes):
        target = foe(arena, who, number)
        value = -1.0 if feet_to_go(arena, who, move, target) else blow_worth(arena, who, move, target)
        found, most = target if value > most else found, max(most, value)
    return found


def _best_blow(arena: Arena, who: Fighter, move: Move, foes: int) -> Fighter:
    """Return the best foe to attack, using precomputed values while the attacker is unchanged."""
    if foes == 1:
        return foe(arena, who, 0)
    if who.changed | arena.mapped | (arena.side_count > 2):
        return _weigh_blows(arena, who, move, foes)
    found, most, blows = who, -1.0, who.place * arena.headcount
    for number in range(foes):
        place = arena.foes[who.side * FOES + number]
        blow, target = arena.blows[blows + place], arena.fighters[place]
        value = blow.worth * of_a_fall(blow.on_a_hit / target.health)
        found, most = target if value > most else found, max(most, value)
    return found


def pick_foe(arena: Arena, who: Fighter, move: Move, foes: int) -> Fighter:
    """Return the target of a plain attack, by the fighter's tactic."""
    if who.tactic == BEST:
        return _best_blow(arena, who, move, foes)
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


def _nearness(arena: Arena, who: Fighter, move: Move, target: Fighter, may_move: bool) -> float:
    """Return the share of a move's worth that is left after getting within reach."""
    if move.kind == ARM:
        move = arena.moves[first_weapon(arena, who, arena.kits[move.kit])]
    feet, run = feet_to_go(arena, who, move, target), run_of(arena, who)
    if not feet:
        return 1.0
    if move.whole_round or not (run and may_move):
        return 0.0
    return _WITHIN_A_WALK if feet + who.moved <= walk_of(arena, who) else _AFTER_A_RUN / (1 + feet / run)


def _most_feared(arena: Arena, who: Fighter) -> Fighter:
    """Return the most dangerous foe who can attack."""
    found, most = foe(arena, who, 0), 0.0
    for number in range(count_foes(arena, who)):
        each = foe(arena, who, number)
        threat = each.threat * ((each.held_by == NONE) & (not each.prevents & ATTACKING))
        found, most = each if threat > most else found, max(most, threat)
    return found


def _neediest(arena: Arena, who: Fighter, move: Move) -> Fighter:
    """Return the worst hurt friend for a healing move, or else the strongest with the fewest conditions."""
    found, most = who.place, -1.0
    for at in range(0 if move.on_self else arena.headcount):
        each = arena.fighters[at]
        need = each.threat * ((each.pool - each.health) / each.pool if move.heals else each.up / (1 + each.conditions))
        need = need if (each.side == who.side) & (not each.dead) & (each.core >= 0) else -1.0
        found, most = at if need > most else found, max(most, need)
    return arena.fighters[found]


def _weighed(arena: Arena, who: Fighter, at: int, target: Fighter, may_move: bool) -> float:
    move = arena.moves[at]
    share = _nearness(arena, who, move, target, may_move) if arena.mapped else 1.0
    return share * worth(arena, who, at, target) if share and suits(arena, who, move, target) else 0.0


def is_far_behind(move: Move, best: Move) -> bool:
    return 0 < move.usual_worth < _FAR_BEHIND * best.usual_worth


def _best_of(arena: Arena, who: Fighter, first: int, last: int, least: float, may_move: bool) -> int:
    """Return the best move in a range. Without a map, each is weighed only against its likeliest target."""
    found, most, foes = PASS, least, count_foes(arena, who)
    usual = arena.slots[who.slots.first].move
    focus = _best_blow(arena, who, arena.moves[usual], foes) if foes else who
    if foes and first <= usual < last and may_attack(who, True) and not arena.mapped:
        most, arena.target = blow_worth(arena, who, arena.moves[usual], focus) * arena.moves[usual].swings, focus.place
        first, found = usual + 1, usual if most > least else PASS
    for at in range(first, last):
        move = arena.moves[at]
        if (move.outclassed and at != usual) or (is_far_behind(move, arena.moves[found]) and not arena.mapped):
            continue
        if not is_open(arena, who, move) or (move.hostile and not foes):
            continue
        for place in range(arena.headcount if arena.mapped else 1):
            if arena.mapped:
                target = arena.fighters[place]
            elif move.hostile:
                target = _most_feared(arena, who) if move.hinders else focus
            else:
                target = _neediest(arena, who, move)
                if move.heals and target.health > _HURT * target.pool and not target.conditions:
                    continue
            value = _weighed(arena, who, at, target, may_move)
            if value > most:
                found, most, arena.target = at, value, target.place
    return found


def best_free_ability(arena: Arena, who: Fighter, at: int) -> bool:
    """Return whether an ability that takes no slot is worth using now."""
    return _best_of(arena, who, at, at + 1, _WORTH_A_SUPPLY * who.threat, False) != PASS


def _while_held(arena: Arena, who: Fighter) -> int:
    """Choose whether to try an escape. Each try from a lock hurts, so a hopeless one is not made."""
    number = escape_number(arena, arena.fighters[who.held_by], who.grip_margin)
    hopeless = who.locked and (
        lock_damage(arena, who) >= who.health or check_chance(arena, who, STRENGTH, number) < _HOPELESS
    )
    return PASS if hopeless and arena.settings.held_may_pass else ESCAPE


def _first_aid(arena: Arena, who: Fighter) -> int:
    """Choose First Aid for the friend who is nearest to death, or else pass."""
    at, found = arena.kits[who.kit].first_aid, NONE
    for place in range(arena.headcount):
        friend = arena.fighters[place]
        if (
            friend.side == who.side
            and is_dying(friend)
            and _nearness(arena, who, arena.moves[at], friend, True) >= _WITHIN_A_WALK
        ):
            left = friend.core + friend.full_core
            if found == NONE or left < arena.fighters[found].core + arena.fighters[found].full_core:
                found = arena.target = place
    return PASS if found == NONE else at


def best_action(arena: Arena, who: Fighter) -> int:
    if who.held_by != NONE:
        return _while_held(arena, who)
    for at in range(arena.headcount if who.busy and arena.settings.grip_needs_keeping and not who.motion else 0):
        if arena.fighters[at].held_by == who.place and is_worth_holding(arena, who, arena.fighters[at]):
            return KEEP_GRIP
    found = PASS
    if count_foes(arena, who):
        options = arena.kits[who.kit].options
        found = _best_of(arena, who, options.first, options.last, _LEAST, True)
    found = _stuck(arena, who) if found == PASS else found
    return _first_aid(arena, who) if found == PASS else found
