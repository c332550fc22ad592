"""Suggesting a name or a trait from a random table, without logging a roll."""

from collections.abc import Iterable

from soterion import limits
from soterion.dice.sources import Dice
from soterion.names import fold
from soterion.play.text.narrator_parts import for_players
from soterion.rules.schema.book import Book

_TRIES = 50


def suggest_text(table_id: str, book: Book, dice: Dice, avoided: Iterable[str] = ()) -> str:
    """Return the text of a roll, as players may read it. It is one of `avoided` only if little else is left."""
    taken, text = {"", *map(fold, avoided)}, ""
    for _ in range(_TRIES):
        entries = book.tables[table_id].roll_through(book.tables, dice)
        text = for_players(" ".join(entry.text for _, _, entry in entries if entry.text))[: limits.TEXT_LENGTH]
        if fold(text) not in taken:
            break
    return text
