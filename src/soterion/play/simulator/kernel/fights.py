"""Playing whole fights round by round (F7, F13)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BEST, NONE, ROUNDS
from soterion.play.simulator.kernel.abilities import set_off
from soterion.play.simulator.kernel.conditions import refresh, run_down
from soterion.play.simulator.kernel.moves import loosen
from soterion.play.simulator.kernel.sides import (
    is_contested,
    weigh_sides,
)
from soterion.play.simulator.kernel.slots import comes, play_slot, played_as_routine
from soterion.play.simulator.kernel.stages.order import begin_round, find_due
from soterion.play.simulator.kernel.stages.setting_up import get_ready, restart
from soterion.play.simulator.kernel.stages.sums import add_to_sums, clear_sums
from soterion.play.simulator.kernel.steady import is_steady, play_steady_rounds
from soterion.play.simulator.kernel.wounds import bleed, hurt, is_dying, set_health


def _play_slots(arena: Arena) -> None:
    usual, count = arena.first_loose, arena.slot_count
    if arena.opening_count != NONE and arena.round == 1:
        usual = count = arena.opening_count
    at = find_due(arena, 0)
    while at < usual or (arena.aiming and at < count):
        slot, arena.present = arena.slots[arena.order[at]], at
        who = arena.fighters[slot.fighter]
        if arena.side_count > 2 and who.tactic == BEST:
            weigh_sides(arena, who.side)
        if comes(arena, who, slot) and not played_as_routine(arena, who, slot):
            play_slot(arena, who, slot)
        if arena.shaken:
            loosen(arena)
        at = find_due(arena, at + 1)


def _wear_on(arena: Arena, who: Fighter) -> None:
    """Apply a round's bleeding, and then its conditions."""
    borne = (who.conditions > 0) & (not who.dead)
    if is_dying(who):
        bleed(arena, who, 1)
    if borne | who.up:
        hurt(arena, who, who.poison, False, False)
        run_down(arena, who)


def _run_round_end(arena: Arena, who: Fighter) -> None:
    if who.regains:
        healed = min(who.pool, who.health + who.regains)
        set_health(who, healed if who.up else who.health)
    elif who.up:
        set_off(arena, who, arena.kits[who.kit].round_end, who, 0)


def _end_round(arena: Arena) -> None:
    for at in range(arena.side_count):
        arena.sides[at].bleeding = False  # until this round's bleeding says otherwise
    if arena.aiming:
        arena.aiming, arena.shaken = False, True
        for at in range(arena.headcount):
            arena.fighters[at].aim = NONE
    for at in range(arena.ailing_count):
        _wear_on(arena, arena.fighters[arena.ailing[at]])
    arena.between_rounds = True
    for at in range(arena.round_ender_count):
        _run_round_end(arena, arena.fighters[arena.round_enders[at]])
    for at in range(arena.headcount if arena.may_surprise and arena.round == 1 else 0):
        if arena.fighters[at].surprised:
            arena.fighters[at].surprised = False
            refresh(arena, arena.fighters[at])
    arena.between_rounds = False
    if arena.shaken:
        loosen(arena)


def _skip_a_standstill(arena: Arena) -> None:
    """If a whole round has changed nothing, no later one will, so go to the end of the last."""
    for at in range(arena.headcount):
        who = arena.fighters[at]
        if who.up and (who.conditions or who.ends_rounds or who.busy or is_dying(who)):
            return
    for at in range(arena.headcount):
        bleed(arena, arena.fighters[at], ROUNDS - arena.round)
    arena.round = ROUNDS


def play_fights(arena: Arena, fights: int, seed: int) -> None:
    """Play up to `BATCH` fights, and leave their totals in the arena."""
    clear_sums(arena, fights)
    has_conditions = get_ready(arena)
    ailing, entangled, aiming = arena.ailing_count, arena.entangled, arena.aiming
    for number in range(fights):
        seed = restart(arena, seed)
        arena.ailing_count, arena.entangled, arena.aiming = ailing, entangled, aiming
        arena.needs_restoring = has_conditions
        while arena.round < ROUNDS and is_contested(arena):
            begin_round(arena)
            if is_steady(arena):
                play_steady_rounds(arena)
                continue
            arena.stirred = arena.round == 1
            _play_slots(arena)
            _end_round(arena)
            if arena.mapped and not arena.stirred:
                _skip_a_standstill(arena)
        add_to_sums(arena, number)


def play_common_fights(arena: Arena, fights: int, seed: int) -> None:
    """Do `play_fights`. The compiler makes a copy of all that this calls, for an arena that is `common`."""
    play_fights(arena, fights, seed)


def play_first(arenas: list[Arena], fights: int, seed: int) -> None:
    """Do `play_fights` in the only arena of a list. Numba takes in a list at once, but a record takes milliseconds."""
    if arenas[0].common:
        play_common_fights(arenas[0], fights, seed)
    else:
        play_fights(arenas[0], fights, seed)
