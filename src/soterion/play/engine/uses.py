"""What can be done with one door, chest or trap. Each candidate is tried on the engine, so the list agrees with it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft
from soterion.play.engine.odds import Odds, odds
from soterion.play.map.lockables import Lockable, find_chest, find_door
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.play.state.table import Table
from soterion.play.views.chests import view_chest
from soterion.rules.characters.character import Character
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.book import Book

# A label, the action's word, and its fields.
_Candidate = tuple[str, str, dict[str, Any]]


@dataclass(frozen=True, slots=True)
class Use:
    label: str
    action: Action
    odds: Odds | None
    """Of its check, if it rolls one. A player gets the chance only where they may know the number."""
    why_not: str = ""
    """Why it would be refused just now."""


def _propose_disabling(draft: Draft, device: Device | None) -> Iterator[_Candidate]:
    if device and not (device.hidden or (device.as_last_seen() if draft.seat else device).disabled):
        yield f"Disable {device.name}", "disable", {"device": device.id}


def _find_trap(draft: Draft, it: Lockable) -> Device | None:
    """Return the trap on a door or chest. A player gets the one that the party remembers there."""
    remembered = draft.table.map.traps_seen if draft.seat and draft.table.map else ()
    if old := next((each for each in remembered if it.site and each.site == it.site.ends and not each.at), None):
        return draft.device(old.trap)
    moved = {each.trap for each in remembered}
    return next((each for each in draft.table.devices if each.id == it.lock.trap and each.id not in moved), None)


def _propose_for_character(draft: Draft, it: Lockable, kind: str) -> Iterator[_Candidate]:
    named, is_open = {kind: it.thing.id}, it.seems_open(draft)
    # It comes first, since a menu's first choice is the one that is tapped without reading.
    yield from _propose_disabling(draft, _find_trap(draft, it))
    if is_open and isinstance(it.thing, Chest):
        seen = view_chest(it.thing, draft.table, draft.rules, narrator=not draft.seat)
        if not (seen and seen.contents) or seen.contents.purse or seen.contents.goods:
            yield "Take all", "take", {"from": it.thing.id, "everything": True}
    yield "Close" if is_open else "Open", kind, named | {"open": not is_open}
    if not is_open and (it.lock.seems_locked if draft.seat else it.lock.locked):
        yield "Pick the lock", "pick-lock", named
        yield "Break open", "break-open", named


def _propose_fitting(draft: Draft, who: Character, it: Lockable, kind: str) -> Iterator[_Candidate]:
    named = {kind: it.thing.id}
    if it.lock.seems_locked if draft.seat else it.lock.locked:
        return
    # A player is not told which of their keys fits a lock that they know nothing of.
    if (it.lock.open_numbers or not draft.seat) and it.lock.opens_for(who, draft.book) and not it.seems_open(draft):
        yield "Lock with the key", "lock-up", named
    for item in who.gear:
        if item.quantity and crafting.find_device(item, draft.book):
            number = "" if item.number is None else f" ({item.number})"
            yield f"Fit {inventory.title(item, draft.book).lower()}{number}", "fit", named | {"item": item.id}


def _propose_for_narrator(it: Lockable, kind: str) -> Iterator[_Candidate]:
    named = {kind: it.thing.id} | ({"map": it.map_id} if it.map_id else {})
    yield "Close" if it.open else "Open", kind, named | {"open": not it.open}
    yield "Unlock" if it.lock.locked else "Lock", f"edit-{kind}", named | {"locked": not it.lock.locked}
    yield "Reveal" if it.lock.hidden else "Hide", f"edit-{kind}", named | {"hidden": not it.lock.hidden}


def list_uses(
    table: Table,
    book: Book,
    seat: str | None,
    actor: str | None,
    *,
    door: str | None = None,
    chest: str | None = None,
    device: str | None = None,
    map_id: str | None = None,
) -> list[Use]:
    """List what `actor` can try on one door, chest or device, walking there if need be.

    With no actor, list what the Narrator can do to it; `map_id` may then be a door's map that is not in play. A thing
    that the viewer does not know of is refused as a missing one is.
    """
    draft = Draft(table, book, None, seat=seat, force=False)
    if seat and not (actor and draft.who(actor).id == seat):
        raise Forbidden(f"You act only for {table[seat].name}")
    if sum(map(bool, (door, chest, device))) != 1:
        raise BadInput("Name one door, chest or device")
    if device:
        trap = draft.device(device)
        candidates = [*_propose_disabling(draft, trap)] if actor else [("Remove", "remove-device", {"device": trap.id})]
    else:
        it = find_door(draft, door, draft.map(None if actor else map_id)) if door else find_chest(draft, str(chest))
        kind = "door" if door else "chest"
        candidates = [*(_propose_for_character(draft, it, kind) if actor else _propose_for_narrator(it, kind))]
        if actor:
            candidates.extend(_propose_fitting(draft, draft.who(actor), it, kind))
    doer = {"actor": actor, "approach": True} if actor else {}
    return [_try(label, ACTIONS[do].model_validate(fields | doer), draft) for label, do, fields in candidates]


def _try(label: str, action: Action, draft: Draft) -> Use:
    try:
        return Use(label, action, odds(draft.table, action, draft.book, draft.seat))
    except (Refusal, Forbidden) as refusal:
        return Use(label, action, None, str(refusal))
