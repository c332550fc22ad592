"""Collecting a pack's mistakes, so that one does not hide the next."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from pydantic import ValidationError

from soterion.errors import BadInput
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import fault_lines, locating

_MOST = 100


class Mistakes:
    def __init__(self) -> None:
        self.lines: list[str] = []

    def add(self, *lines: str) -> None:
        self.lines += lines
        if len(self.lines) > _MOST:
            raise BadInput("\n".join([*self.lines[:_MOST], f"has more than these {_MOST} mistakes"]))

    @contextmanager
    def noting(self, place: str = "") -> Iterator[None]:
        """Record a fault raised in the block, and continue after it."""
        try:
            with locating(place):
                yield
        except BadInput as fault:
            self.add(*str(fault).splitlines())

    def within(self, place: str) -> bool:
        """Return whether a mistake has been found at this place or in any part of it."""
        return any(re.match(rf"{re.escape(place)}[.:\[]", line) for line in self.lines)


def read_book(data: dict[str, Any], beneath: dict[str, Any], mistakes: Mistakes) -> Book:
    """Validate the book, replacing each faulty value with a placeholder so that the rest can be checked."""
    try:
        return Book.model_validate(data)
    except ValidationError as error:
        faults = error.errors()
    # What an unreadable entry lacks is no further mistake.
    news = [f for f in faults if f["type"] != "missing" or not mistakes.within(".".join(map(str, f["loc"][:-1])))]
    for fault in news:
        mistakes.add(*fault_lines(fault))
    data = deepcopy(data) | {"misprints": ()}
    for fault in faults:
        _put_placeholder(data, beneath, fault["loc"])
    try:
        return Book.model_validate(data)
    except ValidationError:
        raise BadInput("\n".join(mistakes.lines)) from None


def _put_placeholder(data: Any, beneath: Any, path: tuple[int | str, ...]) -> None:
    """Replace a faulty value with the earlier one. A new entry borrows from the first of its section."""
    step, *rest = path
    if not isinstance(data, dict):
        return
    is_entry = "id" in data and "pack" in data
    if rest and rest != ["[key]"] and not is_entry:
        like: Any = beneath.get(step) or next(iter(beneath.values()), {})
        _put_placeholder(data.get(step), like if isinstance(like, dict) else {}, tuple(rest))
    elif is_entry and step == "name":
        data[step] = data["id"]
    elif step in beneath and step != "aliases":
        data[step] = beneath[step]
    else:
        data.pop(step, None)
