"""Simulating many fights and summing them into a forecast."""

from collections import Counter, deque
from collections.abc import Collection, Generator, Mapping
from contextlib import closing
from dataclasses import fields
from math import inf
from time import monotonic

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.not_modelled import left_out
from soterion.forecast.results import Estimate, Fate, Forecast
from soterion.forecast.runner import Runner, choose_seed
from soterion.forecast.tactics import Tactic, by_side
from soterion.names import Index
from soterion.play.simulator.arena import Arena, Tally
from soterion.play.simulator.building.build import build, taking_part
from soterion.play.simulator.building.starts import Cast
from soterion.play.simulator.building.threat import is_harmless
from soterion.play.simulator.codes import ROUNDS
from soterion.play.state.table import Table
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.fields import located

Sums = Counter[tuple[str, int]]
"""Totals over many fights, keyed by what is counted and the index of its side or fighter."""
_OF_ALL = ("draws", "rounds", "rounds_squared", "party_deaths")
_OF_EACH = [each.name for each in fields(Tally)]


class Simulation:
    """A simulation of the current fight from its present state, or of a new fight among all who are not hidden.

    `surprised` and `at_risk` name characters or whole sides. `tactics` is one for all, or by side ("" for the rest).
    """

    def __init__(
        self,
        table: Table,
        book: Book,
        *,
        tactics: str | Mapping[str, str] = Tactic.BEST,
        surprised: Collection[str] = (),
        at_risk: Collection[str] = (),
    ) -> None:
        groups = {who.side: [each.id for each in table.characters if each.side == who.side] for who in table.characters}
        named = Index("character or side", groups | {who.name: [who.id] for who in table.characters})

        def find_ids(typed: Collection[str], place: str) -> frozenset[str]:
            return located(lambda: frozenset(found for each in typed for found in named.find(each)), place)

        caught, rules, fighters = (
            (find_ids(surprised, "surprised"), find_ids(at_risk, "at risk")),
            Ruleset(book, table.rulings),
            taking_part(table),
        )
        sides = list(dict.fromkeys(who.side for who in fighters))
        if len(sides) < 2:
            raise BadInput('a forecast needs two sides; give the foes a side of their own, such as side = "foes"')
        if table.fight and any(caught):
            raise BadInput("the fight has begun, so surprise is already settled")
        self.tactics = located(lambda: by_side(tactics, sides), "tactic")
        self.built = build(table, rules, Cast(fighters, {side: it.code for side, it in self.tactics.items()}, *caught))
        self.not_modelled = left_out(table, rules, self.built)
        self._foregone = ""
        if not all(side.foes for side in self.built.arena.sides):
            self._foregone = "The fight is already over: no two sides are standing."
        elif is_harmless(self.built.arena):
            self._foregone = f"Nobody can hurt anybody, so every fight is a draw after {ROUNDS} rounds."

    def run(
        self, fights: int, seed: int | None = None, *, threads: int | None = None, seconds: float = inf
    ) -> Forecast:
        """Play the fights and return the forecast. It stops early after `seconds`."""
        chosen = choose_seed(seed)
        [sums] = deque(self._accumulate_sums(fights, chosen, threads, seconds), maxlen=1)
        return self._make_forecast(sums, chosen)

    def progress(
        self, fights: int, seed: int | None = None, *, threads: int | None = None
    ) -> Generator[Forecast, None, None]:
        """Yield the forecast so far after each batch. A seed gives the same result on any number of threads."""
        chosen = choose_seed(seed)
        with closing(self._accumulate_sums(fights, chosen, threads, inf)) as batches:
            yield from (self._make_forecast(sums, chosen) for sums in batches)

    def _accumulate_sums(
        self, fights: int, seed: int, threads: int | None, seconds: float
    ) -> Generator[Sums, None, None]:
        """Yield the running totals after each batch. There is at least one."""
        if not 1 <= fights <= limits.FIGHTS:
            raise BadInput(f"fights: should be from 1 to {limits.FIGHTS:,}")
        # Even if the winner is certain, the dice still decide whether the dying are saved.
        all_alike = self._foregone and not self.built.arena.starts_bleeding
        played, each_for = (1, fights) if all_alike else (fights, 1)
        runner, total = Runner(self.built.arena, seed, played, threads), Sums()
        deadline = monotonic() + seconds  # from now, since the runner may have loaded Numba
        with closing(runner.play(runner.plan_batches(played, deadline), _read_sums)) as batches:
            for _, sums in batches:
                total.update({key: value * each_for for key, value in sums.items()})
                yield total
                if monotonic() >= deadline:
                    return

    def _make_forecast(self, sums: Sums, seed: int) -> Forecast:
        fights, cast = sums["fights", 0], self.built.cast

        def share(what: str, at: int = 0) -> Estimate:
            return Estimate.share(sums[what, at], fights)

        def mean(what: str, at: int = 0) -> Estimate:
            return Estimate.mean(sums[what, at], sums[f"{what}_squared", at], fights)

        return Forecast(
            fights=fights,
            seed=seed,
            wins={side: share("wins", at) for at, side in enumerate(cast.sides)},
            draws=share("draws"),
            rounds=mean("rounds"),
            party_death=share("party_deaths"),
            characters={
                who.name: Fate(who.side, share("drops", at), share("dying", at), share("dies", at), mean("health", at))
                for at, who in enumerate(cast.fighters)
            },
            tactics={side: tactic.value for side, tactic in self.tactics.items()},
            not_modelled=self.not_modelled,
            note=self._foregone,
        )


def _read_sums(arena: Arena, fights: int) -> dict[tuple[str, int], int]:
    sums = {(what, 0): int(getattr(arena, what)) for what in _OF_ALL} | {("fights", 0): fights}
    sums |= {("wins", at): int(side.wins) for at, side in enumerate(arena.sides[: arena.side_count])}
    for at, tally in enumerate(arena.tallies[: arena.headcount]):
        sums |= {(what, at): int(getattr(tally, what)) for what in _OF_EACH}
    return sums
