"""The sources of light on the map in play, and how well a place or a character is lit (G10)."""

from collections.abc import Iterable
from typing import NamedTuple

from soterion.play.state.blobs import Kept
from soterion.play.state.maps import Map
from soterion.play.state.scenery import Scenery
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.combat.distances import margin
from soterion.rules.equipment.lights import measure_light
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Light
from soterion.space.points import Point, gap


class Source(NamedTuple):
    at: Point
    light_ft: int
    """It is bright this far, and dim twice as far."""
    bearer: str = ""
    """The id of the character whom it moves with."""


def _list_lamps(scenery: Kept[Scenery]) -> tuple[Source, ...]:
    return tuple(Source(each.at, each.light_ft) for each in scenery.value.lights if each.lit)


def list_sources(table: Table, rules: Ruleset, ground: Map | None = None) -> tuple[Source, ...]:
    """List the lights on a map, by default the one in play.

    A hidden character sheds none, since that would give it away, unless it is one that appears when it is seen.
    """
    if not (ground := ground or table.map):
        return ()
    carried = (
        Source(token.at, feet, who.id)
        for who in table.characters
        if (token := ground.tokens.get(who.id)) and not who.state.away and (token.when_seen or not who.hidden)
        if (feet := measure_light(who, rules))
    )
    return (*carried, *(_list_lamps(ground.kept_scenery) if ground.kept_scenery else ()))


def find_light(point: Point, ground: Map, sources: Iterable[Source]) -> Light:
    """Return the light at a place, for those who have no dark sight."""
    light, (x, y) = ground.light, point
    for at, feet, _ in sources if light is not Light.BRIGHT else ():
        reach = 2 * feet if light is Light.DARK else feet
        is_close = abs(at[0] - x) <= reach + 1 and abs(at[1] - y) <= reach + 1
        if is_close and (apart := gap(at, point)) <= reach and not ground.barriers.blocks(at, point):
            if apart <= feet:
                return Light.BRIGHT
            light = Light.DIM
    return light


def get_ambient_light(table: Table) -> Light:
    """Return the light away from any source: that of the map in play, or else of the scene."""
    return table.map.light if table.map else table.scenes.present_light


def has_poor_light(table: Table) -> bool:
    """Return whether anything at the table could be less than brightly lit."""
    return get_ambient_light(table) is not Light.BRIGHT or table.scenes.present_light is not Light.BRIGHT


def find_scene_light(table: Table, rules: Ruleset, seer: Character | None = None) -> Light:
    """Return the light for whatever has no place on a map. Any light that is carried there makes it bright."""
    ambient = table.scenes.present_light
    if ambient is Light.BRIGHT or (seer and seer.dark_sight_ft):
        return Light.BRIGHT
    present = (who for who in table.characters if not who.state.away and (who is seer or not who.hidden))
    return Light.BRIGHT if any(measure_light(who, rules) for who in present) else ambient


def find_light_for(seer: Character, point: Point | None, table: Table, rules: Ruleset) -> Light:
    """Return the light at a place as a character sees it. With no place, return the scene's."""
    return list_light_for(seer, [(point, 0)], table, rules)[0]


def list_light_for(
    seer: Character, places: list[tuple[Point | None, float]], table: Table, rules: Ruleset
) -> list[Light]:
    """Return the light at each place as a character sees it. Each comes with the margin of whoever is there (G1)."""
    ground, here, unplaced = table.map, table.at(seer), find_scene_light(table, rules, seer)
    if not ground or ground.light is Light.BRIGHT:
        return [Light.BRIGHT if ground and at else unplaced for at, _ in places]
    sources = list_sources(table, rules)
    if here and seer.hidden and (feet := measure_light(seer, rules)):
        sources = (Source(here, feet, seer.id), *sources)

    def find(at: Point, size: float) -> Light:
        if seer.dark_sight_ft and (not here or gap(here, at, margin(seer, rules) + size) <= seer.dark_sight_ft):
            return Light.BRIGHT
        return find_light(at, ground, sources)

    return [find(at, size) if at else unplaced for at, size in places]
