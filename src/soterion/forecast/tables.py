"""A plan as arrays: the damage for each swing, target and dice total. Every figure comes from `rules`."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import inf

import numpy as np
from numpy.typing import NDArray

from soterion import limits
from soterion.dice.rolls import ExtraDice
from soterion.errors import BadInput
from soterion.forecast.luck import FUMBLED, TOTALS, Indexes, highest_total
from soterion.forecast.plan import Plan, Round, fighting_trim
from soterion.rules.characters.health import is_awake, vitals
from soterion.rules.characters.scores import conditions
from soterion.rules.checks.contests import contest
from soterion.rules.combat.attacks import Attacker, Strike
from soterion.rules.combat.slots import SURPRISE, initiative_bonus
from soterion.rules.schema.enums import Attribute

# Health is held in 16 bits. No blow needs to be larger than this to kill anyone, and the sums then stay in range.
OVERKILL = limits.HEALTH + 2 * limits.RATING + 1


@dataclass(frozen=True, eq=False)
class Phase:
    """A round's swings. The last column of a table by target stands for having none."""

    planned: Round
    actors: Indexes
    delays: NDArray[np.int32]
    extra: tuple[ExtraDice, ...]
    nonlethal: NDArray[np.bool_]
    rows: Indexes
    """Where the damage row starts: by the swing, the target, and whether each of the two failed against surprise."""


class Tables:
    def __init__(self, plan: Plan, most_strikes: float = inf) -> None:
        self.plan, self.rules, self.most_strikes = plan, plan.rules, most_strikes
        self._kinds: dict[object, int] = {}
        self.size = len(plan.fighters)
        self.side = np.array([plan.sides.index(who.side) for who in plan.fighters])
        self.foes = self.side[:, None] != self.side[None, :]
        self.start = [vitals(who, plan.rules) for who in plan.fighters]
        self.awake = np.array([is_awake(who, plan.rules) for who in plan.fighters])
        self.initiative = np.array([initiative_bonus(who, plan.rules).total for who in plan.fighters], np.int32)
        self.noticing = {
            at: contest(who, Attribute.COGNIZANCE, SURPRISE, plan.rules)
            for at, who in enumerate(plan.fighters)
            if who.id in plan.at_risk
        }
        self._damage: dict[tuple[int, ...], int] = {(0,) * TOTALS: 0}
        self._strikes: dict[object, tuple[int, Strike]] = {}
        self._amounts: dict[object, int] = {}
        self.phases: list[Phase] = []
        signature: object = None
        previous = None
        for number, planned in enumerate(plan.rounds()):
            if planned is previous:
                self.phases.append(self.phases[-1])
                continue
            previous = planned
            surprise = not number and bool(plan.surprised or plan.at_risk)
            was, signature = signature, (planned.swings, planned.poison, planned.counts, _nudges(planned), surprise)
            self.phases.append(self.phases[-1] if signature == was else self._phase(planned, surprise))
        self.damage = np.array(list(self._damage), np.int16).ravel()

    def _phase(self, planned: Round, surprise: bool) -> Phase:
        sheets, swings = planned.sheets, planned.swings
        trims = [self._kind(fighting_trim(who, self.rules)) for who in sheets]
        chances = 2 if surprise and self.noticing else 1
        rows = np.zeros((len(swings), self.size + 1, chances, chances), np.intp)
        extra, nonlethal = [ExtraDice.ONCE] * len(swings), np.zeros(len(swings), bool)
        certain = self.plan.surprised if surprise else frozenset()
        for at, swing in enumerate(swings):
            who, how = sheets[swing.actor], swing.how
            targets = np.flatnonzero(self.foes[swing.actor] & self.awake).tolist()
            attack = self._kind(
                (trims[swing.actor], conditions(who).total, how.weapon.but(id=""), how.move and how.move.id)
            )
            for target, own, theirs in product(targets, range(chances), range(chances)):
                foe = sheets[target]
                caught = (bool(own) or who.id in certain, bool(theirs) or foe.id in certain)
                key = (attack, trims[target], caught)
                if key not in self._strikes:
                    if len(self._strikes) >= self.most_strikes:
                        raise BadInput("so many different fighters take too long here; use soterion simulate")
                    ids = frozenset(each.id for each, yes in zip((who, foe), caught, strict=True) if yes)
                    strike = Attacker(who, how.weapon, self.rules, surprised=ids).strike(foe, move=how.move)
                    self._strikes[key] = self._row(strike), strike
                rows[at, target, own, theirs], strike = self._strikes[key]
                extra[at], nonlethal[at] = strike.contest.extra, strike.damage.nonlethal
        actors = np.array([swing.actor for swing in swings], np.intp)
        return Phase(
            planned, actors, np.array([swing.delay for swing in swings], np.int32), tuple(extra), nonlethal, rows
        )

    def _kind(self, key: object) -> int:
        return self._kinds.setdefault(key, len(self._kinds))

    def _row(self, strike: Strike) -> int:
        key = (strike.contest.needed, strike.damage.fixed.total, strike.contest.extra)
        if key not in self._amounts:
            reached = highest_total(strike.contest.extra)
            row = tuple(min(OVERKILL, strike.damage_at(t)) if FUMBLED < t <= reached else 0 for t in range(TOTALS))
            self._amounts[key] = self._damage.setdefault(row, len(self._damage)) * TOTALS
        return self._amounts[key]

    @cached_property
    def wounds_each_round(self) -> bool:
        """Whether anyone can drop between blows. If not, wounds and bleeding can be summed up once, at the end."""
        bleeding_upright = any(awake and now.core < 0 for awake, now in zip(self.awake, self.start, strict=True))
        return bleeding_upright or any(self.phases[0].planned.poison)

    @property
    def harmless(self) -> bool:
        return not (self.damage.any() or self.wounds_each_round)


def _nudges(planned: Round) -> tuple[int, ...]:
    return tuple(conditions(who).total for who in planned.sheets)
