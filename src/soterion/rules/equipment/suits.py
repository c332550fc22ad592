"""A suit of armor: its rating, soak, cost and hindrance (A1 to A6)."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from soterion.names import listed
from soterion.rules.characters.belongings import Item
from soterion.rules.schema.book import Armor, Book, Ruleset
from soterion.rules.schema.content import Hindrance
from soterion.rules.schema.enums import Origin, Size
from soterion.rules.schema.money import Money
from soterion.rules.schema.steps import SECONDS_A_ROUND

HALF = Fraction(1, 2)


def price(armor: Armor, size: Size, book: Book) -> Money:
    """Return the price for a size. The medium price is rounded first, and then scaled."""
    return armor.set.price.times(armor.share).times(book.sizes[size])


def weight_lb(armor: Armor, size: Size, book: Book) -> Fraction:
    return armor.set.weight_lb * armor.share * book.sizes[size]


def heaviest_first(book: Book) -> list[Hindrance]:
    return sorted(book.hindrances.values(), key=lambda each: (each.defense, each.agility))


@dataclass(frozen=True)
class Suit:
    """Armor worn together. Items that the book does not know, as when a pack is gone, count for nothing."""

    worn: tuple[tuple[Armor, Item], ...]
    size: Size
    rules: Ruleset

    @staticmethod
    def of(items: Iterable[Item], size: Size, rules: Ruleset) -> "Suit":
        known = rules.book.wearables
        return Suit(tuple((known[item.name], item) for item in items if item.name in known), size, rules)

    @property
    def outer(self) -> list[Armor]:
        return [armor for armor, _ in self.worn if not armor.set.doublet]

    @property
    def exact_rating(self) -> Fraction:
        return sum((armor.rating for armor in self.outer), Fraction(0))

    @property
    def rating(self) -> int:
        doublet_counts = self.rules.rulings.doublet_under_pieces or not self.outer
        doublets = (armor.set.rating for armor, _ in self.worn if armor.set.doublet and doublet_counts)
        return max([int(self.exact_rating), *doublets])

    @property
    def craft_bonus(self) -> int:
        alone = not self.outer
        return int(sum(min(item.bonus, armor.rating) for armor, item in self.worn if alone or not armor.set.doublet))

    @property
    def soak(self) -> int:
        return self.rating + self.craft_bonus

    @property
    def price(self) -> Money:
        return sum((price(armor, item.size or self.size, self.rules.book) for armor, item in self.worn), Money(0))

    @property
    def weight_lb(self) -> Fraction:
        book = self.rules.book
        return sum((weight_lb(armor, item.size or self.size, book) for armor, item in self.worn), Fraction(0))

    @property
    def seconds_to_don(self) -> int:
        return SECONDS_A_ROUND * sum(armor.parts * armor.set.rounds_a_piece for armor, _ in self.worn)

    @property
    def needs_doublet(self) -> bool:
        sets = [armor.set for armor, _ in self.worn]
        return any(kind.needs_doublet for kind in sets) and not any(kind.doublet for kind in sets)

    @property
    def hindrance(self) -> Hindrance | None:
        """The heaviest class that, with those heavier, covers enough of the body."""
        rulings, cover = self.rules.rulings, Fraction(0)
        for heavy in heaviest_first(self.rules.book):
            cover += sum(armor.share for armor in self.outer if armor.set.hindrance == heavy.id)
            if cover >= HALF or (cover and rulings.mixed_armor == "any-piece"):
                halved = heavy.id == "chain" and rulings.chain_agility == "half"
                mixed = any(armor.set.hindrance != heavy.id for armor in self.outer) or cover < 1
                origin = Origin.RULING if mixed else heavy.origin
                return heavy.but(agility=HALF if halved else heavy.agility, origin=origin)
        return None

    @property
    def overlaps(self) -> list[str]:
        if self.rules.rulings.pieces_may_overlap:
            return []
        return [
            f"{one.name} and {other.name.lower()} both cover {_places(shared, self.rules.book)}"
            for (one, _), (other, _) in combinations(self.worn, 2)
            if one.set.doublet == other.set.doublet and (shared := one.covers & other.covers)
        ]

    @property
    def problems(self) -> list[str]:
        misfits = [
            f"{armor.name} was made for a {item.size} wearer, not a {self.size} one"
            for armor, item in self.worn
            if item.size not in (None, self.size) and self.rules.rulings.armor_must_fit
        ]
        bare = ["Metal armor needs a doublet beneath"] if self.needs_doublet else []
        return [*self.overlaps, *misfits, *bare]


def _places(places: frozenset[str], book: Book) -> str:
    if len(places) == len(book.places):
        return "the whole body"
    return "the " + listed(place.replace("-", " ") for place in book.places if place in places)
