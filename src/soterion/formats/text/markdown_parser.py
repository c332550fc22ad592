"""Parsing Markdown into tokens. The work is limited, since a parse runs in Python and holds up every other thread."""

from __future__ import annotations

import re
import time
from collections.abc import MutableMapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

PICTURE = "picture:"
"""What a picture's address begins with, before its id."""
MENTION = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|=?([^\[\]\n]{1,200}))?\]\]")

_ALLOWED = re.compile(rf"(?i:https?://|mailto:)|{PICTURE}[0-9a-f]+$")
_COMMENT = re.compile(r"%%(.{0,2000}?)%%|<!--(.{0,2000}?)-->")
_DEEPEST = 60  # levels of blocks, of which a list takes two
_BRACKETS = re.compile(r"(?:!?\[)+(?=(?:!?\[){4})|!?\[")
_WORDS = r"[^\[\]\\`]++|\\.|`[^`]*+`|`"
_LABEL = re.compile(rf"!?\[(?:{_WORDS}|\[(?:{_WORDS}|\[(?:{_WORDS})*+\])*+\])*+\]", re.DOTALL)  # three deep at most
_MOST_TOKENS = 30_000  # past which rows are plain lines; a cell is three
_MOST_STEPS = 30_000  # a full page of ordinary writing takes about a quarter of these
_STEPS_BETWEEN_PAUSES = 16


class _TooMuchWork(Exception):
    pass


def _count_step(env: MutableMapping[str, Any]) -> bool:
    """Count one step against the limit. This rule runs before the others and never matches."""
    env["steps"] += 1
    if env["steps"] > _MOST_STEPS:
        raise _TooMuchWork
    if not env["steps"] % _STEPS_BETWEEN_PAUSES:
        time.sleep(0)  # lets another thread run, which may be playing an action
    return False


def _read_mention(state: StateInline, silent: bool) -> bool:
    # While a link's words are only being measured, this must not count as a link within them.
    found = None if silent or state.linkLevel else MENTION.match(state.src, state.pos, state.posMax)
    if found:
        token = state.push("mention", "", 0)
        token.markup = "|" if found[2] and "|=" not in found[0] else ""
        token.info, state.pos = found[1].strip(), found.end()
        token.content = found[2].strip() if found[2] else re.sub(r"(?<=\S)#(?=\S)", " › ", token.info).lstrip("#")
    return bool(found)


def _read_comment(state: StateInline, silent: bool) -> bool:
    """Parse a comment. Comments are removed from the players' text before it gets here."""
    if found := _COMMENT.match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("comment", "", 0).content = (found[1] or found[2] or "").strip()
        state.pos = found.end()
    return bool(found)


def _read_brackets(state: StateInline, silent: bool) -> bool:
    """Take brackets that cannot begin a link as text. The library would scan the paragraph for each."""
    found = _BRACKETS.match(state.src, state.pos, state.posMax)
    if not found or _LABEL.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _read_too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse too deeply nested text as a paragraph. The library would drop the rest of the text."""
    from markdown_it.rules_block import paragraph

    return state.level >= _DEEPEST and paragraph(state, start, end, silent)


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parse a table, limiting its rows: short rows are padded, so a small text could make millions of cells."""
    from markdown_it.rules_block import table

    columns = state.src.count("|", state.bMarks[start], state.eMarks[start]) + 1
    rows = (_MOST_TOKENS - state.env["tokens"] - len(state.tokens)) // (3 * columns)
    return table(state, start, min(end, start + rows), silent)


@cache  # Built on first use, since importing markdown-it slows the start.
def parser() -> MarkdownIt:
    return make_parser()


def make_parser() -> MarkdownIt:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    made = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False, "maxNesting": _DEEPEST + 5})
    made.enable(["table", "strikethrough"]).use(gfm_autolink_plugin).use(tasklists_plugin)
    made.validateLink = lambda url: bool(_ALLOWED.match(url))  # type: ignore[method-assign]
    made.block.ruler.at("table", _read_table, {"alt": ["paragraph"]})
    within = ["paragraph", "reference", "blockquote", "list"]
    made.block.ruler.before("table", "step", lambda state, *_: _count_step(state.env), {"alt": within})
    made.block.ruler.before("table", "too deep", _read_too_deep)
    made.inline.ruler.before("text", "step", lambda state, _: _count_step(state.env))
    for name, rule in (("mention", _read_mention), ("comment", _read_comment), ("brackets", _read_brackets)):
        made.inline.ruler.before("link", name, rule)
    return made


def parse(pieces: Sequence[str]) -> list[list[Token]]:
    """Return the tokens of each piece of one text. A text that would take too long becomes a code block."""
    from markdown_it.token import Token

    env: dict[str, Any] = {"steps": 0, "tokens": 0}
    found: list[list[Token]] = []
    try:
        # A reference link may be defined in a later piece.
        for piece in pieces[1:]:
            if "]:" in piece:
                parser().block.parse(piece, parser(), env, [])
        for piece in pieces:
            found.append(parser().parse(piece, env))
            env["tokens"] += len(found[-1])
    except _TooMuchWork:
        return [[Token("code_block", "code", 0, content=piece, block=True)] for piece in pieces]
    return found
