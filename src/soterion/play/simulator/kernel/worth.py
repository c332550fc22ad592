"""How `best` values a move: by a rough estimate of the damage that it spares its own side.

None of this is a rule of the game. The weights were tuned with `benchmarks.tactics`.
"""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import (
    AIM,
    ARM,
    ATTACK,
    ATTACK_STEP,
    ATTACKING,
    CHECK_STEP,
    CONDITION_STEP,
    DAMAGE_STEP,
    DISARM,
    HEAL_STEP,
    LAY_OUT,
    LIFT_STEP,
    MOVING,
    NONE,
    RAPID_SHOT,
    STRENGTH,
    USE,
    WRESTLE,
)
from soterion.play.simulator.kernel.conditions import borne, may_roll
from soterion.play.simulator.kernel.moves import escape_number, grapple_needs
from soterion.play.simulator.kernel.odds import chance, check_chance, mean_damage
from soterion.play.simulator.kernel.rolls import needed
from soterion.play.simulator.kernel.sides import count_foes
from soterion.play.simulator.kernel.targets import mark_targets
from soterion.play.simulator.kernel.weapons import first_weapon, shots
from soterion.play.simulator.records import Effect, Move, Step
from soterion.rules.combat.archery import HARDER_EACH_SHOT
from soterion.rules.combat.grappling import HOLD, KEEPING_A_WEAPON

HORIZON = 2.5
"""The rounds that a fighter who is left standing is taken to fight on."""
_NEVER = 1e-9
_A_POINT = 0.1  # of a fighter's threat, for each point on its rolls or damage
_BLOWS_TAKEN = 0.7  # of a point of damage each round, for each point of armor or evasion
_UNAWARE = 4  # points of evasion
_HEALING = 0.7  # since the healed may never be attacked again
_A_BLOW = 12.0
_USUAL_MARGIN = 4  # above what a grapple needs
_A_FRIENDS_LIFE = 1.0  # of a fall: it wins no fight, but nobody would burn a friend who lies dying
_LANDS_LATE = 0.7
_OF_A_RAPID_SHOT = 0.45  # for laying out its arrows
_ELSEWHERE = 0.5  # the worth of a point of damage to some other foe


def _fall_worth(who: Fighter) -> float:
    return who.threat * HORIZON


def of_a_fall(share: float) -> float:
    """Return a wound's value as a share of a knockout, given its mean as a share of the Health left.

    A small wound is worth less than its share, and one that is just large enough may still fail.
    """
    return min(0.425 * share * (1 + share), 0.8 + 0.05 * share, 1.0)


def _harm(arena: Arena, who: Fighter, hit: float, mean: float) -> float:
    """Return the value of a blow with this chance to hit and this mean damage."""
    return (
        _fall_worth(who) * arena.sides[who.side].might * who.up * hit * of_a_fall(mean / max(_NEVER, hit * who.health))
    )


