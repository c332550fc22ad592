"""The totals that checks and attacks need, and what a hit does (D5, F1 to F5)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOOTINGS, NONE, RUNNING, WALKING
from soterion.play.simulator.kernel.conditions import skill_bonus
from soterion.play.simulator.kernel.dice import check_total
from soterion.play.simulator.kernel.ground.light import light_on
from soterion.play.simulator.kernel.ground.patches import footing_at
from soterion.play.simulator.kernel.ground.walking import is_behind
from soterion.play.simulator.records import Roll
from soterion.rules.formulas import damage_of_hit
from soterion.rules.schema.enums import Motion, Size

_SIZES, _MOTIONS = len(Size), len(Motion)


def bonus(arena: Arena, who: Fighter, roll: Roll) -> int:
    if not who.affected:
        return roll.bonus
    for_skill = skill_bonus(arena, who, roll.skill) if who.has_skill_bonuses else 0
    return roll.bonus + who.rolls - roll.surprise * who.surprised + for_skill


def check_of(arena: Arena, who: Fighter, check: int) -> Roll:
    return arena.checks[arena.kits[who.kit].checks + check]


def passes(arena: Arena, who: Fighter, check: int, number: int) -> bool:
    roll = check_of(arena, who, check)
    return check_total(arena, who, roll.extra) + bonus(arena, who, roll) >= number


def size_bonus(arena: Arena, who: Fighter, target: Fighter) -> int:
    return arena.size_bonuses[who.size * _SIZES + target.size] if arena.sizes_matter else 0


def _find_penalty(arena: Arena, who: Fighter, roll: Roll, target: Fighter) -> int:
    """Return what poor light and bad footing add to an attack's target number (G11, G12)."""
    if roll.penalties == NONE:
        return 0
    row = light_on(arena, who, target) * _MOTIONS + target.motion
    return arena.penalties[roll.penalties + row * FOOTINGS + footing_at(arena, who.at)]


def to_beat(arena: Arena, who: Fighter, roll: Roll, target: Fighter) -> int:
    """Return the part of an attack's target number that depends on the target."""
    guard = target.guard
    if arena.mapped and roll.sees_backs:
        guard += (target.back_guard - guard) * is_behind(arena, who.at, target)
        guard += roll.walking * (target.motion == WALKING) + roll.running * (target.motion == RUNNING)
    if arena.adverse:
        guard += _find_penalty(arena, who, roll, target)
    return guard + size_bonus(arena, who, target)


def needed(arena: Arena, who: Fighter, roll: Roll, target: Fighter) -> int:
    if not arena.mapped and who.simple:
        return target.guard - roll.bonus
    return to_beat(arena, who, roll, target) - bonus(arena, who, roll) - who.attacks


def dealt(arena: Arena, fixed: int, margin: int) -> int:
    return damage_of_hit(fixed, margin, arena.settings.margin_per_damage, arena.settings.minimum_damage)
