"""Detecting misspelt pool names. A pool needs no entry, so only a similar name reveals a mistake."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from soterion.rules.characters.character import Character
from soterion.rules.schema.abilities import Ability, CharacterClass
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Creature
from soterion.rules.schema.entries import Entry

_USUAL = "mana"
_ALIKE = 0.75


def pools_in(entry: Entry, book: Book) -> set[str]:
    """Return the ids of the pools that an entry spends or gives."""
    if isinstance(entry, Ability):
        return set(entry.cost)
    if isinstance(entry, CharacterClass):
        return {key for level in entry.levels.values() for key in level.pools}
    return set(map(book.pool_id, entry.sheet.get("pools", ()))) if isinstance(entry, Creature) else set()


def misspelt(typed: Iterable[str], book: Book, cast: Iterable[Character] = (), but: Entry | None = None) -> list[str]:
    """Return a message for each unknown pool whose name is close to that of a known one."""
    entries = (each for rows in (book.abilities, book.classes, book.creatures) for each in rows.values())
    known = {_USUAL, *book.pools, *(key for each in entries if each is not but for key in pools_in(each, book))}
    known.update(key for who in cast for key in who.pools)
    names = sorted({book.pool_name(key).lower() for key in known})
    return [
        f"unknown pool {key!r}; did you mean {near!r}? If it is another pool, give it an entry under pools"
        for key in sorted(set(typed) - known)
        for near in get_close_matches(book.pool_name(key), names, n=1, cutoff=_ALIKE)
    ]


def misspelt_pools(entry: Entry, book: Book, cast: Iterable[Character] = ()) -> Iterator[str]:
    if typed := pools_in(entry, book):
        yield from misspelt(typed, book, cast, but=entry)
