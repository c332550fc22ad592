"""Converting tables and events to and from stored text, with caches.

The club night's 50 actions a second leave 20 ms for each, so what was just read or written is not parsed again.
"""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, TypeVar

from soterion.documents import FORMAT
from soterion.formats.stored.tables import dump_compact_json, dump_events, dump_table, read_events, read_table
from soterion.play.state.events import Event
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.web.storage import blobs

T = TypeVar("T")


@dataclass(frozen=True)
class _Stored(Generic[T]):
    """Cache key that carries the parsed value, if the caller has it."""

    text: str
    version: int
    known: T | None = field(default=None, compare=False)


@lru_cache(maxsize=256)  # A worker that did not play the action would parse every character again.
def _parse_character(stored: str) -> Character:
    return Character.model_validate(json.loads(stored))


@lru_cache(maxsize=128)  # It saves 13% of an action and its six screens.
def _parse_table(stored: _Stored[Table]) -> Table:
    if stored.known:
        return stored.known
    fields = json.loads(stored.text)
    if stored.version < FORMAT:
        return read_table(fields, stored.version, blobs.read_text)
    characters = tuple(_parse_character(dump_compact_json(who)) for who in fields["characters"])
    return replace(read_table(fields | {"characters": ()}, fetch=blobs.read_text), characters=characters)


@lru_cache(maxsize=64)  # Without it, an action and its six screens take twice as long.
def _parse_events(stored: _Stored[tuple[Event, ...]]) -> tuple[Event, ...]:
    return stored.known or read_events(json.loads(stored.text), stored.version, blobs.read_text)


def table(text: str, version: int) -> Table:
    return _parse_table(_Stored(text, version))


def events(text: str, version: int) -> tuple[Event, ...]:
    return _parse_events(_Stored(text, version))


@lru_cache(maxsize=512)  # An action changes few characters, so it saves 3% of an action and its six screens.
def _dump_character(_: int, who: Character) -> str:
    """The first argument is `id(who)`, since comparing two sheets takes as long as writing one."""
    return dump_compact_json(who.stored())


def table_text(state: Table) -> str:
    # `dump_table` writes the characters last.
    text = dump_compact_json(dump_table(replace(state, characters=()))).removesuffix("]}")
    text += ",".join([_dump_character(id(who), who) for who in state.characters]) + "]}"
    _parse_table(_Stored(text, FORMAT, state.without_past()))
    return text


def events_text(happened: tuple[Event, ...]) -> str:
    text = dump_compact_json(dump_events(happened))
    _parse_events(_Stored(text, FORMAT, happened))
    return text
