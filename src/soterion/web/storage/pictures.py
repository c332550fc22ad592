"""Pictures. Each is cut into tiles once, at every halving of its size, and is known by the digest of their list.

Only pixels are kept of an upload, so no metadata survives. Making one touches no database; `keep` then stores it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.play.table import Table
from soterion.rules.schema.fields import Digest, Model
from soterion.web.storage import blobs
from soterion.web.storage.decoding import decoded, encoded, in_color, is_whole, opened

if TYPE_CHECKING:
    from PIL.Image import Image

TILE = 512
BLOCK = 8
"""A tile is a JPEG with its colors at full size, so a pixel depends on none outside its block of this many a side."""
PORTRAIT = 256
_QUALITY = 82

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

    def keep(self, campaign_id: str) -> str:
        """Stores it in the caller's transaction, and gives its digest."""
        for tile in self.tiles:
            blobs.keep(campaign_id, tile)
        return blobs.keep(campaign_id, self.content)


def _on_white(image: Image) -> Image:
    from PIL import Image

    if image.mode == "RGB" and not image.has_transparency_data:
        return image
    flat, clear = Image.new("RGB", image.size, "white"), in_color(image)
    flat.paste(clear, mask=clear)
    return flat


def made_picture(data: bytes) -> Made:
    """From a PNG, JPEG or WebP. Raises `BadInput`. It takes seconds, so call it with no transaction open."""
    from PIL import Image

    levels: list[list[bytes]] = []
    with decoded(data) as image:
        picture = Picture(width=image.width, height=image.height)
        for level in range(picture.levels):
            half = Image.new("RGB", picture.size(level + 1))
            levels.append([])
            for x, y in picture.places(level):
                tile = _on_white(image.crop(picture.box(level, x, y)))
                levels[-1].append(encoded(tile, "JPEG", quality=_QUALITY, subsampling=0, optimize=True))
                half.paste(tile.reduce(2), (x * TILE // 2, y * TILE // 2))
            image = half
    listed = picture.but(tiles=tuple(tuple(map(blobs.digest_of, tiles)) for tiles in levels))
    tiles = tuple(tile for tiles in levels for tile in tiles)
    return Made(picture.width, picture.height, listed.model_dump_json().encode(), tiles)


def made_portrait(data: bytes) -> Made:
    """A small square WebP, cut from above the middle of a tall picture, where the face usually is."""
    from PIL import Image

    with decoded(data, at_least=PORTRAIT) as image:
        side = min(image.size)
        left, top = (image.width - side) // 2, (image.height - side) // 4
        square = in_color(image.crop((left, top, left + side, top + side)))
        small = square.resize((PORTRAIT, PORTRAIT), Image.Resampling.LANCZOS)
    return Made(PORTRAIT, PORTRAIT, encoded(small, "WEBP", quality=_QUALITY))


@lru_cache(maxsize=64)
def picture_at(campaign_id: str, digest: str) -> Picture:
    """Raises `LookupError` if the table has no picture with this digest."""
    try:
        picture = Picture.model_validate_json(blobs.read(digest, campaign_id))
    except ValueError:
        raise LookupError(digest) from None
    if [len(tiles) for tiles in picture.tiles] != [len([*picture.places(level)]) for level in range(picture.levels)]:
        raise LookupError(digest)
    return picture


def pixels(campaign_id: str, picture: Picture, level: int, columns: range, rows: range, shrink: int = 1) -> Image:
    """Some tiles of a level side by side, made 1, 2, 4 or 8 times smaller. Past the picture's edge it is black."""
    from PIL import Image

    side, (across, down) = TILE // shrink, picture.grid(level)
    joined = Image.new("RGB", (len(columns) * side, len(rows) * side))
    for x, y in product(range(columns.start, min(columns.stop, across)), range(rows.start, min(rows.stop, down))):
        tile = opened(blobs.read(picture.tile(level, x, y), campaign_id))
        joined.paste(tile.reduce(shrink), ((x - columns.start) * side, (y - rows.start) * side))
    return joined


@lru_cache(maxsize=16)
def whole(campaign_id: str, digest: str, most_width: int) -> bytes:
    """The whole picture as one JPEG, at most so many pixels wide."""
    picture = picture_at(campaign_id, digest)
    level = max((level for level in range(picture.levels) if picture.size(level)[0] >= most_width), default=0)
    columns, rows = picture.grid(level)
    image = pixels(campaign_id, picture, level, range(columns), range(rows)).crop((0, 0, *picture.size(level)))
    image.thumbnail((most_width, image.height))
    return encoded(image, "JPEG", quality=_QUALITY)


def checked_tiles(campaign_id: str, digest: str) -> Iterator[str]:
    """The digests of a picture that came from elsewhere. Raises `LookupError` at one that is missing, or no tile."""
    picture = picture_at(campaign_id, digest)
    for level in range(picture.levels):
        for x, y in picture.places(level):
            (left, top, right, bottom), tile = picture.box(level, x, y), picture.tile(level, x, y)
            if not is_whole(blobs.read(tile, campaign_id), "JPEG", (right - left, bottom - top), ("RGB",)):
                raise LookupError(tile)
            yield tile


def check_portrait(campaign_id: str, digest: str) -> None:
    """Raises `LookupError` if it is missing, or no portrait."""
    if not is_whole(blobs.read(digest, campaign_id), "WEBP", (PORTRAIT, PORTRAIT), ("RGB", "RGBA")):
        raise LookupError(digest)


def require_held(campaign_id: str, table: Table, before: Table) -> None:
    """A program can give a new map any digest."""
    for digest in {each.picture for each in table.maps} - {"", *(each.picture for each in before.maps)}:
        try:
            picture_at.__wrapped__(campaign_id, digest)
        except LookupError:
            raise BadInput("picture: this table has no such picture") from None
