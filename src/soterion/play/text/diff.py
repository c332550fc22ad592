"""Where two texts differ, by lines or by words."""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher

_MOST_COMPARED = 1_000_000  # pairs of lines or words; past it, all between the first and last difference is one change


@dataclass(frozen=True)
class Change:
    """The old pieces from `start` up to `end` are replaced by `new`."""

    start: int
    end: int
    new: tuple[str, ...]


def _count_common_prefix(one: list[str], other: list[str]) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)


def diff_pieces(old: list[str], new: list[str]) -> list[Change]:
    head = _count_common_prefix(old, new)
    tail = _count_common_prefix(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARED:
        return [Change(head, head + len(old), tuple(new))]
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [Change(head + a, head + b, tuple(new[c:d])) for step, a, b, c, d in steps if step != "equal"]


def split_words(text: str) -> list[str]:
    """Split a text into words and the single characters between them."""
    return re.findall(r"\w+|\W", text)
