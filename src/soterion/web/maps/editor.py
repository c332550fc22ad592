"""The map editor's dialogs for traps and scenery. Those for doors and chests are in `web/things/`."""

import json
from typing import Any

from django.http import Http404, HttpResponse

from soterion.errors import Refusal
from soterion.formats.stored.tables import dump_compact_json
from soterion.play.state.devices import Mechanism
from soterion.play.state.locks import NO_LOCK
from soterion.play.state.maps import Map
from soterion.play.state.scenery import PropKind
from soterion.rules.schema.enums import Ground
from soterion.rules.schema.fields import Model
from soterion.space.points import Point, between
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.replies import report_played
from soterion.web.storage import stale_forms

_TITLES = {"floors": "Floor", "ground": "Ground", "lights": "Light", "props": "Prop", "labels": "Label"}
_TITLES |= {"pins": "Pin", "windows": "Window"}
_TRAP_FIELDS = ("name", "find", "disable", "damage", "once", "hidden", "resist")
_POISON_FIELDS = ("name", "damage", "modifier", "rounds")
_TRAP_PLACES = ("at", "door", "chest")
_GONE = "That is no longer on the map, or has been moved"


def _find_map(visit: Visit, map_id: str | None) -> Map:
    if found := next((each for each in visit.loaded.table.maps if each.id == map_id), None):
        return found
    raise Refusal("That map has been removed")


def _list_places(thing: Any) -> list[list[float]]:
    places: tuple[Point, ...] = (thing.at,) if hasattr(thing, "at") else getattr(thing, "corners", thing)
    return [list(each) for each in places]


def _find_scenery(ground: Map, kind: str, places: str) -> Any:
    """Return the topmost thing of a kind that has exactly these places, which are given as JSON."""
    things = ground.layout.value.windows if kind == "windows" else getattr(ground.scenery, kind)
    try:
        wanted = json.loads(places)
        return next(each for each in reversed(things) if _list_places(each) == wanted)
    except (ValueError, RecursionError, StopIteration):
        raise Refusal(_GONE) from None


@at_table
def show_scenery_form(visit: Visit) -> HttpResponse:
    """Show the form to edit the thing at `places`, or to add one `at` a place. An edit erases and redraws it."""
    asked = visit.request.GET
    if (kind := asked.get("kind", "")) not in _TITLES:
        raise Http404
    ground = _find_map(visit, asked.get("map"))
    thing = None if "at" in asked else _find_scenery(ground, kind, asked.get("places", ""))
    was = thing.model_dump(mode="json") if isinstance(thing, Model) else {}
    return visit.render(
        "maps/templates/editor/scenery.html",
        heading=_TITLES[kind],
        kind=kind,
        map=ground.id,
        thing=thing,
        was=dump_compact_json([was]) if was else "",
        at=asked.get("at") or _format_place(getattr(thing, "at", None)),
        corners=dump_compact_json(_list_places(thing)) if thing else "",
        middle=_format_place(between(thing[0], thing[1], 0.5))
        if isinstance(thing, tuple) and kind == "windows"
        else "",
        grounds=tuple(Ground),
        props=tuple(PropKind),
    )


def _format_place(at: Point | None) -> str:
    return f"{at[0]}, {at[1]}" if at else ""


def _format_fields(record: object, fields: tuple[str, ...]) -> dict[str, str]:
    """Return a record's fields as a form sends them."""
    values = {field: getattr(record, field, None) for field in fields}
    return {
        key: json.dumps(it) if isinstance(it, bool) else "" if it is None else str(it) for key, it in values.items()
    }


def _read_changes(visit: Visit, now: dict[str, str]) -> dict[str, str]:
    """Return the fields that were changed in a form. It is refused if one of them has also changed meanwhile."""
    sent = visit.request.POST
    typed = {field: sent.get(field, "").strip() for field in now}
    changes = {field: text for field, text in typed.items() if text != sent.get(f"shown.{field}", now[field])}
    for field in changes:
        stale_forms.require(sent, field, now[field], f"Its {field} was changed meanwhile, so nothing was saved.")
    return changes


def _find_trap(visit: Visit, device_id: str) -> Mechanism:
    if found := next((each for each in visit.loaded.table.devices if each.id == device_id), None):
        return found
    raise Refusal(_GONE)


def _format_trap(trap: Mechanism) -> dict[str, str]:
    poison = _format_fields(trap.poison, _POISON_FIELDS)
    return _format_fields(trap, _TRAP_FIELDS) | {f"poison_{field}": text for field, text in poison.items()}


def _find_fitted_trap(visit: Visit, ground: Map) -> str:
    """Return the id of the trap on the door or chest that was tapped, if it has one."""
    asked = visit.request.GET
    chest = next((each for each in visit.loaded.table.chests if each.id == asked.get("chest")), None)
    return (chest or ground.locks.get(asked.get("door", ""), NO_LOCK)).trap or ""


def _nest_poison(typed: dict[str, str]) -> dict[str, Any]:
    """Return a trap's form as an action's fields. A poison with figures but no name is called Poison."""
    poison = {field: text for field in _POISON_FIELDS if (text := typed.get(f"poison_{field}")) and text != "0"}
    fields: dict[str, Any] = {field: text for field, text in typed.items() if text and not field.startswith("poison_")}
    return fields | ({"poison": {"name": "Poison"} | poison} if poison else {})


@at_table
def show_trap_form(visit: Visit) -> HttpResponse:
    asked = visit.request.GET
    ground = _find_map(visit, asked.get("map"))
    device = asked.get("id") or _find_fitted_trap(visit, ground)
    trap = _find_trap(visit, device) if device else Mechanism(name="Trap", disable=15, damage="1d8", hidden=True)
    return visit.render(
        "maps/templates/editor/trap.html",
        map=ground.id,
        device=device,
        on_floor="id" in asked,
        places={field: asked[field] for field in _TRAP_PLACES if field in asked},
        was=_format_trap(trap),
    )


@post_at_table
def save_trap(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    fields: dict[str, Any] = {"do": "draw-trap", "map": sent.get("map")}
    if device := sent.get("device"):
        trap = _find_trap(visit, device)
        now = _format_trap(trap)
        if not (changes := _read_changes(visit, now)):
            return report_played()
        typed = now | changes
        fields |= {"device": device, "open": trap.open, "disabled": trap.disabled}
    else:
        names = (*_TRAP_FIELDS, *_TRAP_PLACES, *(f"poison_{field}" for field in _POISON_FIELDS))
        typed = {field: sent.get(field, "").strip() for field in names}
    return report_played(visit.act(fields | _nest_poison(typed)))
