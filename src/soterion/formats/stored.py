"""Tables and events as JSON, for keeping. They are read without a book, so that they always open."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, cast

from pydantic import Field, TypeAdapter

from soterion import limits
from soterion.play.events import Event, Undone
from soterion.play.fight import Fight
from soterion.play.table import Device, Table
from soterion.play.trial import Asked
from soterion.rules.characters.character import Character
from soterion.rules.schema.fields import Model
from soterion.rules.schema.rulings import Rulings


class StoredTable(Model):
    rulings: Rulings = Field(default_factory=Rulings)
    characters: tuple[Character, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    fight: Fight | None = None
    asks: tuple[Asked, ...] = Field(default=(), max_length=limits.CHARACTERS)

    def table(self) -> Table:
        return Table(**{part: getattr(self, part) for part in StoredTable.model_fields})


def table_fields(table: Table) -> dict[str, Any]:
    stored = StoredTable.model_construct(**{part: getattr(table, part) for part in StoredTable.model_fields})
    return stored.but(characters=()).written() | {"characters": [who.written() for who in table.characters]}


def read_table(fields: Any) -> Table:
    return StoredTable.model_validate(fields).table()


@cache
def _writer(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _reader() -> TypeAdapter[tuple[Event, ...]]:
    return TypeAdapter(tuple[Annotated[Event, Field(discriminator="kind")], ...])


def event_fields(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [
        {"kind": event.kind}
        | _writer(cast(type, type(event))).dump_python(event, mode="json", exclude_defaults=True)
        | ({"changes": event_fields(event.changes)} if isinstance(event, Undone) else {})
        for event in events
    ]


def read_events(fields: Any) -> tuple[Event, ...]:
    return _reader().validate_python(fields)


def compact(fields: Any) -> str:
    return json.dumps(fields, separators=(",", ":"))
