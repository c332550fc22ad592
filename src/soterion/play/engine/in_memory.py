"""A table in memory, on which the Narrator takes one action after another."""

from collections.abc import Mapping
from typing import Any

from soterion.dice.sources import Dice, SeededDice, SystemDice
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.engine.decide import decide
from soterion.play.engine.odds import Odds, odds
from soterion.play.state.replay import replay
from soterion.play.state.table import Table
from soterion.play.views.log import Entry, entry
from soterion.rules.schema.book import Book
from soterion.rules.validation import missing


class Playthrough:
    def __init__(self, table: Table, book: Book, seed: int | None = None) -> None:
        self.table, self.book = table, book
        self._dice: Dice = SystemDice() if seed is None else SeededDice(seed)
        self._played = 0

    def play(self, action: Action | Mapping[str, Any]) -> Entry:
        events = decide(self.table, self._read(action), self.book, self._dice, salt=str(self._played), scripted=True)
        self.table, self._played = replay(self.table, events), self._played + 1
        return entry(events)

    def odds(self, action: Action | Mapping[str, Any]) -> Odds | None:
        return odds(self.table, self._read(action), self.book)

    @property
    def missing(self) -> dict[str, list[str]]:
        return {who.name: lacks for who in self.table.characters if (lacks := missing(who, self.book))}

    def _read(self, action: Action | Mapping[str, Any]) -> Action:
        return read_action(dict(action) if isinstance(action, Mapping) else action, self.book)
