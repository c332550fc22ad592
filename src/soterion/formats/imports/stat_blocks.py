"""Finding creatures' stat blocks in pasted text (E8), however its lines are wrapped or run together."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.imports.stat_block_lines import Line, StatBlock, read_block

__all__ = ["StatBlock", "read_stat_blocks"]

_LABELS = {
    "size": r"size",
    "health_pool": r"health\s*pool",
    "initiative": r"initiative",
    "speed": r"speed",
    "natural_armor": r"armou?r\s*rating",
    "attacks_a_round": r"attacks?\s*(?:per|a|/)\s*round|number\s*of\s*attacks",
    "special": r"special(?:\s*(?:attacks?|abilit(?:y|ies)|defen[cs]es?))?",
    "attacks": r"attacks?",
    "attributes": r"attributes",
}
_ANY_LABEL = "|".join(f"(?P<{kind}>{words})" for kind, words in _LABELS.items())
_LABEL = re.compile(rf"(?:{_ANY_LABEL})\s*[:\t]", re.IGNORECASE)
_TITLE = re.compile(r"\n\n([A-Z][\w'’-]*(?:,? (?:[A-Z\d(][\w'’()-]*|of|the)){0,5})(?=\n)")
_LINE_OR_SENTENCE_END = re.compile(r"\n|[.!?]")
_NAMELESS = "Creature"

# How sure it is that some text is a creature's name.
_NO_NAME, _LOWER_CASE, _CAPITALIZED, _HEADING = range(4)


class _Start(NamedTuple):
    """Where the next creature seems to begin within a line's text, and how certain that is."""

    certainty: int
    before: str
    name: str = ""
    description: str = ""


def read_stat_blocks(text: str) -> list[StatBlock]:
    """Read one block or several. Nothing is dropped: what is not understood is kept in the creature's notes."""
    if len(text) > limits.STAT_BLOCK_TEXT:
        raise BadInput(f"is longer than the limit of {limits.STAT_BLOCK_TEXT:,} characters")
    opening, *lines = _split_at_labels(_clean_text(text))
    if not lines:
        raise BadInput("holds no stat block: no line such as “Health Pool: 45” was found")
    name, _, description = opening.text.strip().partition("\n")
    blocks = []
    for each_name, own in _split_creatures(name, [Line("description", "", description), *lines]):
        whole = " ".join(each_name.split())
        if len(whole) > limits.NAME_LENGTH:
            own.insert(0, Line("description", "", whole))
        blocks.append(read_block(whole[: limits.NAME_LENGTH].strip() or _NAMELESS, own))
    return blocks


def _clean_text(text: str) -> str:
    """Remove what typesetting and Markdown add, and leave at most one blank line in a row."""
    text = re.sub(r"\u00ad\s*|[\u200b\ufeff*]", "", unicodedata.normalize("NFC", text))
    # Only ligatures and wide forms are spelled out, since a footnote's ² must not become a digit.
    text = re.sub("[\ufb00-\ufb06\uff01-\uff5e]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)
    text = re.sub(r" ?\t[ \t]*", "\t", re.sub(r"[^\S\t\n]+", " ", "\n".join(text.splitlines())))
    text = "\n".join(re.sub(r"^(?:[#•>]+|-(?= \D))", "", line.strip()).strip() for line in text.split("\n"))
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", re.sub("[−–—]", "-", text))
    return re.sub(r"\n{3,}", "\n\n", text)


def _split_at_labels(text: str) -> list[Line]:
    """Cut the text at each label. The first line is what comes before any."""
    matches = list(_LABEL.finditer(text))
    capitalized = any(each[0][0].isupper() for each in matches)
    labels, seen = [("description", 0, 0)], set[str]()
    for found, end in zip(matches, [*(each.start() for each in matches[1:]), len(text)], strict=False):
        line = Line(found.lastgroup or "", found[0], text[found.end() : end])
        before = text[max(0, found.start() - 3) : found.start()]
        lower_case = capitalized and found[0][0].islower()
        if lower_case and (line.kind in seen or before[-1:] not in ("", "\n") or not line.values_end):
            continue
        if labels[-1][0] == "special" and _is_prose(line, before):
            continue
        labels.append((line.kind, found.start(), found.end()))
        seen.add(line.kind)
    spans = pairwise([*labels, ("", len(text), 0)])
    return [Line(kind, text[start:middle], text[middle:end]) for (kind, start, middle), (_, end, _) in spans]


def _is_prose(line: Line, before: str) -> bool:
    """Return whether an apparent label is part of a special attack's text, as in "Drowning Attack: ..."."""
    if line.kind == "special":
        return False
    ends_a_title = line.kind == "attacks" and "attacks" not in line.label.lower() and before.rstrip()[-1:].isalpha()
    return ends_a_title or not (line.values_end or before.endswith("\n"))


def _split_creatures(name: str, lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Yield each creature's name and lines. A repeated label shows that another creature has begun."""
    own: list[Line] = []
    latest: dict[str, int] = {}
    for line in lines:
        if line.kind in latest and line.kind != "special":
            starts = {at: _find_next_start(own[at]) for at in range(latest[line.kind], len(own))}
            at, start = max(reversed(starts.items()), key=lambda each: each[1].certainty)
            if start.certainty < _CAPITALIZED:
                at, start = len(own) - 1, starts[len(own) - 1]
            if line.kind != "attacks" or start.certainty == _HEADING:
                yield name, [*own[:at], own[at]._replace(text=start.before)]
                name, own = start.name, [Line("description", "", start.description), *own[at + 1 :]]
                latest = {each.kind: number for number, each in enumerate(own)}
        latest[line.kind] = len(own)
        own.append(line)
    yield name, own


def _find_next_start(line: Line) -> _Start:
    """Find the next creature's name: a heading, or else the text after the last value, sentence or line break."""
    text, values_end = line.text.rstrip(), line.values_end
    if titles := list(_TITLE.finditer(f"{text}\n", values_end)):
        return _Start(_HEADING, text[: titles[-1].start()], titles[-1][1], text[titles[-1].end() :])
    start = max([values_end, *(found.end() for found in _LINE_OR_SENTENCE_END.finditer(text))])
    name = text[start:].lstrip(" \t,;)")
    if not (start and name):
        return _Start(_NO_NAME, text)
    return _Start(_CAPITALIZED if name[0].isupper() else _LOWER_CASE, text.removesuffix(name), name)
