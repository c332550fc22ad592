"""Addresses, attributes and cached fragments in templates."""

from collections.abc import Mapping
from functools import cache
from html import escape
from importlib.metadata import distribution
from typing import Any
from zipimport import zipimporter

from django.forms.utils import flatatt
from django.template import Context, Library
from django.utils.safestring import SafeString

from soterion.play.views.badges import EMBLEMS
from soterion.web.links import TableUrls, query_string
from soterion.web.live.fragments import assemble, draw_cached, draw_slot

# Lucide's own tag lists the whole archive again for each drawing, which delays a first page by half a second.
# A `zipimporter` keeps only the list, and neither an open file nor the archive's bytes.
_GLYPHS = zipimporter(str(distribution("lucide").locate_file("lucide/lucide.zip")))
register = Library()
register.simple_tag(draw_cached, name="fragment")
register.simple_tag(draw_slot, name="fragment_slot")


@register.simple_tag(takes_context=True)
def keyed(context: Context, key: str) -> str:
    """Insert a fragment of the context's `screen`, which the page's stream then keeps up to date."""
    return assemble(key, context["screen"].fragments)


def _merge_fields(given: Mapping[str, object] | None, named: Mapping[str, object]) -> dict[str, object]:
    """Merge a tag's arguments. Their names cannot have dots, so `set__open` stands for `set.open`."""
    return {**(given or {}), **{name.replace("__", "."): value for name, value in named.items()}}


@register.simple_tag(takes_context=True)
def table_url(context: Context, route: str, given: Mapping[str, object] | None = None, **named: object) -> str:
    """Return the address of a route at the context's table: {% table_url "shop" name=who.name %}"""
    urls: TableUrls = context["urls"]
    return urls.to(route, **_merge_fields(given, named))


@register.simple_tag
def query(given: Mapping[str, object] | None = None, **named: object) -> str:
    """Return an action's fields as a query string, for a button: {% query do="reveal" target=who.name %}"""
    return query_string(_merge_fields(given, named))


@register.simple_tag
def emblem_patterns() -> str:
    """Insert every emblem as a template, for scripts to clone."""
    return draw_cached("maps/templates/board/emblems.html", emblems=EMBLEMS)


@register.simple_tag
@cache  # Each reading opens the archive.
def glyph(name: str) -> str:
    """Insert a line drawing from the Lucide set."""
    drawing = " ".join(_GLYPHS.get_data(f"{name}.svg").decode().split())
    return SafeString(drawing.replace('xmlns="http://www.w3.org/2000/svg"', 'class="drawing" aria-hidden="true"', 1))


@register.filter
def escaped(attrs: Any) -> str:
    """Write the attributes that a component passes on. Cotton's own {{ attrs }} does not escape variables."""
    return flatatt(attrs.attrs_dict())


@register.filter
def in_a_list(value: object) -> list[object]:
    return [value]


@register.filter
def marked(words: list[tuple[str, bool]]) -> str:
    """Write a search excerpt, with the matching words highlighted."""
    return SafeString(" ".join(f"<mark>{escape(word)}</mark>" if found else escape(word) for word, found in words))
