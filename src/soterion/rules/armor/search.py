"""The search through mixes of armor pieces, in whole numbers.

It covers the body place by place. A partial suit is dropped only if another with the same places open and the same
hindrance beats it on rating, price and weight at once, or if a bound shows that it can reach no goal.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from soterion.errors import BadInput

_MOST_PARTIALS = 1_000_000

# Price, weight, rating (negated, so that less is better in all three), and the pieces as a linked list.
_Partial = tuple[int, int, int, "tuple[str, object] | None"]
_Stage = tuple[frozenset[str], tuple[int, ...]]


@dataclass(frozen=True)
class Stock:
    """A piece for sale."""

    id: str
    covers: frozenset[str]
    share: int
    price: int
    weight: int
    rating: int
    heavy: int
    """Its class of hindrance, from 0 for the heaviest to the number of classes for none."""


@dataclass(frozen=True)
class Goal:
    heavy: int
    rating: int
    money: int


@dataclass(frozen=True)
class _Bound:
    """What a copper, a unit of weight and a unit of too heavy cover are charged, in rating. Any rates are sound.

    Charged at them, no piece gains more than `gain` for each share of the body. That limits what the rest can add.
    """

    goal: Goal
    rates: tuple[float, ...]
    gain: float


@dataclass(frozen=True)
class Mixer:
    stock: list[Stock]
    places: dict[str, int]
    unit: int
    """The whole body's share, and one point of rating."""
    money: int
    load: int
    classes: int
    enough: int
    """The cover at which a class hinders."""

    @cached_property
    def _kinds(self) -> list[tuple[int, float, float, float]]:
        """For each share of the body: the class, rating and weight of each kind of piece, and its lowest price."""
        prices: dict[tuple[int, float, float], float] = {}
        for each in self.stock:
            kind = (each.heavy, each.rating / each.share, each.weight / each.share)
            prices[kind] = min(each.price / each.share, prices.get(kind, each.price))
        return [(*kind, price) for kind, price in prices.items()]

    def _bound(self, goal: Goal) -> _Bound:
        """The tightest that a short descent finds. Costs are scaled so that each limit is 1."""
        limits = (max(1, goal.money), max(1, self.load), self.enough)
        rows = [(0.0, [0.0] * 3)] + [
            (
                rating,
                [
                    self.unit * cost / most
                    for cost, most in zip((price, weight, heavy < goal.heavy), limits, strict=True)
                ],
            )
            for heavy, rating, weight, price in self._kinds
        ]
        rates, tried, stride = [0.0] * 3, [], 1 + goal.rating / self.unit
        for step in range(1, 150):
            gain, costs = max((rating - sum(map(float.__mul__, rates, costs)), costs) for rating, costs in rows)
            tried.append((gain + sum(rates), gain, rates))
            slope = [cost - 1 for cost in costs]
            pace = stride * 0.95**step / (sum(each * each for each in slope) ** 0.5 or 1)
            rates = [max(0.0, rate + pace * each) for rate, each in zip(rates, slope, strict=True)]
        _, gain, rates = min(tried)
        return _Bound(goal, tuple(rate * self.unit / most for rate, most in zip(rates, limits, strict=True)), gain)

    def _hopeful(
        self, partials: list[_Partial], cover: tuple[int, ...], bare: int, bounds: list[_Bound]
    ) -> list[_Partial]:
        """Those that may yet reach a goal, likeliest first."""
        tests = []
        for bound in bounds:
            goal, (for_price, for_weight, for_cover) = bound.goal, bound.rates
            heavier = max(cover[: goal.heavy], default=0)
            if heavier < self.enough and (goal.heavy == self.classes or cover[goal.heavy] + bare >= self.enough):
                spare = for_price * goal.money + for_weight * self.load + for_cover * (self.enough - heavier)
                tests.append((for_price, for_weight, goal.money, spare + bound.gain * bare - goal.rating + 0.001))

        def shortfall(each: _Partial) -> float:
            lacks = (a * each[0] + b * each[1] + each[2] - most for a, b, money, most in tests if each[0] <= money)
            return min(lacks, default=1)

        return sorted((each for each in _unbeaten(partials) if shortfall(each) <= 0), key=shortfall)

    def _settled(self, cover: tuple[int, ...], bare: int) -> tuple[int, ...]:
        """Cover that has reached the threshold, or no longer can, need not be told apart any further."""
        return tuple(self.enough if each >= self.enough else 0 if each + bare < self.enough else each for each in cover)

    def mixes(self, goals: list[Goal], width: int) -> tuple[list[list[str]], bool]:
        """Mixes that may meet a goal, from the `width` likeliest of each kind; and whether that was all of them."""
        bounds, whole = [self._bound(goal) for goal in goals], True
        stages: dict[_Stage, list[_Partial]] = {(frozenset(), (0,) * self.classes): [(0, 0, 0, None)]}
        still_open = sorted(self.places, key=lambda place: -self.places[place])
        while still_open:
            fitting = [each for each in self.stock if still_open[0] in each.covers and each.covers <= set(still_open)]
            later = self._grown(stages, still_open.pop(0), fitting, sum(self.places[each] for each in still_open))
            stages = {}
            for (covered, cover), partials in later.items():
                bare = sum(self.places[each] for each in still_open if each not in covered)
                if kept := self._hopeful(partials, cover, bare, bounds):
                    stages[covered, cover], whole = kept[:width], whole and len(kept) <= width
        found = []
        for partials in stages.values():
            dearest_first = sorted(partials, key=lambda each: -each[0])
            cheapest = {-rating // self.unit: links for _, _, rating, links in dearest_first}
            found += [list(_names(links)) for links in cheapest.values()]
        return found, whole

    def _grown(
        self, stages: dict[_Stage, list[_Partial]], place: str, fitting: list[Stock], bare: int
    ) -> dict[_Stage, list[_Partial]]:
        if sum(map(len, stages.values())) * len(fitting) > _MOST_PARTIALS:
            raise BadInput("these packs have too many kinds of armor to search within a weight; leave the weight out")
        later: dict[_Stage, list[_Partial]] = {}
        for (covered, cover), partials in stages.items():
            later.setdefault((covered - {place}, self._settled(cover, bare)), []).extend(partials)
            for piece in (each for each in fitting if not covered & each.covers):
                grown = tuple(each + piece.share * (at >= piece.heavy) for at, each in enumerate(cover))
                later.setdefault(((covered | piece.covers) - {place}, self._settled(grown, bare)), []).extend(
                    (price + piece.price, weight + piece.weight, rating - piece.rating, (piece.id, rest))
                    for price, weight, rating, rest in partials
                    if price + piece.price <= self.money and weight + piece.weight <= self.load
                )
        return later


def _unbeaten(partials: list[_Partial]) -> list[_Partial]:
    """Cheapest first. The staircase holds the best rating seen so far for each weight."""
    weights: list[int] = []
    ratings: list[int] = []
    kept = []
    for partial in sorted(partials, key=lambda each: each[:3]):
        _, weight, rating, _ = partial
        at = end = bisect_right(weights, weight)
        if not at or ratings[at - 1] > rating:
            while end < len(ratings) and ratings[end] >= rating:
                end += 1
            weights[at:end], ratings[at:end] = [weight], [rating]
            kept.append(partial)
    return kept


def _names(links: object) -> Iterator[str]:
    while isinstance(links, tuple):
        name, links = links
        yield name
