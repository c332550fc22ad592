"""Applying events to a table, and finding the changes between two tables."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from soterion.play.events import (
    Acted,
    Change,
    CharacterChanged,
    Event,
    StateChanged,
    Swap,
    Undone,
)
from soterion.play.table import Past, Table


def apply(table: Table, event: Event) -> Table:
    past = table.past
    if isinstance(event, Undone):
        for change in event.changes:
            table = _changed(table, change)
        return replace(table, past=past and past.earlier)
    if isinstance(event, Acted):
        return replace(table, past=Past((event,), past))
    if isinstance(event, Change):
        table = _changed(table, event)
    return replace(table, past=past and Past((*past.events, event), past.earlier))


def replay(table: Table, events: Iterable[Event]) -> Table:
    for event in events:
        table = apply(table, event)
    return table


def _changed(table: Table, change: Change) -> Table:
    characters = list(table.characters)
    if isinstance(change, StateChanged):
        characters[change.at] = characters[change.at].but(state=change.after)
    elif isinstance(change, CharacterChanged):
        characters[change.at : change.at + bool(change.before)] = [change.after] if change.after else []
    else:
        return replace(table, **{change.kind: change.after})  # type: ignore[arg-type]
    return replace(table, characters=tuple(characters))


def changes(before: Table, after: Table) -> Iterator[Change]:
    """What turns one table into the other. One action adds characters at the end or removes some, never both."""
    old = list(before.characters)
    if len(after.characters) < len(old):
        for at in reversed(range(len(old))):
            if not after.find(old[at].id):
                yield CharacterChanged(at, old.pop(at), None)
    for at, new in enumerate(after.characters):
        if at >= len(old):
            yield CharacterChanged(at, None, new)
        elif new is not old[at] and new != old[at]:
            same_sheet = old[at].but(state=new.state) == new
            yield StateChanged(at, old[at].state, new.state) if same_sheet else CharacterChanged(at, old[at], new)
    for swap in get_args(Swap):
        part = swap.__dataclass_fields__["kind"].default
        was, now = getattr(before, str(part)), getattr(after, str(part))
        if was is not now and was != now:
            yield swap(was, now)


def reversed_changes(events: Iterable[Event]) -> tuple[Change, ...]:
    made = [event for event in events if isinstance(event, Change)]
    return tuple(replace(each, before=each.after, after=each.before) for each in reversed(made))  # type: ignore[arg-type]
