"""Detecting whether a file is a scenario, a sheet or a pack."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from soterion.errors import BadInput
from soterion.names import fold


def kind_of(data: dict[str, Any]) -> str | None:
    fields = {fold(key): value for key, value in data.items()}
    sections = (fields.get(key) for key in ("skills", "weapons", "armor", "gear"))
    rows = [row for section in sections if isinstance(section, dict) for row in section.values()]
    if "characters" in fields:
        return "scenario"
    packs_own = {"races", "creatures", "tiers", "situations", "shops", "tables"}
    if fields.keys() & packs_own or any(isinstance(row, dict) for row in rows):
        return "pack"
    return "sheet" if fields.keys() & {"attributes", "skills", "race", "level", "weapons", "purse"} else None


@contextmanager
def expecting(kind: str, data: Any) -> Iterator[None]:
    """Report a file of the wrong kind in one message, instead of listing its many faults."""
    try:
        yield
    except BadInput:
        if isinstance(data, dict) and (found := kind_of(data)) not in (None, kind):
            raise BadInput(f"is a {found}, and a {kind} is wanted here") from None
        raise


def has_content(path: Path) -> bool:
    """Return whether writing to a path would replace anything. An empty file does not count."""
    try:
        return path.stat().st_size > 0 or not path.is_file()
    except OSError:  # It is not there, or writing will say what is wrong.
        return False


def check_replaceable(path: Path, wanted: str, fits: Callable[[Path], object]) -> None:
    """Refuse to overwrite a file unless `fits` accepts it. `wanted` names that kind in the message."""
    if has_content(path):
        with suppress(BadInput):
            if path.is_file() and fits(path):
                return
        raise BadInput(f"{path}: is there already, and is not {wanted}; choose another name")
