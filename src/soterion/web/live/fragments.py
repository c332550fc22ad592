"""Fragments: the pieces of HTML, each with a key, that a live page is made of.

A fragment's template gets only the values that it is cached by, so one viewer can never be handed another's HTML.
A fragment may leave a slot for another, so that either can be sent alone.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from soterion.web.links import RELATIVE

_SLOT = re.compile(r'<template data-key="([^"]+)"></template>')
_FIRST_TAG = re.compile(r"<[\w-]+")
_INDENT = re.compile(r"\n\s+")


def _make_ascii(html: str) -> SafeString:
    return SafeString(html if html.isascii() else html.encode("ascii", "xmlcharrefreplace").decode())


def draw(template: str, **context: object) -> SafeString:
    """Render a template without indentation and in ASCII. Either would double the memory that the result takes."""
    return _make_ascii(_INDENT.sub("\n", render_to_string(template, context)).strip())


@lru_cache(maxsize=4096)  # Without it, an action and its six screens take 55% longer.
def draw_cached(template: str, **context: Hashable) -> SafeString:
    """Render a template, or reuse the HTML for equal values. Most fragments are the same after an action as before."""
    return draw(template, **context)


@cache  # Rendering each shape of a template only once is what makes `fill` quick.
def _split_template(template: str, names: tuple[str, ...], given: tuple[bool, ...]) -> list[str]:
    """Render a template once, as pieces of HTML that alternate with the names of the `given` values that it prints."""
    blanks = {name: f"\0{name}\0" if is_given else "" for name, is_given in zip(names, given, strict=True)}
    return draw(template, urls=RELATIVE, **blanks).split("\0")


def fill(template: str, **values: bool | str) -> SafeString:
    """Render a template that changes with most actions, by putting the values between its fixed pieces.

    The template may only test a value's truth and print it, with no filter. With `draw` in place of this, an action
    and its six screens take 27% more processor time, and with a cache by value 18% more.
    """
    pieces = _split_template(template, tuple(values), tuple(map(bool, values.values()))).copy()
    for at in range(1, len(pieces), 2):
        value = values[pieces[at]]
        pieces[at] = value if type(value) is SafeString else escape(str(value))
    return _make_ascii("".join(pieces))


def join_html(parts: Iterable[str]) -> SafeString:
    """Join pieces of HTML that are already escaped."""
    return SafeString("\n".join(parts))


def draw_slot(key: str) -> SafeString:
    """Return the placeholder for the fragment with this key. It stays in the page while that fragment is empty."""
    return SafeString(f'<template data-key="{escape(key)}"></template>')


def add_key(key: str, html: str) -> str:
    """Put the key on a fragment's one element, so that the page can replace it later."""
    if tag := _FIRST_TAG.search(html):
        return f'{html[: tag.end()]} data-key="{key}"{html[tag.end() :]}'
    return html or draw_slot(key)


def assemble(key: str, fragments: Mapping[str, str]) -> SafeString:
    """Return the fragment with this key, with its slots filled from the others."""
    html = fragments.get(key, "")
    return SafeString(add_key(key, _SLOT.sub(lambda inner: assemble(inner[1], fragments), html)))
