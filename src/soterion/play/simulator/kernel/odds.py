"""Looking up the chance of a roll and the mean damage of a blow."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.kernel.rolls import bonus, check_of

TOTALS = 64
"""How many the tables have for each way of extra dice. A higher one is taken to be out of reach."""


def _row(extra: int, needed: int) -> int:
    return extra * TOTALS + max(0, min(TOTALS - 1, needed))


def chance(arena: Arena, extra: int, needed: int) -> float:
    return arena.chances[_row(extra, needed)]


def check_chance(arena: Arena, who: Fighter, check: int, number: int) -> float:
    roll = check_of(arena, who, check)
    return chance(arena, roll.extra, number - bonus(arena, who, roll))


def mean_quality(arena: Arena, extra: int, needed: int) -> float:
    """Return the mean damage that the margin adds."""
    return arena.qualities[_row(extra, needed)]


def mean_damage(arena: Arena, extra: int, needed: int, fixed: int) -> float:
    """Return an attack's mean damage, counting a miss as 0."""
    least, period = arena.settings.minimum_damage, arena.settings.margin_per_damage
    grows_from = needed + max(0, least - fixed) * period
    beyond = min(0, grows_from) / -period
    return max(least, fixed) * chance(arena, extra, needed) + arena.qualities[_row(extra, grows_from)] + beyond
