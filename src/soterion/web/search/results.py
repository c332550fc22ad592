"""What the search box finds, and how well it matches what was typed."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum
from typing import Literal

from soterion.formats.text.word_search import extract_words, make_searchable

_FILLERS = frozenset(("a", "an", "the", "to", "for", "of", "on", "my", "some", "i", "do", "how", "go"))
_ENDINGS = ("s", "es", "ed", "ing")
_SHORTEST_STEM = 3
# Words that players bring from other games, by our word for the same thing.
_ALSO_CALLED = {
    "experience": "xp exp",
    "health": "hp",
    "foe": "monster enemy enemies creature",
    "person": "npc",
    "hero": "pc",
    "fight": "combat battle",
    "attack": "hit",
    "damage": "hurt wound dmg",
    "heal": "cure",
    "wrestle": "grapple",
    "money": "gold coin drachma",
    "rest": "sleep camp",
    "add": "new create",
    "clear": "remove delete",
    "armor": "armour",
    "defense": "defence",
}
_OUR_WORD = {other: ours for ours, others in _ALSO_CALLED.items() for other in others.split()}


@dataclass(frozen=True, slots=True)
class Result:
    """One line of the search box's list."""

    label: str
    kind: str
    address: str
    """A dialog's or page's address, or an action's fields."""
    hint: str = ""
    how: Literal["dialog", "page", "action"] = "dialog"
    at_table: bool = False
    """From any other page, choosing it goes to the table's page first."""
    keywords: str = ""


class Fit(IntEnum):
    """How well a result matches, best first."""

    EXACT = 0
    START = 1
    LABEL = 2
    DESCRIPTION = 3


class Query:
    """Typed words. Each matches the start of a word, whatever its case, accents or ending."""

    def __init__(self, typed: str) -> None:
        self.text = " ".join(typed.split())
        self._whole = make_searchable(typed)
        every = extract_words(typed)
        self.words = [word for word in every if word not in _FILLERS] or every
        self._readings = [_list_readings(word) for word in self.words]

    def measure_fit(self, result: Result) -> Fit | None:
        label = make_searchable(result.label)
        if not self.words:  # a name may be all signs
            return Fit.LABEL if self.text in result.label else None
        if label.startswith(self._whole):
            return Fit.EXACT if label == self._whole else Fit.START
        if self._is_all_in(label):
            return Fit.LABEL
        return Fit.DESCRIPTION if self._is_all_in(label + make_searchable(f"{result.hint} {result.keywords}")) else None

    def mentions(self, name: str) -> bool:
        """Tell whether some of the words, but not all, belong to a name."""
        searchable = make_searchable(name)
        found = [f" {word}" in searchable for word in self.words]
        return any(found) and not all(found)

    def starts_with(self, name: str) -> bool:
        return f" {self.words[0]}" in make_searchable(name)

    def respell(self, results: Iterable[Result]) -> "Query":
        """Return the query with each word changed to the nearest one in the results' labels."""
        known = {word for each in results for word in extract_words(each.label)}
        return Query(" ".join(next(iter(get_close_matches(word, known, 1, 0.75)), word) for word in self.words))

    def _is_all_in(self, searchable: str) -> bool:
        return all(any(each in searchable for each in readings) for readings in self._readings)


def _list_readings(word: str) -> set[str]:
    stems = {word} | {stem for ending in _ENDINGS if len(stem := word.removesuffix(ending)) >= _SHORTEST_STEM}
    return {f" {each}" for each in stems | {_OUR_WORD[stem] for stem in stems if stem in _OUR_WORD}}


def rank(query: Query, results: Iterable[Result], matched: Iterable[Result] = ()) -> list[Result]:
    """Keep the results that match, best first and otherwise in order. Those in `matched` are known to match."""
    fits = {each: fit for each in results if (fit := query.measure_fit(each)) is not None}
    fits |= {each: Fit.DESCRIPTION if (fit := query.measure_fit(each)) is None else fit for each in matched}
    return sorted(fits, key=fits.__getitem__)
