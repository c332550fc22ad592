"""Tables and events to and from stored JSON. They are read without a book, so they open even if a pack is missing."""

import json
from collections.abc import Iterable
from dataclasses import make_dataclass
from functools import cache
from typing import Annotated, Any, Literal, Union

from pydantic import AfterValidator, Field, TypeAdapter

from soterion import limits
from soterion.documents import FORMAT
from soterion.formats.stored.upgrade import upgrade_event, upgrade_requests, upgrade_table
from soterion.play.state import events
from soterion.play.state.blobs import Fetch
from soterion.play.state.checks import Asked
from soterion.play.state.chests import Chest
from soterion.play.state.clock import Clock
from soterion.play.state.devices import Device
from soterion.play.state.events import Event, PartChanged, Redone, Undone
from soterion.play.state.fight import Fight
from soterion.play.state.maps import Map
from soterion.play.state.packs import Packs
from soterion.play.state.scenes import Scenes
from soterion.play.state.table import PARTS, Table
from soterion.rules.characters.character import Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.fields import Model
from soterion.rules.schema.rulings import Rulings


class TableParts(Model):
    """The fields that a scene file and a stored table share."""

    rulings: Rulings = Field(default_factory=Rulings)
    characters: tuple[Character, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    chests: tuple[Chest, ...] = Field(default=(), max_length=limits.CHESTS)
    fight: Fight | None = None
    asks: tuple[Asked, ...] = Field(default=(), max_length=limits.CHARACTERS)
    clock: Clock = Field(default=Clock())
    common: Common = Field(default=Common())
    """The party's common purse and stash."""

    def parts(self) -> Table:
        return Table(**{part: getattr(self, part) for part in TableParts.model_fields})


class StoredTable(TableParts):
    packs: Packs = Field(default=Packs())
    scenes: Scenes = Field(default=Scenes())
    map: Map | None = None
    other_maps: tuple[Map, ...] = Field(default=(), max_length=limits.MAPS)

    def table(self, version: int = FORMAT) -> Table:
        table = Table(**{part: getattr(self, part) for part in StoredTable.model_fields})
        return upgrade_table(table) if version == 1 else table


def dump_table(table: Table) -> dict[str, Any]:
    stored = StoredTable.model_construct(**{part: getattr(table, part) for part in StoredTable.model_fields})
    return stored.but(characters=()).stored() | {"characters": [who.stored() for who in table.characters]}


def read_table(fields: Any, version: int = FORMAT, fetch: Fetch | None = None) -> Table:
    """Read a table stored in format `version`. Without `fetch`, its walls and scenes cannot be loaded."""
    return StoredTable.model_validate(fields, context=fetch).table(version)


def _narrow_fields(event: Any, **types: Any) -> Any:
    """Return a type that is read into an `event`, with some fields checked against these types."""
    narrowed = make_dataclass(event.__name__, types.items(), bases=(event,), frozen=True)
    return Annotated[narrowed, AfterValidator(lambda read: event(*(getattr(read, it) for it in event.__match_args__)))]


def _make_list_type(*kinds: Any) -> Any:
    return tuple[Annotated[Union[*kinds], Field(discriminator="kind")], ...]  # type: ignore[valid-type]


@cache  # Building an adapter takes far longer than using it, and few commands need this one.
def _build_reader() -> TypeAdapter[tuple[Event, ...]]:
    parts = (_narrow_fields(PartChanged, kind=Literal[name], before=part, after=part) for name, part in PARTS.items())
    changes = (events.CharacterChanged, events.StateChanged, *parts)
    undos = (_narrow_fields(each, changes=_make_list_type(*changes)) for each in (Undone, Redone))
    kinds = (events.Acted, events.Rolled, events.Said, events.Awaiting, *changes, *undos, events.Amended)
    return TypeAdapter(_make_list_type(*kinds))


@cache  # Without it, an action and its six screens take 40% longer.
def _build_writer(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: Any, kind: Any, exclude: set[str] | None = None) -> Any:
    return _build_writer(kind).dump_python(value, mode="json", exclude_defaults=True, exclude=exclude)


def _dump_event(event: Event) -> Any:
    if isinstance(event, PartChanged):
        return {"before": _dump(event.before, PARTS[event.kind]), "after": _dump(event.after, PARTS[event.kind])}
    if isinstance(event, Undone | Redone):
        return {"changes": dump_events(event.changes)} | _dump(event, type(event), exclude={"changes"})
    return _dump(event, type(event))


def dump_events(entry: Iterable[Event]) -> list[dict[str, Any]]:
    """Return events as JSON values, leaving out the fields that have their defaults."""
    return [{"kind": event.kind} | _dump_event(event) for event in entry]


def read_events(fields: Any, version: int = FORMAT, fetch: Fetch | None = None) -> tuple[Event, ...]:
    entry = _build_reader().validate_python(fields, context=fetch)
    upgrade = {1: upgrade_event, 2: upgrade_requests}.get(version)
    return tuple(map(upgrade, entry)) if upgrade else entry


dump_compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
