"""Wounds, healing and bleeding (H1, H2, H4), and what a wound does to an archer's aim (F9)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import CONCENTRATION, NONE
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.kernel.sides import stand_or_fall
from soterion.rules.characters.health import BLEEDING


def is_dying(who: Fighter) -> bool:
    return (who.core < 0) & (not who.stable | who.dead)


def _take_stock(arena: Arena, who: Fighter) -> None:
    up = (who.health > 0) & (not who.dead) & ((who.core >= 0) | (not arena.settings.negative_core_is_unconscious))
    if up != who.up:
        stand_or_fall(arena, who)


def _lose_core(arena: Arena, who: Fighter, loss: int) -> None:
    left = who.core + who.full_core
    who.dead |= (loss > 0) & (loss >= left + arena.settings.death_is_beyond)
    who.core -= min(loss, left)


def hurt(arena: Arena, who: Fighter, amount: int, nonlethal: bool, critical: bool) -> None:
    who.stable &= amount == 0
    if amount < who.health and not (critical | who.dead):
        who.health -= amount
        return
    excess = max(0, amount - who.health) * (arena.settings.nonlethal_harms_core | (not nonlethal))
    who.health = max(0, who.health - amount)
    _lose_core(arena, who, amount + excess * arena.settings.critical_shot_overflow if critical else excess)
    _take_stock(arena, who)


def _disturb(arena: Arena, who: Fighter, amount: int) -> None:
    row = 0
    while amount > arena.distractions[row].key:
        row += 1
    if not passes(arena, who, CONCENTRATION, arena.distractions[row].value):
        who.aim = NONE


def wound(arena: Arena, who: Fighter, amount: int, nonlethal: bool, critical: bool) -> None:
    hurt(arena, who, amount, nonlethal, critical)
    if who.aim != NONE and amount and who.up:
        _disturb(arena, who, amount)


def heal(arena: Arena, who: Fighter, amount: int) -> None:
    who.health = min(who.pool, who.health + amount)
    _take_stock(arena, who)


def bleed(arena: Arena, who: Fighter, rounds: int) -> None:
    """Apply bleeding. If the fighter was standing, call `hurt` afterwards, even with 0, to see if it falls."""
    _lose_core(arena, who, BLEEDING * rounds * is_dying(who))