def blow_worth(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    extra, total = move.roll.extra, needed(arena, who, move.roll, target)
    mean = mean_damage(arena, extra, total, move.damage + who.damage - target.soak)
    return _harm(arena, target, chance(arena, extra, total), mean)


def _hindrance(arena: Arena, who: Fighter, effect: Effect, rounds: int) -> float:
    """Return the value of a condition on a foe. It is negative if the condition helps."""
    if not who.up:
        return 0.0
    stopped = effect.prevents & ATTACKING or (arena.mapped and effect.prevents & MOVING and who.motion)
    weaker = 1.0 if stopped else min(1.0, -_A_POINT * (effect.rolls + effect.attacks + effect.damage))
    exposed = effect.poison + _BLOWS_TAKEN * (_UNAWARE * effect.unaware - effect.armor - effect.evasion)
    lasts = HORIZON - 1 if effect.escape_check != NONE else HORIZON - 0.5
    each_round = weaker * who.threat * (not who.prevents & ATTACKING) + _fall_worth(who) * exposed / (who.health + 10)
    return each_round * (min(lasts, rounds) if rounds else lasts) * arena.sides[who.side].might / arena.enemy_sides


def _healing(arena: Arena, who: Fighter, mean: float) -> float:
    gain = min(mean, who.pool - who.health)
    if who.dead or gain <= 0 or (who.core < 0 and arena.settings.negative_core_is_unconscious):
        return 0.0
    if not who.up and gain + who.core < who.feared_blow:
        return 0.0  # nobody strikes the fallen, but one who is roused would be a blow away from dying
    return _HEALING * _fall_worth(who) * gain / (who.health + gain + _A_BLOW)


def _step_harm(arena: Arena, user: Fighter, step: Step, who: Fighter, success: float) -> float:
    """Return the value of a step on a foe. It is negative if the step helps."""
    if not who.up and who.side == user.side and (step.harms or step.kind == DAMAGE_STEP):
        return _A_FRIENDS_LIFE * _fall_worth(who)
    if step.kind == ATTACK_STEP and step.harms:
        fixed = int(step.amount.mean + 0.5) + step.damage_bonus + user.damage - who.soak
        return _harm(
            arena, who, success, mean_damage(arena, step.roll.extra, needed(arena, user, step.roll, who), fixed)
        )
    if step.kind == DAMAGE_STEP:
        return _harm(arena, who, 1.0, max(0.0, step.amount.mean * (1 - success / 2) - who.soak * step.soaked))
    if step.kind == HEAL_STEP:
        return -_healing(arena, who, step.amount.mean)
    place = borne(arena, who, step)
    if step.kind == CONDITION_STEP and place == NONE:
        return _hindrance(arena, who, arena.effects[step.effect], step.rounds)
    if step.kind == LIFT_STEP and place != NONE:
        return -_hindrance(arena, who, arena.effects[arena.conditions[place].effect], arena.conditions[place].rounds)
    return 0.0


def ability_worth(arena: Arena, user: Fighter, move: Move, target: Fighter, first: bool) -> float:
    """Return an ability's value on one target. Effects on the user count only for the `first` target."""
    total, reached, start = 0.0, arena.step_chances, move.every_step.first
    for at in range(move.steps.first, move.steps.last):
        reached[at - start] = 1.0
    for at in range(start, move.every_step.last):
        step, success, here = arena.steps[at], 0.0, reached[at - start]
        who = user if step.on_self or step.kind == CHECK_STEP else target
        if step.kind == ATTACK_STEP:
            success = chance(arena, step.roll.extra, needed(arena, user, step.roll, who))
        elif may_roll(who, step):
            success = check_chance(arena, who, step.check, step.number)
        for branch in range(step.success.first, step.failure.last):
            reached[branch - start] = here * (success if branch < step.success.last else 1 - success)
        if first or not step.on_self:
            total += here * _step_harm(arena, user, step, who, success) * (-1 if who.side == user.side else 1)
    return total


def _rapid_worth(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    """Return a Rapid Shot's value. Shots that this target is unlikely to need count against the next."""
    number, fixed, mean = needed(arena, who, move.roll, target), move.damage + who.damage - target.soak, 0.0
    for shot in range(shots(arena, who, move)):
        mean += mean_damage(arena, move.roll.extra, number + HARDER_EACH_SHOT * shot, fixed)
    spare = max(0.0, mean - target.health) * (count_foes(arena, who) > 1 and not arena.mapped)
    return _harm(arena, target, 1.0, mean) + _ELSEWHERE * spare


def is_worth_holding(arena: Arena, who: Fighter, held: Fighter) -> bool:
    """Return whether the held foe is the greater threat and a friend is free to fight meanwhile."""
    if held.threat <= who.threat:
        return False
    if arena.side_count == 2 and not arena.entangled:
        return arena.sides[1 - who.side].foes > 1
    free, members = False, arena.sides[who.side].members
    for at in range(members.first, members.last):
        friend = arena.fighters[arena.members[at]]
        free |= friend.up & (friend.place != who.place) & (friend.held_by == NONE)
    return free


def grapple_worth(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    if arena.enemy_sides > 1:
        return 0.0  # it would spare the third side as many blows as one's own, and leave that side free to strike
    number = grapple_needs(arena, who, move, target)
    if target.held_by != NONE or target.lost_attack or target.prevents & ATTACKING:
        return 0.0
    if move.kind == DISARM:
        keeps = check_chance(arena, target, STRENGTH, KEEPING_A_WEAPON + _USUAL_MARGIN + who.strength)
        return chance(arena, move.roll.extra, number) * target.threat * (1.3 - 0.5 * keeps)
    if not is_worth_holding(arena, who, target):
        return 0.0
    stays = 1 - check_chance(arena, target, STRENGTH, escape_number(arena, who, HOLD + _USUAL_MARGIN))
    spared = target.threat + (target.threat - who.threat) * stays * (HORIZON - 1)
    return chance(arena, move.roll.extra, number + HOLD) * spared * (0.5 if count_foes(arena, who) == 1 else 1)


def _aim_worth(arena: Arena, who: Fighter, target: Fighter) -> float:
    move = arena.moves[arena.kits[who.kit].loose]
    number = needed(arena, who, move.roll, target)
    mean = mean_damage(arena, move.roll.extra, number, move.damage + who.damage - target.soak)
    core = target.core + 1 + target.full_core * (not arena.settings.negative_core_is_unconscious)
    mean *= target.health / max(1, min(target.health, core))
    return _LANDS_LATE * _harm(arena, target, chance(arena, move.roll.extra, number), mean)


def worth(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    """Return the value of a move in the action slot, assuming that the target is within reach."""
    move = arena.moves[at]
    if move.kind == ATTACK or move.kind == ARM:
        # Taking up a weapon costs this round, of the few that are left.
        share = 1.0 if move.kind == ATTACK else 1 - 1 / HORIZON
        move = move if move.kind == ATTACK else arena.moves[first_weapon(arena, who, arena.kits[move.kit])]
        return share * move.swings * blow_worth(arena, who, move, target)
    if move.kind == DISARM or move.kind == WRESTLE:
        return grapple_worth(arena, who, move, target)
    if move.kind == AIM:
        return _aim_worth(arena, who, target)
    if move.kind == LAY_OUT or move.kind == RAPID_SHOT:
        return _rapid_worth(arena, who, move, target) * (_OF_A_RAPID_SHOT if move.kind == LAY_OUT else 1.0)
    mark_targets(arena, who, move, target)
    total = 0.0
    for mark in range(arena.marked):
        each = arena.fighters[arena.marks[mark].fighter]
        total += (
            ability_worth(arena, who, move, each, mark == 0) if move.kind == USE else blow_worth(arena, who, move, each)
        )
    return total
