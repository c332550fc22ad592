"""The menu of a door, chest, trap, pit or pin. The engine says what can be done with it, and this only draws that."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.http import HttpResponse

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import ACTIONS
from soterion.play.engine.odds import odds
from soterion.play.engine.uses import Use, list_uses
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.views.chests import SeenChest, recall_chests
from soterion.play.views.figures import Figure
from soterion.play.views.ground import count_feet_to_climb, find_patch
from soterion.play.views.map import SeenMap
from soterion.rules.characters.character import PARTY
from soterion.space.points import Point, between, hundredths, length
from soterion.space.terrain.polygons import Polygon
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import is_able, mark_if_hidden
from soterion.web.goods.party import list_stacks
from soterion.web.journal.text import draw_prose
from soterion.web.links import query_string
from soterion.web.maps.board import find_map
from soterion.web.maps.board_requests import read_place
from soterion.web.things.panels import describe_state

_GONE = "That is no longer there"
_OPENING = ("door", "chest")


@dataclass(frozen=True)
class _Choice:
    use: Use

    @property
    def query(self) -> str:
        action = self.use.action
        return query_string({"do": action.do, **action.model_dump(mode="json", exclude_unset=True, by_alias=True)})

    @property
    def is_opening(self) -> bool:
        return self.use.action.do in _OPENING

    @property
    def has_form(self) -> bool:
        """Whether it rolls a check, and so leads to a form with the odds and the keypad."""
        return bool(self.use.odds) or self.use.action.do in ("pick-lock", "break-open", "disable", "check")


@dataclass
class _Menu:
    title: str
    at: Point | None = None
    facts: list[str] = field(default_factory=list)
    named: dict[str, str] = field(default_factory=dict)
    """The keyword argument that names the thing to `list_uses`, such as {"door": id}."""
    context: dict[str, Any] = field(default_factory=dict)
    """For the parts of the template that only this kind of thing has."""


def _describe_lock(visit: Visit, lock: Lock) -> list[str]:
    """List a lock's numbers, for the Narrator alone."""
    if not visit.viewer.narrator:
        return []
    trap = next((each for each in visit.loaded.table.devices if each.id == lock.trap), None)
    numbers = {"pick": lock.lock, "break": lock.sturdiness, "find": lock.secret, "key:": lock.key}
    facts = [f"{word} {value}" for word, value in numbers.items() if value is not None]
    state = trap and ("disabled" if trap.disabled else "hidden" if trap.hidden else "found")
    return [*facts, f"trap: {trap.name}, {state}"] if trap else facts


def _build_door_menu(visit: Visit, ground: SeenMap | None, key: str) -> _Menu:
    if not (ground and (door := next((each for each in ground.doors if each.id == key), None))):
        raise Refusal(_GONE)
    whole = next(each for each in visit.loaded.table.maps if each.id == ground.id)
    lock = whole.locks.get(key, NO_LOCK) if visit.viewer.narrator else whole.get_known_lock(key)
    facts = [describe_state(is_open=door.open, locked=door.locked, secret=door.secret), *_describe_lock(visit, lock)]
    context = {"locked": door.locked, "edit": ("door-form", {"door": key, "map": ground.id}), "trap": lock.trap}
    return _Menu(door.name or "Door", between(door.start, door.end, 0.5), facts, {"door": key}, context)


def _find_chest(visit: Visit, ground: SeenMap | None, key: str) -> SeenChest:
    if not (found := [it for it in (*visit.seen.chests, *(ground.chests if ground else ())) if it.id == key]):
        raise Refusal(_GONE)
    return found[0]


def _build_chest_menu(visit: Visit, ground: SeenMap | None, key: str) -> _Menu:
    table = visit.loaded.table if visit.viewer.narrator else recall_chests(visit.loaded.table)
    chest, lock = _find_chest(visit, ground, key), next(each for each in table.chests if each.id == key)
    state = describe_state(is_open=chest.open, locked=chest.locked, secret=chest.secret)
    context = {
        "chest": chest,
        "locked": chest.locked,
        "stacks": list_stacks(chest.contents.holder, visit.loaded.book) if chest.contents else (),
        "edit": ("chest-form", {"chest": key}),
        "put": query_string({"do": "edit-chest", "chest": key}),
        "trap": lock.trap,
    }
    return _Menu(chest.name, chest.at, [state, *_describe_lock(visit, lock)], {"chest": key}, context)


def _build_trap_menu(visit: Visit, ground: SeenMap | None, key: str) -> _Menu:
    if not (found := [(name, each) for name, each in visit.seen.devices.items() if each["id"] == key]):
        raise Refusal(_GONE)
    name, trap = found[0]
    facts = ["disabled" if trap["disabled"] else "hidden" if trap.get("hidden") else "armed"]
    facts += [f"{word} {trap[word]}" for word in ("find", "disable", "damage") if trap.get(word)]
    at = next((each.at for each in ground.traps if each.id == key), None) if ground else None
    context = {"trap": key, "put": query_string({"do": "place", "device": key})}
    return _Menu(name, at, facts, {"device": key}, context)


def _build_pit_menu(visit: Visit, ground: SeenMap | None, _: str) -> _Menu:
    at = read_place(visit, visit.request.GET, "pit")
    pits = [each for each in ground.scenery["ground"] if each["kind"] == "pit"] if ground else []
    if not pits:
        raise Refusal(_GONE)

    def measure(corners: tuple[Point, ...]) -> float:
        return 0 if Polygon(corners).holds(*hundredths(at)) else min(length(at, each) for each in corners)

    pit = min(reversed(pits), key=lambda each: measure(tuple(each["corners"])))
    return _Menu("Pit", at, [f"{pit['depth_ft']} ft deep"], context={"is_pit": True})


