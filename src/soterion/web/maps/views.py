"""The Maps tab, and the page on which one map is prepared."""

from typing import NamedTuple

from django.http import Http404, HttpResponse

from soterion import limits
from soterion.formats.imports.universal_vtt import SQUARE_FT
from soterion.names import listed as list_names
from soterion.play.actions.maps.draw import DrawOpening
from soterion.play.effects.scene_cast import find_scene_map
from soterion.play.state.scenery import PropKind
from soterion.play.views.map import SeenMap, view_map
from soterion.rules.schema.enums import Ground, Light
from soterion.web.auth.guards import after_reading, at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw, draw_cached
from soterion.web.live.screens import Screen, live
from soterion.web.log.views import draw_latest, draw_undo
from soterion.web.maps.board import draw_board
from soterion.web.maps.uploads import MOST_SQUARES, MapFile, read_map_file, read_width_in_feet
from soterion.web.replies import go_to, report_played
from soterion.web.storage import pictures

_NEW_MAP_FEET = {"width_ft": 160, "height_ft": 120}


class Listed(NamedTuple):
    """The fields of a map that the list of maps and the settings form show."""

    id: str
    name: str
    width_ft: float
    height_ft: float
    fog: bool
    picture: str
    in_play: bool
    light: Light

    @property
    def squares(self) -> str:
        return f"{self.width_ft / SQUARE_FT:g}"


class Placeable(NamedTuple):
    """The party, an encounter or a device, as offered by a button that places it on a map."""

    name: str
    given: dict[str, object]
    placed: bool
    hidden: bool = False


def _list_maps(visit: Visit) -> list[Listed]:
    """List the maps sorted by name, so that the order does not change when one is brought into play."""
    table = visit.loaded.table
    maps = (
        Listed(it.id, it.name, it.width_ft, it.height_ft, it.fog, it.picture, it is table.map, it.light)
        for it in table.maps
    )
    return sorted(maps, key=lambda each: each.name.casefold())


def _draw_latest(visit: Visit) -> dict[str, str]:
    return {"undo": draw_undo(visit), "latest": draw_latest(visit, 1)}


def _draw_list_screen(visit: Visit) -> Screen:
    maps = draw_cached("maps/templates/list.html", maps=tuple(_list_maps(visit)), urls=visit.urls)
    return Screen(_draw_latest(visit) | {"maps": maps})


@at_table
@live(_draw_list_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    most = {"most_squares": MOST_SQUARES, "most_rooms": limits.ROOMS}
    return visit.render("maps/templates/page.html", page="maps", screen=screen, **most)


def _add_and_edit(visit: Visit, action: dict[str, object]) -> HttpResponse:
    return go_to(visit.request, visit.urls.to("map", id=visit.act(action).facts["map"]))


@post_at_table
def draw_new_map(visit: Visit) -> HttpResponse:
    """Add an empty map, out of play and under fog."""
    name = visit.request.POST.get("name", "").strip() or "New map"
    return _add_and_edit(visit, {"do": "add-map", "name": name, "fog": True, "show": False, **_NEW_MAP_FEET})


@post_at_table
def generate(visit: Visit) -> HttpResponse:
    given = {field: text for field in ("rooms", "seed") if (text := visit.request.POST.get(field, "").strip())}
    return _add_and_edit(visit, {"do": "generate-map", **given})


@after_reading(read_map_file)
def upload(visit: Visit, file: MapFile) -> HttpResponse:
    """Add an uploaded map. The players see nothing of it until it is shown."""
    picture = pictures.store_picture(visit.viewer.campaign_id, file.picture) if file.picture else ""
    return _add_and_edit(visit, {"do": "add-map", **file.fields, "picture": picture, "show": False})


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
    devices = (each for each in table.devices if not each.map)
    return (*found, *(Placeable(each.name, {"device": each.id}, each.id in there) for each in devices))


def _draw_scenes(visit: Visit, shown: Listed) -> str:
    """Draw the scenes that use this map, and the closed ones that could. Giving it to the open one would show it."""
    table, having, others = visit.loaded.table, [], []
    for scene in table.scenes.listed:
        ground = find_scene_map(scene, table)
        if ground and ground.id == shown.id:
            having.append(scene.name)
        elif scene.id != table.scenes.open:
            others.append((scene.id, f"{scene.name}, instead of {ground.name}" if ground else scene.name))
    context = {"map": shown.id, "name": shown.name, "having": having and list_names(having), "others": others}
    return draw("maps/templates/scenes.html", urls=visit.urls, **context)


def _draw_map_screen(visit: Visit) -> Screen:
    """Draw one map's page. It stays open if the map is removed, since undo can bring it back."""
    listed = next((each for each in _list_maps(visit) if each.id == visit.request.GET.get("id")), None)
    seen = listed and view_map(visit.loaded.table, visit.loaded.book, None, listed.id)
    if not (listed and seen):
        return Screen(_draw_latest(visit) | {"settings": draw_cached("maps/templates/gone.html", urls=visit.urls)})
    settings = draw_cached(
        "maps/templates/settings.html", map=listed, most_squares=MOST_SQUARES, lights=tuple(Light), urls=visit.urls
    )
    placeable = _list_placeable(visit, seen)
    placing = draw("maps/templates/placing.html", map=listed.id, placeable=placeable, urls=visit.urls)
    panels = {"settings": settings, "placing": placing, "scenes": _draw_scenes(visit, listed)}
    return Screen(_draw_latest(visit) | panels | draw_board(visit, listed.id))


@at_table
@live(_draw_map_screen)
def prepare_map(visit: Visit, screen: Screen) -> HttpResponse:
    if "id" not in visit.request.GET:
        raise Http404
    ground = next((each for each in visit.loaded.table.maps if each.id == visit.request.GET["id"]), None)
    return visit.render(
        "maps/templates/preparing.html",
        page="maps",
        screen=screen,
        empty=ground and not (ground.picture or ground.kept_scenery or ground.layout.value.walls or ground.tokens),
        grounds=tuple(Ground),
        props=tuple(PropKind),
        usual_secret=DrawOpening.model_fields["secret"].default,
    )
