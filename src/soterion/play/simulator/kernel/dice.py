"""Dice. Each fighter has a stream of its own, so one fighter's choice leaves the others' rolls as they were."""

from soterion.dice.rolls import FIRST_DICE, ExtraDice
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.records import Dice

FUMBLED = -1_000_000
"""The total of a fumble, which misses whatever is needed."""
CASES = 512  # of three dice
_NO_EXTRA, _CHAIN = (list(ExtraDice).index(each) for each in (ExtraDice.NONE, ExtraDice.CHAIN))
_LOW = 2**32 - 1
# Multiply-with-carry generators, each with a period near 2**62. The smaller seeds the larger, so every seed is valid.
_ROLLING, _SEEDING = 2_051_013_963, 1_967_773_755
SEEDS = _SEEDING * 2**32 - 1
"""A seed is above 0 and below this prime."""


def seed_after(seed: int, draws: int) -> int:
    """Skip ahead by `draws` calls of `next_seed`, so that a fight has the same dice in any batch."""
    return seed * pow(_SEEDING, draws, SEEDS) % SEEDS


def next_seed(seed: int) -> int:
    return _SEEDING * (seed & _LOW) + (seed >> 32)


def next_luck(luck: int) -> int:
    """Advance a fighter's generator. Only the lower 32 bits of the result are random."""
    return _ROLLING * (luck & _LOW) + (luck >> 32)


def share_of(luck: int, count: int) -> int:
    """Return a random integer from 0 to `count` - 1."""
    return ((luck & _LOW) * count) >> 32


def one_of(who: Fighter, count: int) -> int:
    who.luck = next_luck(who.luck)
    return share_of(who.luck, count)


def _earned(arena: Arena, luck: int, case: int) -> int:
    """Return the table index for the extra dice that the dice at index `case` have earned."""
    return arena.earned[case] + ((luck >> 9) & (CASES - 1))


def unchained_total(arena: Arena, luck: int, extra: int) -> int:
    first = luck & (CASES - 1)
    earned = arena.sums[_earned(arena, luck, FIRST_DICE * CASES + first)]
    return arena.first_totals[first] + earned * (extra != _NO_EXTRA)


def _chained(arena: Arena, who: Fighter) -> int:
    total, case = 0, _earned(arena, who.luck, FIRST_DICE * CASES + (who.luck & (CASES - 1)))
    while arena.earned[case]:
        who.luck = next_luck(who.luck)
        case = _earned(arena, who.luck, case)
        total += arena.sums[case]
    return total


def check_total(arena: Arena, who: Fighter, extra: int) -> int:
    who.luck = next_luck(who.luck)
    total = unchained_total(arena, who.luck, extra)
    return total + _chained(arena, who) if extra == _CHAIN else total


def plain_total(arena: Arena, who: Fighter, dice: Dice) -> int:
    if dice.sides:
        return dice.bonus + one_of(who, dice.sides) + 1
    return dice.bonus + (_several(arena, who, dice) if dice.groups.first < dice.groups.last else 0)


def _several(arena: Arena, who: Fighter, dice: Dice) -> int:
    total, faces = 0, arena.faces
    for at in range(dice.groups.first, dice.groups.last):
        group = arena.dice_groups[at]
        if group.kept == group.count:
            for _ in range(group.count):
                total += group.sign * (one_of(who, group.sides) + 1)
            continue
        for die in range(group.count):
            face, place = one_of(who, group.sides) + 1, die
            while place and (faces[place - 1] < face) == group.keeps_highest:
                faces[place] = faces[place - 1]
                place -= 1
            faces[place] = face
        for die in range(group.kept):
            total += group.sign * faces[die]
    return total
