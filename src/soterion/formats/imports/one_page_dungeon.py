"""Reading the JSON that Watabou's One Page Dungeon exports: rectangles of floor, doors and notes, in cells."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, groupby
from typing import Annotated, Any

from pydantic import BaseModel, Field

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.imports.map_json import parse_map_json
from soterion.formats.imports.universal_vtt import SQUARE_FT
from soterion.play.state.scenery import SceneryFields
from soterion.rules.schema.fields import Line, Text, located
from soterion.rules.schema.places import plain
from soterion.space import floors
from soterion.space.floors import Bounds, Polygon
from soterion.space.points import Point

_FARTHEST = 1_000_000
# Door `type` codes. Gaps get no door, and an unknown code is read as a plain door.
_GAPS, _STAIRS, _SECRET = (0, 2, 3, 8, 9), (3, 8, 9), 6
_DOORS: dict[int, tuple[str, dict[str, int]]] = {
    4: ("Portcullis", {"sturdiness": 33}),
    5: ("Double door", {}),
    _SECRET: ("Secret door", {"secret": 21}),
    7: ("Steel door", {"sturdiness": 33}),
}

_Cells = Annotated[int, Field(ge=-_FARTHEST, le=_FARTHEST)]
_Measure = Annotated[float, Field(allow_inf_nan=False, ge=-_FARTHEST, le=_FARTHEST)]
_FAIL_FAST = Field(fail_fast=True)


class _Cell(BaseModel):
    x: _Cells
    y: _Cells


class _Place(BaseModel):
    x: _Measure
    y: _Measure


class _Rect(_Cell):
    w: Annotated[int, Field(ge=1, le=_FARTHEST)]
    h: Annotated[int, Field(ge=1, le=_FARTHEST)]
    rotunda: bool = False

    @property
    def bounds(self) -> Bounds:
        return self.x, self.y, self.x + self.w, self.y + self.h


class _Door(_Cell):
    dir: _Cell
    type: int = 1


class _Note(BaseModel):
    text: Text = ""
    ref: str | int = ""
    pos: _Place


class _File(BaseModel):
    title: Line = ""
    rects: Annotated[list[_Rect], _FAIL_FAST]
    doors: Annotated[list[_Door], _FAIL_FAST] = []
    notes: Annotated[list[_Note], _FAIL_FAST] = []
    columns: Annotated[list[_Place], _FAIL_FAST] = []
    water: Annotated[list[_Cell], _FAIL_FAST] = []


@dataclass(frozen=True)
class _Frame:
    """Converts the file's cells to feet. The map covers the floor, and a border of one cell."""

    bounds: Bounds

    def to_feet(self, x: float, y: float) -> Point:
        west, north, east, south = self.bounds
        x, y = min(max(x, west), east), min(max(y, north), south)
        return plain((x - west) * SQUARE_FT), plain((y - north) * SQUARE_FT)

    def outline(self, bounds: Bounds, *, is_round: bool = False) -> Polygon:
        shape = floors.make_oval if is_round else floors.make_rectangle
        return shape(self.to_feet(*bounds[:2]), self.to_feet(*bounds[2:]))


def is_one_page_dungeon(data: bytes) -> bool:
    return b'"rects"' in data and b'"resolution"' not in data


