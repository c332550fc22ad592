"""Applying events to a table, and finding the changes between two tables."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import reduce
from itertools import groupby

from soterion.play.state.events import Acted, Change, CharacterChanged, Event, PartChanged, Redone, StateChanged, Undone
from soterion.play.state.table import PARTS, Past, Table


def apply(table: Table, event: Event) -> Table:
    """Return the table after one event, with its undo and redo stacks brought up to date."""
    past, undone, number = table.past, table.undone, table.entries + 1
    if isinstance(event, Acted):
        return replace(table, past=Past((event,), past, number), undone=None, entries=number)
    if isinstance(event, Undone):
        table = apply_changes(table, event.changes)
        return replace(table, past=past and past.earlier, undone=past and replace(past, below=undone), entries=number)
    if isinstance(event, Redone):
        table = apply_changes(table, event.changes)
        return replace(
            table, past=undone and replace(undone, below=past), undone=undone and undone.earlier, entries=number
        )
    return _extend_entry(table, (event,))


def apply_changes(table: Table, events: Iterable[Event]) -> Table:
    """Apply the changes among these events, leaving the undo and redo stacks as they are."""
    return reduce(_apply_change, (event for event in events if isinstance(event, Change)), table)


def replay(table: Table, events: Iterable[Event]) -> Table:
    """Return the table after these events. No rules or dice are needed."""
    for is_plain, run in groupby(events, lambda event: not isinstance(event, Acted | Undone | Redone)):
        listed = tuple(run)
        table = _extend_entry(table, listed) if is_plain else reduce(apply, listed, table)
    return table


def _extend_entry(table: Table, events: tuple[Event, ...]) -> Table:
    """Apply events that belong to the newest entry, and add them to it."""
    past = table.past and Past((*table.past.events, *events), table.past.below, table.past.number)
    return replace(apply_changes(table, events), past=past)


def _apply_change(table: Table, change: Change) -> Table:
    characters = list(table.characters)
    if isinstance(change, StateChanged):
        characters[change.at] = characters[change.at].but(state=change.after)
    elif isinstance(change, CharacterChanged):
        characters[change.at : change.at + bool(change.before)] = [change.after] if change.after else []
    else:
        return replace(table, **{change.kind: change.after})
    return replace(table, characters=tuple(characters))


def diff_tables(before: Table, after: Table) -> Iterator[Change]:
    """Yield the changes that turn one table into the other. A reordered character is removed and added again."""
    old, staying = list(before.characters), {who.id for who in after.characters}
    for at in reversed(range(len(old))):
        if old[at].id not in staying:
            yield CharacterChanged(at, old.pop(at), None)
    for at, new in enumerate(after.characters):
        if at >= len(old) or old[at].id != new.id:
            if later := next((each for each in range(at + 1, len(old)) if old[each].id == new.id), None):
                yield CharacterChanged(later, old.pop(later), None)
            old.insert(at, new)
            yield CharacterChanged(at, None, new)
        elif new is not old[at] and new != old[at]:
            same_sheet = old[at].but(state=new.state) == new
            yield StateChanged(at, old[at].state, new.state) if same_sheet else CharacterChanged(at, old[at], new)
    for part in PARTS:
        was, now = getattr(before, part), getattr(after, part)
        if was is not now and was != now:
            yield PartChanged(part, was, now)


def reverse_changes(events: Iterable[Event]) -> tuple[Change, ...]:
    """Return the changes that undo these events."""
    made = [event for event in events if isinstance(event, Change)]
    return tuple(replace(each, before=each.after, after=each.before) for each in reversed(made))  # type: ignore[arg-type]
