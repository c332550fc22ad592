"""The exact odds of an ability on one target, through all its branches.

Each way that the steps can go is followed with the user and the target as they would then be; equal ways are merged.
Where dice chain, an attack's totals above 120 count as 120 in what follows it: less than one chance in 10¹⁰.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import isqrt

from soterion.dice.distribution import Distribution, roll_distribution
from soterion.dice.odds import chance, expected
from soterion.dice.rolls import ExtraDice
from soterion.errors import Refusal
from soterion.rules.abilities.conditions import (
    apply_condition,
    condition_of,
    find_condition,
    name_condition,
    remove_condition,
)
from soterion.rules.abilities.health_odds import HealthOdds
from soterion.rules.abilities.rolls import Casting
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Contest
from soterion.rules.combat.attacks import Damage
from soterion.rules.schema import steps as kinds
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.steps import AttackStep, ResistStep, RollingStep, Step, Steps

Way = tuple[HealthOdds, ...]
"""One way that things can go: the user and then the target, or one character who is both.

Within a way their wounds are independent, so its chance is the product of theirs.
"""
USER, TARGET = 0, -1

_MOST_WORK = 5_000  # in steps of one way, which take some 50 microseconds each
_PAIRS_A_STEP = 2_000  # of a state and an amount, which take about as long
_SLOW_PAIR = 100
_HIGHEST_TOTAL = 120


class TooManyWays(Refusal):
    """The odds would take too long to compute."""


@dataclass
class Outlook:
    """What an ability is likely to do to one target."""

    damage: Fraction = Fraction(0)
    healing: Fraction = Fraction(0)
    outcomes: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """The chance that each roll is reached and succeeds, and that each condition is laid or lifted."""
    first_roll: Contest | None = None


def outlook(casting: Casting, steps: Steps, user: Character, target: Character) -> Outlook:
    """Return an ability's mean damage and healing, and the chance of each outcome. Raises `TooManyWays`."""
    walker = StepWalker(casting.rules)
    walker.run(casting, steps, [first_way(user, target, casting.rules)], last=True)
    return walker.found


def drop_chance(casting: Casting, steps: Steps, user: Character, target: Character) -> Fraction:
    """Return the chance that the target is unconscious or worse after the steps. Raises `TooManyWays`."""
    rules = casting.rules
    return chance_down(StepWalker(rules).run(casting, steps, [first_way(user, target, rules)]), rules)


def first_way(user: Character, target: Character, rules: Ruleset) -> Way:
    return tuple(HealthOdds.of(who, rules) for who in ([user] if user.id == target.id else [user, target]))


def chance_of(way: Way) -> Fraction:
    weight, cases = 1, 1
    for each in way:
        weight, cases = weight * sum(each.lost.weights), cases * each.lost.cases
    return Fraction(weight, cases)


def chance_down(ways: Iterable[Way], rules: Ruleset) -> Fraction:
    """Return the chance that the target is unconscious or worse."""
    total = Fraction(0)
    for *others, target in ways:
        down = target.lost.within(target.down_at(rules.rulings), target.lost.high + 1)
        total += chance_of((*others, target.having_lost(down)))
    return total


def replaced(way: Way, at: int, part: HealthOdds) -> Way:
    return (*way[:-1], part) if at == TARGET else (part, *way[1:])


def merged(ways: Iterable[Way]) -> list[Way]:
    """Join the ways that differ only in the target's wounds."""
    joined: dict[object, Way] = {}
    for way in ways:
        target = way[TARGET]
        key = (way[:TARGET], target.who, target.start, target.dealt_offset)
        if same := joined.get(key):
            target = target.having_lost(same[TARGET].lost.merged(target.lost))
        joined[key] = replaced(way, TARGET, target)
    return list(joined.values())


