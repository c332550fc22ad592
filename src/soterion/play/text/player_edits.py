"""Applying a player's edit to a text whose Narrator's parts they never saw."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

from soterion.play.text.diff import diff_pieces, split_words
from soterion.play.text.narrator_parts import (
    Hidden,
    escape_markers,
    find_hidden,
    for_players,
    get_hidden_text,
    is_within_a_line,
    mark_names_open,
    remove_hidden,
    wrap_as_secret,
)

_REST_OF_LINK = re.compile(r"[^\]]*\]\]?")


def _map_offsets(old: str, new: str, *, by_words: bool = False) -> Callable[[int], int]:
    """Return a function from an offset in `old` to the same place in `new`. Changed lines are compared by words."""
    before, after = (
        split_words(each) if by_words else [f"{line}\n" for line in each.split("\n")] for each in (old, new)
    )
    offsets, edits = [0, *accumulate(map(len, before))], diff_pieces(before, after)
    starts = [offsets[each.start] for each in edits]
    texts = [("".join(before[each.start : each.end]), "".join(each.new)) for each in edits]
    shifts = [0, *accumulate(len(now) - len(was) for was, now in texts)]
    within: dict[int, Callable[[int], int]] = {}

    def follow(place: int) -> int:
        at = bisect_right(starts, place) - 1
        if at < 0 or place - starts[at] >= len(texts[at][0]):
            return place + shifts[at + 1]
        if by_words:
            return starts[at] + shifts[at] + (len(texts[at][1]) if place > starts[at] else 0)
        if at not in within:
            within[at] = _map_offsets(*texts[at], by_words=True)
        return starts[at] + shifts[at] + within[at](place - starts[at])

    return follow


def _find_line_start(text: str, place: int) -> int:
    """Return the first start of a line at or after `place`. The text must end with a line break."""
    return place and text.index("\n", place - 1) + 1


def _restore_as_part(old: str, hidden: Hidden, new: str, place: int) -> tuple[int, str]:
    rest = _REST_OF_LINK.match(old, hidden.end) if hidden.kind == "name" else None
    words = old[hidden.start - 2 : rest.end()] if rest else get_hidden_text(old, hidden)
    return _find_line_start(new, place), f"{wrap_as_secret(words)}\n"


def _restore_as_written(old: str, hidden: Hidden, new: str, place: int) -> tuple[int, str]:
    """Return the offset and text that restore a hidden stretch, as a `::: narrator` part if it would else show."""
    written, line = old[hidden.start : hidden.end], _find_line_start(new, place)
    lines = written.removesuffix("\n") + "\n"
    if hidden.kind == "name":
        rest = _REST_OF_LINK.match(old, hidden.end)
        if rest and place >= 2 and new.startswith(f"[[{rest[0]}", place - 2):
            return place, written
    elif is_within_a_line(old, hidden):
        return min(place, len(new) - 1), written
    elif hidden.kind == "front matter":
        return 0, lines
    elif hidden.kind == "callout":
        if new[line : line + 1] in ("", "\n"):
            return line, lines
        if not line or new[line - 2 : line] == "\n\n":
            return line, f"{lines}\n"
    elif not hidden.doubtful:
        return line, lines
    return _restore_as_part(old, hidden, new, place)


def restore_narrator_parts(old: str, typed: str) -> str:
    """Return what a player `typed`, with the Narrator's parts of `old` put back where they stood."""
    share = escape_markers(typed)
    if share == for_players(old):
        return old
    hidden = tuple(each for each in find_hidden(old) if each.kind != "open name")
    new = mark_names_open(share) + "\n"
    if not hidden:
        return new[:-1]
    follow, lengths = (
        _map_offsets(remove_hidden(old, hidden), new[:-1]),
        accumulate(each.end - each.start for each in hidden),
    )
    places = [min(len(new), follow(each.end - gone)) for each, gone in zip(hidden, lengths, strict=True)]
    # The player's words beside a marker can change what it hides. A part of its own is safe anywhere.
    for put_back in (_restore_as_written, _restore_as_part):
        pieces, start = [], 0
        returned = (put_back(old, each, new, place) for each, place in zip(hidden, places, strict=True))
        for place, words in sorted(returned, key=lambda each: each[0]):
            pieces += [new[start:place], words]
            start = place
        text = "".join([*pieces, new[start:]]).removesuffix("\n")
        if for_players(text) == share:
            break
    return text
