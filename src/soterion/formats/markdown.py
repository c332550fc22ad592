"""Markdown as HTML that is safe to put in a page: no HTML of the writer's, no script links, nothing from elsewhere."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

PICTURE = "picture:"
"""What a picture's address begins with, before its id."""

_ALLOWED = re.compile(rf"(?i:https?://|mailto:)|{PICTURE}[0-9a-f]+$")
_MENTION = re.compile(r"\[\[([^\[\]|\n]{1,200})(?:\|([^\[\]\n]{1,200}))?\]\]")
_TOP_HEADING = 3  # A page has its own h1 and h2.
_MOST_TOKENS = 30_000  # past which rows are plain lines; a cell is three


@dataclass(frozen=True)
class Target:
    """Where a `[[name]]` leads: to another page, or to a dialog."""

    address: str
    dialog: bool = False


def _read_mention(state: StateInline, silent: bool) -> bool:
    # While a link's words are only being measured, this must not count as a link within them.
    found = None if silent or state.linkLevel else _MENTION.match(state.src, state.pos, state.posMax)
    if found:
        token = state.push("mention", "", 0)
        token.info, token.content, state.pos = found[1].strip(), (found[2] or found[1]).strip(), found.end()
    return bool(found)


def _read_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Short rows are filled out with cells, so a small text could otherwise make millions of them."""
    from markdown_it.rules_block import table

    columns = state.src.count("|", state.bMarks[start], state.eMarks[start]) + 1
    rows = (_MOST_TOKENS - len(state.tokens)) // (3 * columns)
    return table(state, start, min(end, start + rows), silent)


def _mention(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    target, words = env["link"](tokens[at].info), escape(tokens[at].content)
    if not target:
        return f'<span class="unlinked">{words}</span>'
    if target.dialog:
        return f'<button type="button" class="mention" data-open="{escape(target.address)}">{words}</button>'
    return f'<a href="{escape(target.address)}">{words}</a>'


def _picture_id(token: Token) -> str:
    source = str(token.attrs["src"])
    return source.removeprefix(PICTURE) if source.startswith(PICTURE) else ""


def _image(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    picture, words = _picture_id(tokens[at]), escape(tokens[at].content)
    address = picture and env["picture"](picture)
    return f'<img src="{escape(address)}" alt="{words}">' if address else f'<span class="unlinked">{words}</span>'


def _link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    address = escape(str(tokens[at].attrs["href"]))
    return "<a>" if address.startswith(PICTURE) else f'<a href="{address}" target="_blank" rel="noopener noreferrer">'


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    parser.enable(["table", "strikethrough"])
    parser.disable("reference")  # with which one long address could be repeated thousands of times
    parser.block.ruler.at("table", _read_table, {"alt": ["paragraph"]})
    parser.validateLink = lambda url: bool(_ALLOWED.match(url))  # type: ignore[method-assign]
    parser.inline.ruler.before("link", "mention", _read_mention)
    parser.add_render_rule("mention", _mention)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    parser.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>\n')
    parser.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return parser


def _fit_for_a_page(tokens: list[Token]) -> None:
    """Headings go under the page's own, and a column's alignment is a class, since inline styles are forbidden."""
    levels = sorted({each.tag for each in tokens if each.type == "heading_open"})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, _TOP_HEADING + levels.index(token.tag))}"
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "to-")


def rendered(
    text: str,
    *,
    link: Callable[[str], Target | None] = lambda name: None,
    picture: Callable[[str], str | None] = lambda picture: None,
) -> str:
    """HTML, for an element of the class "prose".

    `link` says where a `[[name]]` leads, and `picture` gives the address for a picture's id. Where they give None, only
    the words are shown.
    """
    parser, env = _parser(), {"link": link, "picture": picture}
    tokens = parser.parse(text, env)
    _fit_for_a_page(tokens)
    return str(parser.renderer.render(tokens, parser.options, env))


def _inline(text: str) -> Iterator[Token]:
    return (child for token in _parser().parse(text) for child in token.children or ())


def references(text: str) -> tuple[set[str], set[str]]:
    """The names that a text links to, and the ids of the pictures that it shows."""
    tokens = list(_inline(text)) if "[[" in text or PICTURE in text else []
    names = {each.info for each in tokens if each.type == "mention"}
    return names, {_picture_id(each) for each in tokens if each.type == "image"} - {""}


def plain(text: str) -> str:
    """Roughly the words that a reader sees, line by line. It is for searching, and much quicker than parsing."""
    text = _MENTION.sub(lambda found: found[2] or found[1], text)
    text = re.sub(r"\]\([^()\s]*\)|!?\[|[\]*`~\\]|^[#> ]+|^[-|: ]+$", "", text, flags=re.MULTILINE)
    return text.replace("|", " ")
