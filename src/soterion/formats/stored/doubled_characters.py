"""Repairing a log of format 2 in which a correction doubled characters.

A correction that changed the order of the characters left a second copy of some at the end of the list. Each later
action then added another, under a new id. The repair plays such a log as it was stored, and rewrites each entry's
changes so that they lead to the same tables without the copies.
"""

from dataclasses import replace

from soterion.errors import BadInput
from soterion.names import spelling
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.effects.unique_names import find_free_name
from soterion.play.engine.corrections.history import find_amended
from soterion.play.state.events import Change, Event, Redone, Undone
from soterion.play.state.replay import apply_changes, diff_tables, reverse_changes
from soterion.play.state.table import Table


class LogRepair:
    """Repairs a log's entries, given in order. `table` is the repaired table after the latest one."""

    def __init__(self, start: Table) -> None:
        self.table = start
        self.needed = False
        self._stored = start
        self._copies: set[str] = set()
        # The rewritten changes that undo and redo would reach, from the first doubling on.
        self._standing: list[tuple[Change, ...]] = []
        self._undone: list[tuple[Change, ...] | None] = []

    def repair(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        """Return the entry as it should have been stored, which is the same object if nothing was wrong."""
        try:
            return self._rewrite(events)
        except (LookupError, AttributeError):
            raise BadInput("does not follow from the entries before it") from None

    def _rewrite(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        turn = next((event for event in events if isinstance(event, Undone | Redone)), None)
        before, self._stored = self._stored, apply_changes(self._stored, turn.changes if turn else events)
        self.needed |= bool(find_amended(events) and _find_doubled_names(self._stored))
        if not self.needed:
            self.table = self._stored
            return events
        if turn:
            made = self._undo_or_redo(turn)
            events = tuple(replace(turn, changes=made) if event is turn else event for event in events)
        else:
            doubled, known = _find_doubled_names(before), {who.id for who in before.characters}
            self._copies |= {who.id for who in self._stored.characters if who.name in doubled and who.id not in known}
            made = tuple(diff_tables(self.table, self.remove_copies(self._stored)))
            self._standing.append(made)
            self._undone.clear()
            events = (*(event for event in events if not isinstance(event, Change)), *made)
        self.table = apply_changes(self.table, made)
        return events

    def _undo_or_redo(self, turn: Undone | Redone) -> tuple[Change, ...]:
        if isinstance(turn, Undone):
            self._undone.append(made := self._standing.pop() if self._standing else None)
            return turn.changes if made is None else reverse_changes(made)
        if not self._undone or (made := self._undone.pop()) is None:
            return turn.changes
        self._standing.append(made)
        return made

    def remove_copies(self, table: Table) -> Table:
        """Return a stored table without the copies. A copy that is in a fight or a grip stays, and is renamed."""
        if not self.needed:
            return table
        first = {who.id: who for who in reversed(table.characters)}
        characters = tuple(first[key] for key in dict.fromkeys(who.id for who in table.characters))
        busy = {who.state.grip.by for who in characters if who.state.grip}
        if fight := table.fight:
            fighters = {each.actor: each for each in fight.fighters}
            table = replace(table, fight=fight.but(fighters=tuple(fighters.values())))
            busy |= {*fighters, *(each.aim.target for each in fight.fighters if each.aim)}
        table = remove_from_table(replace(table, characters=characters), self._copies - busy)
        named = list(table.characters)
        for at, who in enumerate(named):
            if any(spelling(each.name) == spelling(who.name) for each in named[:at]):
                named[at] = who.but(name=find_free_name(who.name, (each.name for each in named)))
        return replace(table, characters=tuple(named))


def _find_doubled_names(table: Table) -> set[str]:
    """Return the names of the characters whose id an earlier one in the list has too."""
    ids = [who.id for who in table.characters]
    return {who.name for at, who in enumerate(table.characters) if ids.index(who.id) < at}
