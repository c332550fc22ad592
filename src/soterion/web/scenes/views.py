"""The page on which one scene is prepared, and the dialog that opens one."""

from django.http import HttpResponse

from soterion.errors import Refusal
from soterion.play.effects.scene_cast import find_open_cast_ids, find_scene_map
from soterion.play.state.scenes import PreparedScene
from soterion.rules.characters.character import PARTY
from soterion.rules.schema.enums import Light
from soterion.web.auth.guards import after_reading, at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_cards
from soterion.web.forms.options import is_hidden, mark_if_hidden
from soterion.web.imaging.tiling import Made
from soterion.web.live.fragments import draw_cached
from soterion.web.live.screens import Screen, live, make_table_stamp
from soterion.web.log.views import draw_undo
from soterion.web.maps.uploads import read_scene_picture
from soterion.web.replies import go_to, report_played
from soterion.web.scenes import forms
from soterion.web.scenes.prepare import draw_hidden
from soterion.web.storage import pictures


def _require_scene(visit: Visit) -> PreparedScene:
    if not (scene := visit.loaded.table.scenes.find(visit.scene)):
        raise Refusal("That scene has been removed")
    return scene


def _draw_screen(visit: Visit) -> Screen:
    """Draw a scene's page. It stays open if the scene is removed, since undo can bring it back."""
    table, urls = visit.loaded.table, visit.urls
    scene = table.scenes.find(visit.scene)
    ground = find_scene_map(scene, table) if scene else None
    people = [each for each in visit.seen.characters.values() if each.side != PARTY and not is_hidden(each)]
    own = draw_cards(people, narrator=True)
    heading = {"name": scene and scene.name, "is_open": not visit.put_away, "map": ground and ground.id}
    fragments = {
        "heading": draw_cached("scenes/templates/heading.html", urls=urls, **heading),
        "undo": draw_undo(visit),
        "picture": draw_cached("scenes/templates/picture.html", picture=scene.picture, urls=urls) if scene else "",
        "people": draw_cached("scenes/templates/people.html", cards=tuple(own)) if own else "",
    }
    return Screen(fragments | own | draw_hidden(visit), make_table_stamp(visit))


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    table = visit.loaded.table
    scene = table.scenes.find(visit.scene)
    was = forms.make_fields(scene, table, visit.loaded.book) if scene else {}
    return visit.render(
        "scenes/templates/page.html",
        page="prepare",
        screen=screen,
        was=was,
        stamps={key: forms.stamp(text) for key, text in was.items()},
        maps=sorted(((each.id, each.name) for each in table.maps), key=lambda pair: pair[1].casefold()),
        lights=list(Light),
        saved="saved" in visit.request.GET,
    )


@post_at_table
def add(visit: Visit) -> HttpResponse:
    added = visit.act({"do": "add-scene", "name": visit.request.POST.get("name", "")})
    return go_to(visit.request, visit.urls._replace(scene=str(added.facts["scene_id"])).base)


@post_at_table
def write(visit: Visit) -> HttpResponse:
    if changes := forms.read_changes(visit.request.POST, _require_scene(visit), visit.loaded.table, visit.loaded.book):
        visit.act({"do": "edit-scene", "scene": visit.scene, **changes})
    return go_to(visit.request, visit.urls.to("prepared", saved="yes"))


@after_reading(read_scene_picture)
def set_picture(visit: Visit, made: Made) -> HttpResponse:
    scene = _require_scene(visit)
    picture = pictures.store_picture(visit.viewer.campaign_id, made)
    return report_played(visit.act({"do": "edit-scene", "scene": scene.id, "picture": picture}))


@at_table
def show_open_dialog(visit: Visit) -> HttpResponse:
    """Show the dialog that opens a scene, by default the next. With `close`, it only closes the open one."""
    table, asked = visit.loaded.table, visit.request.GET
    scenes, leaving = table.scenes, find_open_cast_ids(table)
    ids = [each.id for each in scenes.listed]
    following = ids[ids.index(scenes.open) + 1 :] if scenes.open in ids else ids
    return visit.render(
        "scenes/templates/opening.html",
        closing="close" in asked,
        present=scenes.present,
        scenes=[(each.id, each.name) for each in scenes.listed if each.id != scenes.open],
        chosen=asked.get("scene") or next(iter(following), ""),
        people=[(each.id, mark_if_hidden(each)) for each in visit.seen.characters.values() if each.id in leaving],
        companions=scenes.companions,
        fighting=table.fight,
    )
