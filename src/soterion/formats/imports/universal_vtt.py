"""Reading Universal VTT maps (.dd2vtt, .uvtt, .df2vtt): JSON that holds a picture, and walls measured in squares."""

import binascii
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.imports.map_json import parse_map_json
from soterion.rules.schema.places import plain
from soterion.space.points import Point, Segment, clipped, length, rounded

SQUARE_FT = 5
_FARTHEST_SQUARES = 1_000_000
_LONGEST_ADDRESS = 2_000
_NARROWEST_DOOR_FT = 4  # The format marks a window as it does an open door, so only its width tells them apart.


class ImportedDoor(NamedTuple):
    start: Point
    end: Point
    open: bool


class ImportedLight(NamedTuple):
    at: Point
    light_ft: int


@dataclass(frozen=True)
class ImportedMap:
    """A map in feet from the top left corner of its picture. Each wall is a run of points."""

    width_ft: float
    height_ft: float
    walls: tuple[tuple[Point, ...], ...]
    doors: tuple[ImportedDoor, ...]
    picture: bytes | None = field(repr=False)
    windows: tuple[Segment, ...] = ()
    lights: tuple[ImportedLight, ...] = ()

    def fields(self) -> dict[str, Any]:
        """Return the fields for a scenario's `[map]` or the `add-map` action, without the picture."""
        extras = {
            "windows": [[_list_coordinates(start), _list_coordinates(end)] for start, end in self.windows],
            "lights": [{"at": _list_coordinates(each.at), "light_ft": each.light_ft} for each in self.lights],
        }
        return {
            "width_ft": plain(self.width_ft),
            "height_ft": plain(self.height_ft),
            "walls": [[_list_coordinates(point) for point in run] for run in self.walls],
            "doors": [
                {
                    "name": f"Door {number}",
                    "from": _list_coordinates(door.start),
                    "to": _list_coordinates(door.end),
                    "open": door.open,
                }
                for number, door in enumerate(self.doors, 1)
            ],
            **{name: found for name, found in extras.items() if found},
        }


_Squares = Annotated[float, Field(allow_inf_nan=False, ge=-_FARTHEST_SQUARES, le=_FARTHEST_SQUARES)]


class _Position(BaseModel):
    x: _Squares
    y: _Squares


_Run = Annotated[list[_Position], Field(fail_fast=True)]
_Runs = Annotated[list[_Run], Field(fail_fast=True)]


class _Resolution(BaseModel):
    map_origin: _Position = _Position(x=0, y=0)
    map_size: _Position


class _Portal(BaseModel):
    bounds: Annotated[_Run, Field(min_length=2, max_length=2)]
    closed: bool = True


class _Light(BaseModel):
    position: _Position
    range: _Squares = 0


class _File(BaseModel):
    resolution: _Resolution
    line_of_sight: _Runs | None = None
    objects_line_of_sight: _Runs | None = None
    portals: Annotated[list[_Portal], Field(fail_fast=True)] | None = None
    lights: Annotated[list[_Light], Field(fail_fast=True)] | None = None
    image: str | None = None


def read_universal_vtt(data: bytes) -> ImportedMap:
    """Read a map, cutting off what lies outside its picture. The picture itself is not checked."""
    file = parse_map_json(data, _File)
    origin, squares = file.resolution.map_origin, file.resolution.map_size
    size = rounded((squares.x * SQUARE_FT, squares.y * SQUARE_FT))
    if min(size) < SQUARE_FT:
        raise BadInput("resolution.map_size: should be at least one square each way")
    if max(size) > limits.MAP_FEET:
        raise BadInput(f"is {size[0]:,.0f} by {size[1]:,.0f} ft, past the limit of {limits.MAP_FEET:,} ft a side")

    def clip_to_picture(run: list[_Position]) -> Iterator[Segment]:
        points = (rounded(((each.x - origin.x) * SQUARE_FT, (each.y - origin.y) * SQUARE_FT)) for each in run)
        parts = (clipped(segment, (0, 0), size) for segment in pairwise(points))
        return (part for part in parts if part and part[0] != part[1])

    drawn = (file.line_of_sight or []) + (file.objects_line_of_sight or [])
    walls = tuple(run for each in drawn for run in _join_segments(clip_to_picture(each)))
    if (count := sum(len(run) - 1 for run in walls)) > limits.WALLS:
        raise BadInput(f"has {count:,} straight walls, past the limit of {limits.WALLS:,}")
    # Some programs export a door and its frame as two portals in one place. If either is closed, so is the door.
    places: dict[frozenset[Point], ImportedDoor] = {}
    for portal in file.portals or ():
        for ends in clip_to_picture(portal.bounds):
            door = places.setdefault(frozenset(ends), ImportedDoor(*ends, open=True))
            places[frozenset(ends)] = door._replace(open=door.open and not portal.closed)
    if len(places) > limits.DOORS:
        raise BadInput(f"has {len(places):,} doors, past the limit of {limits.DOORS:,}")
    windows = tuple((a, b) for a, b, is_open in places.values() if is_open and length(a, b) < _NARROWEST_DOOR_FT)
    doors = tuple(each for each in places.values() if each[:2] not in windows)
    picture = _decode_picture(file.image) if file.image else None
    return ImportedMap(*size, walls, doors, picture, windows, _read_lights(file, size))


def _read_lights(file: _File, size: Point) -> tuple[ImportedLight, ...]:
    """Read the lights on the picture. The file's `range` includes dim light, so bright light reaches half of it."""
    origin, lights = file.resolution.map_origin, []
    for each in file.lights or ():
        x, y = rounded(((each.position.x - origin.x) * SQUARE_FT, (each.position.y - origin.y) * SQUARE_FT))
        if each.range > 0 and 0 <= x <= size[0] and 0 <= y <= size[1]:
            lights.append(ImportedLight((x, y), min(max(int(each.range * SQUARE_FT / 2 + 0.5), 1), limits.LIGHT_FEET)))
    if len(lights) > limits.LIGHTS:
        raise BadInput(f"has {len(lights):,} lights, past the limit of {limits.LIGHTS:,}")
    return tuple(lights)


def _join_segments(segments: Iterable[Segment]) -> list[tuple[Point, ...]]:
    """Join segments end to end. A wall that leaves the picture and comes back makes two runs."""
    runs: list[list[Point]] = []
    for start, end in segments:
        if runs and runs[-1][-1] == start:
            runs[-1].append(end)
        else:
            runs.append([start, end])
    return [tuple(run) for run in runs]


def _decode_picture(text: str) -> bytes | None:
    """Decode the picture, or return None if the text is a file name or address (base64 has no dots)."""
    if text.startswith("data:"):
        text = text.partition(",")[2]
    elif "." in text[:_LONGEST_ADDRESS]:
        return None
    try:
        picture = binascii.a2b_base64(text)
    except ValueError:
        raise BadInput("image: is damaged, as it is not base64") from None
    if len(picture) > limits.PICTURE_BYTES:
        raise BadInput(f"image: is larger than the limit of {limits.PICTURE_BYTES:,} bytes")
    return picture


def _list_coordinates(point: Point) -> list[float]:
    return [plain(point[0]), plain(point[1])]
