"""The Maps tab, and the page on which one map is prepared."""

from typing import NamedTuple

from django.http import Http404, HttpResponse

from soterion.formats.imports.universal_vtt import SQUARE_FT
from soterion.play.views.map import SeenMap, view_map
from soterion.web.auth.guards import after_reading, at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw, draw_cached
from soterion.web.live.screens import Screen, live
from soterion.web.log.views import draw_latest, draw_undo
from soterion.web.maps.board import draw_board
from soterion.web.maps.uploads import MOST_SQUARES, MapFile, read_map_file, read_width_in_feet
from soterion.web.replies import go_to, report_played
from soterion.web.storage import pictures


class Listed(NamedTuple):
    """A map, as far as its row and its forms show it."""

    id: str
    name: str
    width_ft: float
    height_ft: float
    fog: bool
    picture: str
    in_play: bool

    @property
    def squares(self) -> str:
        return f"{self.width_ft / SQUARE_FT:g}"


class Placeable(NamedTuple):
    """What one press of a button puts on a map."""

    name: str
    given: dict[str, object]
    placed: bool
    hidden: bool = False


def _list_maps(visit: Visit) -> list[Listed]:
    """List the maps by name, so that showing one to the players moves no row."""
    table = visit.loaded.table
    maps = (Listed(it.id, it.name, it.width_ft, it.height_ft, it.fog, it.picture, it is table.map) for it in table.maps)
    return sorted(maps, key=lambda each: each.name.casefold())


def _draw_latest(visit: Visit) -> dict[str, str]:
    return {"undo": draw_undo(visit), "latest": draw_latest(visit, 1)}


def _draw_list_screen(visit: Visit) -> Screen:
    maps = draw_cached("maps/templates/list.html", maps=tuple(_list_maps(visit)), urls=visit.urls)
    return Screen(_draw_latest(visit) | {"maps": maps})


@at_table
@live(_draw_list_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("maps/templates/page.html", page="maps", screen=screen, most_squares=MOST_SQUARES)


@after_reading(read_map_file)
def upload(visit: Visit, file: MapFile) -> HttpResponse:
    """Add an uploaded map. The players see nothing of it until it is shown."""
    picture = pictures.store_picture(visit.viewer.campaign_id, file.picture) if file.picture else ""
    added = visit.act({"do": "add-map", **file.fields, "picture": picture, "show": False})
    return go_to(visit.request, visit.urls.to("map", id=added.facts["map"]))


@post_at_table
def scale(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    width = read_width_in_feet(sent.get("squares", ""))
    return report_played(visit.act({"do": "edit-map", "map": sent.get("map"), "width_ft": width}))


def _list_placeable(visit: Visit, seen: SeenMap) -> tuple[Placeable, ...]:
    table, there = visit.loaded.table, {each.id for each in seen.tokens} | {each.id for each in seen.traps}
    present = [who for who in table.characters if not who.state.away]
    party = tuple(who.id for who in present if who.in_party)
    found = [Placeable("The party", {"targets": party}, there >= set(party))] if party else []
    for key, name in {who.encounter_id: who.encounter for who in present if who.hidden and who.encounter}.items():
        band = {who.id for who in present if who.hidden and who.encounter_id == key}
        found.append(Placeable(name, {"encounter": key}, there >= band, hidden=True))
    return (*found, *(Placeable(each.name, {"device": each.id}, each.id in there) for each in table.devices))


def _draw_map_screen(visit: Visit) -> Screen:
    """Draw one map's page. It stays open if the map is removed, since undo can bring it back."""
    listed = next((each for each in _list_maps(visit) if each.id == visit.request.GET.get("id")), None)
    seen = listed and view_map(visit.loaded.table, visit.loaded.book, None, listed.id)
    if not (listed and seen):
        return Screen(_draw_latest(visit) | {"settings": draw_cached("maps/templates/gone.html", urls=visit.urls)})
    settings = draw_cached("maps/templates/settings.html", map=listed, most_squares=MOST_SQUARES, urls=visit.urls)
    placeable = _list_placeable(visit, seen)
    placing = draw("maps/templates/placing.html", map=listed.id, placeable=placeable, urls=visit.urls)
    return Screen(_draw_latest(visit) | {"settings": settings, "placing": placing} | draw_board(visit, listed.id))


@at_table
@live(_draw_map_screen)
def prepare_map(visit: Visit, screen: Screen) -> HttpResponse:
    if "id" not in visit.request.GET:
        raise Http404
    return visit.render("maps/templates/preparing.html", page="maps", screen=screen)
