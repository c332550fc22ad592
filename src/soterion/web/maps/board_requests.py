"""The requests that the board's scripts make: walls, explored ground, paths, reach, aim, distances and pings."""

import secrets
from io import BytesIO

from django.http import Http404, HttpResponse, JsonResponse, QueryDict

from soterion.errors import BadInput, Refusal
from soterion.formats.stored.tables import dump_compact_json
from soterion.play.engine import map_queries
from soterion.play.views.map import SeenMap
from soterion.space.points import Point, rounded
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.maps.board import find_map, make_board_parts
from soterion.web.pictures.views import FOR_GOOD
from soterion.web.storage import sql


def _answer(**data: object) -> HttpResponse:
    return HttpResponse(dump_compact_json(data), "application/json")


def _find_asked_map(visit: Visit, *, players: bool = False) -> SeenMap:
    seen = find_map(visit.loaded, visit.request.GET.get("map"), narrator=visit.viewer.narrator and not players)
    if not seen:
        raise Http404
    return seen


def read_place(visit: Visit, sent: QueryDict, name: str) -> Point:
    seen = _find_asked_map(visit)
    try:
        x, y = map(float, sent.get(name, "").split(","))
    except ValueError:
        raise BadInput(f"{name}: should be a place, such as 12.5, 30") from None
    if not (-0.01 <= x <= seen.width_ft + 0.01 and -0.01 <= y <= seen.height_ft + 0.01):
        raise BadInput(f"{name}: should be on the map")
    return rounded((x, y))


def _allow_caching(visit: Visit, response: HttpResponse, stamp: str) -> HttpResponse:
    """Let the browser cache the response for good, if the stamp in its address is still the current one."""
    if stamp == visit.request.GET.get("stamp"):
        response["Cache-Control"] = FOR_GOOD["Cache-Control"]
    return response


@at_table
def send_walls(visit: Visit) -> HttpResponse:
    seen = _find_asked_map(visit, players="players" in visit.request.GET)
    return _allow_caching(visit, _answer(walls=seen.walls, **seen.scenery), seen.stamp)


@at_table
def send_explored(visit: Visit) -> HttpResponse:
    """Send a picture that is transparent wherever the party has not seen the ground."""
    from PIL import Image

    seen = _find_asked_map(visit, players=True)
    if not seen.explored:
        raise Http404
    columns, rows, _, bits = seen.explored.mask()
    Image.frombytes("1", (columns, rows), bits).save(png := BytesIO(), "PNG", transparency=0)
    return _allow_caching(visit, HttpResponse(png.getvalue(), "image/png"), seen.stamp)


@at_table
def send_players_view(visit: Visit) -> HttpResponse:
    parts = make_board_parts(visit, narrator=False)
    if not parts:
        raise Http404
    return JsonResponse(parts)


@at_table
def find_way(visit: Visit) -> HttpResponse:
    loaded, asked = visit.loaded, visit.request.GET
    actor, to = visit.own_sheet(asked.get("actor")).id, read_place(visit, asked, "to")
    try:
        found = map_queries.preview_route(loaded.table, loaded.book, visit.viewer.seat, actor, to)
    except Refusal as refusal:
        return _answer(why=str(refusal))
    return _answer(path=found.path, feet=found.feet, pace=found.pace) if found else _answer(why="No way there")


@at_table
def find_reach(visit: Visit) -> HttpResponse:
    loaded, actor = visit.loaded, visit.own_sheet(visit.request.GET.get("actor")).id
    try:
        found = map_queries.preview_range(loaded.table, loaded.book, visit.viewer.seat, actor)
    except Refusal:
        return _answer(walk=(), run=())
    return _answer(walk=found.walk, run=found.run)


@at_table
def aim(visit: Visit) -> HttpResponse:
    loaded, asked = visit.loaded, visit.request.GET
    actor, at = visit.own_sheet(asked.get("actor")).id, read_place(visit, asked, "at")
    ability = asked.get("ability", "")
    try:
        found = map_queries.preview_area(loaded.table, loaded.book, visit.viewer.seat, actor, ability, at)
    except Refusal as refusal:
        return _answer(why=str(refusal))
    return _answer(why=found.why_not) if found.why_not else _answer(outline=found.outline, ids=found.ids)


@at_table
def measure(visit: Visit) -> HttpResponse:
    """Measure between two places, allowing for the size of any character who is named as standing at one."""
    loaded, asked = visit.loaded, visit.request.GET
    ends = [visit.figure(asked[name]).id for name in ("actor", "target") if name in asked]
    places = (read_place(visit, asked, "from"), read_place(visit, asked, "to"))
    return _answer(feet=map_queries.measure_distance(loaded.table, loaded.book, *places, ends))


@post_at_table
def ping(visit: Visit) -> HttpResponse:
    """Point at a place on the map. The ping is stored with the table, where every worker finds it, and not logged."""
    if not visit.seen.map:
        raise Refusal("No map is in play")
    campaign, at = visit.loaded.campaign, read_place(visit, visit.request.POST, "at")
    campaign.ping = dump_compact_json({"id": secrets.token_hex(4), "at": at, "by": visit.player or "Narrator"})
    campaign.pulse += 1
    sql.update(campaign, "ping", "pulse")
    return HttpResponse(status=204)
