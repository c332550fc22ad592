"""The exact odds of an ability on one target, through all its branches.

Each way that the steps can go is followed with the user and the target as they would then be; equal ways are merged.
Where dice chain, an attack's totals above 120 are left out of what follows it: less than one chance in 10¹⁰.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import product

from soterion.dice.notation import parse
from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance_of_total
from soterion.dice.rolls import ExtraDice
from soterion.errors import Refusal
from soterion.rules.abilities.conditions import borne, condition_of, laid, lifted
from soterion.rules.abilities.rolls import Casting
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import healed, hurt, vitals
from soterion.rules.checks.contests import Contest
from soterion.rules.combat.attacks import Damage, Strike
from soterion.rules.schema.enums import Origin
from soterion.rules.schema.steps import (
    AttackStep,
    CheckStep,
    ConditionStep,
    DamageStep,
    HealStep,
    LiftStep,
    ResistStep,
    RollingStep,
    Step,
    Steps,
    amount_of,
    every_step,
)
from soterion.rules.terms import Breakdown, Term

Spread = tuple[tuple[int, Fraction], ...]
"""Each amount and its chance."""
_Pair = tuple[Character, Character]
_Ways = dict[_Pair, Fraction]
_MOST_WAYS = 20_000
_HIGHEST_TOTAL = 120
_CERTAIN = Fraction(1)


class TooManyWays(Refusal):
    """Working the odds out would hold up the table."""


@dataclass
class Outlook:
    """What an ability is likely to do to one target."""

    damage: Fraction = Fraction(0)
    healing: Fraction = Fraction(0)
    outcomes: dict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    """The chance that each roll is reached and succeeds, and that each condition is laid or lifted."""
    first_roll: Contest | None = None


@lru_cache(maxsize=256)
def spread(amount: str | None) -> Spread:
    """No amount is below 0."""
    notation = parse(amount or "0")
    cases = Counter([notation.bonus])
    for dice in notation.dice:
        for _ in range(dice.count):
            before, cases = cases, Counter()
            for (total, count), face in product(before.items(), range(1, dice.sides + 1)):
                cases[total + dice.sign * face] += count
    merged: dict[int, Fraction] = defaultdict(Fraction)
    for total, count in cases.items():
        merged[max(0, total)] += Fraction(count, cases.total())
    return tuple(merged.items())


@lru_cache(maxsize=256)
def _most(amount: str) -> int:
    return parse(amount).highest


def outlook(casting: Casting, steps: Steps, user: Character, target: Character) -> Outlook:
    """Raises `TooManyWays`."""
    following = _Following(casting, steps, on_self=user.id == target.id)
    following.run(steps, {(user, target): _CERTAIN}, last=True)
    return following.found


class _Following:
    def __init__(self, casting: Casting, steps: Steps, *, on_self: bool) -> None:
        self._one_wound = sum(amount_of(step) is not None for step, _ in every_step(steps)) == 1
        self.casting, self.rules, self.on_self = casting, casting.rules, on_self
        self.found, self._followed = Outlook(), 0

    def run(self, steps: Steps, ways: _Ways, *, last: bool) -> _Ways:
        """`last` means that nothing comes after these steps, so what they leave behind need not be worked out."""
        for number, step in enumerate(steps, 1):
            final = last and number == len(steps)
            found = [way for pair, chance in ways.items() for way in self._step(step, pair, chance, last=final)]
            self._followed += len(found)
            if self._followed > _MOST_WAYS:
                raise TooManyWays
            ways = {}
            for pair, chance in () if final else found:
                ways[pair] = ways[pair] + chance if pair in ways else chance
        return ways

    def _step(self, step: Step, pair: _Pair, chance: Fraction, *, last: bool) -> Iterator[tuple[_Pair, Fraction]]:
        user, own = pair[0], step.on == "self"
        who, counts = (user if own else pair[1]), self.on_self or not own

        def with_(changed: Character) -> _Pair:
            return (changed, changed) if self.on_self else (changed, pair[1]) if own else (user, changed)

        if not chance:
            return
        if who.state.dead and not isinstance(step, CheckStep):
            yield pair, chance
        elif isinstance(step, RollingStep):
            won, lost = self._roll(step, user, who, chance, counts=counts, last=last and not step.success)
            for branch, ways in ((step.success, won), (step.failure, lost)):
                if branch or not last:
                    yield from self.run(branch, {with_(each): share for each, share in ways.items()}, last=last).items()
        else:
            for changed, share in self._effect(step, user, who, chance, counts=counts, last=last):
                yield with_(changed), share

    def _roll(
        self,
        step: AttackStep | CheckStep | ResistStep,
        user: Character,
        who: Character,
        chance: Fraction,
        *,
        counts: bool,
        last: bool,
    ) -> tuple[dict[Character, Fraction], dict[Character, Fraction]]:
        """The one it is aimed at, as a success leaves them and as a failure does."""
        strike = self.casting.strike(step, user, who, 0) if isinstance(step, AttackStep) else None
        if strike:
            rolling, label = strike.contest, "hits"
        elif isinstance(step, CheckStep):
            rolling = self.casting.check(step, user)
            label = f"{rolling.deed} succeeds"
        else:
            assert isinstance(step, ResistStep)
            rolling = self.casting.resistance(step, user, who)
            label = f"resists with {rolling.deed}"
        self._note(rolling, label, chance)
        won: dict[Character, Fraction] = {who: chance * rolling.chance}
        if strike and isinstance(step, AttackStep) and step.damage is not None:
            numbers = (rolling.needed, rolling.extra, strike.damage.fixed.total, step.damage)
            rates = (strike.damage.margin_per_damage, strike.damage.least)
            self.found.damage += counts * chance * _mean_hit(*numbers, *rates)
            if not last:
                won = self._wounded(who, _hits(*numbers, *rates), chance)
        return won, {who: chance * (1 - rolling.chance)}

    def _note(self, rolling: Contest, label: str, chance: Fraction) -> None:
        self.found.first_roll = self.found.first_roll or rolling
        self.found.outcomes[label] += chance * rolling.chance

    def _effect(
        self, step: Step, user: Character, who: Character, chance: Fraction, *, counts: bool, last: bool
    ) -> Iterator[tuple[Character, Fraction]]:
        rules, found, whose = self.rules, self.found, "" if counts else "user "
        if isinstance(step, ConditionStep):
            condition = condition_of(step, rules.book)
            found.outcomes[f"{whose}{condition.name}"] += chance
            yield who if last else laid(who, condition, rules.book), chance
        elif isinstance(step, LiftStep):
            if old := borne(who, step.lift, rules.book):
                found.outcomes[f"{whose}free of {old.name}"] += chance
            yield lifted(who, old), chance
        elif isinstance(step, HealStep):
            room = vitals(healed(who, rules, pool=_most(step.heal)), rules).health - vitals(who, rules).health
            found.healing += counts * chance * _mean_healing(step.heal, room)
            yield from () if last else ((healed(who, rules, pool=n), chance * p) for n, p in spread(step.heal))
        elif isinstance(step, DamageStep):
            halving = Fraction(0)
            if step.halved_by:
                rolling = self.casting.resistance(step.halved_by, user, who)
                self._note(rolling, f"halves it with {rolling.deed}", chance)
                halving = rolling.chance
            # Whatever armor takes off the largest amount, it takes off each, down to 0.
            most = max(1, _most(step.damage))
            soaked = most - self.casting.damage(step, who, most, halved=False).total
            found.damage += counts * chance * _mean_blast(step.damage, soaked, halving)
            yield from () if last else self._wounded(who, _blast(step.damage, soaked, halving), chance).items()

    def _wounded(self, who: Character, amounts: Spread, chance: Fraction) -> dict[Character, Fraction]:
        """If no other step wounds or heals, all that matters later is whether the character drops or dies."""
        if self._one_wound:
            now = vitals(who, self.rules)
            fatal = now.health + now.core + now.full_core
            amounts = _rounded_down(amounts, (0, now.health, fatal, fatal + 1))
        ways: dict[Character, Fraction] = defaultdict(Fraction)
        for amount, share in amounts:
            ways[hurt(who, amount, self.rules) if amount else who] += chance * share
        return ways


# These go by the numbers alone, which many targets share.


def _rounded_down(amounts: Spread, marks: tuple[int, ...]) -> Spread:
    merged: dict[int, list[Fraction]] = defaultdict(list)
    for amount, share in amounts:
        merged[max(mark for mark in marks if mark <= amount)].append(share)
    return tuple((mark, sum(shares, Fraction(0))) for mark, shares in merged.items())


def _damage(fixed: int, margin_per_damage: int, least: int) -> Damage:
    return Damage(Breakdown((Term("", fixed, Origin.TABLE),)), margin_per_damage, least, nonlethal=False)


@lru_cache(maxsize=1024)
def _mean_hit(needed: int, extra: ExtraDice, fixed: int, amount: str, per: int, least: int) -> Fraction:
    rolling = Contest("", "", Breakdown((Term("", needed, Origin.TABLE),)), Breakdown(), extra)
    means = (share * Strike(rolling, _damage(fixed + n, per, least)).expected_damage for n, share in spread(amount))
    return sum(means, Fraction(0))


@lru_cache(maxsize=256)
def _hits(needed: int, extra: ExtraDice, fixed: int, amount: str, per: int, least: int) -> Spread:
    """The chances add up to that of a hit."""
    merged: dict[int, Fraction] = defaultdict(Fraction)
    for total in range(max(1, needed), _HIGHEST_TOTAL + 1):
        rolled = chance_of_total(total, extra) - FUMBLE_CHANCE * (total == FUMBLE_TOTAL)
        for number, share in spread(amount) if rolled else ():
            merged[_damage(fixed + number, per, least).amount(total - needed)] += rolled * share
    return tuple(merged.items())


@lru_cache(maxsize=256)
def _blast(amount: str, soaked: int, halving: Fraction) -> Spread:
    merged: dict[int, Fraction] = defaultdict(Fraction)
    for number, share in spread(amount):
        merged[max(0, number // 2 - soaked)] += share * halving
        merged[max(0, number - soaked)] += share * (1 - halving)
    return tuple((number, share) for number, share in merged.items() if share)


@lru_cache(maxsize=1024)
def _mean_blast(amount: str, soaked: int, halving: Fraction) -> Fraction:
    return sum((number * share for number, share in _blast(amount, soaked, halving)), Fraction(0))


@lru_cache(maxsize=1024)
def _mean_healing(amount: str, room: int) -> Fraction:
    return sum((min(number, room) * share for number, share in spread(amount)), Fraction(0))
