"""Sheet files, each of which holds one character."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.documents import read_document, write_document
from soterion.formats.files.detect import expecting
from soterion.names import fold
from soterion.rules.characters.character import Character, read_character
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import Model, Name, located
from soterion.rules.validation import missing

PackNames = Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)]


class _Needs(Model):
    packs: PackNames = ()


def read_pack_names(data: Any) -> tuple[str, ...]:
    typed = {key: value for key, value in data.items() if fold(key) == "packs"} if isinstance(data, dict) else {}
    return located(lambda: _Needs.model_validate(typed)).packs


def list_absent_packs(packs: tuple[str, ...], book: Book) -> list[str]:
    return [name for name in packs if fold(name) not in map(fold, book.packs)]


def choose_book(packs: tuple[str, ...], book: Book) -> Book:
    """Return the book to read a file with. If one of its packs is missing, unknown names are accepted."""
    return book.but(lenient=True) if list_absent_packs(packs, book) else book


def list_missing_packs(
    cast: Iterable[Character], book: Book, gone: tuple[str, ...] = (), skills: Iterable[str] = ()
) -> tuple[str, ...]:
    """Return the missing packs that a file must name so that its characters and `skills` still open.

    A table of format 1 did not store the names of those that were `gone`.
    """
    lacking = any(missing(who, book) for who in cast) or not all(map(book.known_skill, skills))
    return (gone or ("an unknown pack",)) if lacking else ()


def packs_field(packs: tuple[str, ...], book: Book) -> dict[str, Any]:
    names = [*book.packs, *list_absent_packs(packs, book)]
    return {"packs": names} if names else {}


@dataclass(frozen=True)
class Sheet:
    who: Character
    packs: tuple[str, ...] = ()
    """Those that it was made with."""

    def fields(self, book: Book) -> dict[str, Any]:
        return packs_field(self.packs, book) | self.who.written()


def _extract_creature(data: dict[str, Any]) -> dict[str, Any] | None:
    """Return a sheet's fields if the data is a pack of just one creature, as `creature read` prints."""
    creatures = data.get("creatures")
    if len(data) != 1 or not isinstance(creatures, dict) or len(creatures) != 1:
        return None
    ((name, fields),) = creatures.items()
    return {"name": name} | fields if isinstance(fields, dict) else None


def read_sheet(data: dict[str, Any], book: Book) -> Sheet:
    data = _extract_creature(data) or data
    packs, fields = read_pack_names(data), {key: value for key, value in data.items() if fold(key) != "packs"}
    with expecting("sheet", data):
        return Sheet(read_character(fields, choose_book(packs, book)), packs)


def open_sheet(path: Path, book: Book) -> Sheet:
    return located(lambda: read_sheet(read_document(path), book), str(path))


def save_sheet(path: Path, sheet: Sheet, book: Book) -> None:
    write_document(path, sheet.fields(book))
