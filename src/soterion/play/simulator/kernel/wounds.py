"""Wounds, healing and bleeding (H1, H2, H4), and what a wound does to an archer's aim (F9)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import CONCENTRATION, FIGHTERS, NONE
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.kernel.sides import fall, note_ailing, rise
from soterion.rules.characters.health import BLEEDING
from soterion.rules.formulas import core_lost, is_fatal

NEAR_DEATH = 5
"""With more rounds to live than this, First Aid can wait."""
NO_HURRY = 2**62
"""Above any result of `rate_urgency`."""


def is_dying(who: Fighter) -> bool:
    return (who.core < 0) & (not who.stable | who.dead)


def rounds_to_live(arena: Arena, who: Fighter) -> int:
    """Return the ends of rounds after which a dying fighter is dead."""
    return (who.core + who.full_core + arena.settings.death_is_beyond + BLEEDING - 1) // BLEEDING


def rate_urgency(arena: Arena, who: Fighter) -> int:
    """Return a number that is least for the one who is nearest to death, and of those for the first as listed."""
    return rounds_to_live(arena, who) * FIGHTERS + who.place


def set_health(who: Fighter, health: int) -> None:
    who.health, who.cell = health, who.column + health


def _take_stock(arena: Arena, who: Fighter) -> None:
    up = (who.health > 0) & (not who.dead) & ((who.core >= 0) | (not arena.settings.negative_core_is_unconscious))
    if who.up and not up:
        fall(arena, who)
    elif up and not who.up:
        rise(arena, who)


def _lose_core(arena: Arena, who: Fighter, loss: int) -> None:
    who.dead |= is_fatal(loss, who.core, who.full_core, arena.settings.death_is_beyond)
    who.core = max(who.core - loss, -who.full_core)
    arena.sides[who.side].bleeding |= (rounds_to_live(arena, who) <= NEAR_DEATH) & is_dying(who)


def hurt(arena: Arena, who: Fighter, amount: int, nonlethal: bool, critical: bool) -> None:
    if (amount < who.health) & (who.core >= 0) & (not critical):
        set_health(who, who.health - amount)
        return
    who.stable &= amount == 0
    spills = arena.settings.nonlethal_harms_core | (not nonlethal)
    _lose_core(arena, who, core_lost(amount, who.health, spills, critical, arena.settings.critical_shot_overflow))
    set_health(who, max(0, who.health - amount))
    note_ailing(arena, who, is_dying(who))
    _take_stock(arena, who)


def _disturb(arena: Arena, who: Fighter, amount: int) -> None:
    if not (amount and who.up):
        return
    row = 0
    while amount > arena.distractions[row].key:
        row += 1
    if not passes(arena, who, CONCENTRATION, arena.distractions[row].value):
        who.aim = NONE


def wound(arena: Arena, who: Fighter, amount: int, nonlethal: bool, critical: bool) -> None:
    hurt(arena, who, amount, nonlethal, critical)
    if who.aim != NONE:
        _disturb(arena, who, amount)


def heal(arena: Arena, who: Fighter, amount: int) -> None:
    set_health(who, min(who.pool, who.health + amount))
    _take_stock(arena, who)


def bleed(arena: Arena, who: Fighter, rounds: int) -> None:
    """Apply bleeding. If the fighter was standing, call `hurt` afterwards, even with 0, to see if it falls."""
    _lose_core(arena, who, BLEEDING * rounds * is_dying(who))
