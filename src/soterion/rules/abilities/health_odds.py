"""The probability distribution of a character's wounds, for computing exact odds."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from soterion.dice.distribution import Distribution
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import Vitals, health_pool, is_awake, set_vitals, vitals
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.rulings import Rulings


class HealthOdds(NamedTuple):
    """The chances of a character's Health Pool and Core. Ordinary wounds add up, so one number describes both."""

    who: Character
    """Holds everything else, such as conditions. Its own wounds may be out of date."""
    start: Vitals
    """A full Health Pool, and the Core that `lost` counts from."""
    lost: Distribution
    """The points lost since `start`: first from the Health Pool, and then from Core."""
    dealt_offset: int | None = None
    """Added to `lost`, it gives the damage dealt so far. None when that is not being counted."""

    @staticmethod
    @lru_cache(maxsize=64)  # Each ability starts from the same odds, so it saves 4% of listing a caster's choices.
    def of(who: Character, rules: Ruleset, *, count_damage: bool = False) -> "HealthOdds":
        now, pool = vitals(who, rules), health_pool(who, rules)
        start, lost = Vitals(pool, now.core, now.full_core, dead=now.dead), pool - now.health
        return HealthOdds(who, start, Distribution.certain(lost), -lost if count_damage else None)

    def having_lost(self, lost: Distribution) -> "HealthOdds":
        return HealthOdds(self.who, self.start, lost, self.dealt_offset)

    def scaled(self, chance: Fraction) -> "HealthOdds":
        return self.having_lost(self.lost.scaled(chance))

    def down_at(self, rulings: Rulings) -> int:
        """Return the least loss that leaves the character unconscious or worse."""
        return self.start.health if self.start.awake(rulings) else 0

    def dead_at(self, rulings: Rulings) -> int:
        start = self.start
        if start.dead:
            return 0
        core_left = start.core + start.full_core
        return start.health + core_left + (not start.losing_core(core_left, rulings).dead)

    def by_status(self, rules: Ruleset) -> Iterator[tuple["HealthOdds", Character | None]]:
        """Split into awake, unconscious and dead. Each living part comes with a character in that state, to roll."""
        down = self.down_at(rules.rulings)
        if self.lost.high < down:
            yield self, _awake_or_not(self.who, rules, awake=True)
            return
        dead = self.dead_at(rules.rulings)
        for awake, part in ((True, self.lost.within(0, down)), (False, self.lost.within(down, dead))):
            if part:
                yield self.having_lost(part), _awake_or_not(self.who, rules, awake=awake)
        if part := self.lost.within(dead, self.lost.high + 1):
            yield self.having_lost(part if self.dealt_offset is not None else part.at_most(dead)), None

    def hurt(self, amounts: Distribution) -> "HealthOdds":
        """Return the odds after an ordinary wound."""
        return self.having_lost(self.lost.plus(amounts))

    def hurt_specially(
        self, amounts: Distribution, rulings: Rulings, *, nonlethal: bool, critical: bool
    ) -> list["HealthOdds"]:
        """Return the odds after a non-lethal or critical wound, which affects Core differently."""
        wound = partial(Vitals.hurt, rulings=rulings, nonlethal=nonlethal, critical=critical)
        return self._change_each(amounts, wound, rulings, is_damage=True)

    def mean_healing(self, amounts: Distribution) -> Fraction:
        missing = self.lost.at_most(self.start.health)
        return missing.mean - missing.plus(amounts.negated()).at_least(0).mean

    def healed(self, amounts: Distribution, rulings: Rulings) -> list["HealthOdds"]:
        """Return the odds after healing. It does not restore Core, so each loss of Core becomes a separate part."""
        start, pool, gains = self.start, self.start.health, amounts.negated()
        if self.dealt_offset is not None:

            def heal(now: Vitals, amount: int) -> Vitals:
                return Vitals(min(pool, now.health + amount), now.core, now.full_core)

            return self._change_each(amounts, heal, rulings, is_damage=False)
        parts = [self.having_lost(self.lost.within(0, pool + 1).plus(gains).at_least(0))]
        from_empty = gains.shifted(pool).at_least(0)
        for lost, weight in self.lost.within(pool + 1, self.lost.high + 1):
            left = from_empty.scaled(Fraction(weight, self.lost.cases))
            parts.append(HealthOdds(self.who, start.losing_core(lost - pool, rulings), left))
        return [part for part in parts if part.lost]

    def _change_each(
        self, amounts: Distribution, change: Callable[[Vitals, int], Vitals], rulings: Rulings, *, is_damage: bool
    ) -> list["HealthOdds"]:
        """Apply each amount to each state in turn. It is slow, so it is only for changes that do not add up."""
        pool, offset = self.start.health, self.dealt_offset
        parts: dict[tuple[int, bool, int | None], Counter[int]] = defaultdict(Counter)
        for lost, weight in self.lost:
            before = self.start.hurt(lost, rulings)
            for amount, times in amounts:
                after = change(before, amount)
                missing = pool - after.health
                new_offset = None if offset is None else offset + lost + (amount if is_damage else 0) - missing
                parts[after.core, after.dead, new_offset][missing] += weight * times
        cases, full = self.lost.cases * amounts.cases, self.start.full_core
        return [
            HealthOdds(self.who, Vitals(pool, core, full, dead=dead), Distribution.of_weights(weights, cases), shift)
            for (core, dead, shift), weights in parts.items()
        ]


def _awake_or_not(who: Character, rules: Ruleset, *, awake: bool) -> Character:
    if is_awake(who, rules) == awake:
        return who
    return set_vitals(who, rules, health=int(awake))
