"""Exact distributions of whole numbers, such as the damage of a spell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, reduce
from math import lcm
from operator import mul
from typing import Self

from soterion.dice.notation import parse


@dataclass(frozen=True, slots=True)
class Distribution:
    """The number `low + i` has the chance `weights[i] / cases`. The chances may add up to less than 1.

    Weights are whole numbers, since adding up fractions is about a hundred times slower.
    """

    low: int
    weights: tuple[int, ...]
    cases: int = 1

    @classmethod
    def certain(cls, number: int) -> Self:
        return cls(number, (1,))

    @classmethod
    def of_weights(cls, weights: Mapping[int, int], cases: int) -> Self:
        possible = [number for number, weight in weights.items() if weight]
        low, high = min(possible, default=0), max(possible, default=-1)
        return cls(low, tuple(weights.get(number, 0) for number in range(low, high + 1)), cases)

    @classmethod
    def of_chances(cls, chances: Mapping[int, Fraction]) -> Self:
        cases = lcm(*(chance.denominator for chance in chances.values()))
        return cls.of_weights({number: int(chance * cases) for number, chance in chances.items()}, cases)

    def __bool__(self) -> bool:
        return any(self.weights)

    def __iter__(self) -> Iterator[tuple[int, int]]:
        """Yield each possible number and its weight."""
        return ((number, weight) for number, weight in enumerate(self.weights, self.low) if weight)

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    @property
    def chance(self) -> Fraction:
        """The chance of all its numbers together."""
        return Fraction(sum(self.weights), self.cases)

    @property
    def mean(self) -> Fraction:
        """The sum of each number times its chance."""
        return Fraction(sum(map(mul, self.weights, range(self.low, self.high + 1))), self.cases)

    def chances(self) -> dict[int, Fraction]:
        return {number: Fraction(weight, self.cases) for number, weight in self}

    def scaled(self, chance: Fraction) -> "Distribution":
        times = chance.numerator
        return Distribution(self.low, tuple([each * times for each in self.weights]), self.cases * chance.denominator)

    def shifted(self, by: int) -> "Distribution":
        return Distribution(self.low + by, self.weights, self.cases)

    def negated(self) -> "Distribution":
        return Distribution(-self.high, self.weights[::-1], self.cases)

    def divided(self, by: int) -> "Distribution":
        """Divide each number, rounding down."""
        padded = (0,) * (self.low % by) + self.weights
        weights = tuple(sum(padded[i : i + by]) for i in range(0, len(padded), by))
        return Distribution(self.low // by, weights, self.cases)

    def within(self, start: int, stop: int) -> "Distribution":
        """Keep only the numbers from `start` up to, but not including, `stop`."""
        kept = self.weights[max(0, start - self.low) : max(0, stop - self.low)]
        return Distribution(max(start, self.low), kept, self.cases)

    def at_least(self, floor: int) -> "Distribution":
        """Raise each lower number to `floor`."""
        if floor <= self.low:
            return self
        below = floor - self.low + 1
        return Distribution(floor, (sum(self.weights[:below]), *self.weights[below:]), self.cases)

    def at_most(self, ceiling: int) -> "Distribution":
        """Lower each higher number to `ceiling`."""
        return self.negated().at_least(-ceiling).negated()

    def merged(self, other: "Distribution") -> "Distribution":
        """Add up the chances of two alternatives."""
        cases, low = lcm(self.cases, other.cases), min(self.low, other.low)
        weights = [0] * (max(self.high, other.high) - low + 1)
        for part in (self, other):
            times = cases // part.cases
            for at, weight in enumerate(part.weights, part.low - low):
                weights[at] += weight * times
        return Distribution(low, tuple(weights), cases)

    def plus(self, other: "Distribution") -> "Distribution":
        """Return the distribution of the sum of two independent numbers."""
        return Distribution(self.low + other.low, _convolve(self.weights, other.weights), self.cases * other.cases)


def _convolve(first: Sequence[int], second: Sequence[int]) -> tuple[int, ...]:
    """Convolve two lists by packing each into one integer, so that a single multiplication does the work."""
    if not (any(first) and any(second)):
        return ()
    if len(first) == 1 or len(second) == 1:
        return tuple([one * another for one in first for another in second])
    width = (sum(first) * sum(second)).bit_length() // 8 + 1
    one, another = (int.from_bytes(b"".join([n.to_bytes(width) for n in each])) for each in (first, second))
    digits = (one * another).to_bytes(width * (len(first) + len(second) - 1))
    return tuple([int.from_bytes(digits[at : at + width]) for at in range(0, len(digits), width)])


@lru_cache(maxsize=256)  # It saves about a fifth of listing a caster's choices.
def roll_distribution(amount: str) -> Distribution:
    """Return the distribution of plain dice such as "2d8+3". A total below 0 counts as 0."""
    notation = parse(amount)
    dice = (
        Distribution(1 if each.sign > 0 else -each.sides, (1,) * each.sides, each.sides)
        for each in notation.dice
        for _ in range(each.count)
    )
    return reduce(Distribution.plus, dice, Distribution.certain(notation.bonus)).at_least(0)
