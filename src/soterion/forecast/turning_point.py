"""The party's chance to win after each action of a past fight, and the fight's turning point."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from math import inf
from time import monotonic
from typing import NamedTuple

from soterion import limits
from soterion.forecast.results import Estimate
from soterion.forecast.simulation import Simulation
from soterion.play.simulator.building.build import taking_part
from soterion.play.state.events import Said
from soterion.play.state.replay import apply_changes, reverse_changes
from soterion.play.state.table import Past, Table
from soterion.play.views.log import summarize_entry
from soterion.rules.characters.character import PARTY
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Book, Ruleset

_FIGHTS = 4_000
_LEAST_TURN = 0.05
_ENOUGH_MOMENTS, _ROUGHEST = 10, 0.1  # a turning point needs this many moments, with errors no greater than this
_MOST_MOMENTS = 80
_FEWEST_MOMENTS = 20  # the time limit is shared out so as to allow at least this many
_SWING_AN_ACTION = 0.02  # in choosing which gap to fill in next, each action in it counts as this much change


@dataclass(frozen=True)
class Moment:
    actions: int
    """How many actions the fight has had so far. In a long fight, only some actions get a moment."""
    entry: int
    """The log number of the latest of those actions."""
    round: int
    title: str
    wins: Estimate


@dataclass(frozen=True)
class Course:
    moments: tuple[Moment, ...]
    """From the start of the fight."""

    @property
    def is_detailed(self) -> bool:
        """Whether there are enough figures, known well enough, to say if the fight had a turning point."""
        moments, at = self.moments, self._find_largest_swing()
        enough = len(moments) >= min(_ENOUGH_MOMENTS, moments[-1].actions + 1)
        traced = at is None or moments[at].actions - moments[at - 1].actions == 1
        return enough and traced and all(each.wins.spread <= _ROUGHEST for each in moments)

    @property
    def turning_point(self) -> int | None:
        """The index of the one action that moved the chance most towards the outcome, or None if none is known to."""
        return self._find_largest_swing() if self.is_detailed else None

    def _find_largest_swing(self) -> int | None:
        towards = 1 if self.moments[-1].wins.value >= 0.5 else -1
        swings = {
            at: towards * (after.wins.value - before.wins.value)
            for at, (before, after) in enumerate(pairwise(self.moments), 1)
            if towards * (after.wins.value - before.wins.value)
            > max(_LEAST_TURN, before.wins.spread + after.wins.spread)
        }
        return max(swings, key=lambda at: swings[at], default=None)


class _Step(NamedTuple):
    entry: Past
    round: int
    after: Table


def _list_steps_backwards(table: Table) -> Iterator[_Step]:
    """Yield the actions of the last fight, latest first, skipping those that changed nothing."""
    after, found = table.without_past(), False
    for entry in islice(table.past or (), limits.AMENDED):
        changes = reverse_changes(entry.events)
        before = apply_changes(after, changes)
        if after.fight and changes:
            found = True
            yield _Step(entry, (before.fight or after.fight).round, after)
        if found and not before.fight:
            return
        after = before


def _find_standing_sides(table: Table, book: Book) -> set[bool]:
    """Return which sides are standing: True stands for the party, and False for its foes."""
    rules = Ruleset(book, table.rulings)
    return {who.in_party for who in taking_part(table) if is_awake(who, rules)}


def _keep_contested_steps(steps: list[_Step], book: Book) -> list[_Step]:
    """Return the steps up to the one that decided the fight."""

    def find_first_contested(places: range) -> int | None:
        return next((at for at in places if len(_find_standing_sides(steps[at].after, book)) == 2), None)

    first, last = find_first_contested(range(len(steps))), find_first_contested(range(len(steps))[::-1])
    return [] if first is None or last is None else steps[first : last + 2]


def _estimate_win_chance(table: Table, book: Book, seed: int, threads: int | None, seconds: float) -> Estimate:
    if len(standing := _find_standing_sides(table, book)) < 2:
        won = float(True in standing)
        return Estimate(won, won, won)
    return Simulation(table, book).run(_FIGHTS, seed, threads=threads, seconds=seconds).wins[PARTY]


def _make_title(entry: Past) -> str:
    """Return an entry's title with who fell, which is usually why the chance moved."""
    title = summarize_entry(entry.events) or ""
    falls = [
        each.text for each in entry.events if isinstance(each, Said) and each.topic == "fall" and each.text != title
    ]
    return f"{title} ({'; '.join(falls)})" if falls else title


def trace_course(
    table: Table, book: Book, *, seed: int = 1, threads: int | None = None, seconds: float = inf
) -> Course | None:
    """Forecast the current or last fight from each of its actions, on the same dice and with `best` for all.

    If time or the fight's length allows only some actions, it picks those where the chance changes most.
    """
    steps = _keep_contested_steps(list(_list_steps_backwards(table))[::-1], book)
    if len(steps) < 2:
        return None
    deadline, each_within = monotonic() + seconds, seconds / min(len(steps), _FEWEST_MOMENTS)
    known = {at: _estimate_win_chance(steps[at].after, book, seed, threads, each_within) for at in (0, len(steps) - 1)}

    def rate_gap(gap: tuple[int, int]) -> float:
        return abs(known[gap[1]].value - known[gap[0]].value) + _SWING_AN_ACTION * (gap[1] - gap[0])

    while len(known) < min(len(steps), _MOST_MOMENTS) and monotonic() < deadline:
        at = sum(max((gap for gap in pairwise(sorted(known)) if gap[1] - gap[0] > 1), key=rate_gap)) // 2
        known[at] = _estimate_win_chance(steps[at].after, book, seed, threads, each_within)
    shown = ((at, step) for at, step in enumerate(steps) if at in known)
    return Course(tuple(Moment(at, it.entry.number, it.round, _make_title(it.entry), known[at]) for at, it in shown))
