"""Playing one slot (F8)."""

from soterion.play.simulator.arena import Arena, Fighter, Slot
from soterion.play.simulator.codes import (
    ACTING,
    ACTION_SLOT,
    ATTACK,
    BEST,
    BLOW,
    KEEP_GRIP,
    LOOSE,
    LOOSE_SLOT,
    MELEE,
    NO_AREA,
    NONE,
    NOTHING,
    PASS,
    RAPID_SHOT,
    SHOT,
    SPIN,
    STILL,
    USE,
)
from soterion.play.simulator.kernel.ground.fortune import score_attack
from soterion.play.simulator.kernel.ground.walking import face, go_to, is_in_reach
from soterion.play.simulator.kernel.mapped.positions import approach
from soterion.play.simulator.kernel.moves import attack, let_go, loosen, perform
from soterion.play.simulator.kernel.sides import count_foes
from soterion.play.simulator.kernel.tactics import (
    best_action,
    best_free_ability,
    climb_or_pass,
    may_prefer_first_aid,
    pick_foe,
    plain_attack,
)
from soterion.play.simulator.kernel.targets import mark_targets, may_attack
from soterion.play.simulator.kernel.weapons import shots, take_up
from soterion.play.simulator.records import Move


def _turn_to_target(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    """Face the target or the place aimed at (G3). A thrown weapon will lie at the target (G7)."""
    arena.stirred = True
    if move.area != NO_AREA:
        face(who, arena.aim)
    elif move.attacks:
        face(who, target.at)
    if move.kind == ATTACK and move.lies_at != NONE:
        arena.supplies[who.supplies.first + move.lies_at] = target.at


def make(arena: Arena, who: Fighter, at: int) -> None:
    """Make a move on `arena.target`, who must be within its reach."""
    move, target = arena.moves[at], arena.fighters[arena.target]
    if arena.mapped and move.kind != PASS:
        _turn_to_target(arena, who, move, target)
        if arena.advised != NONE and move.kind == ATTACK:
            score_attack(arena, who, move, target)
    if move.kind == ATTACK or move.kind == LOOSE:
        attack(arena, who, move, target)
    elif move.kind != PASS:
        if move.kind == USE or move.kind == SPIN or move.kind == RAPID_SHOT:
            mark_targets(arena, who, move, target)
        perform(arena, who, move, target)
    if move.kit != NONE:
        take_up(arena, who, move.kit)


def _use_free_abilities(arena: Arena, who: Fighter) -> None:
    """Use the abilities that take no slot, each at most once a round."""
    free, used = arena.kits[who.kit].free, NONE
    who.acted_in -= 1  # its slot is not gone by until it is used
    for at in range(free.first, free.last):
        forced = arena.forcing and at == arena.forced_move
        able = who.tactic == BEST and who.up and not who.prevents & ACTING and arena.moves[at].ability != used
        if forced or (able and not arena.forcing and best_free_ability(arena, who, at)):
            if forced:
                arena.target, arena.aim = arena.forced_target, arena.forced_aim
            arena.forcing, used = False, arena.moves[at].ability
            make(arena, who, at)
            loosen(arena)
    who.acted_in += 1


def choose(arena: Arena, who: Fighter, slot: Slot, plain: int) -> int:
    """Return the move for a slot, and leave in the arena its target, its aim and the place to make it from."""
    arena.goal, arena.aim = who.at, NONE
    if arena.forcing:
        arena.forcing, arena.target, arena.aim = False, arena.forced_target, arena.forced_aim
        return arena.forced_move
    if slot.kind == ACTION_SLOT and who.tactic == BEST:
        return best_action(arena, who)
    if slot.kind == LOOSE_SLOT:
        arena.target = who.aim
        at = plain if may_attack(who, arena.settings.loses_any_slot) and shots(arena, who, arena.moves[plain]) else PASS
    else:
        at = plain_attack(arena, who, plain, slot.kind == ACTION_SLOT)
    if not (arena.mapped and arena.moves[at].aimed):
        return at
    if slot.kind == ACTION_SLOT:
        at = approach(arena, who, at)
        return climb_or_pass(arena, who) if at == PASS else at
    return at if is_in_reach(arena, who, arena.moves[at], arena.fighters[arena.target]) else PASS


def _opening(arena: Arena, at: int, plain: int) -> int:
    move, usual = arena.moves[at], arena.moves[plain]
    if at == plain:
        return BLOW if move.melee else SHOT
    if move.opening != NOTHING or move.whole_round or arena.settings.extra_slots_need_attack:
        return move.opening
    return MELEE if usual.melee else SHOT


def comes(arena: Arena, who: Fighter, slot: Slot) -> bool:
    """Start a slot, and return whether its fighter is standing and has earned it. `catch_up` sees to the others."""
    if not slot.earned_by & who.opening & -who.up:
        return False
    who.acted_in = arena.round
    return True


def played_as_routine(arena: Arena, who: Fighter, slot: Slot) -> bool:
    """Play the slot by a fast path if it is just a plain attack, and return whether it was."""
    if not slot.routine:
        return False
    if who.busy | arena.forcing | who.lost_attack | (who.prevents != 0):
        return False
    foes, move = count_foes(arena, who), arena.moves[slot.move]
    if not foes:
        who.opening = who.opening & ~slot.is_action | NOTHING & slot.is_action
        return who.tactic != BEST and not who.conditions
    if slot.may_tend & arena.sides[who.side].bleeding and may_prefer_first_aid(arena, who, move):
        return False
    who.opening = who.opening & ~slot.is_action | slot.opens
    attack(arena, who, move, pick_foe(arena, who, move, foes))
    return True


def play_slot(arena: Arena, who: Fighter, slot: Slot) -> None:
    action, plain = slot.kind == ACTION_SLOT, slot.move
    if action:
        who.opening = NOTHING
        if arena.mapped and not who.moved:
            who.motion = STILL
        if arena.forcing and arena.forced_goal != NONE:
            go_to(arena, who, arena.forced_goal)
            arena.forcing = arena.forced_move != NONE
        if who.has_free_abilities:
            _use_free_abilities(arena, who)
    elif slot.kind == LOOSE_SLOT:
        plain = NONE if who.aim == NONE else arena.kits[who.kit].loose
    if not who.up or who.prevents & ACTING or plain == NONE or (who.held_by != NONE and not action):
        return
    at = choose(arena, who, slot, plain)
    if arena.mapped and arena.goal != who.at:
        go_to(arena, who, arena.goal)
    if who.busy and who.held_by == NONE and at != KEEP_GRIP and arena.settings.grip_needs_keeping:
        let_go(arena, who)
    if slot.kind == LOOSE_SLOT:
        who.aim = NONE
    make(arena, who, at)
    if arena.mapped:
        arena.stirred |= who.lost_attack
    who.lost_attack &= not (action or arena.settings.loses_any_slot)
    if action:
        who.opening, who.moved = _opening(arena, at, plain), 0.0
