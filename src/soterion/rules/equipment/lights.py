"""The light that a character sheds, and goods that are lit, put out and burnt down (G10)."""

from dataclasses import dataclass

from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Gear
from soterion.rules.schema.steps import ROUNDS_AN_HOUR, SECONDS_A_ROUND


@dataclass(frozen=True, slots=True)
class CarriedLight:
    """A stack of gear that can be lit."""

    id: str
    name: str
    quantity: int
    lit: bool
    light_ft: int
    seconds_left: int | None
    """Of one of them, without refilling it. None if it never burns out."""

    @property
    def time_left(self) -> str:
        """Such as "5 h 20 min", rounded up to the minute. It is empty if there is no end."""
        if self.seconds_left is None:
            return ""
        hours, minutes = divmod(-(-self.seconds_left // 60), 60)
        return " ".join(f"{n} {unit}" for n, unit in ((hours, "h"), (minutes, "min")) if n) or "empty"


def find_kind(item: Item, book: Book) -> Gear | None:
    """Return an item's entry. A sheet may spell it otherwise, if it was written before the gear was listed."""
    return book.gear.get(item.name) or book.indexes.gear.get(item.name)


def get_light_ft(item: Item, book: Book) -> int:
    """Return how far an item shines while it is lit, or 0 if it is no light."""
    return item.light_ft or (kind.light_ft if (kind := find_kind(item, book)) else 0)


def count_rounds_left(item: Item, book: Book) -> int | None:
    """Return how long a light will burn on what is in it, or None if it never burns out."""
    kind = find_kind(item, book)
    if item.rounds_left or not (kind and kind.burns_hours):
        return item.rounds_left
    return 0 if kind.fuel and not item.lit else max(1, int(kind.burns_hours * ROUNDS_AN_HOUR))


def describe_light(item: Item, book: Book) -> CarriedLight:
    kind, rounds = find_kind(item, book), count_rounds_left(item, book)
    name, seconds = kind.name if kind else item.name, rounds and rounds * SECONDS_A_ROUND
    return CarriedLight(item.id, name, item.quantity, item.lit, get_light_ft(item, book), seconds)


def list_lights(who: Character, book: Book) -> list[Item]:
    """List the gear that gives light, lit or not."""
    return [item for item in who.gear if item.quantity and get_light_ft(item, book)]


def measure_light(who: Character, rules: Ruleset) -> int:
    """Return the radius of the brightest light that a character has: of its own, its conditions or its goods."""
    book = rules.book
    race = book.races.get(who.race or "")
    own = who.light_ft if who.light_ft is not None else race.light_ft if race else 0
    lit = (get_light_ft(item, book) for item in who.gear if item.lit and item.quantity)
    held = (kind.light_ft for weapon in who.wielded if weapon.count != 0 and (kind := weapon.entry(book)))
    worn = (book.wearables[item.name].set.light_ft for item in who.armor if item.name in book.wearables)
    return max(0 if who.state.dead else own, 0, *lit, *held, *worn, *(each.light_ft for each in who.state.conditions))


def put_out(item: Item, book: Book) -> Item:
    """Return the item unlit, with the time that it has left. A torch that never burned stacks with new ones again."""
    if not item.lit:
        return item
    left, new = count_rounds_left(item, book), item.but(lit=False, rounds_left=None)
    return new if left == count_rounds_left(new, book) else new.but(rounds_left=left)


def burn_down(who: Character, rounds: int, book: Book) -> tuple[Character, list[Item]]:
    """Return the character so many rounds later, and the lights that went out meanwhile."""
    gear, spent = [], []
    for item in who.gear:
        left = count_rounds_left(item, book) if item.lit and item.quantity else None
        if left is None or left > rounds:
            gear.append(item if left is None else item.but(rounds_left=left - rounds))
            continue
        spent.append(item)
        if (kind := find_kind(item, book)) and kind.fuel:
            gear.append(item.but(lit=False, rounds_left=None))
    return who.but(gear=tuple(gear)), spent
