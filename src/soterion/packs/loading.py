"""Building the book from its data files."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from soterion.rules.book import Book

_SECTIONS = ("skills", "hindrances", "armor", "weapons", "gear", "races", "tiers", "creatures")
_NESTED = ("situations", "cuts")
_NOT_INHERITED = ("id", "name", "aliases", "note")


def _default_name(section: str, key: str) -> str:
    words = key.replace("-", " ").replace("/", ": ")
    return words.title() if section in ("skills", "races") else words.capitalize()


def _entries(section: str, rows: dict[str, Any]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, row in rows.items():
        model = entries.get(row.get("like"), {})
        entry = {field: value for field, value in model.items() if field not in _NOT_INHERITED}
        entries[key] = {"id": key, "name": _default_name(section, key)} | entry | row
        entries[key].pop("like", None)
    return entries


@cache
def built_in() -> Book:
    data: dict[str, Any] = {"rulings": {}}
    for file in files(__package__).joinpath("book").iterdir():
        data |= tomllib.loads(file.read_text("utf-8"))
    for section in _SECTIONS:
        data[section] = _entries(section, data.get(section, {}))
    for section in _NESTED:
        data[section] = {key: _entries(section, rows) for key, rows in data[section].items()}
    return Book.model_validate(data)
