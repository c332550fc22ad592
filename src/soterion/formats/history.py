"""Checking a log that comes from elsewhere, by playing it out."""

from dataclasses import replace

from soterion.errors import BadInput
from soterion.formats.scenes import check_mentions
from soterion.formats.stored import compact, event_fields
from soterion.names import spelling
from soterion.play.events import Acted, Change, CharacterChanged, Event, StateChanged, Undone
from soterion.play.ids import identified
from soterion.play.replay import apply, reversed_changes
from soterion.play.table import Table


class History:
    def __init__(self, start: Table) -> None:
        self.table = _whole(start)
        self.count = 0
        self._standing: list[tuple[int, int]] = []  # each entry's number, and a hash of what would undo it

    @property
    def undoable(self) -> int:
        return self._standing[-1][0] if self._standing else 0

    def add(self, events: tuple[Event, ...]) -> int | None:
        """Follow one entry. For an undo, gives the number of the entry that it took back."""
        self.count += 1
        undos, undoes = [event for event in events if isinstance(event, Undone)], None
        changes = tuple(event for event in events if isinstance(event, Change))
        if undos:
            if changes or len(undos) > 1 or not self._standing or self._standing[-1][1] != _mark(undos[0].changes):
                raise BadInput("is an undo that does not take back the last action")
            changes, (undoes, _) = undos[0].changes, self._standing.pop()
        elif events and isinstance(events[0], Acted):
            self._standing.append((self.count, _mark(reversed_changes(events))))
        else:
            raise BadInput("is neither an action nor an undo")
        for change in changes:
            if not _follows(change, self.table):
                raise BadInput("does not follow from the entries before it")
            self.table = replace(apply(self.table, change), past=None)
        _whole(self.table)
        return undoes


def _mark(changes: tuple[Change, ...]) -> int:
    return hash(compact(event_fields(changes)))


def _follows(change: Change, table: Table) -> bool:
    if not isinstance(change, CharacterChanged | StateChanged):
        return bool(getattr(table, change.kind) == change.before)
    if not 0 <= change.at < len(table.characters) + (change.before is None):
        return False
    if isinstance(change, StateChanged):
        return table.characters[change.at].state == change.before
    return change.before is None or table.characters[change.at] == change.before


def _whole(table: Table) -> Table:
    if len({spelling(who.name) for who in table.characters}) < len(table.characters):
        raise BadInput("has two characters of one name")
    if identified(table) != table:
        raise BadInput("has something with no id, or two things with one")
    check_mentions(table, [who.id for who in table.characters], [each.id for each in table.devices])
    return table
