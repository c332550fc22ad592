"""The parts of a page that are for the Narrator alone, between a line `::: narrator` and a line `:::`.

Any doubt hides more. Whatever looks like a marker opens a part, wherever it stands, and only an exact `:::` closes one.
"""

import re
import unicodedata
from dataclasses import dataclass

from soterion.formats.merging import changes, merged

OPEN, CLOSE = "::: narrator", ":::"
# Three colons anywhere; two at a line's start, or semicolons for a missed Shift; or any beside the word itself.
_MARKER = re.compile(
    r":::|;;;|^[\s>*+#|`_\d.)-]*[:;] ?[:;]|[:;]{2} ?narr|^\s*[:;] ?narr|^\s*narrator ?[:;]{2}", re.IGNORECASE
)


@dataclass(frozen=True)
class Part:
    lines: tuple[str, ...]
    """Without the markers that open and close it."""
    secret: bool = False
    doubtful: bool = False
    """Its markers do not pair up, so it may hide more than was meant."""

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def _is_marker(line: str) -> bool:
    return bool(_MARKER.search(unicodedata.normalize("NFKC", line)))


def parts(text: str) -> list[Part]:
    """In order. A `:::` that closes nothing may have lost its opening, so it hides what is on both sides of it."""
    found: list[Part] = []
    lines, start, depth = text.split("\n"), 0, 0
    for at, line in enumerate(lines):
        if line.strip() == CLOSE:
            depth -= 1
            if depth < 0:
                break
            if not depth:
                found.append(Part(tuple(lines[start:at]), secret=True))
                start = at + 1
        elif _is_marker(line):
            if not depth:
                found.append(Part(tuple(lines[start:at])))
                start = at + (line.strip().lower() == OPEN)
            depth += 1
    found.append(Part(tuple(lines[start:]), secret=bool(depth), doubtful=bool(depth)))
    return [each for each in found if each.lines]


def _tidy(text: str) -> str:
    """No run of blank lines is left to show where a part was."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n"))).strip("\n")


def for_players(text: str) -> str:
    return _tidy("\n".join(each.text for each in parts(text) if not each.secret))


def without_markers(text: str) -> str:
    """The same words, with whatever would be a marker escaped. A player's text cannot open or close a part."""

    def escaped(line: str) -> str:
        return re.sub(r"\\?([:;])", r"\\\1", unicodedata.normalize("NFKC", line))

    return "\n".join(escaped(line) if _is_marker(line) else line for line in _tidy(text).split("\n"))


def _wrapped(text: str) -> str:
    return f"{OPEN}\n{without_markers(text)}\n{CLOSE}"


def with_parts_of(old: str, new: str) -> str:
    """`new`, which a player made from their share of `old`, with the Narrator's parts put back where they stood."""
    before: list[str] = []
    hidden: list[tuple[int, str]] = []
    for part in parts(old):
        if part.secret:
            hidden.append((len(before), _wrapped(part.text)))
        else:
            before += part.lines
    lines = new.split("\n")
    edits = changes(before, lines) if hidden else []
    for place, part_text in reversed(hidden):
        moved = sum(len(each.new) - (min(each.end, place) - each.start) for each in edits if each.start < place)
        lines.insert(place + moved, part_text)
    return "\n".join(lines)


def merged_pages(base: str, first: str, second: str) -> tuple[str, bool]:
    """As `merged`. If one moved a marker while the other wrote inside that part, what they wrote stays hidden."""
    text, overlapped = merged(base, first, second)
    shares = [for_players(each) for each in (base, first, second)]
    meant = {"", *"\n".join([*shares[1:], merged(*shares)[0]]).split("\n")}
    if meant.issuperset(for_players(text).split("\n")):
        return text, overlapped
    lines: list[str] = []
    for part in parts(text):
        lines += (
            [_wrapped(part.text)] if part.secret else [x if x.rstrip() in meant else _wrapped(x) for x in part.lines]
        )
    return "\n".join(lines), True
