"""Pareto filtering: dropping choices that another beats on price, weight and rating at once."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from typing import TypeVar

T = TypeVar("T")
Costs = tuple[int, Fraction | int, int]
"""Price, weight, and the rating negated, so that less is better in all three."""


def unbeaten(choices: Iterable[T], costs: Callable[[T], Costs]) -> list[T]:
    """Return the choices that no other beats, cheapest first. Of equal choices, the first is kept."""
    weights: list[Fraction | int] = []
    ratings: list[int] = []
    kept = []
    for choice in sorted(choices, key=costs):
        _, weight, rating = costs(choice)
        at = end = bisect_right(weights, weight)
        if not at or ratings[at - 1] > rating:
            while end < len(ratings) and ratings[end] >= rating:
                end += 1
            weights[at:end], ratings[at:end] = [weight], [rating]
            kept.append(choice)
    return kept


def unbeaten_by_their_like(choices: list[T], like: Callable[[T], Hashable], costs: Callable[[T], Costs]) -> list[T]:
    """Return, in their order, the choices that no other with the same `like` key beats."""
    groups: dict[Hashable, list[int]] = {}
    for at, choice in enumerate(choices):
        groups.setdefault(like(choice), []).append(at)
    kept = (at for group in groups.values() for at in unbeaten(group, lambda at: costs(choices[at])))
    return [choices[at] for at in sorted(kept)]
