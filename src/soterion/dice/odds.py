"""Exact odds of a check.

Without chaining, totals are counted among 8⁶ equally likely cases. With it there is no highest total, but a total
of t takes at most t dice, so its chance times 8ᵗ is a whole number, and those numbers obey a short recurrence.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate

from soterion import limits
from soterion.dice.rolls import EARNING_FACES, FIRST_DICE, FUMBLE, SIDES, ExtraDice
from soterion.errors import BadInput

FUMBLE_TOTAL = sum(FUMBLE)
FUMBLE_CHANCE = Fraction(1, SIDES**FIRST_DICE)

_FACES = range(1, SIDES + 1)
_PLAIN_FACES = tuple(face for face in _FACES if face not in EARNING_FACES)
_CASES: int = SIDES ** (2 * FIRST_DICE)
_FUMBLE_CASES = int(_CASES * FUMBLE_CHANCE)
_DIGIT_BITS = _CASES.bit_length()
_DIGIT_MASK = (1 << _DIGIT_BITS) - 1
# One chained die has the mean m = (sum of the faces + m for each earning face) / 8.
_CHAIN_MEAN = FIRST_DICE * Fraction(sum(_FACES), len(_PLAIN_FACES))


def chance(needed: int, extra: ExtraDice = ExtraDice.ONCE) -> Fraction:
    """Return the exact chance that a check's dice reach a total without a fumble.

    Args:
        needed: The total that the dice must reach: the target number less the bonus.
        extra: Which dice earn another on a 1 or an 8: "none", "once" (the first three) or "chain" (all).

    >>> chance(17)
    Fraction(29815, 65536)
    """
    return _count_chance(needed, extra)


@lru_cache(maxsize=512)  # Few totals are ever needed, so it saves 4% of listing a caster's choices.
def _count_chance(needed: int, extra: ExtraDice) -> Fraction:
    if needed <= 0:
        return 1 - FUMBLE_CHANCE
    if extra == ExtraDice.CHAIN:
        missed = _chained_up_to(_table_size(needed))[needed - 1]
        cases = SIDES ** (needed - 1)
        reached = Fraction(cases - missed, cases)
        return reached - FUMBLE_CHANCE if needed <= FUMBLE_TOTAL else reached
    count = sum(_COUNTS[extra][needed:])
    return Fraction(count - _FUMBLE_CASES if needed <= FUMBLE_TOTAL else count, _CASES)


def chance_of_total(total: int, extra: ExtraDice = ExtraDice.ONCE) -> Fraction:
    """Return the chance of exactly this total, counting the fumble."""
    if total <= 0:
        return Fraction(0)
    if extra == ExtraDice.CHAIN:
        return Fraction(_weigh_chained(total, _chained_up_to(_table_size(total))), SIDES**total)
    return Fraction(sum(_COUNTS[extra][total : total + 1]), _CASES)


def expected(value: Callable[[int], int], extra: ExtraDice, *, regular_from: int, period: int) -> Fraction:
    """Return the mean of value(total), a fumble counting 0.

    The caller promises that value(t + period) == value(t) + 1 for every t >= regular_from.
    """
    if extra == ExtraDice.CHAIN:
        mean = _chained_mean(value, max(regular_from, FUMBLE_TOTAL), period)
    else:
        mean = Fraction(sum(count * value(total) for total, count in enumerate(_COUNTS[extra]) if count), _CASES)
    return mean - FUMBLE_CHANCE * value(FUMBLE_TOTAL)


def percent(chance: Fraction) -> str:
    """Return a whole percentage, which says 0% or 100% only when that is exactly so."""
    rounded = (200 * chance + 1) // 2
    if rounded == 0 and chance > 0:
        return "<1%"
    return ">99%" if rounded == 100 and chance < 1 else f"{rounded}%"


def _count_cases(extra: ExtraDice) -> tuple[int, ...]:
    """Return, for each total, how many of the 8⁶ cases give it."""
    # Counts are packed into one integer as digits, where multiplying adds dice together.
    plain: int = sum(1 << _DIGIT_BITS * face for face in _PLAIN_FACES)
    earning = sum(1 << _DIGIT_BITS * face for face in EARNING_FACES)
    # Each die is paired with an extra die, whose 8 faces count alike when it is not used.
    die = plain * SIDES + earning * (plain + earning if extra == ExtraDice.ONCE else SIDES)
    packed = die**FIRST_DICE
    return tuple([packed >> shift & _DIGIT_MASK for shift in range(0, packed.bit_length(), _DIGIT_BITS)])


_COUNTS = {extra: _count_cases(extra) for extra in (ExtraDice.NONE, ExtraDice.ONCE)}


def _table_size(total: int) -> int:
    """Round a total up to one of a few table sizes, so that tables can be cached."""
    if total > limits.NEEDED:
        raise BadInput(f"odds with chained dice go up to a total of {limits.NEEDED:,}")
    return min(max(64, 1 << total.bit_length()), limits.NEEDED + 1)


def _chained(size: int) -> tuple[int, ...]:
    """Return, for each total t, its chance with chained dice times 8ᵗ."""
    scale = {face: SIDES ** (face - 1) for face in _FACES}
    weights = [1] + [0] * (size - 1)
    for _ in range(FIRST_DICE):
        # A die ends on a plain face, or shows an earning face and starts again.
        before, weights = weights, [0] * size
        steps = [(face, scale[face], weights if face in EARNING_FACES else before) for face in _FACES]
        for total in range(size):
            weight = 0
            for face, factor, source in steps[:total]:
                weight += factor * source[total - face]
            weights[total] = weight
    return tuple(weights)


@cache  # The table is built whole, and then read one total at a time.
def _chained_up_to(size: int) -> tuple[int, ...]:
    """Return, for each total t, the chance of t or less with chained dice times 8ᵗ."""
    return tuple(accumulate(_chained(size), lambda below, weight: below * SIDES + weight))


def _weigh_chained(total: int, up_to: tuple[int, ...]) -> int:
    """Return the chance of a total t times 8ᵗ, from a table of `_chained_up_to`."""
    return up_to[total] - SIDES * up_to[total - 1]


def _chained_mean(value: Callable[[int], int], start: int, period: int) -> Fraction:
    """Return the mean of `value`: that of its regular steps from `start` on, corrected for lower totals."""
    up_to = _chained_up_to(_table_size(start))
    stairs = [value(start + step) for step in range(period)]
    mean = (_CHAIN_MEAN - start) / period
    for residue, share in enumerate(_chained_residues(period)):
        step = (residue - start) % period
        mean += share * (stairs[step] - Fraction(step, period))
    correction = 0
    for total in range(FUMBLE_TOTAL, start):
        flights, step = divmod(total - start, period)
        correction = correction * SIDES + _weigh_chained(total, up_to) * (value(total) - stairs[step] - flights)
    return mean + Fraction(correction, SIDES ** (start - 1))


@cache  # Every mean with chained dice needs it, and the longest period takes 30 ms.
def _chained_residues(period: int) -> tuple[Fraction, ...]:
    """Return the chance of each remainder when a chained total is divided by `period`."""
    # For one die, 8·p[r] − p[r − 1] − p[r − 8] is the number of plain faces that leave r.
    rows = [[Fraction(0)] * (period + 1) for _ in range(period)]
    for residue, row in enumerate(rows):
        row[residue] += SIDES
        for face in EARNING_FACES:
            row[(residue - face) % period] -= 1
        row[period] += sum(face % period == residue for face in _PLAIN_FACES)
    for column in range(period):  # The diagonal dominates, so no pivot is zero.
        pivot = [cell / rows[column][column] for cell in rows[column]]
        rows = [[cell - row[column] * by for cell, by in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    shares = die = [row[period] for row in rows]
    for _ in range(FIRST_DICE - 1):
        shares = [sum((shares[r - step] * die[step] for step in range(period)), Fraction(0)) for r in range(period)]
    return tuple(shares)
