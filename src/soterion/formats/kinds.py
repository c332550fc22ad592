"""Telling a scene, a sheet and a pack apart, for messages and before saving over a file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from soterion.documents import read_document
from soterion.errors import BadInput
from soterion.names import fold


def kind_of(data: dict[str, Any]) -> str | None:
    fields = {fold(key): value for key, value in data.items()}
    rows = [
        row
        for key in ("skills", "weapons", "armor", "gear")
        if isinstance(fields.get(key), dict)
        for row in fields[key].values()
    ]
    if "characters" in fields:
        return "scene"
    if fields.keys() & {"races", "creatures", "tiers", "situations"} or any(isinstance(row, dict) for row in rows):
        return "pack"
    return "sheet" if fields.keys() & {"attributes", "skills", "race", "level", "weapons", "purse"} else None


@contextmanager
def expecting(kind: str, data: Any) -> Iterator[None]:
    """A file of another kind is called that, in place of its many faults."""
    try:
        yield
    except BadInput:
        if isinstance(data, dict) and (found := kind_of(data)) not in (None, kind):
            raise BadInput(f"is a {found}, and a {kind} is wanted here") from None
        raise


def check_replaceable(path: Path, kind: str, name: str | None = None) -> None:
    """A save may replace a scene with a scene, or a sheet with the same character's."""
    if path.exists():
        with suppress(BadInput):
            data = read_document(path)
            same = name is None or any(fold(key) == "name" and fold(str(data[key])) == fold(name) for key in data)
            if same and kind_of(data) in ((kind,) if name is None else (kind, None)):
                return
        wanted = f"the sheet of {name}" if name else f"a {kind}"
        raise BadInput(f"{path}: is there already, and is not {wanted}; choose another name")
