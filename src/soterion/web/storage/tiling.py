"""Making an upload into tiles, at every halving of its size, or into a portrait. Only its pixels are kept.

A large one is made by a process of its own: Pillow stops all other threads while it reads a
WebP, and a picture that is too much for the machine must not end the server.
"""

from __future__ import annotations

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import product
from threading import Lock
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput, Unavailable
from soterion.rules.schema.fields import Digest, Model
from soterion.web.storage.decoding import decoded, encoded, in_color, within_limits

if TYPE_CHECKING:
    from PIL.Image import Image

TILE = 512
BLOCK = 8
"""A tile is a JPEG with its colors at full size, so a pixel depends on none outside its block of this many a side."""
PORTRAIT = 256
QUALITY = 82
_LARGE = 2_000_000  # pixels
_ONE_AT_A_TIME = Lock()  # the largest takes 600 MB, or 1.7 GB as a WebP

Side = Annotated[int, Field(ge=1, le=limits.PICTURE_SIDE)]


def _parts(length: int, part: int) -> int:
    return -(-length // part)


class Picture(Model):
    """Level 0 is the full size. Each level halves the one before, and the last fits one tile."""

    width: Side
    height: Side
    tiles: tuple[tuple[Digest, ...], ...] = ()
    """For each level, row by row."""

    @property
    def levels(self) -> int:
        return (_parts(max(self.width, self.height), TILE) - 1).bit_length() + 1

    def size(self, level: int) -> tuple[int, int]:
        return _parts(self.width, 1 << level), _parts(self.height, 1 << level)

    def grid(self, level: int) -> tuple[int, int]:
        """How many columns and rows of tiles."""
        return _parts(self.width, TILE << level), _parts(self.height, TILE << level)

    def places(self, level: int) -> Iterator[tuple[int, int]]:
        columns, rows = self.grid(level)
        return ((x, y) for y, x in product(range(rows), range(columns)))

    def box(self, level: int, x: int, y: int) -> tuple[int, int, int, int]:
        """The tile's pixels within its level. Those of the last column and row are fewer."""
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


def _on_white(image: Image) -> Image:
    from PIL import Image

    if image.mode == "RGB" and not image.has_transparency_data:
        return image
    flat, clear = Image.new("RGB", image.size, "white"), in_color(image)
    flat.paste(clear, mask=clear)
    return flat


def _tiled(data: bytes) -> Made:
    from PIL import Image

    levels: list[list[bytes]] = []
    image = decoded(data)
    picture = Picture(width=image.width, height=image.height)
    for level in range(picture.levels):
        half = Image.new("RGB", picture.size(level + 1))
        levels.append([])
        for x, y in picture.places(level):
            tile = _on_white(image.crop(picture.box(level, x, y)))
            levels[-1].append(encoded(tile, "JPEG", quality=QUALITY, subsampling=0, optimize=True))
            half.paste(tile.reduce(2), (x * TILE // 2, y * TILE // 2))
        image = half
    listed = picture.but(tiles=tuple(tuple(sha256(tile).hexdigest() for tile in tiles) for tiles in levels))
    tiles = tuple(tile for tiles in levels for tile in tiles)
    return Made(picture.width, picture.height, listed.model_dump_json().encode(), tiles)


def _portrait(data: bytes) -> Made:
    """A small square WebP, cut from above the middle of a tall picture, where the face usually is."""
    from PIL import Image

    image = decoded(data, at_least=PORTRAIT)
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 4
    square = in_color(image.crop((left, top, left + side, top + side)))
    small = square.resize((PORTRAIT, PORTRAIT), Image.Resampling.LANCZOS)
    return Made(PORTRAIT, PORTRAIT, encoded(small, "WEBP", quality=QUALITY))


def _for_a_page(data: bytes) -> Made:
    image = in_color(decoded(data, at_least=limits.PAGE_PICTURE_SIDE))
    image.thumbnail((limits.PAGE_PICTURE_SIDE, limits.PAGE_PICTURE_SIDE))
    return Made(image.width, image.height, encoded(image, "WEBP", quality=QUALITY))


def _made(make: Callable[[bytes], Made], data: bytes) -> Made:
    image = within_limits(data)
    if image.width * image.height <= _LARGE:
        return make(data)
    command = [sys.executable, "-P", "-c", f"from {__name__} import _answer; _answer()"]
    try:
        with _ONE_AT_A_TIME:
            done = subprocess.run(command, input=pickle.dumps((make, data)), capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise Unavailable(
            "The server could not read that picture, and may be short of memory. Try a smaller one"
        ) from None
    answer: Made | BadInput = pickle.loads(done.stdout)
    if isinstance(answer, BadInput):
        raise answer
    return answer


def _answer() -> None:
    make, data = pickle.load(sys.stdin.buffer)
    try:
        answer = make(data)
    except BadInput as fault:
        answer = fault
    pickle.dump(answer, sys.stdout.buffer)


def made_picture(data: bytes) -> Made:
    """From a PNG, JPEG or WebP. Raises `BadInput`. It can take seconds, so call it with no transaction open."""
    return _made(_tiled, data)


def made_for_a_page(data: bytes) -> Made:
    """As `made_picture`, in one piece."""
    return _made(_for_a_page, data)


def made_portrait(data: bytes) -> Made:
    """As `made_picture`."""
    return _made(_portrait, data)
