"""What a correction would change about each character, in a few words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from soterion.play.table import Table
from soterion.play.view import Figure, view
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book

_NONE = "none"


@dataclass(frozen=True, slots=True)
class Consequence:
    who: str
    what: str
    before: str
    after: str


def _facts(figure: Figure | None, book: Book) -> dict[str, str]:
    if not (figure and figure.numbers):
        return {"At the table": "no"}
    numbers, goods = figure.numbers, inventory.possessions(figure.numbers.sheet)
    return {
        "At the table": "yes",
        "Health": str(numbers.health),
        "Core": str(numbers.core),
        "State": figure.status.value,
        "Money": str(numbers.sheet.purse),
        "Experience": str(numbers.sheet.experience),
        "Conditions": ", ".join(figure.tags) or _NONE,
        **{name.capitalize(): str(left) for name, left, _ in numbers.pools},
        "Place": ", ".join(map(str, figure.at or ())) or _NONE,
        **{f"Has {inventory.title(each, book)}": str(inventory.how_many(each)) for each in goods},
    }


def _shared(table: Table, book: Book) -> dict[str, str]:
    held: Counter[str] = Counter()
    for goods in table.common.goods:
        held[f"{inventory.title(goods, book)} in the common pack"] += inventory.how_many(goods)
    return {"Time": str(table.clock), "Common purse": str(table.common.purse)} | {k: str(n) for k, n in held.items()}


def consequences(before: Table, old_book: Book, after: Table, new_book: Book) -> Iterator[Consequence]:
    """As the Narrator sees them."""
    was, now = (
        {each.id: each for each in view(*pair).characters.values()} for pair in ((before, old_book), (after, new_book))
    )
    for key, figure in (was | now).items():
        old, new = _facts(was.get(key), old_book), _facts(now.get(key), new_book)
        for what in old | new if key in was and key in now else ["At the table"]:
            if old.get(what) != new.get(what):
                yield Consequence(figure.name, what, old.get(what, _NONE), new.get(what, _NONE))
    old, new = _shared(before, old_book), _shared(after, new_book)
    for what in old | new:
        if old.get(what) != new.get(what):
            yield Consequence("The party", what, old.get(what, _NONE), new.get(what, _NONE))
    if (slots := [each.awaited(narrator=True) for each in (before, after)])[0] != slots[1]:
        words = (f"{each['actor'] or 'nobody'}, round {each['round']}" if each else "no fight" for each in slots)
        yield Consequence("The fight", "Whose slot", *words)
