"""Running many fights, and summing them up."""

import os
import secrets
from collections import deque
from collections.abc import Collection, Generator, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from math import inf
from threading import Event
from time import monotonic
from typing import Any

import numpy as np

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.batch import DRAW, Arena, Batch, Outcomes
from soterion.forecast.luck import RandomLuck
from soterion.forecast.plan import ROUNDS, Plan
from soterion.forecast.results import Estimate, Fate, Forecast
from soterion.forecast.tables import Tables
from soterion.forecast.tactics import Tactic
from soterion.names import Index
from soterion.play.table import Table
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.fields import located

_BATCH_CELLS = 600_000  # large enough that threads seldom wait for each other, small enough for the cache
_CROWD = 40
_TACTICS = Index("tactic", {each.value: each for each in Tactic}, [(s, e.value) for e in Tactic for s in e.spellings])
Sums = dict[str, Any]


class Simulation:
    """A fight among all but the hidden; or the fight that is on, from its present wounds and slot.

    `surprised` and `at_risk` name characters or whole sides. `tactics` is one for all, or by side ("" for the rest).
    """

    def __init__(
        self,
        table: Table,
        book: Book,
        *,
        tactics: str | Mapping[str, str] = Tactic.FIRST_STANDING,
        surprised: Collection[str] = (),
        at_risk: Collection[str] = (),
        most_strikes: float = inf,
    ) -> None:
        groups = {who.side: [each.id for each in table.characters if each.side == who.side] for who in table.characters}
        named = Index("character or side", groups | {who.name: [who.id] for who in table.characters})

        def ids(typed: Collection[str], place: str) -> frozenset[str]:
            return located(lambda: frozenset(found for each in typed for found in named.find(each)), place)

        self.plan = Plan.of(table, Ruleset(book, table.rulings), ids(surprised, "surprised"), ids(at_risk, "at risk"))
        self.not_modelled = tuple(self.plan.left_out(table))
        self.tactics = located(lambda: _by_side(tactics, self.plan.sides), "tactic")
        self.arena = Arena(Tables(self.plan, most_strikes), list(self.tactics.values()))

    def run(
        self, fights: int, seed: int | None = None, *, threads: int | None = None, seconds: float = inf
    ) -> Forecast:
        """Past `seconds`, it settles for the fights played so far."""
        deadline = monotonic() + seconds
        with closing(self.progress(fights, seed, threads=threads)) as batches:
            return next(each for each in batches if each.fights == fights or monotonic() > deadline)

    def progress(
        self, fights: int, seed: int | None = None, *, threads: int | None = None
    ) -> Generator[Forecast, None, None]:
        """The forecast so far, after each batch. A seed gives the same last one on any number of threads."""
        if not 1 <= fights <= limits.FIGHTS:
            raise BadInput(f"fights: should be from 1 to {limits.FIGHTS:,}")
        chosen = secrets.randbelow(10**9) if seed is None else seed
        tables = self.arena.tables
        if tables.harmless or len(set(tables.side[tables.awake])) < 2:
            sums = {name: each * fights for name, each in self._sums(chosen, 0, 1).items()}
            stalemate = f"Nobody can hurt anybody, so every fight is a draw after {ROUNDS} rounds."
            yield self._forecast(
                sums, chosen, stalemate if sums["rounds"] else "The fight is already over: no two sides are standing."
            )
            return
        workers, total = threads or min(4, os.cpu_count() or 1), Sums()
        pool, waiting, stop = ThreadPoolExecutor(workers), deque[Future[Sums]](), Event()
        batches = enumerate(_batch_sizes(fights, max(tables.size + 4, len(tables.phases[0].actors))))
        try:
            while True:
                for batch in islice(batches, workers + 1 - len(waiting)):
                    waiting.append(pool.submit(self._sums, chosen, *batch, stop))
                if not waiting:
                    return
                total = {name: total.get(name, 0) + value for name, value in waiting.popleft().result().items()}
                yield self._forecast(total, chosen)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)

    def _sums(self, seed: int, batch: int, fights: int, stop: Event | None = None) -> Sums:
        return self._summed(Batch(self.arena, RandomLuck(seed, batch), fights).play(stop))

    def _summed(self, ended: Outcomes) -> Sums:
        now, health = ended.vitals, ended.vitals.health
        at_stake = [at for at, who in enumerate(self.plan.fighters) if who.in_party and not who.state.dead]
        return {
            "fights": len(ended.fights),
            "wins": np.bincount(ended.winner - DRAW, minlength=len(self.plan.sides) + 1),
            "rounds": int(ended.rounds.sum()),
            "rounds²": int(ended.rounds @ ended.rounds),
            "party_death": int(np.count_nonzero(now.dead[at_stake].any(axis=0))),
            "drops": _counts(~now.awake(self.plan.rules.rulings)),
            "dying": _counts(now.dying),
            "dies": _counts(now.dead),
            "health": health.sum(axis=1, dtype=np.int64),
            "health²": np.square(health, dtype=np.int32).sum(axis=1, dtype=np.int64),
        }

    def _forecast(self, sums: Sums, seed: int, note: str = "") -> Forecast:
        fights = sums["fights"]

        def share(count: Any) -> Estimate:
            return Estimate.share(int(count), fights)

        def fate(at: int, side: str) -> Fate:
            health = Estimate.mean(int(sums["health"][at]), int(sums["health²"][at]), fights)
            return Fate(side, share(sums["drops"][at]), share(sums["dying"][at]), share(sums["dies"][at]), health)

        return Forecast(
            fights=fights,
            seed=seed,
            wins={side: share(count) for side, count in zip(self.plan.sides, sums["wins"][1:], strict=True)},
            draws=share(sums["wins"][0]),
            rounds=Estimate.mean(sums["rounds"], sums["rounds²"], fights),
            party_death=share(sums["party_death"]),
            characters={who.name: fate(at, who.side) for at, who in enumerate(self.plan.fighters)},
            tactics={side: tactic.value for side, tactic in self.tactics.items()},
            not_modelled=self.not_modelled,
            note=note,
        )


def _batch_sizes(fights: int, width: int) -> Iterator[int]:
    """A crowd's first batches are small, so that there are figures to show within moments."""
    most = _BATCH_CELLS // width + 1
    size = most if width <= _CROWD else min(100, most)
    while fights:
        yield (size := min(size, fights))
        fights, size = fights - size, min(most, 2 * size)


def _counts(rows: Any) -> Any:
    return np.array([np.count_nonzero(row) for row in rows], np.int64)


def _by_side(tactics: str | Mapping[str, str], sides: list[str]) -> dict[str, Tactic]:
    typed = {"": tactics} if isinstance(tactics, str) else dict(tactics)
    usual = _TACTICS.find(typed.pop("", Tactic.FIRST_STANDING))
    own = {Index.of("side", sides).find(side): _TACTICS.find(tactic) for side, tactic in typed.items()}
    return {side: own.get(side, usual) for side in sides}
