"""Rendering a page of Soterion's own manual. Unlike users' text, it is wrapped by hand and has relative links."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from soterion.formats.text.markdown_parser import make_parser

if TYPE_CHECKING:
    from markdown_it import MarkdownIt


def _make_anchor(heading: str) -> str:
    """Return the id that MkDocs gives a heading, since the manual's links are checked against that."""
    return re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", heading, flags=re.ASCII).strip().lower())


def _make_renderer() -> MarkdownIt:
    from mdit_py_plugins.anchors import anchors_plugin

    made = make_parser().disable(["step", "mention"]).use(anchors_plugin, max_level=6, slug_func=_make_anchor)
    made.options["breaks"] = False
    made.validateLink = lambda url: True  # type: ignore[method-assign]
    made.add_render_rule("comment", lambda *_: "")
    made.add_render_rule("table_open", lambda *_: '<div class="scrolls" tabindex="0"><table>\n')
    made.add_render_rule("table_close", lambda *_: "</table></div>\n")
    return made


def render_manual_page(text: str) -> str:
    """Return the HTML for an element of the class "prose", with its headings one level down."""
    markdown, env = _make_renderer(), {"tokens": 0}
    tokens = markdown.parse(text, env)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + 1)}"
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "to-")
    # A table's cell has no other way to break a line.
    return str(markdown.renderer.render(tokens, markdown.options, env)).replace("&lt;br&gt;", "<br>")
