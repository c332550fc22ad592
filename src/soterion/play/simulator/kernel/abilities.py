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


def use(arena: Arena, user: Fighter, move: Move, first: int, last: int) -> None:
    """Pay for an ability and run it on a range of `arena.marks`. While a branch runs, the rest waits in a frame."""
    for at in range(move.costs.first, move.costs.last):
        arena.supplies[user.supplies.first + arena.costs[at].supply] -= arena.costs[at].spent
    at, end, mark, amount, depth = move.steps.first, move.steps.last, first, NONE, 0
    while at < end or depth:
        if at == end:
            depth -= 1
            frame = arena.frames[depth]
            at, end, mark, amount, first, last = (
                frame.step,
                frame.end,
                frame.mark,
                frame.amount,
                frame.first,
                frame.last,
            )
            continue
        step, struck, success = arena.steps[at], mark, False
        once = step.on_self | (step.kind == CHECK_STEP)
        who = user if once else arena.fighters[arena.marks[mark].fighter]
        applies = (once | (mark < last)) & ((step.kind == CHECK_STEP) | (not who.dead))
        if applies:
            if amount == NONE:
                amount = max(0, plain_total(arena, user, step.amount))
            success = _apply(arena, user, step, who, amount)
        mark += 1
        if once | (mark >= last):
            at, mark, amount = at + 1, first, NONE
        branch = step.success if success else step.failure
        if applies and branch.first < branch.last:
            if at < end:  # or else there is nothing to come back to
                frame, depth = arena.frames[depth], depth + 1
                frame.step, frame.end, frame.mark, frame.amount = at, end, mark, amount
                frame.first, frame.last = first, last
            if not once:
                first, last = struck, struck + 1
            at, end, mark, amount = branch.first, branch.last, first, NONE


def set_off(arena: Arena, owner: Fighter, triggers: Span, target: Fighter, margin: int) -> None:
    """Run the triggers that apply. An ability that several items give runs only once."""
    spare, ran = arena.marked, NONE
    arena.marks[spare].fighter = target.place
    for at in range(triggers.first, triggers.last):
        move = arena.moves[at]
        if margin >= move.margin and move.ability != ran and can_pay(arena, owner, move):
            ran = move.ability
            if not move.regains:
                use(arena, owner, move, spare, spare + 1)
            elif not owner.dead:
                heal(arena, owner, move.regains)
