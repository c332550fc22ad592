"""Stored text, and the tables and events that it holds. What was lately read or written is not parsed again."""

import json
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Generic, TypeVar

from soterion.documents import FORMAT
from soterion.formats.stored.tables import compact, event_fields, read_events, read_table, table_fields
from soterion.play.state.events import Event
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.rulings import Rulings
from soterion.web.storage import blobs

T = TypeVar("T")


@dataclass(frozen=True)
class _Stored(Generic[T]):
    """A cache's key. The one who wrote the text knows what it holds, and brings that along."""

    text: str
    version: int
    known: T | None = field(default=None, compare=False)


@lru_cache(maxsize=256)
def _character(stored: str) -> Character:
    return Character.model_validate(json.loads(stored))


@lru_cache(maxsize=128)
def _rulings(stored: str) -> Rulings:
    return Rulings.model_validate(json.loads(stored))


@lru_cache(maxsize=128)
def _table(stored: _Stored[Table]) -> Table:
    """What an action left alone is the same object as before, which makes it quick to find in other caches."""
    if stored.known:
        return stored.known
    fields = json.loads(stored.text)
    if stored.version < FORMAT:
        return read_table(fields, stored.version, blobs.read_text)
    characters = tuple(_character(compact(who)) for who in fields["characters"])
    rulings = _rulings(compact(fields.pop("rulings", {})))
    return replace(
        read_table(fields | {"characters": ()}, fetch=blobs.read_text), characters=characters, rulings=rulings
    )


@lru_cache(maxsize=64)
def _events(stored: _Stored[tuple[Event, ...]]) -> tuple[Event, ...]:
    return stored.known or read_events(json.loads(stored.text), stored.version, blobs.read_text)


@lru_cache(maxsize=640)
def _character_text(who: Character) -> str:
    return compact(who.stored())


def table(text: str, version: int) -> Table:
    return _table(_Stored(text, version))


def events(text: str, version: int) -> tuple[Event, ...]:
    return _events(_Stored(text, version))


def table_text(state: Table) -> str:
    """The characters come last, and only those that changed are written anew."""
    rest = compact(table_fields(replace(state, characters=()))).removesuffix("]}")
    text = rest + ",".join(map(_character_text, state.characters)) + "]}"
    _table(_Stored(text, FORMAT, state.without_past()))
    return text


def events_text(happened: tuple[Event, ...]) -> str:
    text = compact(event_fields(happened))
    _events(_Stored(text, FORMAT, happened))
    return text
