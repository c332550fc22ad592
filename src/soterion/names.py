"""Matching names as people type them."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Generic, TypeVar

from soterion.errors import BadInput

T = TypeVar("T")
_FEW_ENOUGH_TO_LIST = 12


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation. A name of punctuation alone keeps it."""
    signs = unicodedata.normalize("NFKD", name.replace("´", "'")).casefold()
    kept = "".join(
        sign
        for sign in signs
        if unicodedata.category(sign)[0] not in "PZC" and sign not in "`ʼ−" and not "\u0300" <= sign <= "\u036f"
    )
    return kept or name.strip()


def spelling(name: str) -> str:
    """What two names must differ in to be told apart: "Ann A" is not "Anna", but "ANNA" is."""
    return " ".join(map(fold, name.split()))


@lru_cache(maxsize=8192)
def _plain(name: str) -> str:
    """Folded, and with letters such as ø and ł as an English keyboard has them."""
    if name.isascii():
        return fold(name)
    from anyascii import anyascii

    return fold(anyascii(name))


def listed(words: Iterable[str], last: str = "and") -> str:
    *first, final = list(words) or ["nothing"]
    return f"{', '.join(first)} {last} {final}" if first else final


def slug(name: str) -> str:
    """The id for a new name: "Sea Lore" becomes "sea-lore"."""
    words = name.replace("-", " ").replace("_", " ").replace("/", " / ").split()
    return "-".join(fold(word) for word in words).replace("-/-", "/")


class Index(Generic[T]):
    """Finds a thing by its exact name, else by a loose one that only it matches. A miss suggests the nearest."""

    def __init__(
        self, noun: str, things: Mapping[str, T], aliases: Iterable[tuple[str, str]] = (), *, by_id: bool = False
    ) -> None:
        """With `by_id` the keys are ids. An id may be a name that has passed to another thing, so aliases win."""
        self._noun = noun
        self._things = things
        named, keyed = {fold(alias): key for alias, key in aliases}, {fold(key): key for key in things}
        self._keys = keyed | named if by_id else named | keyed
        self._shared = {fold(key) for key in things if keyed[fold(key)] != key}
        self._all_ascii = all(map(str.isascii, things))

    @staticmethod
    def of(noun: str, words: Iterable[str]) -> "Index[str]":
        return Index(noun, {word: word for word in words})

    def get(self, name: str) -> T | None:
        if name in self._things:
            return self._things[name]
        key = self._keys.get(fold(name))
        if fold(name) in self._shared:
            key = self._only(spelling, name)
        elif key is None and not (self._all_ascii and name.isascii()):
            key = self._only(_plain, name)
        return None if key is None else self._things[key]

    def _only(self, reading: Callable[[str], str], name: str) -> str | None:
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


def initials(name: str) -> str:
    """Enough to tell tokens apart: "Ma" for Maren, "OH" for Old Hob, and "B12" for Bandit 12."""
    first, *rest = name.split() or [""]
    if not rest:
        return first[:2].capitalize()
    return first[0].upper() + (rest[-1][-3:] if rest[-1].isdecimal() else rest[-1][0].upper())
