"""Checking that an imported log is consistent, by replaying it."""

from typing import NamedTuple

from soterion.errors import BadInput
from soterion.formats.stored.tables import dump_compact_json, dump_events
from soterion.names import spelling
from soterion.play.engine.corrections.history import find_amended
from soterion.play.state.events import Acted, Amended, Change, Event, PartChanged, Redone, StateChanged, Undone
from soterion.play.state.ids import assign_ids
from soterion.play.state.mentions import check_mentions
from soterion.play.state.replay import apply_changes, reverse_changes
from soterion.play.state.table import Table

_BAD_UNDO = "is an undo that does not take back the last action"
_BAD_REDO = "is a redo of nothing that was undone"


class _Action(NamedTuple):
    number: int
    forward: int
    back: int
    """Hashes of its changes, and of what would undo them."""
    amended: Amended | None


class Followed(NamedTuple):
    """The action that an entry made, undid or redid, and whether that action is now in effect."""

    about: int
    amended: Amended | None
    stands: bool


class LogVerifier:
    """Replays a log entry by entry, and raises `BadInput` at the first that does not fit."""

    def __init__(self, start: Table) -> None:
        self.table = _check_table(start)
        self.count = 0
        self._standing: list[_Action] = []
        self._undone: list[_Action] = []

    @property
    def undoable(self) -> int:
        return self._standing[-1].number if self._standing else 0

    def add(self, events: tuple[Event, ...]) -> Followed:
        self.count += 1
        turns = [event for event in events if isinstance(event, Undone | Redone)]
        changes, back = tuple(event for event in events if isinstance(event, Change)), False
        if turns:
            back = isinstance(turns[0], Undone)
            source, goal = (self._standing, self._undone) if back else (self._undone, self._standing)
            expected = source and (source[-1].back if back else source[-1].forward)
            if changes or len(turns) > 1 or expected != _hash_changes(changes := turns[0].changes):
                raise BadInput(_BAD_UNDO if back else _BAD_REDO)
            goal.append(action := source.pop())
        elif events and isinstance(events[0], Acted):
            hashes = _hash_changes(changes), _hash_changes(reverse_changes(events))
            action = _Action(self.count, *hashes, find_amended(events))
            self._standing.append(action)
            self._undone.clear()
        else:
            raise BadInput("is neither an action nor an undo")
        amended = action.amended
        named = (amended.of, amended.since, *amended.narrator.struck, *amended.players.struck) if amended else ()
        if not all(0 < each < action.number for each in named):
            raise BadInput("corrects an entry that is not before it")
        for change in changes:
            if not _fits(change, self.table):
                raise BadInput("does not follow from the entries before it")
            self.table = apply_changes(self.table, [change])
        _check_table(self.table)
        return Followed(action.number, action.amended, not back)


def _hash_changes(changes: tuple[Change, ...]) -> int:
    return hash(dump_compact_json(dump_events(changes)))


def _fits(change: Change, table: Table) -> bool:
    """Return whether the change's `before` is what the table holds."""
    if isinstance(change, PartChanged):
        return bool(getattr(table, change.kind) == change.before)
    if not 0 <= change.at < len(table.characters) + (change.before is None):
        return False
    if isinstance(change, StateChanged):
        return table.characters[change.at].state == change.before
    return change.before is None or table.characters[change.at] == change.before


def _check_table(table: Table) -> Table:
    if len({spelling(who.name) for who in table.characters}) < len(table.characters):
        raise BadInput("has two characters of one name")
    if assign_ids(table) != table:
        raise BadInput("has something with no id, or two things with one")
    check_mentions(table, [who.id for who in table.characters], [each.id for each in table.devices])
    return table
