"""What in a written text is for the Narrator alone. `for_players` makes the players' text of every field.

Hidden are a part between the lines `::: narrator` and `:::`, `%% %%` and HTML comments, front matter, `[!secret]`
callouts, and the name in `[[True name|a stranger]]`. Where markers do not pair up, more is hidden, never less.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress
from typing import Literal, NamedTuple

OPEN, CLOSE = "::: narrator", ":::"
# Three colons anywhere; two at a line's start, or semicolons for a missed Shift; or any beside the word itself.
_MARKER = re.compile(
    r":::|;;;|^[\s>*+#|`_\d.)-]*[:;] ?[:;]|[:;]{2} ?narr|^\s*[:;] ?narr|^\s*narrator ?[:;]{2}", re.IGNORECASE
)
_COMMENT = re.compile(r"%%.*?(%%|\Z)|<!--.*?(-->|\Z)", re.DOTALL)
_FRONT_MATTER = re.compile(r"\A[\s\ufeff]*(---+)[ \t]*\n(?:.*\n)*?(?:---+|\.\.\.)[ \t]*(?:\n|\Z)")
_CALLOUT = re.compile(r"\[(?=! ?(?:secret|narrator|gm|dm|hidden|private))", re.IGNORECASE)
_LINK_COMMENT = re.compile(r"^ {0,3}\[(?://|comment)\](?=:)", re.MULTILINE)
_LINK = re.compile(r"\[\[(?P<name>[^\[\]\n]*\|)?(?P<words>[^\[\]|\n]*)\]")
OPEN_NAME = "="
"""After a link's bar, it says that the name is no secret. Links that players write are stored so."""


class Hidden(NamedTuple):
    """A stretch of a text that players do not get."""

    start: int
    end: int
    kind: Literal["part", "comment", "front matter", "callout", "name", "open name"]
    doubtful: bool = False


@dataclass(frozen=True)
class Part:
    text: str
    """Without the lines `::: narrator` and `:::`."""
    secret: bool = False
    doubtful: bool = False
    """Its markers do not pair up, so it may hide more than was meant."""


def _is_marker(line: str) -> bool:
    return bool(_MARKER.search(unicodedata.normalize("NFKC", line)))


def _find_marked_parts(text: str) -> Iterator[Hidden]:
    """Find `::: narrator` parts. A stray `:::` may have lost its opening, so it hides the text on both sides."""
    start = end = depth = 0
    for line in text.split("\n"):
        at, end = end, min(len(text), end + len(line) + 1)
        if line.strip() == CLOSE:
            depth -= 1
            if depth < 0:
                break
            if not depth:
                yield Hidden(start, end, "part")
                start = end
        elif line and _is_marker(line):
            start = start if depth else at
            depth += 1
    if depth:
        yield Hidden(start, len(text), "part", doubtful=True)


def _find_comments(text: str) -> Iterator[Hidden]:
    """Find comments, including the spaces or blank line that would show where each was."""
    found = list(_COMMENT.finditer(text))
    unclosed = found[-1] if found and not (found[-1][1] or found[-1][2]) else None
    # Any `%%` may be the one that lacks its partner.
    doubted = unclosed and next(each for each in found if each[0][0] == unclosed[0][0] == "%" or each is unclosed)
    end = 0
    for each in found:
        if each is doubted:
            yield Hidden(each.start(), len(text), "comment", doubtful=True)
            return
        spaces = end + len(text[end : each.start()].rstrip(" \t"))
        start, end = each.span()
        after = end
        while text[after : after + 1] in (" ", "\t"):
            after += 1
        if not spaces or text[spaces - 1] == "\n":
            whole_line = text[after : after + 1] in ("\n", "")
            start, end = (spaces, min(len(text), after + 1)) if whole_line else (start, after)
        elif not text[end : end + 1].isalnum():
            start = spaces
        yield Hidden(start, end, "comment")


def _find_front_matter(text: str) -> Iterator[Hidden]:
    if found := _FRONT_MATTER.match(text):
        yield Hidden(0, found.end(), "front matter")


def _find_callouts(text: str) -> Iterator[Hidden]:
    """Find secret callouts. Each runs to the next blank line, with or without a `>` on each line."""
    start, end = None, 0
    for line in text.split("\n") if "[" in text else ():
        at, end = end, min(len(text), end + len(line) + 1)
        if start is not None and not line.strip():
            yield Hidden(start, at, "callout")
            start = None
        elif start is None and _CALLOUT.search(line):
            start = at
        elif start is None and _LINK_COMMENT.match(line):
            yield Hidden(at, end, "comment")
    if start is not None:
        yield Hidden(start, end, "callout")


