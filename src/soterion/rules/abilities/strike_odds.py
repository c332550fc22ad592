"""The exact odds of weapon attacks, with all that their hits set off (E5).

Each strike's numbers are those against the target as it stands before the first.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise

from soterion.dice.distribution import Distribution
from soterion.rules.abilities import odds
from soterion.rules.abilities.health_odds import HealthOdds
from soterion.rules.abilities.odds import TARGET, USER, StepWalker, Way, first_way, merged
from soterion.rules.abilities.rolls import Casting
from soterion.rules.abilities.triggers import hit_triggers, triggers
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, pay_for_ability, shortfall
from soterion.rules.combat.attacks import Strike
from soterion.rules.schema.book import Ruleset


@dataclass(frozen=True, slots=True)
class PlannedStrike:
    """A strike that is about to be rolled, with what the odds of its triggers depend on."""

    strike: Strike
    attacker: Character
    target: Character
    surprised: frozenset[str] = frozenset()
    critical: bool = False
    shares_roll: bool = False
    """Whether one roll serves all the strikes of its action."""

    def triggers(self, rules: Ruleset, attacker: Character | None = None, margin: int | None = None) -> list[Known]:
        weapon = self.strike.weapon
        return hit_triggers(attacker or self.attacker, weapon, rules, margin) if weapon and rules.book.abilities else []

    @property
    def margins(self) -> Distribution:
        return odds.hit_margins(self.strike.contest.needed, self.strike.contest.extra)


def expected_damage(strikes: Sequence[PlannedStrike], rules: Ruleset) -> Fraction:
    """Return the mean damage of one attacker's strikes and their triggers. Raises `TooManyWays`."""
    weapons = sum((each.strike.expected_damage for each in strikes), Fraction(0))
    possible = [known for each in strikes for known in each.triggers(rules)]
    if not possible:
        return weapons
    walker, first = _StrikeWalker(rules), strikes[0]
    if not any(known.ability.cost or known.consumed for known in possible):
        for each in strikes:
            walker.hit(each, first_way(each.attacker, each.target, rules), each.margins, last=True)
    elif first.shares_roll:
        totals = odds.hit_margins(0, first.strike.contest.extra)
        for total, chance in totals.chances().items():
            margins = [total - each.strike.contest.needed for each in strikes]
            hits = [(each, Distribution.certain(n)) for each, n in zip(strikes, margins, strict=True) if n >= 0]
            walker.pay_in_turn(hits, {first.attacker: chance})
    else:
        walker.pay_in_turn([(each, each.margins) for each in strikes], {first.attacker: Fraction(1)})
    return weapons + walker.found.damage


def drop_chance(strikes: Sequence[PlannedStrike], rules: Ruleset) -> Fraction:
    """Return the chance that these strikes leave their one target unconscious or worse. Raises `TooManyWays`."""
    walker = _StrikeWalker(rules)
    ways = [first_way(strikes[0].attacker, strikes[0].target, rules)]
    for each in strikes:
        ways = merged(after for way in ways for after in walker.hit_or_miss(each, way, each.margins, struck=True))
        ways = [(user, target.having_lost(target.lost.at_most(target.dead_at(rules.rulings)))) for user, target in ways]
    return odds.chance_down(ways, rules)


def damage_distribution(planned: PlannedStrike, rules: Ruleset) -> Distribution:
    """Return the damage of one strike and its triggers, where a miss is 0. Raises `TooManyWays`."""
    start = HealthOdds.of(planned.attacker, rules), HealthOdds.of(planned.target, rules, count_damage=True)
    ways = _StrikeWalker(rules).hit_or_miss(planned, start, planned.margins)
    parts = (target.lost.shifted(target.dealt_offset or 0).scaled(user.lost.chance) for user, target in ways)
    return reduce(Distribution.merged, parts)


class _StrikeWalker(StepWalker):
    def pay_in_turn(self, strikes: list[tuple[PlannedStrike, Distribution]], payers: dict[Character, Fraction]) -> None:
        """Follow strikes whose triggers draw on the same pools and gear. `payers` is the attacker, by what is left."""
        for planned, margins in strikes:
            before, payers = payers, defaultdict(Fraction)
            for who, chance in before.items():
                user, target = first_way(who, planned.target, self.rules)
                for way in self.hit_or_miss(planned, (user, target.scaled(chance)), margins):
                    after = way[USER].who
                    payers[who.but(gear=after.gear).having(spent=after.state.spent)] += odds.chance_of(way)

    def hit_or_miss(
        self, planned: PlannedStrike, way: Way, margins: Distribution, *, struck: bool = False
    ) -> list[Way]:
        """Return the ways in which a strike can end. With `struck`, include the target's own triggers."""
        hits = self.hit(planned, way, margins)
        if struck and planned.strike.melee and (answers := triggers(planned.target, "struck", self.rules)):
            hits = [each[::-1] for each in self._set_off(planned, answers, [each[::-1] for each in hits])]
        if margins.chance == 1:
            return hits
        return [*hits, (way[USER], way[TARGET].scaled(1 - margins.chance))]

    def hit(self, planned: PlannedStrike, way: Way, margins: Distribution, *, last: bool = False) -> list[Way]:
        attacker, ways = way[USER].who, []
        thresholds = {0, *(known.ability.margin for known in planned.triggers(self.rules, attacker))}
        for start, stop in pairwise(sorted({*thresholds, margins.high + 1})):
            if alike := margins.within(start, stop):
                wounded: list[Way] = [(way[USER], part) for part in self._wound(planned, way[TARGET], alike)]
                ways += self._set_off(planned, planned.triggers(self.rules, attacker, start), wounded, last=last)
        return ways

    def _wound(self, planned: PlannedStrike, target: HealthOdds, margins: Distribution) -> list[HealthOdds]:
        damage = planned.strike.damage
        amounts, special = odds.hit_damage(margins, damage), damage.nonlethal or planned.critical
        self.count_work(target, amounts, slowly=special)
        if not special:
            return [target.hurt(amounts)]
        return target.hurt_specially(amounts, self.rules.rulings, nonlethal=damage.nonlethal, critical=planned.critical)

    def _set_off(self, planned: PlannedStrike, known: list[Known], ways: list[Way], *, last: bool = False) -> list[Way]:
        """Run triggers in order. Their owner comes first in each way."""
        for each in known:
            ways = merged(self._trigger(planned, each, ways, last=last and each is known[-1]))
        return ways

    def _trigger(self, planned: PlannedStrike, known: Known, ways: list[Way], *, last: bool) -> Iterator[Way]:
        casting = Casting(known.ability.name, self.rules, surprised=planned.surprised)
        for owner, other in ways:
            if shortfall(owner.who, known.ability, self.rules.book):
                yield owner, other
            else:
                payer = owner._replace(who=pay_for_ability(owner.who, known))
                yield from self.run(casting, known.ability.steps, [(payer, other)], last=last)
