"""A picture's tiles as they are sent: whole squares, transparent past the picture's edge and wherever there is fog."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from math import ceil, floor
from threading import Lock
from typing import TYPE_CHECKING

from soterion.web.imaging.decoding import encode_picture
from soterion.web.imaging.tiling import BLOCK, TILE, Picture
from soterion.web.storage import blobs
from soterion.web.storage.pictures import join_tiles, load_picture

if TYPE_CHECKING:
    from PIL.Image import Image

_FINER = 2  # A masked tile is made from so many levels below its own, so that the blocks at the fog's edge are small.
_DRAWING = Lock()  # After a move every player asks for the same tiles at once, and each is to be drawn only once.


@dataclass(frozen=True)
class Fog:
    """Which cells of a grid over the picture have been seen: a bit each, with each row padded to whole bytes."""

    columns: int
    rows: int
    bits: bytes
    across: float
    down: float
    """How many cells the picture is wide and high. The last column and row may reach past it."""


def _find_cells(start: int, end: int, length: int, cells: float, most: int) -> tuple[int, int]:
    """Return the range of cells that the pixels from `start` up to `end` lie in, along a side of the picture."""
    first = min(floor(start * cells / length), most - 1)
    return first, max(first + 1, min(ceil(min(end, length) * cells / length), most))


def _stamp(*parts: bytes) -> str:
    return blake2b(b"/".join(parts), digest_size=4).hexdigest()


@lru_cache(maxsize=32)  # Each tile that is sent needs the stamps of the whole picture.
def stamp_tiles(width: int, height: int, fog: Fog) -> tuple[tuple[str, ...], ...]:
    """Return a hash of each tile's fog, by level and then row by row. It is "" for a tile that is all unseen."""
    picture, stride = Picture(width=width, height=height), ceil(fog.columns / 8)
    shape, found = f"{fog.across}x{fog.down}".encode(), {}
    for x, y in picture.places(0):
        left, right = _find_cells(x * TILE, (x + 1) * TILE, width, fog.across, fog.columns)
        top, bottom = _find_cells(y * TILE, (y + 1) * TILE, height, fog.down, fog.rows)
        strips = (fog.bits[top * stride + at : bottom * stride : stride] for at in range(left // 8, ceil(right / 8)))
        part = b"".join(strips)
        found[x, y] = _stamp(shape, part) if part.strip(b"\0") else ""
    levels = [tuple(found.values())]
    for level in range(1, picture.levels):
        fours = {
            (x, y): [found.get((2 * x + east, 2 * y + south), "") for east in (0, 1) for south in (0, 1)]
            for x, y in picture.places(level)
        }
        found = {place: _stamp(*map(str.encode, four)) if any(four) else "" for place, four in fours.items()}
        levels.append(tuple(found.values()))
    return tuple(levels)


def _make_mask(picture: Picture, fog: Fog, level: int, x: int, y: int, block: int) -> Image:
    """Return a pixel for each square of the tile that is `block` full-size pixels wide: white if ALL was seen."""
    import numpy as np
    from PIL import Image

    seen = np.unpackbits(np.frombuffer(fog.bits, np.uint8).reshape(fog.rows, -1), axis=1)[:, : fog.columns]
    span = TILE << level
    sides = ((y * span, picture.height, fog.down, fog.rows), (x * span, picture.width, fog.across, fog.columns))
    for origin, length, cells, most in sides:  # rows, and then columns
        starts = range(origin, min(origin + span, length), block)
        seen = np.array([seen[slice(*_find_cells(at, at + block, length, cells, most))].min(axis=0) for at in starts]).T
    return Image.fromarray(seen * np.uint8(255)).crop((0, 0, span // block, span // block))


@lru_cache(maxsize=12)  # A megabyte each; move after move changes the fog on the same few tiles.
def _join_unmasked(campaign_id: str, picture: Picture, source: int, many: int, x: int, y: int) -> Image:
    columns, rows = range(x * many, (x + 1) * many), range(y * many, (y + 1) * many)
    return join_tiles(campaign_id, picture, source, columns, rows, many)


@dataclass(frozen=True)
class _Stamped:
    """Cache key that carries the fog, but compares only one tile's stamp."""

    stamp: str
    fog: Fog | None = field(compare=False)


@lru_cache(maxsize=96)  # Every player asks for the same tiles.
def _draw_tile(campaign_id: str, digest: str, level: int, x: int, y: int, stamped: _Stamped) -> bytes:
    from PIL import Image

    picture, fog = load_picture(campaign_id, digest), stamped.fog
    source = max(0, level - _FINER) if fog else level
    image = _join_unmasked(campaign_id, picture, source, 1 << (level - source), x, y)
    left, top, right, bottom = picture.box(level, x, y)
    box, tile = (0, 0, right - left, bottom - top), Image.new("RGBA", (TILE, TILE))
    mask = fog and _make_mask(picture, fog, level, x, y, BLOCK << source).resize(tile.size, Image.Resampling.NEAREST)
    tile.paste(image.crop(box), box, mask.crop(box) if mask else None)
    return encode_picture(tile, "WEBP", quality=80, method=0)


@dataclass(frozen=True)
class Tile:
    content: bytes
    content_type: str
    stamp: str


def get_tile(campaign_id: str, digest: str, level: int, x: int, y: int, fog: Fog | None) -> Tile:
    """Return a tile, in which no byte depends on a pixel under the fog.

    Raise `LookupError` if there is no such tile, or if none of it was seen.
    """
    picture = load_picture(campaign_id, digest)
    columns, rows = picture.grid(min(level, picture.levels))
    if level >= picture.levels or x >= columns or y >= rows:
        raise LookupError(level, x, y)
    stamp = stamp_tiles(picture.width, picture.height, fog)[level][y * columns + x] if fog else ""
    if fog and not stamp:
        raise LookupError(level, x, y)
    if not fog and picture.box(level, x, y)[2:] == ((x + 1) * TILE, (y + 1) * TILE):
        return Tile(blobs.read(picture.tile(level, x, y), campaign_id), "image/jpeg", stamp)
    with _DRAWING:
        return Tile(_draw_tile(campaign_id, digest, level, x, y, _Stamped(stamp, fog)), "image/webp", stamp)