def _find_link_names(text: str) -> Iterator[Hidden]:
    for link in _LINK.finditer(text):
        if link["name"] and link["words"].startswith(OPEN_NAME):
            yield Hidden(link.end("name"), link.end("name") + 1, "open name")
        elif link["name"]:
            yield Hidden(*link.span("name"), "name")


def find_hidden(text: str) -> tuple[Hidden, ...]:
    """Find the hidden stretches, in order and not nested. Each kind is sought in the text that earlier kinds left."""
    found: list[Hidden] = []
    shown, rest = bytearray(b"\1" * len(text)), text
    for find in (_find_marked_parts, _find_comments, _find_front_matter, _find_callouts, _find_link_names):
        if new := list(find(rest)):
            places = list(compress(range(len(text)), shown))
            for each in new:
                start, end = places[each.start], places[each.end - 1] + 1
                shown[start:end] = bytes(end - start)
                found.append(Hidden(start, end, each.kind, each.doubtful))
            rest = "".join(compress(text, shown))
    outermost: list[Hidden] = []
    for each in sorted(found):
        if not outermost or each.start >= outermost[-1].end:
            outermost.append(each)
    return tuple(outermost)


def remove_hidden(text: str, hidden: tuple[Hidden, ...]) -> str:
    starts, ends = [0, *(each.end for each in hidden)], [*(each.start for each in hidden), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _collapse_blank_lines(text: str) -> str:
    """Collapse runs of blank lines, which would show where a part was."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n"))).strip("\n")


def for_players(text: str) -> str:
    """Return the text without anything that is for the Narrator alone."""
    return _collapse_blank_lines(remove_hidden(text, find_hidden(text)))


def find_true_names(text: str) -> dict[str, list[str]]:
    """Map each link in the players' text to the names that it really points to, in order."""
    found: dict[str, list[str]] = {}
    others = tuple(each for each in find_hidden(text) if each.kind not in ("name", "open name"))
    for link in _LINK.finditer(remove_hidden(text, others)):
        name = (link["name"] or link["words"]).partition("|")[0].strip()
        found.setdefault(name if link["words"].startswith(OPEN_NAME) else link["words"].strip(), []).append(name)
    return found


def get_hidden_text(text: str, hidden: Hidden) -> str:
    """Return the hidden text, without the lines `::: narrator` and `:::`."""
    lines = text[hidden.start : hidden.end].removesuffix("\n").split("\n")
    if hidden.kind == "part":
        lines = lines[lines[0].strip().lower() == OPEN : None if hidden.doubtful else -1]
    return "\n".join(lines)


def is_within_a_line(text: str, hidden: Hidden) -> bool:
    if hidden.kind != "comment" or hidden.doubtful:
        return hidden.kind in ("name", "open name")
    whole_lines = text[hidden.start - 1 : hidden.start] in ("", "\n") and text[hidden.end - 1] == "\n"
    return not whole_lines


def split_into_parts(text: str) -> list[Part]:
    """Split the text into open and secret parts for the Narrator. Inline names and comments stay in their sentence."""
    found: list[Part] = []
    start = 0
    for each in find_hidden(text):
        if not is_within_a_line(text, each) or "\n" in text[each.start : each.end]:
            words = get_hidden_text(text, each)
            if each.kind == "front matter":
                words = "\n".join(words.strip().split("\n")[1:-1])
            found += [Part(text[start : each.start].removesuffix("\n")), Part(words, True, each.doubtful)]
            start = each.end
    return [each for each in (*found, Part(text[start:])) if each.text or each.secret]


def _escape_part_markers(text: str) -> str:
    def escape(line: str) -> str:
        return re.sub(r"\\?([:;])", r"\\\1", unicodedata.normalize("NFKC", line))

    return "\n".join(escape(line) if _is_marker(line) else line for line in _collapse_blank_lines(text).split("\n"))


def wrap_as_secret(text: str) -> str:
    """Wrap the text in a `::: narrator` part."""
    return f"{OPEN}\n{_escape_part_markers(text)}\n{CLOSE}"


def escape_markers(text: str) -> str:
    """Escape anything that would be a marker, so that a player's text cannot open or close a part."""
    text = re.sub(r"%(?=%)|<(?=!--)", r"\g<0>\\", _escape_part_markers(text))
    text = _LINK_COMMENT.sub(r"\g<0>\\", _CALLOUT.sub(r"[\\", text))
    found = _FRONT_MATTER.match(text)
    return f"{text[: found.start(1)]}***{text[found.end(1) :]}" if found else text


def mark_names_open(text: str) -> str:
    """Mark the links in a player's text as not secret, so that the player still sees the names they typed."""
    return _LINK.sub(lambda link: f"[[{link['name']}{OPEN_NAME}{link['words']}]" if link["name"] else link[0], text)
