"""Dice by the thousand, drawn from the exact odds."""

from collections.abc import Sequence
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from soterion.dice.notation import Notation
from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance_of_total
from soterion.dice.rolls import ExtraDice

Indexes = NDArray[np.intp]
TOTALS = 256  # a chain of extra dice passes this less than once in 10**28 rolls
FUMBLED = 0
_RARE = TOTALS - 1
_BITS = 18  # six dice: 8**6 equally likely cases
_WAYS = tuple(ExtraDice)


class Luck(Protocol):
    """Where a batch gets its dice. `fights` are the numbers, in the batch, of those still going."""

    def initiative(self, dice: Notation, number: int, fights: Indexes, fighters: int) -> NDArray[np.int32]: ...

    def noticing(self, extra: ExtraDice, fighter: int, fights: Indexes) -> NDArray[np.uint8]: ...

    def totals(self, extra: Sequence[ExtraDice], number: int, swings: Indexes, fights: Indexes) -> NDArray[np.uint8]:
        """For one swing in each fight in round `number`, the total of its dice, or FUMBLED."""

    def whims(self, number: int, swings: Indexes, fights: Indexes) -> NDArray[np.float64]:
        """From 0 up to 1, to pick a target at random."""


@cache
def _cases(extra: ExtraDice) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """Each total, as often as it comes up in 8**6 cases; and the odds within the few that only chains leave over."""
    odds = [chance_of_total(total, extra) for total in range(_RARE)]
    odds[FUMBLED], odds[FUMBLE_TOTAL] = FUMBLE_CHANCE, odds[FUMBLE_TOTAL] - FUMBLE_CHANCE
    whole, rest = zip(*(divmod(chance * 2**_BITS, 1) for chance in odds), strict=True)
    spare = 2**_BITS - sum(whole)
    return np.repeat(np.arange(TOTALS, dtype=np.uint8), [*whole, spare]), np.cumsum(
        [float(r / (spare or 1)) for r in rest]
    )


def highest_total(extra: ExtraDice) -> int:
    return int(_cases(extra)[0][-1])


class RandomLuck:
    def __init__(self, seed: int, batch: int) -> None:
        self._random = np.random.Generator(np.random.SFC64([abs(seed), seed < 0, batch]))

    def initiative(self, dice: Notation, number: int, fights: Indexes, fighters: int) -> NDArray[np.int32]:
        rolled = np.full((len(fights), fighters), dice.bonus, np.int32)
        for group in dice.dice:
            faces = [self._random.integers(1, group.sides + 1, rolled.shape, np.int16) for _ in range(group.count)]
            if group.kept < group.count:
                faces = list(np.sort(faces, axis=0)[:: -1 if group.keeps_highest else 1][: group.kept])
            for face in faces:
                rolled += group.sign * face
        return rolled

    def noticing(self, extra: ExtraDice, fighter: int, fights: Indexes) -> NDArray[np.uint8]:
        return self._draw(extra, len(fights))

    def totals(self, extra: Sequence[ExtraDice], number: int, swings: Indexes, fights: Indexes) -> NDArray[np.uint8]:
        totals = self._draw(extra[0], len(swings))
        for way in _WAYS:
            if way is not extra[0] and way in extra:
                these = np.array([each is way for each in extra])[swings]
                totals[these] = self._draw(way, int(these.sum()))
        return totals

    def whims(self, number: int, swings: Indexes, fights: Indexes) -> NDArray[np.float64]:
        return self._random.random(len(swings))

    def _draw(self, extra: ExtraDice, count: int) -> NDArray[np.uint8]:
        cases, rare_odds = _cases(extra)
        bits = self._random.bit_generator.random_raw((count + 1) // 2).view(np.uint32)[:count]
        totals = cases.take(bits >> (32 - _BITS))
        if extra is ExtraDice.CHAIN:
            rare = np.flatnonzero(totals == _RARE)
            totals[rare] = np.searchsorted(rare_odds, self._random.random(len(rare)) * rare_odds[-1], side="right")
        return totals