class StepWalker:
    """Follows steps through every way that they can go, and adds up in `found` what they do to the target."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.found, self._work = rules, Outlook(), 0

    def run(self, casting: Casting, steps: Steps, ways: list[Way], *, last: bool = False) -> list[Way]:
        """Return the ways in which the steps can end. With `last`, only add to `found` and return none."""
        for number, step in enumerate(steps, 1):
            final = last and number == len(steps)
            ways = [after for way in ways for after in self._step(casting, step, way, last=final)]
            if len(ways) > 1:
                ways = merged(ways)
        return [] if last else ways

    def count_work(self, part: HealthOdds, amounts: Distribution | None = None, *, slowly: bool = False) -> None:
        """Raise `TooManyWays` if the next operation would pass the limit. `slowly` means pair by pair."""
        self._work += 1
        if amounts:
            words = 1 + (part.lost.cases * amounts.cases).bit_length() // 64  # longer weights take longer to multiply
            pairs = len(part.lost.weights) * len(amounts.weights)
            self._work += pairs * (_SLOW_PAIR if slowly else words * isqrt(words)) // _PAIRS_A_STEP
        if self._work > _MOST_WORK:
            raise TooManyWays

    def _step(self, casting: Casting, step: Step, way: Way, *, last: bool) -> Iterator[Way]:
        at = USER if step.on == "self" else TARGET
        self.count_work(way[at])
        if isinstance(step, kinds.CheckStep):
            rolling = casting.check(step, way[USER].who)
            self._note(rolling, f"{rolling.deed} succeeds", chance_of(way))
            won, lost = (way[TARGET].scaled(share) for share in (rolling.chance, 1 - rolling.chance))
            yield from self._branch(casting, step, way, TARGET, won, lost, last=last)
            return
        for part, who in way[at].by_status(self.rules):
            now = replaced(way, at, part)
            if not who:
                yield from () if last else [now]
            elif isinstance(step, AttackStep | ResistStep):
                won, lost = self._roll(casting, step, now, at, who, last=last and not step.success)
                yield from self._branch(casting, step, now, at, won, lost, last=last)
            else:
                yield from (replaced(now, at, each) for each in self._effect(casting, step, now, at, who, last=last))

    def _branch(
        self, casting: Casting, step: RollingStep, way: Way, at: int, won: HealthOdds, lost: HealthOdds, *, last: bool
    ) -> Iterator[Way]:
        for branch, part in ((step.success, won), (step.failure, lost)):
            if (branch or not last) and part.lost:
                yield from self.run(casting, branch, [replaced(way, at, part)], last=last)

    def _roll(
        self, casting: Casting, step: AttackStep | ResistStep, way: Way, at: int, who: Character, *, last: bool
    ) -> tuple[HealthOdds, HealthOdds]:
        """Return the wounds of the step's target after a success, and after a failure."""
        part, user, reached = way[at], way[USER].who, chance_of(way)
        if isinstance(step, ResistStep):
            rolling = casting.resistance(step, user, who)
            self._note(rolling, f"resists with {rolling.deed}", reached)
            return part.scaled(rolling.chance), part.scaled(1 - rolling.chance)
        strike = casting.strike(step, user, who, 0)
        rolling, damage = strike.contest, strike.damage
        self._note(rolling, "hits", reached)
        if step.damage is None:
            return part.scaled(rolling.chance), part.scaled(1 - rolling.chance)
        fixed, per = damage.fixed.total, damage.margin_per_damage
        hits, mean = _hits(rolling.needed, rolling.extra, step.damage, fixed, per, damage.least)
        if _is_target(way, at):
            self.found.damage += reached * mean
        if last:
            return part, part.scaled(1 - rolling.chance) if step.failure else part
        self.count_work(part, hits)
        return part.hurt(hits), part.scaled(1 - rolling.chance)

    def _note(self, rolling: Contest, label: str, reached: Fraction) -> None:
        self.found.first_roll = self.found.first_roll or rolling
        self.found.outcomes[label] += reached * rolling.chance

    def _effect(
        self, casting: Casting, step: Step, way: Way, at: int, who: Character, *, last: bool
    ) -> list[HealthOdds]:
        part, book, found, reached = way[at], self.rules.book, self.found, chance_of(way)
        counts = _is_target(way, at)
        whose = "" if counts else "user "
        if isinstance(step, kinds.ConditionStep):
            found.outcomes[f"{whose}{name_condition(step, book)}"] += reached
            return [] if last else [part._replace(who=apply_condition(part.who, condition_of(step, book), book))]
        if isinstance(step, kinds.LiftStep):
            if old := find_condition(part.who, step.lift, book):
                found.outcomes[f"{whose}free of {old.name}"] += reached
            return [] if last else [part._replace(who=remove_condition(part.who, old))]
        if isinstance(step, kinds.HealStep):
            amounts = roll_distribution(step.heal)
            self.count_work(part, amounts, slowly=part.dealt_offset is not None)
            if counts:
                found.healing += reached / part.lost.chance * part.mean_healing(amounts)
            return [] if last else part.healed(amounts, self.rules.rulings)
        assert isinstance(step, kinds.DamageStep)
        halving = Fraction(0)
        if step.halved_by:
            rolling = casting.resistance(step.halved_by, way[USER].who, who)
            self._note(rolling, f"halves it with {rolling.deed}", reached)
            halving = rolling.chance
        # Whatever armor takes off the largest amount, it takes off each, down to 0.
        most = max(1, roll_distribution(step.damage).high)
        amounts, mean = _blast(step.damage, most - casting.damage(step, who, most, halved=False).total, halving)
        if counts:
            found.damage += reached * mean
        if last:
            return []
        self.count_work(part, amounts)
        return [part.hurt(amounts)]


