"""What one viewer sees of a table. It is built from what they may see, never by removing things."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from soterion.play.draft import numbers_open
from soterion.play.table import Table
from soterion.rules.armor import Suit
from soterion.rules.attacks import plain_target_number
from soterion.rules.book import Book, Ruleset
from soterion.rules.character import Character
from soterion.rules.health import health_pool, status, vitals
from soterion.rules.terms import Breakdown
from soterion.rules.words import Status

_LOOKS = (
    (Fraction(1), "unhurt"),
    (Fraction(2, 3), "scratched"),
    (Fraction(1, 3), "wounded"),
    (Fraction(0), "badly hurt"),
)


@dataclass(frozen=True, slots=True)
class Numbers:
    sheet: Character
    health: int
    health_pool: int
    core: int
    full_core: int
    armor_rating: int
    target_number: Breakdown


@dataclass(frozen=True, slots=True)
class Figure:
    """A character as the viewer sees it."""

    name: str
    side: str
    status: Status
    looks: str
    numbers: Numbers | None

    def fields(self) -> dict[str, Any]:
        found: dict[str, Any] = {"side": self.side, "status": self.status.value, "looks": self.looks}
        if known := self.numbers:
            found |= {
                "health": known.health,
                "health_pool": known.health_pool,
                "core": known.core,
                "armor_rating": known.armor_rating,
                "target_number": known.target_number.total,
                "purse_copper": known.sheet.purse.copper,
                "sheet": known.sheet.written(),
            }
        return found


@dataclass(frozen=True, slots=True)
class View:
    characters: dict[str, Figure]
    devices: tuple[str, ...]

    def fields(self) -> dict[str, Any]:
        return {"characters": {name: each.fields() for name, each in self.characters.items()}}


def figure(who: Character, rules: Ruleset, *, narrator: bool) -> Figure:
    now, pool, state = vitals(who, rules), health_pool(who, rules), status(who, rules)
    looks = (
        next(word for share, word in _LOOKS if now.health >= share * pool) if state is Status.STANDING else state.value
    )
    numbers = None
    if narrator or numbers_open(who):
        rating = Suit.of(who.armor, who.size, rules).rating
        numbers = Numbers(who, now.health, pool, now.core, now.full_core, rating, plain_target_number(who, rules))
    return Figure(who.name, who.side, state, looks, numbers)


def view(table: Table, book: Book, player: str | None = None) -> View:
    """The table as a player sees it, or with no player as the Narrator does."""
    rules, narrator = Ruleset(book, table.rulings), player is None
    figures = {
        who.name: figure(who, rules, narrator=narrator) for who in table.characters if narrator or not who.hidden
    }
    return View(figures, tuple(device.name for device in table.devices))
