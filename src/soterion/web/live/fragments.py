"""The keyed fragments that a live page is made of.

A fragment sees only the values that it is cached by, so one viewer can never be handed another's, and those who see the
same share one drawing. It may leave a slot for another fragment, which can then be sent without it.
"""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache, partial

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

_SLOT = re.compile(r'<template data-key="([^"]+)"></template>')
_FIRST_TAG = re.compile(r"<[\w-]+")
_INDENT = re.compile(r"\n\s+")


def draw(template: str, **context: object) -> SafeString:
    """Without indentation, and in ASCII: each would otherwise double the memory that it takes."""
    html = _INDENT.sub("\n", render_to_string(template, context)).strip()
    return SafeString(html.encode("ascii", "xmlcharrefreplace").decode())


@cache
def _cached(template: str) -> Callable[..., SafeString]:
    """Each template has its own cache, so that those drawn for every action cannot crowd the others out."""
    return lru_cache(maxsize=2048)(partial(draw, template))


def fragment(template: str, **context: Hashable) -> SafeString:
    return _cached(template)(**context)


def slot(key: str) -> SafeString:
    """Where the fragment with this key goes. It stays there, unseen, while that fragment is empty."""
    return format_html('<template data-key="{}"></template>', key)


def keyed(key: str, html: str) -> str:
    """A fragment, which is one element or nothing, marked so that the page can find it again."""
    return _FIRST_TAG.sub(lambda tag: f'{tag[0]} data-key="{key}"', html, count=1) if html else slot(key)


def assembled(key: str, fragments: Mapping[str, str]) -> SafeString:
    """A fragment with its slots filled."""
    html = fragments.get(key, "")
    return SafeString(keyed(key, _SLOT.sub(lambda inner: assembled(inner[1], fragments), html)))
