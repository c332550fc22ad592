"""Live panels for exploring: a player's Search and light buttons, and chests and traps that are not on a map."""

from typing import NamedTuple

from soterion.play.views.chests import SeenChest, is_present, view_chest
from soterion.play.views.ground import count_feet_to_climb
from soterion.rules.equipment.lights import CarriedLight
from soterion.rules.schema.enums import Light
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able
from soterion.web.links import RELATIVE
from soterion.web.live.fragments import draw_cached


class _Row(NamedTuple):
    query: str
    name: str
    state: str


def describe_state(*, is_open: bool, locked: bool, secret: bool) -> str:
    return ("secret, " if secret else "") + ("open" if is_open else "locked" if locked else "closed")


def _choose_lights(carried: tuple[CarriedLight, ...]) -> tuple[CarriedLight, ...]:
    """Return the lights that are lit, or else one of each kind."""
    return tuple(each for each in carried if each.lit) or tuple({each.name: each for each in carried}.values())


def draw_exploring(visit: Visit) -> str:
    """Draw a player's buttons to search, use lights and leave a pit. In a fight they show only in the player's slot."""
    seen, me = visit.seen, visit.figure(None)
    if not (is_able(me) and me.numbers) or (seen.next and seen.next["actor"] != me.name):
        return ""
    return draw_cached(
        "things/templates/exploring.html",
        actor=me.id,
        searching=bool(seen.map or not seen.next),
        lights=_choose_lights(me.numbers.lights),
        climb_ft=count_feet_to_climb(visit.loaded.table.map, me.id),
        urls=RELATIVE,
    )


def _make_row(chest: SeenChest) -> _Row:
    state = describe_state(is_open=chest.open, locked=chest.locked, secret=chest.secret)
    return _Row(f"chest={chest.id}", chest.name, state)


def _list_traps(visit: Visit) -> list[_Row]:
    """List the traps that cannot be tapped on the map, either themselves or on a door or chest."""
    table, ground = visit.loaded.table, visit.seen.map
    doors, chests = ({each.id for each in some} for some in ((ground.doors, ground.chests) if ground else ((), ())))
    locks = [lock for key, lock in table.map.locks.items() if key in doors] if table.map else []
    fitted = {each.trap for each in (*locks, *(chest for chest in table.chests if chest.id in chests))}
    here = {it.id for it in table.devices if table.is_in_play(it) and is_present(it.id, "traps", table)} - fitted
    return [
        _Row(f"trap={it['id']}", name, "disabled" if it["disabled"] else "hidden" if it.get("hidden") else "trap")
        for name, it in visit.seen.devices.items()
        if it["id"] in here and "at" not in it and (visit.viewer.narrator or not it["disabled"])
    ]


def draw_things(visit: Visit) -> str:
    """Draw the chests and traps that have no place on the map. The Narrator can add one, and set the light."""
    chests = (_make_row(each) for each in visit.seen.chests if not each.at)
    rows, narrator = (*chests, *_list_traps(visit)), visit.viewer.narrator
    if not (rows or narrator):
        return ""
    light = {"light": visit.seen.light, "lights": tuple(Light)} if narrator else {}
    return draw_cached("things/templates/listed.html", rows=rows, narrator=narrator, urls=RELATIVE, **light)


def draw_prepared_chests(visit: Visit) -> str:
    """Draw the chests that belong to a scene. Those that belong to a map are edited on it."""
    loaded = visit.loaded
    own = (view_chest(each, loaded.table, loaded.rules, narrator=True) for each in loaded.table.chests if not each.map)
    rows = tuple(map(_make_row, filter(None, own)))
    return draw_cached("things/templates/prepared.html", rows=rows, urls=visit.urls) if rows else ""
