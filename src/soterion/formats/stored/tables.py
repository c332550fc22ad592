"""Tables and events as JSON, for keeping. They are read without a book, so that they always open."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, cast

from pydantic import Field, TypeAdapter

from soterion import limits
from soterion.documents import FORMAT
from soterion.formats.stored.upgrade import upgraded_event, upgraded_table
from soterion.play.state.blobs import Fetch
from soterion.play.state.checks import Asked
from soterion.play.state.clock import Clock
from soterion.play.state.devices import Device
from soterion.play.state.events import Event, Redone, Undone
from soterion.play.state.fight import Fight
from soterion.play.state.maps import Map
from soterion.play.state.packs import Packs
from soterion.play.state.scenes import Scenes
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.fields import Model
from soterion.rules.schema.rulings import Rulings


class TableParts(Model):
    """What a scene and a stored table both hold."""

    rulings: Rulings = Field(default_factory=Rulings)
    characters: tuple[Character, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    fight: Fight | None = None
    asks: tuple[Asked, ...] = Field(default=(), max_length=limits.CHARACTERS)
    clock: Clock = Field(default=Clock())
    common: Common = Field(default=Common())
    """The party's common purse and pack."""

    def parts(self) -> Table:
        return Table(**{part: getattr(self, part) for part in TableParts.model_fields})


class StoredTable(TableParts):
    packs: Packs = Field(default=Packs())
    scenes: Scenes = Field(default=Scenes())
    map: Map | None = None
    other_maps: tuple[Map, ...] = Field(default=(), max_length=limits.MAPS)

    def table(self, version: int = FORMAT) -> Table:
        table = replace(self.parts(), scenes=self.scenes, packs=self.packs, map=self.map, other_maps=self.other_maps)
        return upgraded_table(table) if version == 1 else table


def table_fields(table: Table) -> dict[str, Any]:
    stored = StoredTable.model_construct(**{part: getattr(table, part) for part in StoredTable.model_fields})
    return stored.but(characters=()).stored() | {"characters": [who.stored() for who in table.characters]}


def read_table(fields: Any, version: int = FORMAT, fetch: Fetch | None = None) -> Table:
    """Without `fetch`, the walls of its maps are known only by their hashes."""
    return StoredTable.model_validate(fields, context=fetch).table(version)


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
        | ({"changes": event_fields(event.changes)} if isinstance(event, Undone | Redone) else {})
        for event in events
    ]


def read_events(fields: Any, version: int = FORMAT, fetch: Fetch | None = None) -> tuple[Event, ...]:
    events = _reader().validate_python(fields, context=fetch)
    return tuple(map(upgraded_event, events)) if version == 1 else events


def compact(fields: Any) -> str:
    return json.dumps(fields, separators=(",", ":"))
