"""Joining two people's edits of one text. What does not overlap is merged, and where they overlap both are kept."""

from collections.abc import Iterator

from soterion.play.text.diff import Change, changes, split_words
from soterion.play.text.narrator_parts import for_players, parts, wrapped


def _applied(base: list[str], start: int, end: int, edits: list[Change]) -> list[str]:
    pieces: list[str] = []
    for each in edits:
        pieces += [*base[start : each.start], *each.new]
        start = each.end
    return pieces + base[start:end]


def _stretches(base: list[str], first: list[str], second: list[str]) -> Iterator[tuple[list[str], ...]]:
    """The three texts, cut at the same places, so that edits which overlap are in one stretch."""
    edits = [(each, side) for side, text in enumerate((first, second)) for each in changes(base, text)]
    edits.sort(key=lambda edit: (edit[0].start, edit[0].end))
    at = end = 0
    while at < len(edits):
        start = edits[at][0].start
        yield (base[end:start],) * 3
        end, sides = start, (list[Change](), list[Change]())
        while at < len(edits) and (edits[at][0].start < end or edits[at][0].start == start == end):
            edit, side = edits[at]
            sides[side].append(edit)
            at, end = at + 1, max(end, edit.end)
        yield base[start:end], *(_applied(base, start, end, each) for each in sides)
    yield (base[end:],) * 3


def _agreed(base: list[str], first: list[str], second: list[str]) -> list[str] | None:
    return second if first in (base, second) else first if second == base else None


def _by_words(*texts: list[str]) -> list[str] | None:
    words = [split_words("\n".join(lines)) for lines in texts]
    stretches = [_agreed(*each) for each in _stretches(*words)]
    return None if None in stretches else "".join(word for each in stretches for word in each or ()).split("\n")


def _both(first: list[str], second: list[str]) -> list[str]:
    """The lines that they share are kept once."""
    return _applied(first, 0, len(first), [Change(each.end, each.end, each.new) for each in changes(first, second)])


def merged(base: str, first: str, second: str) -> tuple[str, bool]:
    """Two texts that were each made from `base`, as one; and whether both versions of some line had to be kept."""
    lines: list[str] = []
    overlapped = False
    for old, one, other in _stretches(*(text.split("\n") if text else [] for text in (base, first, second))):
        settled = _agreed(old, one, other)
        if settled is None and old and one and other:
            settled = _by_words(old, one, other)
        overlapped |= settled is None and bool(old)
        lines += _both(one, other) if settled is None else settled
    return "\n".join(lines), overlapped


def merged_pages(base: str, first: str, second: str) -> tuple[str, bool]:
    """As `merged`. If one moved a marker while the other wrote inside that part, what they wrote stays hidden."""
    text, overlapped = merged(base, first, second)
    if text in (first, second):
        return text, overlapped
    shares = [for_players(each) for each in (base, first, second)]
    meant = {"", *"\n".join([*shares[1:], merged(*shares)[0]]).split("\n")}
    if meant.issuperset(for_players(text).split("\n")):
        return text, overlapped
    lines: list[str] = []
    for part in parts(text):
        if part.secret:
            lines.append(wrapped(part.text))
        else:
            lines += [line if for_players(line) in meant else wrapped(line) for line in part.text.split("\n")]
    return "\n".join(lines), True
