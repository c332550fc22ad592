"""The Narrator's forms for a chest and for a door. Only changed fields are saved, so what players took stays taken."""

from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.errors import Refusal, RuleRefusal
from soterion.play.map.lockables import collect_fitted_traps
from soterion.play.state.chests import Chest
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.state.maps import Map
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.replies import report_played
from soterion.web.scenes.forms import stamp

_NUMBERS = ("lock", "sturdiness", "secret")
_NEW = Chest(name="Chest")


def _write_lock(name: str, lock: Lock) -> dict[str, str]:
    numbers = {field: "" if (number := getattr(lock, field)) is None else str(number) for field in _NUMBERS}
    words = {"name": name, "key": lock.key or "", "trap": lock.trap or ""}
    return numbers | words | {"open_numbers": "true" if lock.open_numbers else ""}


def _write_line(goods: inventory.Goods, book: Book) -> str:
    name, count = inventory.title(goods, book), inventory.how_many(goods)
    return name if count == 1 else f"{name} x{count}"


def _write_chest(chest: Chest, book: Book) -> dict[str, str]:
    lines = "\n".join(_write_line(each, book) for each in chest.contents.goods)
    return _write_lock(chest.name, chest) | {"money": str(chest.money) if chest.money else "", "goods": lines}


def _read_goods(text: str, chest: Chest, book: Book) -> dict[str, list[Any]]:
    """Read an item from each line. An unchanged line keeps the details that it does not show, such as a price."""
    held, lines = list(chest.contents.goods), []
    for line in filter(None, map(str.strip, text.splitlines())):
        if same := next((each for each in held if _write_line(each, book) == line), None):
            held.remove(same)
        lines.append(same or line)
    return {
        "weapons": [each.stored() for each in lines if isinstance(each, Weapon)],
        "goods": [it.stored() if isinstance(it, Item) else it for it in lines if not isinstance(it, Weapon)],
    }


def _read_changes(sent: QueryDict, now: dict[str, str]) -> dict[str, str]:
    """Return the fields that were changed in the form, and refuse if one of them has also changed at the table."""
    shown = {key: sent.get(f"shown.{key}", stamp(text)) for key, text in now.items()}
    typed = {key: sent.get(key, "").strip() for key in now}
    changed = {key: text for key, text in typed.items() if stamp(text) not in (shown[key], stamp(now[key]))}
    if not sent.get("force") and (clash := next((key for key in changed if stamp(now[key]) != shown[key]), None)):
        newer = now[clash].replace("\n", ", ") or "nothing"
        raise RuleRefusal(f"Its {clash} changed meanwhile, to: {newer}. Nothing was saved. Overruling saves yours.")
    return changed


def _build_edit(changed: dict[str, str]) -> dict[str, Any]:
    """Convert a form's changed fields to those of `edit-door` or `edit-chest`. An emptied field is reset."""
    fields: dict[str, Any] = {key: text for key, text in changed.items() if text}
    empty = {"money": 0, "open_numbers": False, "name": ""}
    fields |= {key: empty[key] for key, text in changed.items() if not text and key in empty}
    reset = [key for key in changed if key not in (*fields, "goods", "secret")]
    return fields | ({"reset": reset} if reset else {}) | ({"hidden": False} if changed.get("secret") == "" else {})


def _render(visit: Visit, was: dict[str, str], **context: Any) -> HttpResponse:
    table, map_id = visit.loaded.table, context["naming"].get("map")
    free = (each for each in table.devices if each.id not in collect_fitted_traps(table) - {was["trap"]})
    return visit.render(
        "things/templates/form.html",
        was=was,
        stamps={key: stamp(text) for key, text in was.items()},
        traps=[each for each in free if each.id == was["trap"] or each.map == map_id or table.is_in_play(each)],
        **context,
    )


def _find_chest(visit: Visit, key: str | None) -> Chest:
    if not (chest := next((each for each in visit.loaded.table.chests if each.id == key), None) if key else _NEW):
        raise Refusal("That chest is no longer there")
    return chest


def _find_door(visit: Visit, asked: QueryDict) -> tuple[Map, dict[str, str]]:
    table, key = visit.loaded.table, asked.get("door", "")
    ground = next((each for each in table.maps if each.id == asked["map"]), None) if asked.get("map") else table.map
    if not (ground and (door := ground.whole_layout.doors_by_id.get(key))):
        raise Refusal("That door is no longer there")
    return ground, _write_lock(door.name, ground.locks.get(key, NO_LOCK))


@at_table
def show_chest(visit: Visit) -> HttpResponse:
    """Show the form for the chest that is named, or for a new one, which may be given a place."""
    asked = visit.request.GET
    chest = _find_chest(visit, asked.get("chest"))
    naming = {key: asked[key] for key in ("chest", "at", "map") if asked.get(key)}
    return _render(visit, _write_chest(chest, visit.loaded.book), kind="chest", naming=naming, is_new=not chest.id)


@post_at_table
def save_chest(visit: Visit) -> HttpResponse:
    sent, book = visit.request.POST, visit.loaded.book
    chest = _find_chest(visit, sent.get("chest"))
    changed = _read_changes(sent, _write_chest(chest, book))
    fields = _build_edit(changed) | (_read_goods(changed["goods"], chest, book) if "goods" in changed else {})
    if not chest.id:
        place = {key: sent[key] for key in ("at", "map") if sent.get(key)}
        return report_played(visit.act({"do": "place-chest", "name": chest.name, **place, **fields}))
    return report_played(visit.act({"do": "edit-chest", "chest": chest.id, **fields}) if fields else None)


@at_table
def show_door(visit: Visit) -> HttpResponse:
    ground, was = _find_door(visit, visit.request.GET)
    return _render(visit, was, kind="door", naming={"door": visit.request.GET["door"], "map": ground.id})


@post_at_table
def save_door(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    ground, now = _find_door(visit, sent)
    fields = _build_edit(_read_changes(sent, now))
    edit = {"do": "edit-door", "door": sent["door"], "map": ground.id, **fields}
    return report_played(visit.act(edit) if fields else None)
