"""An evening as a Markdown file, and its parts for a PDF. What users typed is never written as markup."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, tzinfo
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from soterion import limits
from soterion.play.log import Entry, SeenRoll

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=:]|^\d+[.)]")
_MOST_IN_A_PART = 40


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


class Block(NamedTuple):
    kind: Literal["heading", "item", "paragraph"]
    runs: list[Run]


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


def zone_named(name: str) -> tzinfo | None:
    try:
        return UTC if name == "UTC" else ZoneInfo(name[:80])
    except (LookupError, ValueError, OSError):
        return None


def escaped(text: str) -> str:
    """One line of text, which Markdown will show as it is."""
    return _MARKUP.sub(lambda mark: f"{mark[0][:-1]}\\{mark[0][-1]}", " ".join(text.split()))


def recap_text(parts: Mapping[str, list[str]]) -> str:
    """In Markdown, and short enough for an action. Each long part is cut to an equal share."""
    share, written = limits.TEXT_LENGTH // max(1, len(parts)) - 100, []
    for heading, lines in parts.items():
        items = [f"- {escaped(line[: share // 4])}\n" for line in lines[:_MOST_IN_A_PART]]
        while sum(map(len, items)) > share:
            items.pop()
        rest = f"- And {len(lines) - len(items):,} more\n" * (len(lines) > len(items))
        written.append(f"### {heading}\n{''.join(items)}{rest}")
    return "\n".join(written)


def blocks(markdown: str) -> list[Block]:
    """Its headings, lists and emphasis. Links and pictures leave their words, and a table's row is one line."""
    from markdown_it import MarkdownIt

    found: list[Block] = []
    within: list[str] = []
    for token in MarkdownIt("js-default").parse(markdown):
        if token.nesting > 0:
            within.append(token.tag)
        elif token.nesting < 0:
            within.pop()
        if token.type == "tr_open":
            found.append(Block("item", []))
        elif token.type in ("fence", "code_block"):
            found += [Block("paragraph", [Run(line)]) for line in token.content.splitlines() if line.strip()]
        elif token.type == "inline":
            runs, depth = [], {"strong": 0, "em": 0}
            for part in token.children or ():
                if part.tag in depth:
                    depth[part.tag] += part.nesting
                elif text := " " if part.type.endswith("break") else part.content:
                    runs.append(Run(text, bool(depth["strong"]), bool(depth["em"])))
            if "tr" in within:
                found[-1].runs.extend([Run(" · ")] * bool(found[-1].runs) + runs)
            else:
                heading = re.fullmatch("h[1-6]", within[-1])
                found.append(Block("heading" if heading else "item" if "li" in within else "paragraph", runs))
    return found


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


def _run(run: Run) -> str:
    text, stars = escaped(run.text), "*" * (2 * run.bold + run.italic)
    before, after = (" " * edge.isspace() for edge in (run.text[0], run.text[-1]))
    return f"{before}{stars}{text}{stars}{after}" if text else " "


def evening_markdown(chapter: Chapter) -> str:
    lines = [f"# {escaped(chapter.title)}", "", escaped(chapter.about)]
    lines += ["", "## Recap"] * bool(chapter.recap)
    for block in chapter.recap:
        lines += [""] * (block.kind != "item" or not lines[-1].startswith("- "))
        lines.append({"heading": "### ", "item": "- ", "paragraph": ""}[block.kind] + "".join(map(_run, block.runs)))
    lines += ["", "## Log"]
    for row in chapter.rows:
        lines += ["", f"### {row.day}"] * bool(row.day)
        lines += ["", f"**{row.time}** " * bool(row.time) + "  \n".join(map(escaped, row.lines))]
    return "\n".join(lines) + "\n"
