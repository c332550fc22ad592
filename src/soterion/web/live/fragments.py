"""The keyed fragments that a live page is made of.

A fragment sees only the values that it is cached by, so one viewer can never be handed another's, and those who see the
same share one drawing. One that is filled in is not kept at all. A fragment may leave a slot for another, which can
then be sent without it.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, lru_cache, partial
from html import escape

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from soterion.web.links import RELATIVE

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
    return lru_cache(maxsize=1024)(partial(draw, template))


def fragment(template: str, **context: Hashable) -> SafeString:
    return _cached(template)(**context)


@cache
def _stencil(template: str, names: tuple[str, ...], given: tuple[bool, ...]) -> str:
    blanks = {name: f"\0{name}\1" * is_given for name, is_given in zip(names, given, strict=True)}
    html = draw(template, urls=RELATIVE, **blanks)
    return html.replace("{", "{{").replace("}", "}}").replace("\0", "{").replace("\1", "}")


def fill(template: str, **values: bool | str) -> SafeString:
    """As `draw`, for what changes with most actions. It is several times as quick, and keeps nothing of the values.

    The template is drawn once with blanks, so it may only test a value's truth and print it, with no filter.
    """
    stencil = _stencil(template, tuple(values), tuple(map(bool, values.values())))
    texts = {name: each if type(each) in (bool, SafeString) else escape(str(each)) for name, each in values.items()}
    return SafeString(stencil.format_map(texts).encode("ascii", "xmlcharrefreplace").decode())


def joined(parts: Iterable[str]) -> SafeString:
    """Drawn parts, as one."""
    return SafeString("\n".join(parts))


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