def read_one_page_dungeon(data: bytes) -> dict[str, Any]:
    """Return a dungeon as the fields of `add-map`, with a list of its `rooms` besides."""
    file = parse_map_json(data, _File)
    if not file.rects:
        raise BadInput("rects: is empty, so the dungeon has no floor")
    for field, most in (("rects", limits.AREAS), ("doors", limits.DOORS), ("notes", limits.MAP_MARKS)):
        if (found := len(getattr(file, field))) > most:
            raise BadInput(f"has {found:,} {field}, past the limit of {most:,}")
    west, north, east, south = floors.find_bounds(at for it in file.rects for at in (it.bounds[:2], it.bounds[2:]))
    frame = _Frame((west - 1, north - 1, east + 1, south + 1))
    width, height = frame.to_feet(east + 1, south + 1)
    if max(width, height) > limits.MAP_FEET:
        raise BadInput(f"is {width:,} by {height:,} ft, past the limit of {limits.MAP_FEET:,} ft a side")
    polygons = [frame.outline(each.bounds, is_round=each.rotunda) for each in file.rects]
    polygons += map(frame.outline, _list_ways_in(file.rects))
    doors = list(_read_doors(file, frame))
    stairs = [frame.to_feet(each.x + 0.5, each.y + 0.5) for each in file.doors if each.type in _STAIRS]
    columns = [frame.to_feet(each.x, each.y) for each in file.columns]
    scenery = {
        "floors": list(map(_list_points, polygons)),
        "ground": [{"kind": "water", "corners": _list_points(frame.outline(run))} for run in _list_water(file)],
        "props": [
            {"kind": kind, "at": list(at)}
            for kind, all_at in (("stairs", stairs), ("column", columns))
            for at in all_at
        ],
        "pins": list(_read_notes(file.notes, frame)),
    }
    located(lambda: SceneryFields.model_validate(scenery))
    if len(walls := floors.trace_outline(polygons)) > limits.WALLS:
        raise BadInput(f"has {len(walls):,} straight walls, past the limit of {limits.WALLS:,}")
    rooms = (frame.to_feet(it.x + it.w // 2 + 0.5, it.y + it.h // 2 + 0.5) for it in file.rects if min(it.w, it.h) > 1)
    return {
        **({"name": file.title[: limits.NAME_LENGTH].strip()} if file.title else {}),
        "width_ft": width,
        "height_ft": height,
        "fog": True,
        "walls": list(map(_list_points, walls)),
        "doors": doors,
        **scenery,
        "rooms": [{"name": f"Room {number}", "at": list(at)} for number, at in enumerate(rooms, 1)],
    }


def _list_points(points: tuple[Point, ...]) -> list[list[float]]:
    return [[plain(x), plain(y)] for x, y in points]


def _list_ways_in(rects: list[_Rect]) -> Iterator[Bounds]:
    """Yield a strip of floor from each passage to the middle of a round room, whose curve would leave a gap."""
    passages = {each.bounds: None for each in rects if min(each.w, each.h) == 1}
    for west, north, east, south in (each.bounds for each in rects if each.rotunda):
        x, y = (west + east) / 2, (north + south) / 2
        for left, top, right, bottom in passages:
            if north <= top and bottom <= south and (right == west or left == east):
                yield min(left, x), top, max(right, x), bottom
            elif west <= left and right <= east and (bottom == north or top == south):
                yield left, min(top, y), right, max(bottom, y)


def _pick_floor(cells: set[tuple[int, int]], rects: list[_Rect]) -> set[tuple[int, int]]:
    """Return those of the cells that are floor."""
    top = min(each.y for each in rects)
    columns: dict[int, int] = {}  # a bit for each row
    for each in rects:
        for x in range(each.x, each.x + each.w):
            columns[x] = columns.get(x, 0) | ((1 << each.h) - 1) << (each.y - top)
    return {(x, y) for x, y in cells if y >= top and columns.get(x, 0) >> (y - top) & 1}


def _read_doors(file: _File, frame: _Frame) -> Iterator[dict[str, Any]]:
    """Yield each door across the middle of its cell. A secret one is at the near side, flush with the wall."""
    numbers, on_floor = Counter[str](), _pick_floor({(each.x, each.y) for each in file.doors}, file.rects)
    done = set()
    for place, door in enumerate(file.doors, 1):
        east, south = door.dir.x, door.dir.y
        if abs(east) + abs(south) != 1:
            raise BadInput(f"doors[{place}].dir: should be one cell along x or along y")
        if (door.x, door.y) not in on_floor:
            raise BadInput(f"doors[{place}]: is at {door.x}, {door.y}, where there is no floor")
        back = 0.5 if door.type == _SECRET else 0
        x, y = door.x + 0.5 - east * back, door.y + 0.5 - south * back
        start, end = (frame.to_feet(x + abs(south) * half, y + abs(east) * half) for half in (-0.5, 0.5))
        if door.type not in _GAPS and (start, end) not in done:
            done.add((start, end))
            name, lock = _DOORS.get(door.type, ("Door", {}))
            numbers[name] += 1
            yield {"name": f"{name} {numbers[name]}", "from": list(start), "to": list(end), **lock}


def _list_water(file: _File) -> Iterator[Bounds]:
    """Yield each run of wet floor along a row."""
    cells = sorted((y, x) for x, y in _pick_floor({(each.x, each.y) for each in file.water}, file.rects))
    for (y, _), run in groupby(enumerate(cells), key=lambda each: (each[1][0], each[1][1] - each[0])):
        columns = [x for _, (_, x) in run]
        yield columns[0], y, columns[-1] + 1, y + 1


def _read_notes(notes: list[_Note], frame: _Frame) -> Iterator[dict[str, Any]]:
    """Yield a pin for each note, under its own number if that is usable."""
    usable = {str(number): number for number in range(1, limits.MAP_MARKS + 1)}
    numbers = [usable.pop(str(each.ref).strip(), 0) for each in notes]
    free = (number for number in count(1) if number not in numbers)
    for number, note in zip(numbers, notes, strict=True):
        yield {"number": number or next(free), "note": note.text, "at": list(frame.to_feet(note.pos.x, note.pos.y))}
