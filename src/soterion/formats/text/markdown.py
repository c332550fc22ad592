"""Rendering Markdown as safe HTML, with no raw HTML, script links or external resources."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from soterion.formats.text.markdown_parser import MENTION, PICTURE, parse, parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKS = str.maketrans("|", " ", "[]*`~\\")
_TOP_HEADING = 3  # A page has its own h1 and h2.
_MOST_ADDRESSES = 200_000  # characters; reference links could repeat one long address thousands of times


@dataclass(frozen=True)
class Target:
    """Where a `[[name]]` leads: to another page, or to a dialog."""

    address: str
    dialog: bool = False


def page_named(name: str) -> str:
    """Return the page in a `[[Page#Heading]]`."""
    return name.partition("#")[0].strip()


def _render_secret(words: str) -> str:
    return f'<span class="narrators-words" title="For you alone">{escape(words)}</span>'


def _render_mention(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    target, words = env["link"](tokens[at].info), escape(tokens[at].content)
    if not target and env["narrator"] and tokens[at].markup:
        return f'<span class="unlinked">{words}</span> {_render_secret(tokens[at].info)}'
    if not target:
        return f'<span class="unlinked">{words}</span>'
    if target.dialog:
        return f'<button type="button" class="mention" data-open="{escape(target.address)}">{words}</button>'
    return f'<a href="{escape(target.address)}">{words}</a>'


def _picture_id(token: Token) -> str:
    source = str(token.attrs["src"])
    return source.removeprefix(PICTURE) if source.startswith(PICTURE) else ""


def _render_image(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    picture, words = _picture_id(tokens[at]), escape(tokens[at].content)
    address = picture and env["picture"](picture)
    return f'<img src="{escape(address)}" alt="{words}">' if address else f'<span class="unlinked">{words}</span>'


def _render_link(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    address = str(tokens[at].attrs["href"])
    env["addresses"] += len(address)
    if address.startswith(PICTURE) or env["addresses"] > _MOST_ADDRESSES:
        return "<a>"
    return f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">'


def is_ticked(box: Token) -> bool:
    """Return whether a task list's checkbox is ticked."""
    return "checked" in box.content


def _render_checkbox(_: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    state = 'checked aria-label="Done"' if is_ticked(tokens[at]) else 'aria-label="Not done"'
    return f'<input type="checkbox" disabled {state}>'


def _renderer() -> MarkdownIt:
    made = parser()
    made.add_render_rule("mention", _render_mention)
    made.add_render_rule("image", _render_image)
    made.add_render_rule("link_open", _render_link)
    made.add_render_rule("html_inline", _render_checkbox)
    made.add_render_rule("comment", lambda _, tokens, at, *rest: _render_secret(tokens[at].content))
    made.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>\n')
    made.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return made


def _fit_for_a_page(tokens: list[Token]) -> None:
    """Lower headings below the page's own, and replace inline alignment styles with classes."""
    levels = sorted({each.tag for each in tokens if each.type == "heading_open"})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, _TOP_HEADING + levels.index(token.tag))}"
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "to-")


def render_markdown(
    *pieces: str,
    narrator: bool = False,
    link: Callable[[str], Target | None] = lambda name: None,
    picture: Callable[[str], str | None] = lambda picture: None,
) -> list[str]:
    """Return the HTML of each piece of one text, for an element of the class "prose".

    `link` says where a `[[name]]` leads, and `picture` gives the address for a picture's id. Where they give None, only
    the words are shown, and for the `narrator` the true name beside them.
    """
    markdown, parsed = _renderer(), parse(pieces)
    env = {"link": link, "picture": picture, "narrator": narrator, "addresses": 0}
    _fit_for_a_page([token for tokens in parsed for token in tokens])
    return [str(markdown.renderer.render(tokens, markdown.options, env)) for tokens in parsed]


def find_linked_names(text: str) -> set[str]:
    """Return every name that a `[[name]]` link in the text may refer to."""
    names = {found[1].strip() for found in MENTION.finditer(text)}
    return names | set(map(page_named, names)) - {""}


def find_picture_ids(text: str) -> set[str]:
    """Return the ids of the pictures that a text shows."""
    tokens = parse([text])[0] if PICTURE in text else []
    return {_picture_id(each) for token in tokens for each in token.children or () if each.type == "image"} - {""}


def plain(text: str) -> str:
    """Strip most markup, for searching. It is approximate, and much quicker than parsing."""
    text = MENTION.sub(lambda found: found[2] or found[1], text)
    text = re.sub(r"\]\([^()\s]{0,500}\)|^[#> ]+|^[-|: ]+$", "", text, flags=re.MULTILINE)
    return text.replace("![", "").translate(_MARKS)
