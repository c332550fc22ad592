"""The best suit that a budget buys.

The search covers the body place by place. Of the partial suits that leave the same places open and hinder alike, it
drops only those that another beats on rating, price and weight at once, so the best suit is never dropped.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from soterion.rules import armor
from soterion.rules.armor import Suit
from soterion.rules.attacks import Attacker
from soterion.rules.belongings import Item
from soterion.rules.book import Armor, Book, Ruleset
from soterion.rules.character import Character, read_character
from soterion.rules.fields import Exact, Model, located
from soterion.rules.lookups import TierId
from soterion.rules.money import Money
from soterion.rules.words import Size

# Price, weight, rating (negated, so that less is better in all three), and the pieces as a linked list.
_Partial = tuple[int, int, int, "tuple[str, object] | None"]
_Stage = tuple[frozenset[str], tuple[int, ...]]


class Order(Model):
    """What a buyer asks for, as typed."""

    budget: Money
    weight: Exact | None = None
    against: TierId = "average"

    @staticmethod
    def read(fields: object, book: Book) -> "Order":
        return located(lambda: Order.model_validate(fields, context=book))

    def filled(self, wearer: Character, rules: Ruleset, *, safest: bool) -> Suit:
        shop = Outfitter(wearer.size, self.budget, rules, self.weight)
        return shop.safest_for(wearer, self.against) if safest else shop.highest_rated()


@dataclass(frozen=True)
class Outfitter:
    size: Size
    budget: Money
    rules: Ruleset
    weight_limit: Fraction | None = None

    def highest_rated(self) -> Suit:
        """The highest rating, then the lowest price, doublet included."""
        return self._best(lambda suit: -suit.rating, hindrance_matters=False)

    def safest_for(self, wearer: Character, tier: str = "average") -> Suit:
        """The least damage to expect from a foe of a tier, then the lowest price. Lost evasion counts against it."""
        known: dict[object, Fraction] = {}

        def harm(suit: Suit) -> Fraction:
            key = (suit.rating, suit.hindrance and suit.hindrance.id)
            if key not in known:
                known[key] = expected_harm(wearer.but(armor=tuple(item for _, item in suit.worn)), tier, self.rules)
            return known[key]

        return self._best(harm, hindrance_matters=True)

    def _best(self, badness: Callable[[Suit], Fraction | int], *, hindrance_matters: bool) -> Suit:
        wearables = self.rules.book.wearables.values()
        wholes = [[each.id] for each in wearables if each.pieces]
        suits = []
        for doublet in ([], *([each.id] for each in wearables if each.set.doublet)):
            for names in (*wholes, [], *self._mixes(self._suit(doublet), hindrance_matters)):
                suit = self._suit([*doublet, *names])
                light = self.weight_limit is None or suit.weight_lb <= self.weight_limit
                suits += [suit] if light and suit.price <= self.budget and not suit.needs_doublet else []
        return min(suits, key=lambda suit: (badness(suit), suit.price, len(suit.worn)))

    def _suit(self, names: list[str]) -> Suit:
        return Suit.of([Item(name=name) for name in names], self.size, self.rules)

    def _mixes(self, beneath: Suit, hindrance_matters: bool) -> Iterator[list[str]]:
        """For each whole rating and each hindrance, the cheapest pieces to wear over what is beneath."""
        book, size = self.rules.book, self.size
        pieces = [p for each in book.wearables.values() for p in each.pieces if beneath.worn or not p.set.needs_doublet]
        unit = lcm(*(n.denominator for p in pieces for n in (p.share, armor.weight_lb(p, size, book))), 2)
        money = (self.budget - beneath.price).copper
        load = 0 if self.weight_limit is None else int((self.weight_limit - beneath.weight_lb) * unit)
        classes = [each.id for each in armor.heaviest_first(book)] if hindrance_matters else []
        enough = unit // 2 if self.rules.rulings.mixed_armor == "half-cover" else 1

        def figures(piece: Armor) -> tuple[int, int, int, tuple[int, ...]]:
            weight = 0 if self.weight_limit is None else int(armor.weight_lb(piece, size, book) * unit)
            heavy = classes.index(piece.set.hindrance) if piece.set.hindrance in classes else len(classes)
            cover = tuple(int(piece.share * unit) * (at >= heavy) for at in range(len(classes)))
            return armor.price(piece, size, book).copper, weight, int(piece.rating * unit), cover

        stages: dict[_Stage, list[_Partial]] = {(frozenset(), (0,) * len(classes)): [(0, 0, 0, None)]}
        still_open = sorted(book.places, key=lambda place: -book.places[place])
        while still_open:
            place, spare = still_open[0], int(sum(book.places[each] for each in still_open[1:]) * unit)
            fitting = [(p, *figures(p)) for p in pieces if place in p.covers and p.covers <= set(still_open)]
            later: dict[_Stage, list[_Partial]] = {}
            for (covered, cover), partials in stages.items():
                later.setdefault((covered - {place}, _settled(cover, enough, spare)), []).extend(partials)
                for piece, price, weight, rating, more in fitting:
                    if not covered & piece.covers:
                        grown = _settled(tuple(a + b for a, b in zip(cover, more, strict=True)), enough, spare)
                        later.setdefault(((covered | piece.covers) - {place}, grown), []).extend(
                            (p + price, w + weight, r - rating, (piece.id, rest))
                            for p, w, r, rest in partials
                            if p + price <= money and w + weight <= load
                        )
            stages = {stage: _unbeaten(partials) for stage, partials in later.items() if partials}
            still_open.pop(0)
        order = list(book.wearables)
        for partials in stages.values():
            cheapest = {-rating // unit: links for _, _, rating, links in reversed(partials)}
            yield from (sorted(_names(links), key=order.index) for links in cheapest.values())


def _settled(cover: tuple[int, ...], enough: int, spare: int) -> tuple[int, ...]:
    """Cover that has reached the threshold, or no longer can, need not be told apart any further."""
    return tuple(
        enough if any(c >= enough for c in cover[: at + 1]) else 0 if each + spare < enough else each
        for at, each in enumerate(cover)
    )


def _unbeaten(partials: list[_Partial]) -> list[_Partial]:
    """Cheapest first, without those that a cheaper one of the same weight matches in rating."""
    best: dict[int, int] = {}
    kept = []
    for partial in sorted(partials, key=lambda each: each[:3]):
        if partial[2] < best.get(partial[1], 1):
            best[partial[1]] = partial[2]
            kept.append(partial)
    return kept


def _names(links: object) -> Iterator[str]:
    while isinstance(links, tuple):
        name, links = links
        yield name


def expected_harm(wearer: Character, tier: str, rules: Ruleset) -> Fraction:
    """The damage to expect from one attack by an instant foe of the wearer's size."""
    foe = read_character({"name": "Foe", "tier": tier, "size": wearer.size}, rules.book)
    fresh = wearer.but(state=foe.state)
    return Attacker(foe, foe.weapons[0], rules).strike(fresh).expected_damage
