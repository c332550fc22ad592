"""Sending a map's or a scene's picture, to those whose view shows it and only as far as it does."""

from typing import Any

from django.http import Http404, HttpResponse

from soterion.play.state.audience import ONLOOKER
from soterion.play.views.map import SeenMap, view_map
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.imaging.tiling import TILE
from soterion.web.links import TableUrls
from soterion.web.live.screens import read_whole_number
from soterion.web.pictures import tiles
from soterion.web.storage import pictures

FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}
_THUMBNAIL, _SCENE = 480, 1600


def _make_fog(seen: SeenMap) -> tiles.Fog | None:
    if seen.explored is None:
        return None
    columns, rows, cell_ft, bits = seen.explored.mask()
    return tiles.Fog(columns, rows, bits, seen.width_ft / cell_ft, seen.height_ft / cell_ft)


def describe_tile_layer(urls: TableUrls, seen: SeenMap) -> dict[str, Any] | None:
    """Return what a page needs to show a map's picture, or None if it has none or it is lost.

    `width` and `height` are the full size in pixels. There are `levels` zooms: at z = 0 the picture fits one tile, and
    at z = levels - 1 it is full size. Every tile is a square of `size` pixels, clear past the edge and under fog. So in
    Leaflet, with y running south and a foot `width / width_ft / 2 ** (levels - 1)` pixels long at zoom 0:

        L.tileLayer(url, { tileSize: size, minNativeZoom: 0, maxNativeZoom: levels - 1, bounds, stamp })

    `url` holds {z}, {x}, {y} and {stamp}. With no fog `stamps` is None, and {stamp} is "". Under fog it is
    `stamps[z][y][x]`, which differs when the fog on that tile does, and is "" for a tile that is all unseen: do not
    fetch that one. Given the map as an onlooker sees it, the Narrator's tiles are masked as the players' are.
    """
    if not seen.picture:
        return None
    try:
        picture = pictures.load_picture(urls.table, seen.picture)
    except LookupError:
        return None
    stamps = None
    if fog := _make_fog(seen):
        levels = reversed([*enumerate(tiles.stamp_tiles(picture.width, picture.height, fog))])
        stamps = [_split_into_rows(each, picture.grid(level)[0]) for level, each in levels]
    masked = 1 if fog and urls.area == "tables" else None
    address = urls.to("tile", map=seen.id, picture=seen.picture, masked=masked)
    return {
        "url": address + "&z={z}&x={x}&y={y}&stamp={stamp}",
        "width": picture.width,
        "height": picture.height,
        "size": TILE,
        "levels": picture.levels,
        "stamps": stamps,
    }


def _split_into_rows(cells: tuple[str, ...], columns: int) -> list[tuple[str, ...]]:
    return [cells[start : start + columns] for start in range(0, len(cells), columns)]


def _find_asked_map(visit: Visit, seat: str | None) -> SeenMap:
    asked = visit.request.GET
    seen = view_map(visit.loaded.table, visit.loaded.book, seat, asked.get("map"))
    if not seen or seen.picture != asked.get("picture"):
        raise Http404
    return seen


@at_table
def send_tile(visit: Visit) -> HttpResponse:
    request, table = visit.request, visit.viewer.campaign_id
    z, x, y = (read_whole_number(request, name) for name in "zxy")
    seen = _find_asked_map(visit, visit.viewer.seat or (ONLOOKER if request.GET.get("masked") else None))
    try:
        level = range(pictures.load_picture(table, seen.picture).levels)[-1 - z]
        found = tiles.get_tile(table, seen.picture, level, x, y, _make_fog(seen))
    except LookupError:
        raise Http404 from None
    # The fog may have changed since the page was told its stamp.
    lasting = FOR_GOOD if found.stamp == request.GET.get("stamp", "") else {}
    return HttpResponse(found.content, found.content_type, headers=lasting)


def _send_whole(visit: Visit, most_side: int) -> HttpResponse:
    try:
        content = pictures.draw_whole(visit.viewer.campaign_id, visit.request.GET.get("picture", ""), most_side)
    except LookupError:
        raise Http404 from None
    return HttpResponse(content, "image/jpeg", headers=FOR_GOOD)


@at_table
def send_thumbnail(visit: Visit) -> HttpResponse:
    """Send a map's thumbnail. It has no fog, so it is for the Narrator alone."""
    return _send_whole(visit, _THUMBNAIL)


@at_table
def send_scene_picture(visit: Visit) -> HttpResponse:
    """Send a scene's picture. A player gets only that of the open scene."""
    digest, seen = visit.request.GET.get("picture", ""), visit.seen.scene
    if not (visit.viewer.narrator or (seen and seen.picture == digest)):
        raise Http404
    return _send_whole(visit, _SCENE)
