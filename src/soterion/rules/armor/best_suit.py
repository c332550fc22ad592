"""The best suit that a budget buys."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import floor, lcm
from operator import attrgetter, le, lt

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.armor.pruning import Costs, unbeaten_by_their_like
from soterion.rules.armor.search import Goal, Mixer, Stock
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character, read_character
from soterion.rules.combat.attacks import Attacker
from soterion.rules.equipment import suits
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.content import ArmorSet
from soterion.rules.schema.enums import Size
from soterion.rules.schema.fields import Exact, Model, located
from soterion.rules.schema.lookups import TierId
from soterion.rules.schema.money import Money

_WIDTHS = (3, 3, 20, 100, sys.maxsize)
# How bad a suit is, by its rating and its class of hindrance.
Badness = Callable[[int, str | None], Fraction | int]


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
        """Return the cheapest suit with the highest rating, including its doublet."""
        return self._best(lambda rating, hindrance: -rating, [])

    def safest_for(self, wearer: Character, tier: str = "average") -> Suit:
        """Return the cheapest suit with the least expected damage from a foe of a tier, counting lost evasion."""
        book = self.rules.book
        examples = {each.set.hindrance: (Item(name=each.id),) for each in book.wearables.values() if each.pieces}

        @cache  # The search ranks thousands of suits, which have few ratings among them.
        def harm(rating: int, hindrance: str | None) -> Fraction:
            # Any suit of the class will do, with the difference in rating made up.
            worn = examples[hindrance] if hindrance else ()
            more = rating - Suit.of(worn, self.size, self.rules).rating
            return expected_harm(wearer.but(armor=worn, natural_armor=wearer.natural_armor + more), tier, self.rules)

        return self._best(harm, [each.id for each in suits.heaviest_first(book) if each.id in examples])

    def _best(self, badness: Badness, classes: list[str]) -> Suit:
        """Search ever more widely for a better or cheaper suit, until a search has been exhaustive."""
        kinds = self._worth_trying(classes)
        order = {each.id: at for at, each in enumerate(each for kind in kinds for each in (kind, *kind.pieces))}
        ratings = range(max(each.set.rating for each in kinds) + 1)
        beneath = [self._suit(names) for names in ([], *([each.id] for each in kinds if each.set.doublet))]
        mixers = [self._mixer(kinds, each, classes) for each in beneath]

        def rank(suit: Suit) -> tuple[Fraction | int, Money, int]:
            heavy = suit.hindrance
            return badness(suit.rating, heavy.id if heavy else None), suit.price, len(suit.worn)

        def allowed(under: Suit, mixes: Iterable[list[str]]) -> Iterator[Suit]:
            for names in mixes:
                suit = self._suit([*(each.id for each, _ in under.worn), *sorted(names, key=order.__getitem__)])
                light = self.weight_limit is None or suit.weight_lb <= self.weight_limit
                if light and suit.price <= self.budget and not suit.needs_doublet:
                    yield suit

        def goals(under: Suit, unit: int) -> Iterator[Goal]:
            bad, price, _ = rank(best)
            for heavy, hindrance in enumerate([*classes, None]):
                for beats, money in ((le, price - Money(1)), (lt, self.budget)):
                    least = next((each for each in ratings if beats(badness(each, hindrance), bad)), None)
                    if least is not None and money >= under.price:
                        yield Goal(heavy, least * unit * (least > under.rating), (money - under.price).copper)

        wholes = [[], *([each.id] for each in kinds if each.pieces)]
        best = min((suit for under in beneath for suit in allowed(under, wholes)), key=rank)
        for width in _WIDTHS:
            proven = True
            for under, mixer in zip(beneath, mixers, strict=True):
                mixes, whole = mixer.mixes(list(goals(under, mixer.unit)), width)
                best, proven = min([best, *allowed(under, mixes)], key=rank), proven and whole
            if proven:
                break
        return best

    def _worth_trying(self, classes: list[str]) -> list[Armor]:
        """Return the kinds of armor that no other of the same cut and class beats."""
        book = self.rules.book

        def like(kind: ArmorSet) -> Hashable:
            return kind.doublet or (kind.cut, kind.needs_doublet, bool(classes) and kind.hindrance)

        def costs(kind: ArmorSet) -> Costs:
            return kind.price.copper, 0 if self.weight_limit is None else kind.weight_lb, -kind.rating

        kinds = unbeaten_by_their_like(list(book.armor.values()), like, costs)
        if len(kinds) > limits.SEARCHED_ARMOR or sum(each.doublet for each in kinds) > limits.SEARCHED_DOUBLETS:
            advice = "use fewer packs" if self.weight_limit is None else "leave the weight out"
            raise BadInput(
                f"the best suit can be found among at most {limits.SEARCHED_ARMOR} kinds of armor that no other beats, "
                f"{limits.SEARCHED_DOUBLETS} of them doublets; {advice}"
            )
        return [book.wearables[each.id] for each in kinds]

    def _suit(self, names: list[str]) -> Suit:
        return Suit.of([Item(name=name) for name in names], self.size, self.rules)

    def _mixer(self, kinds: list[Armor], beneath: Suit, classes: list[str]) -> Mixer:
        book, size, limit = self.rules.book, self.size, self.weight_limit
        pieces = [p for each in kinds for p in each.pieces if beneath.worn or not p.set.needs_doublet]
        weights = {p.id: Fraction(0) if limit is None else suits.weight_lb(p, size, book) for p in pieces}
        unit = lcm(*(each.denominator for each in (*book.places.values(), *weights.values())), 2)
        stock = [
            Stock(
                id=piece.id,
                covers=piece.covers,
                share=int(piece.share * unit),
                price=suits.price(piece, size, book).copper,
                weight=int(weights[piece.id] * unit),
                rating=int(piece.rating * unit),
                heavy=classes.index(piece.set.hindrance) if piece.set.hindrance in classes else len(classes),
            )
            for piece in pieces
        ]
        best = unbeaten_by_their_like(stock, attrgetter("covers", "heavy"), lambda p: (p.price, p.weight, -p.rating))
        return Mixer(
            stock=best,
            places={place: int(share * unit) for place, share in book.places.items()},
            unit=unit,
            money=(self.budget - beneath.price).copper,
            load=0 if limit is None else floor((limit - beneath.weight_lb) * unit),
            classes=len(classes),
            enough=unit // 2 if self.rules.rulings.mixed_armor == "half-cover" else 1,
        )


def expected_harm(wearer: Character, tier: str, rules: Ruleset) -> Fraction:
    """Return the damage to expect from one attack by an instant foe of the wearer's size."""
    foe = read_character({"name": "Foe", "tier": tier, "size": wearer.size}, rules.book)
    fresh = wearer.but(state=foe.state)
    return Attacker(foe, foe.weapons[0], rules).strike(fresh).expected_damage
