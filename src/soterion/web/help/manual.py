"""Finding and reading the manual's files."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import soterion
from soterion.formats.text.manual import render_manual_page

_BESIDE_THE_PACKAGE = Path(soterion.__file__).parents[1]
_SHIPPED = _BESIDE_THE_PACKAGE / "soterion_manual"  # by the wheel; a clone has the originals
_ROOT = _SHIPPED if _SHIPPED.is_dir() else _BESIDE_THE_PACKAGE.parent
_DOCS = _ROOT / "docs"
FILES = {each.relative_to(_DOCS).as_posix(): each for each in _DOCS.rglob("*") if each.is_file()}
"""The manual's files by their paths within it. No other file is ever served."""


class Listed(NamedTuple):
    name: str
    title: str


def read_title(name: str) -> str:
    return FILES[name].read_text("utf-8").partition("\n")[0].removeprefix("# ")


def list_contents() -> dict[str, list[Listed]]:
    """Return the pages of each folder, in the order of the manual's site."""
    parts: dict[str, list[Listed]] = {}
    for name, folder in re.findall(r"- ((\w+)/[\w-]+\.md)", (_ROOT / "mkdocs.yml").read_text("utf-8")):
        parts.setdefault(folder, []).append(Listed(name, read_title(name)))
    return parts


@cache  # Anyone may ask for a page, and the longest takes 0.2 s to render.
def render_page(name: str) -> str:
    return render_manual_page(FILES[name].read_text("utf-8"))