def _build_pin_menu(_: Visit, ground: SeenMap | None, number: str) -> _Menu:
    if not (ground and (pin := next((it for it in ground.scenery["pins"] if str(it["number"]) == number), None))):
        raise Refusal(_GONE)
    title = f"{number}. {pin['name']}" if pin["name"] else f"Note {number}"
    return _Menu(title, context={"is_pin": True, "note": draw_prose(pin["note"], narrator=True)})


_BUILDERS = {
    "door": _build_door_menu,
    "chest": _build_chest_menu,
    "trap": _build_trap_menu,
    "pit": _build_pit_menu,
    "pin": _build_pin_menu,
}


def _list_actors(visit: Visit, menu: _Menu) -> list[Figure]:
    """List whom the viewer may act for. For the Narrator: the one asked for, then due, then picked, then nearest."""
    if not visit.viewer.narrator:
        return [visit.figure(None)]
    asked, seen, ground = visit.request.GET, visit.seen, visit.loaded.table.map
    able = [each for each in seen.characters.values() if is_able(each) and (each.at or not menu.at)]
    if "is_pit" in menu.context:
        patch = ground and menu.at and find_patch(ground, menu.at)
        able = [it for it in able if ground and it.at and find_patch(ground, it.at) is patch]
        able = [it for it in able if count_feet_to_climb(ground, it.id)]

    def rank(it: Figure) -> tuple[bool, bool, bool, bool, float]:
        due, feet = bool(seen.next and seen.next["actor"] == it.name), it.at and menu.at and length(it.at, menu.at)
        return it.id != asked.get("actor"), not due, it.id != asked.get("near"), it.side != PARTY, feet or 0

    return sorted(able, key=rank)


def _list_climbing(visit: Visit, actor: Figure) -> list[Use]:
    loaded = visit.loaded
    if not (feet := count_feet_to_climb(loaded.table.map, actor.id)):
        return []
    label = f"Climb out, {feet} ft to go"
    climb = ACTIONS["check"].model_validate({"actor": actor.id, "skill": "climb"}, context=loaded.book)
    try:
        return [Use(label, climb, odds(loaded.table, climb, loaded.book, visit.viewer.seat))]
    except (Refusal, Forbidden) as refusal:
        return [Use(label, climb, None, str(refusal))]


def _list_choices(visit: Visit, menu: _Menu, actor: Figure | None, ground: SeenMap | None) -> list[_Choice]:
    loaded, seat, map_id = visit.loaded, visit.viewer.seat, ground.id if ground else None
    uses = _list_climbing(visit, actor) if actor and "is_pit" in menu.context else []
    if menu.named:
        with suppress(Refusal):  # Nobody can use what is still secret.
            uses = list_uses(loaded.table, loaded.book, seat, actor.id if actor else None, map_id=map_id, **menu.named)
    return [_Choice(each) for each in uses]


def _is_quick(visit: Visit, menu: _Menu, choices: list[_Choice]) -> bool:
    """Tell whether a player's tap needs no menu: the door can only be opened or closed, and needs no walk."""
    if not (visit.viewer.seat and "door" in menu.named and len(choices) == 1) or choices[0].use.why_not:
        return False
    try:
        odds(visit.loaded.table, choices[0].use.action.but(approach=False), visit.loaded.book, visit.viewer.seat)
    except Refusal:
        return False
    return True


@at_table
def show_menu(visit: Visit) -> HttpResponse:
    asked, narrator = visit.request.GET, visit.viewer.narrator
    if not (kind := next((each for each in _BUILDERS if asked.get(each)), None)):
        raise BadInput("Name a door, chest, trap, pit or pin")
    ground = find_map(visit.loaded, asked.get("map"), narrator=narrator)
    menu = _BUILDERS[kind](visit, ground, asked[kind])
    in_play = not visit.put_away and (not ground or ground is find_map(visit.loaded, None, narrator=narrator))
    actors = _list_actors(visit, menu) if in_play and kind != "pin" else []
    choices = _list_choices(visit, menu, actors[0], ground) if actors else []
    trap, (route, fields) = menu.context.pop("trap", None), menu.context.pop("edit", ("", {}))
    return visit.render(
        "things/templates/menu.html",
        menu=menu,
        choices=choices,
        quick=_is_quick(visit, menu, choices),
        actor=actors[0] if actors else None,
        actors=sorted(((each.id, mark_if_hidden(each)) for each in actors), key=lambda pair: pair[1]),
        own=_list_choices(visit, menu, None, ground) if narrator else (),
        device=next((it for it in visit.loaded.table.devices if narrator and in_play and it.id == trap), None),
        edit=visit.urls.to(route, **fields) if narrator and route else "",
        mapped=bool(ground),
        **menu.context,
    )


@at_table
def show_putting_in(visit: Visit) -> HttpResponse:
    chest = _find_chest(visit, None, visit.request.GET.get("chest", ""))
    who = visit.own_sheet(visit.request.GET.get("actor"))
    stacks = list_stacks(who, visit.loaded.book)
    return visit.render("things/templates/put_in.html", chest=chest, who=who, stacks=stacks)
