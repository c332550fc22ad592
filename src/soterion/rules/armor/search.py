"""The search through mixes of armor pieces, in whole numbers.

It covers the body place by place. A partial suit is dropped only if another with the same places open and the same
hindrance beats it on rating, price and weight at once, or if a bound shows that it can reach no goal.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter, mul

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.armor.pruning import unbeaten
from soterion.rules.armor.rates import fair_rates

# A partial suit leaves more or less than its part of the money and the load, and other bounds are then tighter.
_LIMIT_SCALES = [(scale * tilt, scale) for tilt in (1, 0.6, 1.6, 0.2, 5) for scale in (1, 2, 4, 0.5, 12)]
_MARGIN = 0.001  # for rounding in the bounds

# Price, weight, rating (negated, so that less is better in all three), and the pieces as a linked list.
_Partial = tuple[int, int, int, "tuple[str, object] | None"]
_COSTS = itemgetter(0, 1, 2)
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


_NOTHING = Stock("", frozenset(), 0, 0, 0, 0, 0)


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


@dataclass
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

    def __post_init__(self) -> None:
        self._kinds = self._list_kinds()
        self._known_bounds: dict[Goal, list[_Bound]] = {}  # A wider search mostly has the goals of the one before.

    def _list_kinds(self) -> list[tuple[int, float, float, float]]:
        """List the class, rating and weight of each kind of piece, and its lowest price, for one share of the body."""
        prices: dict[tuple[int, float, float], float] = {}
        for each in self.stock:
            kind = (each.heavy, each.rating / each.share, each.weight / each.share)
            prices[kind] = min(each.price / each.share, prices.get(kind, each.price))
        return [(*kind, price) for kind, price in prices.items()]

    def _bound(self, goal: Goal, money: float, load: float) -> _Bound:
        """Return the tightest bound for this much money and load. Costs are scaled so that each limit is 1."""
        most_of = most_money, most_load, most_cover = max(1, money), max(1, load), self.enough
        unit = self.unit
        ratings = [rating for _, rating, _, _ in self._kinds]
        costs = [
            [unit * price / most_money, unit * weight / most_load, unit * (heavy < goal.heavy) / most_cover]
            for heavy, _, weight, price in self._kinds
        ]
        rates = fair_rates(ratings, costs)
        gain = max([0.0, *(rating - sum(map(mul, rates, cost)) for rating, cost in zip(ratings, costs, strict=True))])
        return _Bound(goal, tuple(rate * self.unit / most for rate, most in zip(rates, most_of, strict=True)), gain)

    def _bounds(self, goal: Goal) -> list[_Bound]:
        """Return several bounds for a goal, or none if it is out of reach."""
        first = self._bound(goal, goal.money, self.load)
        if not self._may_serve(_NOTHING, first):
            return []
        others = (self._bound(goal, goal.money * a, self.load * b) for a, b in _LIMIT_SCALES if self.load)
        return list({tuple(f"{rate:.6e}" for rate in each.rates): each for each in (first, *others)}.values())

    def _may_serve(self, piece: Stock, bound: _Bound) -> bool:
        """Return whether the goal is in reach with this piece, if all else is as good as can be."""
        goal, (for_price, for_weight, for_cover) = bound.goal, bound.rates
        spare = for_price * (goal.money - piece.price) + for_weight * (self.load - piece.weight)
        spare += for_cover * (self.enough - piece.share * (piece.heavy < goal.heavy))
        return piece.rating + spare + bound.gain * (sum(self.places.values()) - piece.share) + _MARGIN >= goal.rating

    def _keep_promising(
        self, partials: list[_Partial], cover: tuple[int, ...], bare: int, bounds: dict[Goal, list[_Bound]]
    ) -> list[_Partial]:
        """Return the partial suits that may still reach a goal, those with the most money to spare first."""
        shortfalls: dict[int, float] = {}
        partials = unbeaten(partials, _COSTS)
        for goal, its_bounds in bounds.items():
            heavier = max(cover[: goal.heavy], default=0)
            if heavier >= self.enough or (goal.heavy < self.classes and cover[goal.heavy] + bare < self.enough):
                continue
            left = [(float(it[0] - goal.money), at, *it[:3]) for at, it in enumerate(partials) if it[0] <= goal.money]
            for bound in its_bounds:
                if not left:
                    break
                for_price, for_weight, for_cover = bound.rates
                spare = for_price * goal.money + for_weight * self.load + for_cover * (self.enough - heavier)
                most = spare + bound.gain * bare - goal.rating + _MARGIN
                in_copper = 1 / (for_price or 1e-30)
                left = [
                    (max(worst, lacks * in_copper), at, price, weight, rating)
                    for worst, at, price, weight, rating in left
                    if (lacks := for_price * price + for_weight * weight + rating - most) <= 0
                ]
            for worst, at, *_ in left:
                shortfalls[at] = min(worst, shortfalls.get(at, 0))
        return [partials[at] for at in sorted(shortfalls, key=shortfalls.__getitem__)]

    def _round_cover(self, cover: tuple[int, ...], bare: int) -> tuple[int, ...]:
        """Round cover to 0 or to the threshold once its outcome is certain, so that more partial suits merge."""
        return tuple(self.enough if each >= self.enough else 0 if each + bare < self.enough else each for each in cover)

    def mixes(self, goals: list[Goal], width: int) -> tuple[list[list[str]], bool]:
        """Return mixes that may meet a goal, keeping `width` at each stage, and whether none had to be dropped."""
        self._known_bounds.update({goal: self._bounds(goal) for goal in goals if goal not in self._known_bounds})
        bounds = {goal: its for goal in goals if (its := self._known_bounds[goal])}
        whole, tried = True, 0
        stock = [it for it in self.stock if any(all(self._may_serve(it, b) for b in some) for some in bounds.values())]
        stages: dict[_Stage, list[_Partial]] = {(frozenset(), (0,) * self.classes): [(0, 0, 0, None)]}
        still_open = sorted(self.places, key=lambda place: -self.places[place])
        while still_open:
            fitting = [each for each in stock if still_open[0] in each.covers and each.covers <= set(still_open)]
            tried += sum(map(len, stages.values())) * len(fitting)
            if tried > limits.PARTIAL_SUITS:
                advice = "leave the weight out" if self.load else "use fewer packs"
                raise BadInput(f"the search would try over {limits.PARTIAL_SUITS:,} mixes of armor; {advice}")
            later = self._add_pieces(stages, still_open.pop(0), fitting, sum(self.places[each] for each in still_open))
            stages = {}
            for (covered, cover), partials in later.items():
                bare = sum(self.places[each] for each in still_open if each not in covered)
                if kept := self._keep_promising(partials, cover, bare, bounds):
                    stages[covered, cover], whole = kept[:width], whole and len(kept) <= width
        found = []
        for partials in stages.values():
            dearest_first = sorted(partials, key=lambda each: -each[0])
            cheapest = {-rating // self.unit: links for _, _, rating, links in dearest_first}
            found += [list(_names(links)) for links in cheapest.values()]
        return found, whole

    def _add_pieces(
        self, stages: dict[_Stage, list[_Partial]], place: str, fitting: list[Stock], bare: int
    ) -> dict[_Stage, list[_Partial]]:
        later: dict[_Stage, list[_Partial]] = {}
        for (covered, cover), partials in stages.items():
            later.setdefault((covered - {place}, self._round_cover(cover, bare)), []).extend(partials)
            for piece in (each for each in fitting if not covered & each.covers):
                grown = tuple(each + piece.share * (at >= piece.heavy) for at, each in enumerate(cover))
                later.setdefault(((covered | piece.covers) - {place}, self._round_cover(grown, bare)), []).extend(
                    (price + piece.price, weight + piece.weight, rating - piece.rating, (piece.id, rest))
                    for price, weight, rating, rest in partials
                    if price + piece.price <= self.money and weight + piece.weight <= self.load
                )
        return later


def _names(links: object) -> Iterator[str]:
    while isinstance(links, tuple):
        name, links = links
        yield name
