"""Encounter balance: how many foes of one kind the party can beat."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import inf
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.forecast.encounters import list_standing_foes
from soterion.forecast.results import Forecast
from soterion.forecast.runner import choose_seed
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.names import listed
from soterion.play.state.ids import assign_ids
from soterion.play.state.table import Table
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.characters.roster import Recruit, expand_recruits, instant_foe
from soterion.rules.schema.book import Book, Ruleset

_ROUGHLY, _CLOSELY = 2_000, 20_000


@dataclass(frozen=True)
class Balance:
    recruit: Recruit = field(repr=False)
    chance: float
    count: int
    """The most foes against whom the party has that chance; 0 if one is too many."""
    trials: dict[int, Forecast]
    """The forecasts against `count` foes and against one more, by the number of foes."""
    left_out: tuple[str, ...] = ()
    """The foes who are standing at the table. They take no part."""
    beside: tuple[str, ...] = ()
    """The foes whom the new ones would join."""

    @property
    def foe(self) -> str:
        return self.recruit.name

    @property
    def caveat(self) -> str:
        return f"This leaves out those already on the table: {listed(self.left_out)}." if self.left_out else ""

    @property
    def verdict(self) -> str:
        wanted = f"a {100 * self.chance:g}% chance"
        beside = f" beside {listed(self.beside)}" if self.beside else ""
        if not self.count:
            return f"Even one {self.foe}{beside} leaves the party less than {wanted}."
        full = "" if self.count + 1 in self.trials else " That is as many as a table holds."
        return f"The party has {wanted} or better against {self.foe} ×{self.count}{beside}.{full}"

    def fields(self) -> dict[str, Any]:
        """Return the answer as `soterion balance --json` prints it.

        >>> game.balance("heroic", seed=1).fields()["count"]
        0
        """
        trials = [{"count": count} | each.fields() for count, each in self.trials.items()]
        return {
            "foe": self.foe,
            "chance": self.chance,
            "count": self.count,
            "trials": trials,
            "left_out": list(self.left_out),
        }


def read_percent(typed: str) -> float:
    """Parse a percentage as a chance: 90 or 90% is 0.9."""
    text = typed.replace("%", "").replace(",", ".").strip()
    if not re.fullmatch(r"\d{1,2}(\.\d{1,6})?", text) or (float(text) < 1 and "%" not in typed):
        raise BadInput("chance: should be a percentage from 1 to 99.9, such as 90")
    return float(Fraction(text) / 100)


def balance(
    table: Table,
    book: Book,
    foe: str,
    chance: float,
    *,
    seed: int | None,
    tactics: str | Mapping[str, str] = Tactic.BEST,
    beside: tuple[Character, ...] = (),
    seconds: float = inf,
) -> Balance:
    """Find the most foes that the party, with its present wounds, beats with `chance`. `seconds` limits each trial.

    The new foes join those `beside` them. The fight is off the map, since they have no places on it yet.
    """
    if not 0 < chance < 1:
        raise BadInput("chance: should be more than 0% and less than 100%")
    party = tuple(who.having(grip=None) for who in table.party)
    if not party:
        raise BadInput("there is nobody in the party")
    allies = tuple(who.but(hidden=False).having(grip=None, away=False) for who in beside if not who.bystander)
    recruit, most = instant_foe(foe, book), limits.CHARACTERS - len(party) - len(allies)
    recruit = recruit.but(side=allies[-1].side) if allies else recruit
    if most < 1:
        raise BadInput(f"the party leaves no room for a foe: a table holds at most {limits.CHARACTERS} characters")
    chosen = choose_seed(seed)

    def run_trial(count: int, fights: int) -> Forecast:
        cast = (*party, *allies, *expand_recruits((recruit.but(count=count),), (*party, *allies)))
        apart = assign_ids(replace(table, characters=cast, fight=None, map=None, other_maps=()))
        return Simulation(apart, book, tactics=tactics).run(fights, chosen, seconds=seconds)

    known: dict[int, Forecast] = {}

    def can_beat(count: int) -> bool:
        """Return whether the party has the chance against so many. Only close calls get a long run."""
        rough = run_trial(count, _ROUGHLY).wins[PARTY]
        if abs(rough.value - chance) > 2 * rough.spread:
            return rough.value > chance
        known[count] = run_trial(count, _CLOSELY)
        return known[count].wins[PARTY].value >= chance

    beaten, too_many = 0, most + 1
    while too_many - beaten > 1:
        count = min(2 * beaten + 1, (beaten + too_many) // 2)
        beaten, too_many = (count, too_many) if can_beat(count) else (beaten, count)
    trials = {
        count: known.get(count) or run_trial(count, _CLOSELY) for count in (beaten, too_many) if 0 < count <= most
    }
    left_out = tuple(who.name for who in list_standing_foes(table, Ruleset(book, table.rulings)))
    return Balance(recruit, chance, beaten, trials, left_out, tuple(who.name for who in allies))
