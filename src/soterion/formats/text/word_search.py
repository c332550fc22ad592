"""Searching what people wrote, by the beginnings of words, whatever their case or accents."""

import re
import unicodedata

from anyascii import anyascii

from soterion import limits
from soterion.errors import BadInput

_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")  # scripts with no spaces between words
_BEFORE, _AROUND = 8, 30  # words of an excerpt
_LONGEST_WORD = 60


def extract_words(text: str) -> list[str]:
    """Return the distinct words of a text, in lower-case ASCII letters and digits."""
    if not text.isascii():
        text = anyascii(_UNSPACED.sub(r" \g<0> ", unicodedata.normalize("NFKC", text).casefold()))
    return list(dict.fromkeys(re.findall("[a-z0-9]+", text.lower())))


def make_searchable(text: str) -> str:
    """Return a text's words, each after a space, to be stored for searching."""
    return "".join(f" {word}" for word in extract_words(text))


def parse_search_query(query: str) -> list[str]:
    """Return the strings that a text from `make_searchable` must contain to match a query, longest first."""
    if len(query) > limits.SEARCH_LENGTH:
        raise BadInput(f"A search has at most {limits.SEARCH_LENGTH} characters")
    return sorted((f" {word}" for word in extract_words(query)), key=len, reverse=True)


def excerpt(text: str, wanted: list[str]) -> list[tuple[str, bool]]:
    """Return the words around the first match, each with whether it matches."""

    def found(piece: str) -> bool:
        words = make_searchable(piece)
        return any(each in words for each in wanted)

    lines = text.split("\n")
    line = next((at for at, each in enumerate(lines) if found(each)), 0)
    first = next((at for at, word in enumerate(lines[line].split()) if found(word)), 0)
    start = max(0, first - _BEFORE)
    words = " ".join(lines[line:]).split(maxsplit=start + _AROUND)[start:]
    shown = [(word[:_LONGEST_WORD], found(word)) for word in words[:_AROUND]]
    return ([("…", False)] if start else []) + shown + ([("…", False)] if len(words) > _AROUND else [])
