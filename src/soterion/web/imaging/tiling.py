"""Making an upload into tiles, at every halving of its size, or into a portrait. Only its pixels are kept.

A large one is made in a child process: Pillow stops all other threads while it reads a WebP, and a picture that is
too much for the machine must not end the server.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from soterion import limits
from soterion.child_process import run_in_child
from soterion.rules.schema.fields import Digest, Model
from soterion.web.imaging.decoding import check_length, detect_format, encode_picture, open_upload
from soterion.web.imaging.pixels import Pixels

if TYPE_CHECKING:
    from PIL.Image import Image

TILE = 512
BLOCK = 8
"""Pixels a side. A tile is a JPEG with no chroma subsampling, so masking whole blocks leaks nothing from under fog."""
PORTRAIT = 256
QUALITY = 82
SMALL_BYTES, _SMALL_PIXELS = 1_000_000, 2_000_000
_PLAIN_KINDS = ("PNG", "JPEG", "WEBP")  # whose headers can be read with little memory, and give the true size

Side = Annotated[int, Field(ge=1, le=limits.PICTURE_SIDE)]


def _divide_up(length: int, part: int) -> int:
    return -(-length // part)


class Picture(Model):
    """Level 0 is the full size. Each level halves the one before, and the last fits one tile."""

    width: Side
    height: Side
    tiles: tuple[tuple[Digest, ...], ...] = ()
    """For each level, row by row."""

    @property
    def levels(self) -> int:
        return (_divide_up(max(self.width, self.height), TILE) - 1).bit_length() + 1

    def size(self, level: int) -> tuple[int, int]:
        return _divide_up(self.width, 1 << level), _divide_up(self.height, 1 << level)

    def grid(self, level: int) -> tuple[int, int]:
        """Return how many columns and rows of tiles a level has."""
        return _divide_up(self.width, TILE << level), _divide_up(self.height, TILE << level)

    def places(self, level: int) -> Iterator[tuple[int, int]]:
        columns, rows = self.grid(level)
        return ((x, y) for y, x in product(range(rows), range(columns)))

    def box(self, level: int, x: int, y: int) -> tuple[int, int, int, int]:
        """Return a tile's box within its level. Those of the last column and row are smaller."""
        width, height = self.size(level)
        return x * TILE, y * TILE, min(width, (x + 1) * TILE), min(height, (y + 1) * TILE)

    def tile(self, level: int, x: int, y: int) -> str:
        return self.tiles[level][y * self.grid(level)[0] + x]


@dataclass(frozen=True)
class Made:
    """A picture or portrait that is ready to be stored."""

    width: int
    height: int
    content: bytes
    tiles: tuple[bytes, ...] = ()


def _put_on_white(image: Image) -> Image:
    from PIL import Image

    if image.mode == "RGB":
        return image
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    return flat


def _make_tiles(data: bytes) -> Made:
    from PIL import Image

    levels: list[list[bytes]] = []
    image: Pixels | Image.Image = Pixels(data)
    picture = Picture(width=image.width, height=image.height)
    for level in range(picture.levels):
        half = Image.new("RGB", picture.size(level + 1))
        levels.append([])
        for x, y in picture.places(level):
            tile = _put_on_white(image.crop(picture.box(level, x, y)))
            # Not with `optimize`, for which Pillow allows a byte a pixel: a grainy tile takes more.
            levels[-1].append(encode_picture(tile, "JPEG", quality=QUALITY, subsampling=0))
            half.paste(tile.reduce(2), (x * TILE // 2, y * TILE // 2))
        image = half
    listed = picture.but(tiles=tuple(tuple(sha256(tile).hexdigest() for tile in tiles) for tiles in levels))
    tiles = tuple(tile for tiles in levels for tile in tiles)
    return Made(picture.width, picture.height, listed.model_dump_json().encode(), tiles)


def _shrink(data: bytes, length: int, side: Callable[[int, int], int]) -> Image:
    """Make the picture a whole number of times smaller, keeping its `min` or `max` side at least so long."""
    pixels = Pixels(data, at_least=length)
    return pixels.reduce(max(1, side(pixels.width, pixels.height) // length))


def _crop_portrait(data: bytes) -> Made:
    """Make a small square WebP, cut from above the middle of a tall picture, where the face usually is."""
    from PIL import Image

    image = _shrink(data, PORTRAIT, min)
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 4
    square = image.crop((left, top, left + side, top + side))
    small = square.resize((PORTRAIT, PORTRAIT), Image.Resampling.LANCZOS)
    return Made(PORTRAIT, PORTRAIT, encode_picture(small, "WEBP", quality=QUALITY))


def _fit_to_page(data: bytes) -> Made:
    image = _shrink(data, limits.PAGE_PICTURE_SIDE, max)
    image.thumbnail((limits.PAGE_PICTURE_SIDE, limits.PAGE_PICTURE_SIDE))
    return Made(image.width, image.height, encode_picture(image, "WEBP", quality=QUALITY))


def _run_where_safe(make: Callable[[bytes], Made], data: bytes) -> Made:
    check_length(data)
    if len(data) <= SMALL_BYTES and detect_format(data) in (*_PLAIN_KINDS, None):
        width, height = open_upload(data).size
        if width * height <= _SMALL_PIXELS:
            return make(data)
    return run_in_child(make, data)


def make_picture(data: bytes) -> Made:
    """Tile an upload, or raise `BadInput`. Like the two below, it can take seconds: have no transaction open."""
    return _run_where_safe(_make_tiles, data)


def make_page_picture(data: bytes) -> Made:
    """Make an upload into one WebP for the journal."""
    return _run_where_safe(_fit_to_page, data)


def make_portrait(data: bytes) -> Made:
    return _run_where_safe(_crop_portrait, data)
