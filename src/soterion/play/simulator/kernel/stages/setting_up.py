"""Putting every fighter back as it starts, for the next fight."""

from soterion.limits import CONDITIONS
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOES, NONE
from soterion.play.simulator.kernel.dice import next_seed
from soterion.play.simulator.kernel.moves import loosen
from soterion.play.simulator.kernel.sides import (
    count_listed,
    forget_threats,
    list_foes,
    note_ailing,
)
from soterion.play.simulator.kernel.unmapped.recall import start_remembering
from soterion.play.simulator.kernel.weapons import take_up
from soterion.play.simulator.kernel.wounds import is_dying
from soterion.play.simulator.primitives import overwrite


def _restore(arena: Arena, who: Fighter, start: Fighter) -> None:
    who.health, who.core, who.stable, who.dead, who.up = start.health, start.core, start.stable, start.dead, start.up
    who.count, who.opening, who.acted_in = start.count, start.opening, start.acted_in
    who.lost_attack, who.laid_out, who.aim = start.lost_attack, start.laid_out, start.aim
    who.held_by, who.locked, who.grip_margin = start.held_by, start.locked, start.grip_margin
    who.at, who.moved, who.motion, who.climb_ft = start.at, start.moved, start.motion, start.climb_ft
    who.face_east, who.face_south = start.face_east, start.face_south
    who.busy = (who.held_by != NONE) | (who.aim != NONE)
    who.ailing = who.bleeds_out = False
    if who.changed:
        _restore_conditions(arena, who, start)
    who.guard, who.cell = who.standing_guard if who.up else who.fallen_guard, who.column + who.health
    note_ailing(arena, who, who.conditions > 0 or is_dying(who))


def _restore_conditions(arena: Arena, who: Fighter, start: Fighter) -> None:
    who.surprised, who.conditions = start.surprised, start.conditions
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        arena.conditions[at].effect = arena.start_conditions[at].effect
        arena.conditions[at].rounds = arena.start_conditions[at].rounds
    take_up(arena, who, start.kit)
    who.changed = False


def _restore_arena(arena: Arena) -> None:
    for at in range(arena.side_count):
        arena.sides[at].bleeding = arena.starts_bleeding
    arena.forcing = (arena.forced_move != NONE) | (arena.forced_goal != NONE)
    arena.opened, arena.round, arena.shaken = arena.start_opened, 0, False
    forget_threats(arena)


def _restore_supplies(arena: Arena) -> None:
    for at in range(arena.fighters[arena.headcount - 1].supplies.last):
        arena.supplies[at] = arena.start_supplies[at]


def set_up(arena: Arena, seed: int) -> None:
    """Reset every fighter to its start, with dice from this seed."""
    _restore_supplies(arena)
    arena.ailing_count, arena.aiming = 0, False
    for at in range(arena.headcount):
        who = arena.fighters[at]
        _restore(arena, who, arena.starts[at])
        who.luck = seed = next_seed(seed)
        arena.aiming |= who.aim != NONE
    for side in range(arena.side_count):
        list_foes(arena, side)
    _restore_arena(arena)
    loosen(arena)


def get_ready(arena: Arena) -> bool:
    """Set up the first fight and keep a copy of its fighters. Return whether any starts with a condition."""
    start_remembering(arena)
    set_up(arena, 1)
    conditions = 0
    for at in range(arena.headcount):
        overwrite(arena.ready[at], arena.fighters[at])
        conditions += arena.fighters[at].conditions
    for side in range(arena.side_count):
        arena.sides[side].ready_foes = arena.sides[side].foes
        for at in range(side * FOES, side * FOES + count_listed(arena.sides[side].foes)):
            arena.ready_foes[at] = arena.foes[at]
    return conditions > 0


def restart(arena: Arena, seed: int) -> int:
    """Reset every fighter to its copy with new dice, and return the next fight's seed."""
    _restore_supplies(arena)
    for at in range(arena.headcount if arena.needs_restoring else 0):
        if arena.fighters[at].changed:
            _restore_conditions(arena, arena.fighters[at], arena.starts[at])
    for at in range(arena.headcount):
        overwrite(arena.fighters[at], arena.ready[at])
        arena.fighters[at].luck = seed = next_seed(seed)
    for side in range(arena.side_count):
        arena.sides[side].foes = arena.sides[side].ready_foes
        for at in range(side * FOES, side * FOES + count_listed(arena.sides[side].foes)):
            arena.foes[at] = arena.ready_foes[at]
    _restore_arena(arena)
    return seed
