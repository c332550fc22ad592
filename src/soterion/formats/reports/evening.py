"""An evening's recap and log, as Markdown or as blocks for a PDF. Users' text is always escaped."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, tzinfo
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple
from zoneinfo import ZoneInfo

from soterion import limits
from soterion.formats.text.markdown import is_ticked
from soterion.formats.text.markdown_parser import parse
from soterion.play.text.narrator_parts import CLOSE, OPEN, split_into_parts
from soterion.play.views.log import Entry, SeenRoll

if TYPE_CHECKING:
    from markdown_it.token import Token

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|^\d+[.)]")
_MOST_IN_A_PART = 40


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Block(NamedTuple):
    kind: Literal["heading", "item", "paragraph", "table"]
    runs: list[Run]
    depth: int = 0
    """How many lists it is within."""
    marker: str = ""
    """An item's: "-", or its number, as in "3."."""
    rows: Sequence[Sequence[list[Run]]] = ()
    """A table's cells. The first row is its head."""
    secret: bool = False
    """For the Narrator alone."""


class Row(NamedTuple):
    """An entry of the log. `day` is blank unless it is the first of its day."""

    day: str
    time: str
    lines: list[str]


@dataclass(frozen=True)
class Chapter:
    """An evening as one viewer may read it."""

    title: str
    about: str
    recap: list[Block]
    rows: list[Row]


def find_time_zone(name: str) -> tzinfo | None:
    try:
        return UTC if name == "UTC" else ZoneInfo(name[:80])
    except (LookupError, ValueError, OSError):
        return None


def escape_markdown(text: str) -> str:
    """Escape text so that Markdown shows it literally, on one line."""
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", " ".join(text.split()))


def write_recap(sections: Mapping[str, list[str]]) -> str:
    """Write a recap in Markdown, cutting long sections equally so that it fits in an action."""
    share, written = limits.TEXT_LENGTH // max(1, len(sections)) - 100, []
    for heading, lines in sections.items():
        items = [f"- {escape_markdown(line[: share // 4])}\n" for line in lines[:_MOST_IN_A_PART]]
        while sum(map(len, items)) > share:
            items.pop()
        rest = f"- And {len(lines) - len(items):,} more\n" if len(lines) > len(items) else ""
        written.append(f"### {heading}\n{''.join(items)}{rest}")
    return "\n".join(written)


def _read_runs(inline: "Token") -> list[Run]:
    runs, depth = [], {"strong": 0, "em": 0}
    for part in inline.children or ():
        text = " " if part.type.endswith("break") else part.content
        if part.type == "html_inline":
            text = "[x]" if is_ticked(part) else "[ ]"
        elif part.type == "mention" and part.markup:  # only the Narrator's text has a true name
            text = f"{text} %%{part.info}%%"
        elif part.type == "comment":
            text = f"%%{text}%%"
        if part.tag in depth:
            depth[part.tag] += part.nesting
        elif text:
            runs.append(Run(text, bool(depth["strong"]), bool(depth["em"])))
    return runs


def _read_blocks(tokens: "list[Token]") -> Iterator[Block]:
    numbers: list[int | None] = []  # of the next item, in each open list
    rows: list[list[list[Run]]] = []
    marker = ""
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type.endswith("_list_open"):
            numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type.endswith("_list_close"):
            numbers.pop()
        elif token.type == "list_item_open":
            number = numbers[-1]
            marker, numbers[-1] = ("-", None) if number is None else (f"{number}.", number + 1)
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield Block("table", [], rows=rows)
            rows = []
        elif token.type in ("fence", "code_block"):
            lines = filter(str.strip, token.content.splitlines())
            yield from (Block("paragraph", [Run(line)], len(numbers)) for line in lines)
        elif token.type == "inline" and rows:
            rows[-1].append(_read_runs(token))
        elif token.type == "inline":
            is_heading, runs = before and before.type == "heading_open", _read_runs(token)
            yield Block("item" if marker else "heading" if is_heading else "paragraph", runs, len(numbers), marker)
            marker = ""


def blocks(markdown: str) -> list[Block]:
    """Parse Markdown into headings, lists, tables and paragraphs. Links and pictures become their text."""
    found = split_into_parts(markdown)
    parsed = zip(found, parse([part.text for part in found]), strict=True)
    return [block._replace(secret=part.secret) for part, tokens in parsed for block in _read_blocks(tokens)]


def entry_lines(entry: Entry) -> Iterator[str]:
    for line in entry.lines:
        if not isinstance(line, SeenRoll):
            yield from filter(str.strip, line.text.splitlines())
        elif line.roll:
            yield f"{line.title}, {line.verdict} ({' + '.join(map(str, line.roll.faces))} = {line.roll.total})"
        else:
            yield f"{line.title}, {line.verdict}"
    if entry.marks:
        yield f"({'; '.join(entry.marks)})"


def _write_run(run: Run) -> str:
    text, stars = escape_markdown(run.text), "*" * (2 * run.bold + run.italic)
    before, after = (" " if edge.isspace() else "" for edge in (run.text[0], run.text[-1]))
    return f"{before}{stars}{text}{stars}{after}" if text else " "


def _write_blocks(recap: list[Block]) -> Iterator[str]:
    widths: list[int] = []  # of the markers of the items that a block is within
    for before, block in zip([None, *recap], recap, strict=False):
        if not (before and before.kind == block.kind == "item" and _continues(before, block)):
            yield ""
        if block.kind == "table":
            head, *rows = (["".join(map(_write_run, cell)) for cell in row] for row in block.rows)
            yield from (f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))
            continue
        del widths[block.depth - bool(block.marker) :]
        opening = {"heading": "### ", "item": f"{block.marker} ", "paragraph": ""}[block.kind]
        yield " " * sum(widths) + opening + "".join(map(_write_run, block.runs))
        if block.marker:
            widths.append(len(opening))


def _continues(before: Block, item: Block) -> bool:
    """Return whether an item needs no blank line before it. A nested list does, unless it starts at 1."""
    return item.depth <= before.depth or item.marker in ("-", "1.")


def write_evening_markdown(chapter: Chapter) -> str:
    lines = [f"# {escape_markdown(chapter.title)}", "", escape_markdown(chapter.about)]
    lines += ["", "## Recap"] if chapter.recap else []
    for secret, some in groupby(chapter.recap, lambda block: block.secret):
        written = list(_write_blocks(list(some)))
        lines += ["", OPEN, *written, "", CLOSE] if secret else written
    lines += ["", "## Log"]
    for row in chapter.rows:
        lines += ["", f"### {row.day}"] if row.day else []
        lines += ["", (f"**{row.time}** " if row.time else "") + "  \n".join(map(escape_markdown, row.lines))]
    return "\n".join(lines) + "\n"
