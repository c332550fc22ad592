from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from soterion import limits
from soterion.dice.odds import chance, chance_of_total, expected, percent
from soterion.dice.rolls import ExtraDice
from soterion.errors import BadInput

FACES = range(1, 9)
every_ruling = pytest.mark.parametrize("extra", ExtraDice)


@cache
def enumerated(extra, below):
    """The chance of each (total, fumble) under `below`, die by die."""

    @cache
    def finish(total, owed):
        if total >= below or not owed:
            return {total: Fraction(1)} if total < below else {}
        ends = Counter()
        for face in FACES:
            for end, share in finish(total + face, owed - 1 + (extra == "chain" and face in (1, 8))).items():
                ends[end] += share / 8
        return ends

    cases = Counter()
    for first in product(FACES, repeat=3):
        owed = 0 if extra == "none" else sum(face in (1, 8) for face in first)
        for total, share in finish(sum(first), owed).items():
            cases[total, first == (2, 2, 2)] += share / 512
    return cases


@every_ruling
def test_d1_to_d3_odds_equal_an_enumeration(extra):
    cases = enumerated(extra, 70)
    for needed in range(-3, 70):
        fails = sum(share for (total, fumble), share in cases.items() if fumble or total < needed)
        assert chance(needed, extra) == 1 - fails
        assert chance_of_total(needed, extra) == cases[needed, False] + cases[needed, True]


@pytest.mark.parametrize(("extra", "depth"), [("none", 0), ("once", 1), ("chain", 48)])
def test_d2_odds_equal_icepools(extra, depth):
    dice = 3 @ icepool.d8.explode([1, 8], depth=depth)
    for needed in range(7, 51):
        assert chance(needed, ExtraDice(extra)) == dice.probability(">=", needed)


def test_d2_the_mean_is_16_875_and_impossible_takes_six_eights():
    assert sum(total * chance_of_total(total, ExtraDice.ONCE) for total in range(49)) == Fraction("16.875")
    assert (chance(48), chance(49)) == (Fraction(1, 8**6), 0)


def test_d2_chained_dice_have_no_cut_off():
    top = limits.NEEDED
    assert 0 < chance(top, ExtraDice.CHAIN) < chance(top - 1, ExtraDice.CHAIN)
    with pytest.raises(BadInput, match="3,000"):
        chance(top + 1, ExtraDice.CHAIN)


@every_ruling
@pytest.mark.parametrize(("start", "period"), [(-5, 1), (6, 2), (7, 7), (13, 3), (25, 8), (70, 20)])
def test_d3_expected_value_equals_a_long_sum_with_the_fumble_as_nothing(extra, start, period):
    def value(total):
        return 4 + (total - start) // period if total >= start else total % 3

    summed = sum(share * value(total) for (total, fumble), share in enumerated(extra, 130).items() if not fumble)
    left_out = expected(value, extra, regular_from=start, period=period) - summed
    assert 0 < left_out < Fraction(1, 10**8) if extra == "chain" else left_out == 0


def test_d2_the_chained_mean_is_exactly_18():
    mean = expected(lambda total: total, ExtraDice.CHAIN, regular_from=40, period=1)
    assert mean == 18 - Fraction(6, 512)


@pytest.mark.parametrize(
    ("share", "shown"),
    [("0", "0%"), ("1/512", "<1%"), ("1/8", "13%"), ("0.774", "77%"), ("511/512", ">99%"), ("1", "100%")],
)
def test_a_percentage_claims_no_false_certainty(share, shown):
    assert percent(Fraction(share)) == shown
