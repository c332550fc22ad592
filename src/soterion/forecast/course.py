"""A fight looked back on: the party's chance after each action, and the turning point."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.results import Estimate
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.play.log import headline
from soterion.play.replay import changed, reversed_changes
from soterion.play.simulator.building import taking_part
from soterion.play.table import Past, Table
from soterion.rules.characters.character import PARTY
from soterion.rules.schema.book import Book

_FIGHTS = 4_000
_MOST_POINTS = 80  # of a longer fight, several actions are taken together


@dataclass(frozen=True)
class Moment:
    entry: int
    """The number in the log of the last action before it."""
    round: int
    title: str
    wins: Estimate


@dataclass(frozen=True)
class Course:
    moments: tuple[Moment, ...]
    """From the start of the fight."""

    @property
    def turning_point(self) -> int | None:
        """The place of the moment that moved the chance most, towards how it ended. None if no move is beyond error."""
        towards = 1 if self.moments[-1].wins.value >= 0.5 else -1
        swings = {
            at: towards * (after.wins.value - before.wins.value)
            for at, (before, after) in enumerate(pairwise(self.moments), 1)
            if towards * (after.wins.value - before.wins.value) > before.wins.spread + after.wins.spread
        }
        return max(swings, key=lambda at: swings[at], default=None)

    def fields(self) -> dict[str, Any]:
        moments = [
            {"entry": each.entry, "round": each.round, "title": each.title, "wins": each.wins.value}
            for each in self.moments
        ]
        return {"moments": moments, "turning_point": self.turning_point}


def _backwards(table: Table) -> Iterator[tuple[Past, Table]]:
    """Each action of the last fight, from its last, with the table after it."""
    after, found = table.without_past(), False
    for entry in islice(table.past or (), limits.AMENDED):
        if after.fight:
            found = True
            yield entry, after
        elif found:
            return
        after = changed(after, reversed_changes(entry.events))


def course_of(table: Table, book: Book, *, seed: int = 1, seconds: float = inf) -> Course | None:
    """Of the fight that is on, or else the last one. Every moment is played on the same dice, with `best` for all."""
    states = [(entry, after) for entry, after in _backwards(table) if _has_the_party_and_a_foe(after)][::-1]
    step = (len(states) - 1) // _MOST_POINTS + 1
    shown = [*states[:-1:step], states[-1]] if states else []
    moments, round_before = [], {entry.number: before.fight for (_, before), (entry, _) in pairwise(states)}
    for entry, after in shown:
        try:
            forecast = Simulation(after, book, tactics=Tactic.BEST).run(_FIGHTS, seed, seconds=seconds / len(shown))
        except BadInput:  # too varied a crowd
            continue
        fight = round_before.get(entry.number) or after.fight
        moments.append(
            Moment(entry.number, fight.round if fight else 1, headline(entry.events) or "", forecast.wins[PARTY])
        )
    return Course(tuple(moments)) if len(moments) > 1 else None


def _has_the_party_and_a_foe(table: Table) -> bool:
    return len({who.in_party for who in taking_part(table)}) == 2
