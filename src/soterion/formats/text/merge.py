"""Three-way merge of two people's edits to one text. Where edits conflict, both are kept."""

from collections.abc import Iterator

from soterion.play.text.diff import Change, diff_pieces, split_words
from soterion.play.text.narrator_parts import for_players, split_into_parts, wrap_as_secret


def _apply_edits(base: list[str], start: int, end: int, edits: list[Change]) -> list[str]:
    pieces: list[str] = []
    for each in edits:
        pieces += [*base[start : each.start], *each.new]
        start = each.end
    return pieces + base[start:end]


def _align(base: list[str], first: list[str], second: list[str]) -> Iterator[tuple[list[str], ...]]:
    """Cut the three texts at the same places, so that overlapping edits fall in one piece."""
    edits = [(each, side) for side, text in enumerate((first, second)) for each in diff_pieces(base, text)]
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
        yield base[start:end], *(_apply_edits(base, start, end, each) for each in sides)
    yield (base[end:],) * 3


def _pick_changed(base: list[str], first: list[str], second: list[str]) -> list[str] | None:
    return second if first in (base, second) else first if second == base else None


def _merge_words(*texts: list[str]) -> list[str] | None:
    words = [split_words("\n".join(lines)) for lines in texts]
    stretches = [_pick_changed(*each) for each in _align(*words)]
    return None if None in stretches else "".join(word for each in stretches for word in each or ()).split("\n")


def _keep_both(first: list[str], second: list[str]) -> list[str]:
    """Return the lines of both versions, with shared lines only once."""
    insertions = [Change(each.end, each.end, each.new) for each in diff_pieces(first, second)]
    return _apply_edits(first, 0, len(first), insertions)


def merge_texts(base: str, first: str, second: str) -> tuple[str, bool]:
    """Merge two edits of `base`. Return the text, and whether both versions of some line had to be kept."""
    lines: list[str] = []
    overlapped = False
    for old, one, other in _align(*(text.split("\n") if text else [] for text in (base, first, second))):
        settled = _pick_changed(old, one, other)
        if settled is None and old and one and other:
            settled = _merge_words(old, one, other)
        overlapped |= settled is None and bool(old)
        lines += _keep_both(one, other) if settled is None else settled
    return "\n".join(lines), overlapped


def merge_page_texts(base: str, first: str, second: str) -> tuple[str, bool]:
    """Merge as `merge_texts` does, keeping text secret if one writer added it while the other moved its marker."""
    text, overlapped = merge_texts(base, first, second)
    if text in (first, second):
        return text, overlapped
    shares = [for_players(each) for each in (base, first, second)]
    meant = {"", *"\n".join([*shares[1:], merge_texts(*shares)[0]]).split("\n")}
    if meant.issuperset(for_players(text).split("\n")):
        return text, overlapped
    lines: list[str] = []
    for part in split_into_parts(text):
        if part.secret:
            lines.append(wrap_as_secret(part.text))
        else:
            lines += [line if for_players(line) in meant else wrap_as_secret(line) for line in part.text.split("\n")]
    return "\n".join(lines), True
