"""Upgrading tables and events of formats 1 and 2 as they are read.

Format 1 had names where later formats have ids. Each id is derived from a name alone. So the log is never
rewritten, and one damaged entry spoils no other.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from soterion.play.state import events
from soterion.play.state.events import Acted, Amended, Change, Event, Undone
from soterion.play.state.ids import CHARACTER, convert_to_ids, make_id
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import State, Told


def upgrade_table(table: Table) -> Table:
    characters = tuple(who.but(state=_hide_disguise(who.state)) for who in table.characters)
    return convert_to_ids(replace(table, characters=characters))


def upgrade_seat(name: str) -> str:
    return make_id(CHARACTER, name)


def upgrade_sender(sent_as: str) -> str:
    """Upgrade an entry's `sent_as`, which is a JSON list of its player and its action's id."""
    with suppress(ValueError, TypeError):
        player, action_id = json.loads(sent_as)
        return json.dumps([player and upgrade_seat(player), action_id], separators=(",", ":"))
    return sent_as


def upgrade_event(event: Event) -> Event:
    if isinstance(event, Undone):
        return replace(event, changes=tuple(map(_upgrade_change, event.changes)))
    if isinstance(event, Acted):
        return _add_layout(event)
    return _upgrade_change(event) if isinstance(event, Change) else event


def upgrade_requests(event: Event) -> Event:
    """Upgrade the requests of format 2, so that a correction can play them again."""
    if isinstance(event, Amended):
        return replace(event, instead=tuple((number, new and _upgrade_request(new)) for number, new in event.instead))
    return _add_layout(_upgrade_request(event)) if isinstance(event, Acted) else event


def _add_layout(acted: Acted) -> Acted:
    """Add the `layout`, which formats 1 and 2 did not store, from the action's name."""
    layouts: dict[str, events.EntryLayout] = {"start-fight": "folded", "use": "line first"}
    return replace(acted, layout=layouts.get(acted.do, "plain"))


def _upgrade_request(acted: Acted) -> Acted:
    # A `join` numbered namesakes only when asked to.
    request, old_default = acted.request or {}, {"number_namesakes": False}
    if acted.do == "play-foes" and "best" in request:
        return replace(acted, request={key: value for key, value in request.items() if key != "best"})
    if acted.do == "join" and "characters" in request:
        return replace(acted, request=old_default | request)
    if acted.do == "prepare" and isinstance(inner := request.get("action"), dict) and inner.get("do") == "join":
        return replace(acted, request=request | {"action": old_default | inner})
    return acted


def _hide_disguise(state: State) -> State:
    """Treat a disguise as rolled in secret, since format 1 does not say whether it was."""
    return state.but(told=Told(ascent=state.ascent)) if state.disguise else state


def _upgrade_character(who: Character) -> Character:
    return upgrade_table(Table((who,))).characters[0]


def _upgrade_change(change: Change) -> Change:
    def upgrade(part: Any) -> Any:
        if isinstance(change, events.CharacterChanged):
            return part and _upgrade_character(part)
        if isinstance(change, events.StateChanged):
            return _upgrade_character(Character(name="anyone", state=part)).state
        if change.kind in ("devices", "fight", "asks"):
            return getattr(upgrade_table(Table(**{change.kind: part})), change.kind)
        return part

    return replace(change, before=upgrade(change.before), after=upgrade(change.after))
