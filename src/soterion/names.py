"""Matching names regardless of case, accents and punctuation, and formatting them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from itertools import filterfalse
from typing import Generic, TypeVar

from soterion.errors import BadInput

T = TypeVar("T")
_FEW_ENOUGH_TO_LIST = 12


def _is_ignored(sign: str) -> bool:
    return unicodedata.category(sign)[0] in "PZC" or sign in "`ʼ−" or "\u0300" <= sign <= "\u036f"


_IGNORED_ASCII = bytes(code for code in range(128) if _is_ignored(chr(code)))


@lru_cache(maxsize=8192)  # Each book indexes the same 3,000 names again, and takes a fifth longer without this.
def fold(name: str) -> str:
    """Remove a name's case, accents, spaces and punctuation. A name that is only punctuation is kept."""
    if name.isascii():  # ten times as quick
        return name.lower().encode().translate(None, _IGNORED_ASCII).decode() or name.strip()
    signs = unicodedata.normalize("NFKD", name.replace("´", "'")).casefold()
    return "".join(filterfalse(_is_ignored, signs)) or name.strip()


def spelling(name: str) -> str:
    """Return a key for telling names apart: "ANNA" has the same as "Anna", and "Ann A" does not."""
    return " ".join(map(fold, name.split()))


def _fold_to_ascii(name: str) -> str:
    """Fold a name, and replace letters such as ø and ł with ASCII."""
    if name.isascii():
        return fold(name)
    from anyascii import anyascii

    return fold(anyascii(name))


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def slug(name: str) -> str:
    """Return the id for a new name: "Sea Lore" becomes "sea-lore"."""
    words = name.replace("-", " ").replace("_", " ").replace("/", " / ").split()
    return "-".join(fold(word) for word in words).replace("-/-", "/")


class Index(Generic[T]):
    """Finds a thing by its exact name, else by a loose one that only it matches. A miss suggests the nearest."""

    def __init__(
        self, noun: str, things: Mapping[str, T], aliases: Iterable[tuple[str, str]] = (), *, by_id: bool = False
    ) -> None:
        """Index `things` by key and by alias. With `by_id` the keys are ids, and an alias wins over a similar id."""
        self._noun = noun
        self._things = things
        named, keyed = {fold(alias): key for alias, key in aliases}, {fold(key): key for key in things}
        self._keys = keyed | named if by_id else named | keyed
        self._shared = {fold(key) for key in things.keys() - keyed.values()}
        self._all_ascii = all(map(str.isascii, things))

    @staticmethod
    def of(noun: str, words: Iterable[str]) -> "Index[str]":
        return Index(noun, {word: word for word in words})

    def get(self, name: str) -> T | None:
        if name in self._things:
            return self._things[name]
        key = self._keys.get(fold(name))
        if fold(name) in self._shared:
            key = self._find_unique(spelling, name)
        elif key is None and not (self._all_ascii and name.isascii()):
            key = self._find_unique(_fold_to_ascii, name)
        return None if key is None else self._things[key]

    def _find_unique(self, reading: Callable[[str], str], name: str) -> str | None:
        alike = [key for key in self._things if reading(key) == reading(name)]
        return alike[0] if len(alike) == 1 else None

    def find(self, name: str) -> T:
        found = self.get(name)
        if found is None:
            raise BadInput(f"unknown {self._noun} {name[:80]!r}{self.hint(name)}")
        return found

    def hint(self, name: str) -> str:
        if fold(name) in self._shared:
            return f"; it could be {listed((repr(key) for key in self._things if fold(key) == fold(name)), 'or')}"
        near = get_close_matches(fold(name[:80]), self._keys, n=1, cutoff=0.7)
        if near:
            return f"; did you mean {self._keys[near[0]]!r}?"
        return f"; choose from {listed(self._things, 'or')}" if 0 < len(self._things) <= _FEW_ENOUGH_TO_LIST else ""
