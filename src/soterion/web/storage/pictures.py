"""A table's pictures. Each is stored as tiles, and is known by the digest of their list."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from threading import Lock
from typing import TYPE_CHECKING

from soterion.errors import BadInput
from soterion.play.state.table import Table
from soterion.web.imaging.decoding import encode_picture, is_whole, open_picture
from soterion.web.imaging.tiling import PORTRAIT, QUALITY, TILE, Made, Picture
from soterion.web.storage import blobs

if TYPE_CHECKING:
    from PIL.Image import Image

_JOINING = Lock()  # A whole picture takes up to 100 MB to draw, and everyone at a table asks for it at once.


def store_tiles(campaign_id: str, made: Made) -> Made:
    """Store a picture's tiles, with no transaction open, and return the rest of it.

    They can be 200 MB, and SQLite takes one writer at a time. So each is written alone, with a pause for the others.
    """
    for tile in made.tiles:
        start = time.monotonic()
        blobs.keep(campaign_id, tile)
        time.sleep(min(0.02, 3 * (time.monotonic() - start)))
    return replace(made, tiles=())


def store_picture(campaign_id: str, made: Made) -> str:
    """Store a picture in the caller's transaction, and return its digest."""
    for tile in made.tiles:
        blobs.keep(campaign_id, tile)
    return blobs.keep(campaign_id, made.content)


@lru_cache(maxsize=64)  # Every tile that is sent, and every redraw of a map, needs this list.
def load_picture(campaign_id: str, digest: str) -> Picture:
    """Read a picture's size and list of tiles. Raise `LookupError` if the table has none with this digest."""
    try:
        picture = Picture.model_validate_json(blobs.read(digest, campaign_id))
    except ValueError:
        raise LookupError(digest) from None
    if [len(tiles) for tiles in picture.tiles] != [len([*picture.places(level)]) for level in range(picture.levels)]:
        raise LookupError(digest)
    return picture


def join_tiles(campaign_id: str, picture: Picture, level: int, columns: range, rows: range, shrink: int = 1) -> Image:
    """Join some tiles of a level, made 1, 2, 4 or 8 times smaller. Past the picture's edge it is black."""
    from PIL import Image

    side, (across, down) = TILE // shrink, picture.grid(level)
    joined = Image.new("RGB", (len(columns) * side, len(rows) * side))
    for x, y in product(range(columns.start, min(columns.stop, across)), range(rows.start, min(rows.stop, down))):
        tile = open_picture(blobs.read(picture.tile(level, x, y), campaign_id))
        joined.paste(tile.reduce(shrink), ((x - columns.start) * side, (y - rows.start) * side))
    return joined


def draw_whole(campaign_id: str, digest: str, most_side: int) -> bytes:
    """Return the whole picture as one JPEG, with no side longer than `most_side` pixels."""
    with _JOINING:
        return _join(campaign_id, digest, most_side)


@lru_cache(maxsize=16)  # Everyone at a table asks for a scene's picture at once.
def _join(campaign_id: str, digest: str, most_side: int) -> bytes:
    picture = load_picture(campaign_id, digest)
    level = max((level for level in range(picture.levels) if max(picture.size(level)) >= most_side), default=0)
    columns, rows = picture.grid(level)
    image = join_tiles(campaign_id, picture, level, range(columns), range(rows)).crop((0, 0, *picture.size(level)))
    image.thumbnail((most_side, most_side))
    return encode_picture(image, "JPEG", quality=QUALITY)


def check_tiles(campaign_id: str, digest: str) -> Iterator[str]:
    """Check an imported picture's tiles and yield their digests. Raise `LookupError` at a missing or bad one."""
    picture = load_picture(campaign_id, digest)
    for level in range(picture.levels):
        for x, y in picture.places(level):
            (left, top, right, bottom), tile = picture.box(level, x, y), picture.tile(level, x, y)
            if not is_whole(blobs.read(tile, campaign_id), "JPEG", (right - left, bottom - top), ("RGB",)):
                raise LookupError(tile)
            yield tile


def check_portrait(campaign_id: str, digest: str) -> None:
    """Raise `LookupError` if the blob is missing or is not a portrait."""
    if not is_whole(blobs.read(digest, campaign_id), "WEBP", (PORTRAIT, PORTRAIT), ("RGB", "RGBA")):
        raise LookupError(digest)


def require_held(campaign_id: str, table: Table, before: Table) -> None:
    """Refuse new pictures that the table has not stored. Through the API, an action can name any digest."""
    pictures = {each.picture for each in table.maps} - {each.picture for each in before.maps}
    portraits: set[str] = set()
    if table.scenes.kept_list != before.scenes.kept_list:
        for scene in table.scenes.listed:
            old = before.scenes.find(scene.id) or scene.but(picture="", kept_cast=None)
            pictures |= {scene.picture} - {old.picture}
            if scene.kept_cast != old.kept_cast:
                known = {who.portrait for who in (*old.cast.characters, *before.characters)}
                portraits |= {who.portrait for who in scene.cast.characters} - known
    try:
        for digest in pictures - {""}:
            load_picture.__wrapped__(campaign_id, digest)
        for digest in portraits - {""}:
            check_portrait(campaign_id, digest)
    except LookupError:
        raise BadInput("picture: this table has no such picture") from None
