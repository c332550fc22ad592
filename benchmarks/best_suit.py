"""The best suit among 200 and 2,000 more kinds of armor, against the book's own. Exits 1 past 10 times as long."""

import sys
from fractions import Fraction
from random import Random
from time import process_time

from soterion.errors import BadInput
from soterion.packs.loading import book_with, built_in, read_pack
from soterion.rules.armor.best_suit import Outfitter
from soterion.rules.characters.character import read_character
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Size
from soterion.rules.schema.money import Money

TARGET = 10


def armor(random, *, priced_by_worth):
    """Where what is lighter or better always costs more, few kinds beat any other. That is the hard case."""
    rating, cut = random.randint(1, 20), random.choice(["cloth", "leather", "chain", "plate"])
    price, weight = random.randint(500, 90_000), random.randint(20, 900) / 10
    if priced_by_worth:
        fineness = random.uniform(0.6, 1.6)
        price, weight = round(320 * rating * fineness * random.uniform(0.95, 1.05)), round(6 * rating / fineness, 1)
    metal = {"hindrance": cut, "needs_doublet": True} if cut in ("chain", "plate") else {}
    return {"cut": cut, "rating": rating, "price": price, "weight_lb": weight} | metal


def slowest(book, pounds):
    """Of the highest rated and the safest suit, for three budgets."""
    who, times = read_character({"name": "A", "skills": {"defense": 8}}, book), []
    for drachma in (700, 1500, 3000):
        shop = Outfitter(Size.MEDIUM, Money(100 * drachma), Ruleset(book), pounds)
        for search in (shop.highest_rated, lambda shop=shop: shop.safest_for(who)):
            start, outcome = process_time(), "found"
            try:
                search()
            except BadInput:
                outcome = "refused"
            times.append((process_time() - start, outcome))
    return max(times)


if __name__ == "__main__":
    usual = max(slowest(built_in(), pounds)[0] for pounds in (None, Fraction(40)))
    print(f"the book's own armor: {1000 * usual:.0f} ms")
    ratios = []
    for count in (200, 2000):
        for by_worth in (False, True):
            random = Random(1)
            kinds = {f"kind-{number}": armor(random, priced_by_worth=by_worth) for number in range(count)}
            book = book_with([read_pack({"armor": kinds}, "pack")])
            for pounds in (None, Fraction(40)):
                seconds, outcome = slowest(book, pounds)
                ratios.append(seconds / usual)
                case = f"{count} kinds, priced {'by worth' if by_worth else 'at random'}, weight limit {pounds}"
                print(f"{case}: {outcome} in {1000 * seconds:.0f} ms, {ratios[-1]:.1f} times as long")
    sys.exit(max(ratios) > TARGET)