def _is_target(way: Way, at: int) -> bool:
    return at == TARGET or len(way) == 1


def hit_margins(needed: int, extra: ExtraDice) -> Distribution:
    """Return the margins of a hit. Their chances add up to that of hitting."""
    totals = _totals(extra)
    if needed > totals.high:
        return Distribution.of_chances({0: chance(needed, extra)})
    return totals.within(needed, totals.high + 1).shifted(-needed)


@lru_cache  # There are only three, and each adds up 120 fractions.
def _totals(extra: ExtraDice) -> Distribution:
    """Return the totals of a check that is no fumble."""
    exact = {total: chance(total, extra) - chance(total + 1, extra) for total in range(1, _HIGHEST_TOTAL)}
    return Distribution.of_chances(exact | {_HIGHEST_TOTAL: chance(_HIGHEST_TOTAL, extra)})


def hit_damage(margins: Distribution, damage: Damage) -> Distribution:
    return margins.divided(damage.margin_per_damage).shifted(damage.fixed.total).at_least(damage.least)


@lru_cache(maxsize=256)  # Many targets have the same numbers, so it saves 5 to 7% of listing a caster's choices.
def _hits(
    needed: int, extra: ExtraDice, amount: str, fixed: int, per: int, least: int
) -> tuple[Distribution, Fraction]:
    """Return the damage of an attack step's hits, and its mean."""
    quality = hit_margins(needed, extra).divided(per)
    hits = quality.plus(roll_distribution(amount)).shifted(fixed).at_least(least)
    if extra is not ExtraDice.CHAIN:
        return hits, hits.mean
    whole = expected(lambda total: max(0, total - needed) // per, extra, regular_from=needed, period=per)
    return hits, hits.mean + whole - quality.mean


def _blast(amount: str, soaked: int, halving: Fraction) -> tuple[Distribution, Fraction]:
    """Return the damage of a step with no attack roll, and its mean."""
    rolled = roll_distribution(amount)
    if halving:
        rolled = rolled.divided(2).scaled(halving).merged(rolled.scaled(1 - halving))
    amounts = rolled.shifted(-soaked).at_least(0)
    return amounts, amounts.mean
