"""Addresses within a table, from the names of their routes."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from django.urls import reverse


def query_string(fields: Mapping[str, object]) -> str:
    """Encode fields as a form would send them: a list's name ends in "[]", and None is left out."""
    given = ((name, value) for name, value in fields.items() if value is not None)
    named = {f"{name}[]" if isinstance(value, list | tuple) else name: value for name, value in given}
    return urlencode(named, doseq=True)


IN_A_SCENE = {"prepared", "write-scene", "set-scene-picture", "person", "foes", "map", "forecast-panel"}
IN_A_SCENE |= {"act", "form", "form-odds", "character", "health", "edit", "set-portrait", "shop", "suit", "level"}
IN_A_SCENE |= {"odds", "save-sheet", "sheet-file", "sheet-pdf", "balance", "balance-dialog"}
IN_A_SCENE |= {"stock", "save-stock"}
IN_A_SCENE |= {"thing", "chest-form", "save-chest"}
IN_A_SCENE |= {"add-person", "edit-trap-form", "save-trap"}
"""The routes that work on a prepared scene's own people when they are reached from its page."""


def _find_path(route: str, area: str, table: str, scene: str = "") -> str:
    if scene and route in IN_A_SCENE:
        return reverse(route, args=(area, table, scene))
    if not table:
        return _find_path(route, "tables", "any").removeprefix(_find_path("table", "tables", "any"))
    return reverse(route, args=(area, table))


class TableUrls(NamedTuple):
    """One table's pages, for the Narrator (area "tables"), the seats ("play") or the room's screen ("room")."""

    area: str
    table: str
    scene: str = ""
    """The prepared scene that is being worked on."""

    @property
    def base(self) -> str:
        """What relative addresses start from."""
        return self.to("prepared" if self.scene else "table")

    def to(self, route: str, /, **fields: object) -> str:
        path, query = _find_path(route, self.area, self.table, self.scene), query_string(fields)
        return f"{path}?{query}" if query else path


RELATIVE = TableUrls("", "")
"""Addresses that start from the table's own, for fragments that tables and viewers share."""
