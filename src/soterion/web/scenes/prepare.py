"""The Prepare tab: the list of scenes, and the encounters and traps that are on the table."""

from django.http import HttpResponse

from soterion.play.effects.scene_cast import find_scene_cast, find_scene_map
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.views.figures import Figure
from soterion.rules.abilities.conditions import condition_of
from soterion.rules.characters.state import PlainCondition
from soterion.rules.schema.book import Book
from soterion.rules.schema.steps import ConditionStep
from soterion.web.actions.turn import render_asks
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_cards
from soterion.web.forms.options import is_hidden
from soterion.web.live.fragments import draw_cached
from soterion.web.live.screens import Screen, live, make_table_stamp
from soterion.web.log.views import draw_latest, draw_undo
from soterion.web.things.panels import draw_prepared_chests

_LATEST = 3  # entries of the log


def _draw_encounters(visit: Visit) -> dict[str, str]:
    groups: dict[tuple[str, str], list[Figure]] = {}
    for figure in visit.seen.characters.values():
        if figure.numbers and is_hidden(figure):
            groups.setdefault((figure.numbers.sheet.encounter_id, figure.numbers.sheet.encounter), []).append(figure)
    panels: dict[str, str] = {}
    held: dict[str, str] = {}
    for (key, name), figures in groups.items():
        held |= (own := draw_cards(figures, narrator=True))
        panels[f"encounter-{key}"] = draw_cached(
            "scenes/templates/prepare/encounter.html",
            encounter=key,
            name=name,
            cards=tuple(own),
            urls=visit.urls,
            put_away=visit.put_away,
        )
    listing = draw_cached("scenes/templates/prepare/encounters.html", panels=tuple(panels)) if panels else ""
    return held | panels | {"encounters": listing}


def _describe_poison(poison: PlainCondition, book: Book) -> str:
    return condition_of(ConditionStep(condition=poison.name, **poison.model_dump(exclude={"name"})), book).described


def draw_hidden(visit: Visit) -> dict[str, str]:
    """Draw the encounters, the devices, the chests and the latest entries of the log."""
    devices = visit.loaded.table.devices
    poisons = (each.poison and _describe_poison(each.poison, visit.loaded.book) for each in devices)
    context = {"devices": tuple(zip(devices, poisons, strict=True)), "urls": visit.urls, "put_away": visit.put_away}
    return _draw_encounters(visit) | {
        "devices": draw_cached("scenes/templates/prepare/devices.html", **context) if devices else "",
        "chests": draw_prepared_chests(visit),
        "asks": render_asks(visit),
        "latest": draw_latest(visit, _LATEST),
    }


def _summarize(scene: PreparedScene, table: Table) -> str:
    """Name the scene's map, people, encounters, devices and chests in one line."""
    cast = find_scene_cast(scene, table)
    encounters = dict.fromkeys(who.encounter for who in cast.characters if who.hidden and who.encounter)
    people = [who.name for who in cast.characters if not (who.hidden and who.encounter)]
    things = (*(each.name for each in cast.devices), *(each.name for each in cast.chests))
    ground, named = find_scene_map(scene, table), [*people, *encounters, *things]
    return " · ".join([*([f"Map: {ground.name}"] if ground else []), *named])


def _draw_screen(visit: Visit) -> Screen:
    table, urls = visit.loaded.table, visit.urls
    scenes = table.scenes
    rows = {
        f"scene-{each.id}": draw_cached(
            "scenes/templates/prepare/scene.html",
            id=each.id,
            name=each.name,
            picture=each.picture,
            holds=_summarize(each, table),
            is_open=each.id == scenes.open,
            position=position,
            is_last=position == len(scenes.listed),
            urls=urls,
        )
        for position, each in enumerate(scenes.listed, 1)
    }
    present = scenes.present and scenes.present.name
    own = {
        "scenes": draw_cached("scenes/templates/prepare/scenes.html", rows=tuple(rows)),
        "undo": draw_undo(visit),
        "belonging": draw_cached("scenes/templates/prepare/belonging.html", scene=present),
    }
    return Screen(rows | own | draw_hidden(visit), make_table_stamp(visit))


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("scenes/templates/prepare/page.html", page="prepare", screen=screen)
