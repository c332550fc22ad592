"""Loading packs, and building a book from the built-in content with packs on top."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from soterion import limits
from soterion.documents import parse_document, read_document
from soterion.errors import BadInput
from soterion.packs.checking import check_book
from soterion.packs.merging import SECTIONS, SETS, PackFile, keep_readable, merge_pack
from soterion.packs.mistakes import Mistakes, read_book
from soterion.rules.characters.pools import misspelt_pools
from soterion.rules.schema.book import Book
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import located, locating


@dataclass(frozen=True)
class Pack:
    name: str
    sections: dict[str, Any]
    source: str
    """Its file, for messages."""

    def fields(self) -> dict[str, Any]:
        return {"name": self.name} | self.sections


def read_pack(data: dict[str, Any], source: str) -> Pack:
    """Validate a pack's outline. A pack with no name takes that of its file."""
    with locating(source), locating():
        file = PackFile.model_validate({"name": Path(source).stem[-limits.NAME_LENGTH :]} | PackFile.tidy(data))
    return Pack(file.name, file.model_dump(mode="json", exclude={"name"}, exclude_unset=True), source)


def open_pack(path: Path) -> Pack:
    return read_pack(located(lambda: read_document(path), str(path)), str(path))


@cache  # Reading the book takes 50 ms, and the rules' caches tell books apart by identity.
def _read_built_in() -> tuple[dict[str, Any], Book]:
    """Return the built-in content as the data that packs are merged into, and as a book."""
    sections: dict[str, Any] = {}
    for file in files(__package__).joinpath("book").iterdir():
        sections |= parse_document(file.read_bytes())
    data = merge_pack({}, sections, None, "", Mistakes())
    return data, Book.model_validate(data)


def built_in() -> Book:
    return _read_built_in()[1]


def example_pack() -> Pack:
    """Return the example pack of classes, abilities and creatures."""
    return read_pack(parse_document((files(__package__) / "example.toml").read_bytes()), "example.toml")


def book_with(packs: Iterable[Pack]) -> Book:
    """Build the book with these packs, each overriding the last. An error names the pack at fault."""
    data, book = _read_built_in()
    former: list[Entry] = []
    for number, pack in enumerate(packs):
        if number >= limits.PACKS:
            raise BadInput(f"at most {limits.PACKS} packs can be used together")
        with locating(pack.source):
            mistakes, beneath = Mistakes(), data
            data = merge_pack(data, pack.sections, book, pack.name, mistakes) | {"packs": (*book.packs, pack.name)}
            read = _read_changes(data, beneath, mistakes)
            former += [*book.weapons.values(), *book.conditions.values()]
            book = check_book(read.changed(**_reuse_unchanged(read, book, pack)), mistakes)
            if mistakes.lines:
                raise BadInput("\n".join(mistakes.lines))
    return book.changed(former_entries=former.copy) if former else book


def _read_changes(data: dict[str, Any], beneath: dict[str, Any], mistakes: Mistakes) -> Book:
    """Validate the book's data, but for the built-in entries that no pack has touched, which are most of it."""
    (usual, book), sections = _read_built_in(), (*SECTIONS, *SETS)
    touched = {
        section: {key: row for key, row in data[section].items() if row is not usual[section].get(key)}
        for section in sections
    }
    try:
        read = Book.model_validate(data | touched)
    except ValidationError:
        return read_book(data, beneath, mistakes)
    entries = {section: getattr(book, section) | getattr(read, section) for section in sections}
    return read.changed(**{section: {key: entries[section][key] for key in data[section]} for section in sections})


def _reuse_unchanged(read: Book, beneath: Book, pack: Pack) -> dict[str, Any]:
    """Return the sections, reusing the checked entries that the pack did not change.

    Those refer to others by id, so the pack can rename the others.
    """
    return {
        section: {
            key: entry if entry.pack in (pack.name, "") else getattr(beneath, section).get(key, entry)
            for key, entry in getattr(read, section).items()
        }
        for section in SECTIONS
    }


def find_mistakes(data: dict[str, Any], source: str, beneath: Iterable[Pack] = ()) -> list[str]:
    """List all of a pack's mistakes. An unreadable section does not hide those in the others."""
    outline, found = Mistakes(), []
    try:
        with locating(source):
            sections = keep_readable(
                data, lambda part: PackFile.model_validate({"name": "a"} | PackFile.tidy(part)), outline
            )
        found += [f"{source}: {line}" for line in outline.lines]
        pack = read_pack(sections, source)
        book = book_with([*beneath, pack])
        for section in SECTIONS:
            own = (entry for entry in getattr(book, section).values() if entry.pack == pack.name)
            found += [f"{source}: {section}.{it.id}: {line}" for it in own for line in misspelt_pools(it, book)]
    except BadInput as fault:
        found += str(fault).splitlines()
    return found


def open_book(paths: Iterable[Path]) -> Book:
    return book_with(map(open_pack, paths))
