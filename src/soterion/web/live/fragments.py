"""Fragments: the pieces of HTML, each with a key, that a live page is made of.

A fragment's template gets only the values that it is cached by, so one viewer can never be handed another's HTML.
A fragment may leave a slot for another, so that either can be sent alone.
"""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from html import escape

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from soterion.web.links import RELATIVE

_SLOT = re.compile(r'<template data-key="([^"]+)"></template>')
_FIRST_TAG = re.compile(r"<[\w-]+")
_INDENT = re.compile(r"\n\s+")


def draw(template: str, **context: object) -> SafeString:
    """Render a template without indentation and in ASCII. Either would double the memory that the result takes."""
    html = _INDENT.sub("\n", render_to_string(template, context)).strip()
    return SafeString(html.encode("ascii", "xmlcharrefreplace").decode())


@lru_cache(maxsize=4096)  # Without it, an action and its six screens take 55% longer.
def draw_cached(template: str, **context: Hashable) -> SafeString:
    """Render a template, or reuse the HTML for equal values. Most fragments are the same after an action as before."""
    return draw(template, **context)


@cache  # Rendering each shape of a template only once is what makes `fill` quick.
def _make_format_string(template: str, names: tuple[str, ...], given: tuple[bool, ...]) -> str:
    """Render a template once, with a placeholder for each value that is `given`."""
    blanks = {name: f"\0{name}\1" if is_given else "" for name, is_given in zip(names, given, strict=True)}
    html = draw(template, urls=RELATIVE, **blanks)
    return html.replace("{", "{{").replace("}", "}}").replace("\0", "{").replace("\1", "}")


def fill(template: str, **values: bool | str) -> SafeString:
    """Render a template that changes with most actions, by filling in a format string made from it.

    The template may only test a value's truth and print it, with no filter. With `draw` in place of this, an action
    and its six screens take 27% more processor time, and with a cache by value 18% more.
    """
    pattern = _make_format_string(template, tuple(values), tuple(map(bool, values.values())))
    texts = {name: each if type(each) in (bool, SafeString) else escape(str(each)) for name, each in values.items()}
    return SafeString(pattern.format_map(texts).encode("ascii", "xmlcharrefreplace").decode())


def join_html(parts: Iterable[str]) -> SafeString:
    """Join pieces of HTML that are already escaped."""
    return SafeString("\n".join(parts))


def draw_slot(key: str) -> SafeString:
    """Return the placeholder for the fragment with this key. It stays in the page while that fragment is empty."""
    return format_html('<template data-key="{}"></template>', key)


def add_key(key: str, html: str) -> str:
    """Put the key on a fragment's one element, so that the page can replace it later."""
    return _FIRST_TAG.sub(lambda tag: f'{tag[0]} data-key="{key}"', html, count=1) if html else draw_slot(key)


def assemble(key: str, fragments: Mapping[str, str]) -> SafeString:
    """Return the fragment with this key, with its slots filled from the others."""
    html = fragments.get(key, "")
    return SafeString(add_key(key, _SLOT.sub(lambda inner: assemble(inner[1], fragments), html)))
