"""Running the steps of abilities and triggers (E3 to E6)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import (
    ATTACK_STEP,
    CHECK_STEP,
    CONDITION_STEP,
    DAMAGE_STEP,
    HEAL_STEP,
    LIFT_STEP,
    NONE,
)
from soterion.play.simulator.kernel.conditions import borne, lay, lift, may_roll
from soterion.play.simulator.kernel.dice import check_total, plain_total
from soterion.play.simulator.kernel.rolls import dealt, needed, passes
from soterion.play.simulator.kernel.wounds import heal, wound
from soterion.play.simulator.records import Move, Span, Step


def can_pay(arena: Arena, who: Fighter, move: Move) -> bool:
    for at in range(move.costs.first, move.costs.last):
        if arena.supplies[who.supplies.first + arena.costs[at].supply] < arena.costs[at].needed:
            return False
    return True


def _apply(arena: Arena, user: Fighter, step: Step, who: Fighter, amount: int) -> bool:
    """Apply one step to one fighter, and return whether its roll succeeded."""
    success = may_roll(who, step) and passes(arena, who, step.check, step.number)
    if step.kind == ATTACK_STEP:
        margin = check_total(arena, user, step.roll.extra) - needed(arena, user, step.roll, who)
        success = margin >= 0
        if success and step.harms:
            wound(arena, who, dealt(arena, amount + step.damage_bonus + user.damage - who.soak, margin), False, False)
    elif step.kind == DAMAGE_STEP:
        left = amount // 2 if success else amount
        wound(arena, who, max(0, left - who.soak * step.soaked), False, False)
    elif step.kind == HEAL_STEP:
        heal(arena, who, amount)
    elif step.kind == CONDITION_STEP:
        lay(arena, who, step)
    elif step.kind == LIFT_STEP and borne(arena, who, step) != NONE:
        lift(arena, who, borne(arena, who, step))
    return success


def _begin(arena: Arena, depth: int, steps: Span, first_target: int, last_target: int) -> int:
    frame = arena.frames[depth]
    frame.step, frame.end, frame.done, frame.amount = steps.first, steps.last, 0, NONE
    frame.first_target, frame.last_target = first_target, last_target
    return depth + (steps.first < steps.last)


def use(arena: Arena, user: Fighter, move: Move, first_target: int, last_target: int) -> None:
    """Pay for an ability and run it on a range of `arena.marks`."""
    for at in range(move.costs.first, move.costs.last):
        arena.supplies[user.supplies.first + arena.costs[at].supply] -= arena.costs[at].spent
    depth = _begin(arena, 0, move.steps, first_target, last_target)
    while depth:
        frame = arena.frames[depth - 1]
        step, first, last = arena.steps[frame.step], frame.first_target, frame.last_target
        once = step.on_self or step.kind == CHECK_STEP
        if frame.done == (1 if once else last - first):
            frame.step, frame.done, frame.amount = frame.step + 1, 0, NONE
            depth -= frame.step == frame.end
            continue
        if not once:
            first += frame.done
            last = first + 1
        frame.done += 1
        who = user if once else arena.fighters[arena.marks[first].fighter]
        if step.kind == CHECK_STEP or not who.dead:
            if frame.amount == NONE:
                frame.amount = max(0, plain_total(arena, user, step.amount))
            branch = step.success if _apply(arena, user, step, who, frame.amount) else step.failure
            depth = _begin(arena, depth, branch, first, last)


def set_off(arena: Arena, owner: Fighter, triggers: Span, target: Fighter, margin: int) -> None:
    """Run the triggers that apply. An ability that several items give runs only once."""
    spare, ran = arena.marked, NONE
    arena.marks[spare].fighter = target.place
    for at in range(triggers.first, triggers.last):
        move = arena.moves[at]
        if margin >= move.margin and move.ability != ran and can_pay(arena, owner, move):
            ran = move.ability
            use(arena, owner, move, spare, spare + 1)
