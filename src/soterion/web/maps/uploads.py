"""Reading uploads: a map (a picture, a Universal VTT file or a One Page Dungeon), or a scene's picture."""

import re
from dataclasses import dataclass
from threading import Lock
from typing import Annotated, Any

from django.http import HttpRequest
from pydantic import Field

from soterion import limits
from soterion.child_process import run_in_child
from soterion.errors import BadInput
from soterion.formats.imports.one_page_dungeon import is_one_page_dungeon, read_one_page_dungeon
from soterion.formats.imports.universal_vtt import SQUARE_FT, read_universal_vtt
from soterion.rules.schema.fields import Model, located, locating
from soterion.web.forms.files import read_picture_upload, read_upload_bytes
from soterion.web.imaging.decoding import KINDS, detect_format
from soterion.web.imaging.tiling import SMALL_BYTES, Made, make_picture
from soterion.web.storage.pictures import store_tiles
from soterion.web.storage.viewer import Viewer

USUAL_SQUARES = 30  # along the longer side of a picture that says nothing of its scale
MOST_SQUARES = limits.MAP_FEET // SQUARE_FT
_IN_A_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_SAME_SHAPE = 0.02
_ONE_AT_A_TIME = Lock()  # A file and its tiles can take 300 MB of memory. Other uploads wait on disk.


class _Scale(Model):
    squares: Annotated[float, Field(ge=1, le=MOST_SQUARES)]


@dataclass(frozen=True)
class MapFile:
    fields: dict[str, Any]
    """The fields of the `add-map` action."""
    picture: Made | None


def read_width_in_feet(squares: str) -> float:
    return located(lambda: _Scale.model_validate({"squares": squares})).squares * SQUARE_FT


def _guess_width(name: str, shape: float) -> float:
    """Guess the width in feet. Makers of maps often put the squares in the file's name, as in "Crypt 30x20"."""
    for across, down in ((int(one), int(two)) for one, two in _IN_A_NAME.findall(name)):
        if 0 < max(across, down) <= MOST_SQUARES and abs(across - down * shape) < _SAME_SHAPE * across:
            return across * SQUARE_FT
    return USUAL_SQUARES * SQUARE_FT * min(shape, 1)


def _read_picture(name: str, data: bytes, width_ft: float | None) -> MapFile:
    picture = make_picture(data)
    shape = picture.width / picture.height
    width = width_ft or _guess_width(name, shape)
    size = round(width, 2), round(width / shape, 2)
    if min(size) < SQUARE_FT or max(size) > limits.MAP_FEET:
        sides = f"a map's sides are {SQUARE_FT} to {limits.MAP_FEET:,} ft"
        raise BadInput(f"would be {size[0]:,g} by {size[1]:,g} ft, and {sides}. Give it another width in squares")
    return MapFile({"width_ft": size[0], "height_ft": size[1]}, picture)


def _read_exported_map(data: bytes) -> MapFile:
    if b"{" not in data[:1000] or b"\0\0" in data[:1000]:
        raise BadInput(f"is not a {KINDS} picture, nor a Universal VTT map or One Page Dungeon" if data else "is empty")
    if is_one_page_dungeon(data):
        fields = run_in_child(read_one_page_dungeon, data) if len(data) > SMALL_BYTES else read_one_page_dungeon(data)
        del fields["rooms"]
        return MapFile(_remove_door_names(fields), None)
    imported = run_in_child(read_universal_vtt, data) if len(data) > SMALL_BYTES else read_universal_vtt(data)
    with locating("the picture in it"):
        picture = make_picture(imported.picture) if imported.picture else None
    return MapFile(_remove_door_names(imported.fields()) | {"fog": bool(imported.walls)}, picture)


def _remove_door_names(fields: dict[str, Any]) -> dict[str, Any]:
    """Remove the doors' names, since "Door 7" would tell the players how many they have yet to find."""
    return fields | {"doors": [each | {"name": ""} for each in fields["doors"]]}


def _make_title(file_name: str) -> str:
    words = re.sub(r"[_\W]+", " ", file_name.rpartition(".")[0] or file_name).strip()
    return (words[:1].upper() + words[1:])[: limits.NAME_LENGTH] or "Map"


def read_scene_picture(request: HttpRequest, viewer: Viewer) -> Made:
    """Read an uploaded picture, and store its tiles."""
    with _ONE_AT_A_TIME:
        return read_picture_upload(request, lambda data: store_tiles(viewer.campaign_id, make_picture(data)))


def read_map_file(request: HttpRequest, viewer: Viewer) -> MapFile:
    """Read an uploaded map, and store its tiles. Its kind is told from its content, not its name."""
    squares = request.POST.get("squares", "").strip()
    width_ft = read_width_in_feet(squares) if squares else None
    with _ONE_AT_A_TIME:
        name, data = read_upload_bytes(request, limits.MAP_FILE_BYTES)
        with locating(f"“{name}”"):
            found = _read_picture(name, data, width_ft) if detect_format(data) else _read_exported_map(data)
        picture = found.picture and store_tiles(viewer.campaign_id, found.picture)
        return MapFile({"name": _make_title(name)} | found.fields, picture)
