"""Reading what was stored in format 1, which had names where format 2 has ids.

Each id is worked out from a name alone, so any state or entry is upgraded by itself and the log is never rewritten.
"""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from soterion.play.state.events import Change, CharacterChanged, Event, StateChanged, Undone
from soterion.play.state.ids import CHARACTER, by_id, new_id
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import State, Told


def upgraded_table(table: Table) -> Table:
    return by_id(replace(table, characters=tuple(who.but(state=_cautious(who.state)) for who in table.characters)))


def upgraded_seat(name: str) -> str:
    return new_id(CHARACTER, name)


def upgraded_sender(sent_as: str) -> str:
    """Who sent an entry and under what id, as a JSON list."""
    with suppress(ValueError, TypeError):
        player, action_id = json.loads(sent_as)
        return json.dumps([player and upgraded_seat(player), action_id], separators=(",", ":"))
    return sent_as


def upgraded_event(event: Event) -> Event:
    if isinstance(event, Undone):
        return replace(event, changes=tuple(map(_change, event.changes)))
    return _change(event) if isinstance(event, Change) else event


def _cautious(state: State) -> State:
    """Format 1 does not say whether a disguise was rolled in secret."""
    return state.but(told=Told(ascent=state.ascent)) if state.disguise else state


def _character(who: Character) -> Character:
    return upgraded_table(Table((who,))).characters[0]


def _change(change: Change) -> Change:
    def upgraded(part: Any) -> Any:
        if isinstance(change, CharacterChanged):
            return part and _character(part)
        if isinstance(change, StateChanged):
            return _character(Character(name="anyone", state=part)).state
        if change.kind in ("devices", "fight", "asks"):
            return getattr(upgraded_table(Table(**{change.kind: part})), change.kind)
        return part

    return replace(change, before=upgraded(change.before), after=upgraded(change.after))
