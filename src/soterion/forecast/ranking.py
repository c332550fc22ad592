"""Ranking choices that were played on the same dice, by wins, then deaths, then cost, and saying why in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import hypot, sqrt
from statistics import NormalDist, median_high
from typing import NamedTuple

from soterion.forecast.results import Estimate
from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import WINS_A_WORD

_WORTH_NAMING, _A_RESCUE = 0.05, 0.25  # the least changes in one friend's chance to die that a reason mentions
_LEAST_HEALTH = 1.0  # points; a smaller saving does not separate two choices
_LEAST_COPPER = 300  # a smaller saving, such as a few arrows, does not separate them either
_ENOUGH_TO_CORRECT = 30  # fights needed with each outcome; with fewer, the regression on luck is too rough
_LEAST_UNEXPLAINED = 0.1  # of the variance, since a fit that looks perfect may only have missed a rare ending
_FORTUNES = ("fortunes", "fortunes_squared", "fortunes_won", "fortunes_mourned")


class Share(NamedTuple):
    """How often something happened after a choice."""

    bits: int
    """A bitmask, with a 1 for each fight in which it happened."""
    value: float
    fights: int
    worth: float
    """The effective sample size: how many fights would give this precision without the correction for luck."""

    @property
    def estimate(self) -> Estimate:
        count = self.bits.bit_count() if self.worth == self.fights else self.value * self.worth
        return Estimate.share(count, self.worth)

    @property
    def error(self) -> float:
        return sqrt(self.value * (1 - self.value) / self.worth)


@dataclass(eq=False)
class Outcomes:
    """How the fights after one choice ended for the chooser's side."""

    fights: int = 0
    won: int = field(default=0, repr=False)
    """A bitmask, with a 1 for each fight that the side won."""
    mourned: int = field(default=0, repr=False)
    """A bitmask, with a 1 for each fight in which one of the side died."""
    dies: Counter[int] = field(default_factory=Counter)
    """Deaths by the fighter's index in the arena. The next two fields have the same keys."""
    health: Counter[int] = field(default_factory=Counter)
    health_squared: Counter[int] = field(default_factory=Counter)
    copper: int = 0
    """The price of the goods that were used up."""
    fortune: Counter[str] = field(default_factory=Counter)
    """The sums of the fights' luck, by their names in `Arena`. With no map they are 0."""

    @staticmethod
    def read(arena: Arena, fights: int, friends: Sequence[int]) -> "Outcomes":
        """Read a batch that has just been played."""

        def join(words: Sequence[int]) -> int:
            used = words[: (fights - 1) // WINS_A_WORD + 1]
            return sum(int(word) << at * WINS_A_WORD for at, word in enumerate(used))

        def tally(what: str) -> Counter[int]:
            return Counter({at: int(getattr(arena.tallies[at], what)) for at in friends})

        tallies = tally("dies"), tally("health"), tally("health_squared")
        fortune = Counter({what: int(getattr(arena, what)) for what in _FORTUNES})
        return Outcomes(fights, join(arena.won), join(arena.mourned), *tallies, int(arena.copper_spent), fortune)

    def add(self, later: "Outcomes") -> None:
        self.won |= later.won << self.fights
        self.mourned |= later.mourned << self.fights
        self.dies.update(later.dies)
        self.health.update(later.health)
        self.health_squared.update(later.health_squared)
        self.copper += later.copper
        self.fortune.update(later.fortune)
        self.fights += later.fights

    def _correct_for_luck(self, bits: int, their_fortunes: int) -> Share:
        """Regress an outcome on the fights' luck, whose true mean is 0, and return its share at that mean."""
        fights, count, total = self.fights, bits.bit_count(), self.fortune["fortunes"]
        spread = fights * self.fortune["fortunes_squared"] - total**2
        if not spread or min(count, fights - count) < _ENOUGH_TO_CORRECT:
            return Share(bits, count / fights, fights, fights)
        together = fights * their_fortunes - total * count
        explained = together**2 / (spread * count * (fights - count))
        value = (count - total * together / spread) / fights
        # Fitting the slope costs one degree of freedom.
        return Share(bits, min(1.0, max(0.0, value)), fights, (fights - 1) / max(1 - explained, _LEAST_UNEXPLAINED))

    @property
    def share_won(self) -> Share:
        return self._correct_for_luck(self.won, self.fortune["fortunes_won"])

    @property
    def share_mourned(self) -> Share:
        return self._correct_for_luck(self.mourned, self.fortune["fortunes_mourned"])

    @property
    def wins(self) -> Estimate:
        return self.share_won.estimate

    @property
    def deaths(self) -> Estimate:
        return self.share_mourned.estimate

    @property
    def health_left(self) -> Estimate:
        """The side's Health at the end. Its fighters' errors are added up, which can only overstate the error."""
        each = [Estimate.mean(total, self.health_squared[at], self.fights) for at, total in self.health.items()]
        return Estimate(sum(it.value for it in each), sum(it.low for it in each), sum(it.high for it in each))

    @property
    def copper_spent(self) -> float:
        return self.copper / self.fights

    def estimate_death(self, friend: int) -> Estimate:
        return Estimate.share(self.dies[friend], self.fights)


def is_clearly_more(one: int, other: int, comparisons: int) -> bool:
    """Return whether something clearly happened more often in one set of fights, by McNemar's test.

    The leader was picked for having done best, so the threshold rises with the number of choices (Bonferroni).
    """
    ahead, behind = (one & ~other).bit_count(), (other & ~one).bit_count()
    return ahead - behind - 1 > _count_errors_needed(comparisons) * sqrt(ahead + behind)


def _count_errors_needed(comparisons: int) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / max(1, comparisons))


def _is_clearly_above(one: Estimate, other: Estimate, least: float) -> bool:
    return one.value - other.value > max(least, one.spread + other.spread)


def _describe_odds(chance: float) -> str:
    tenths = round(10 * chance)
    return f"{tenths} in 10" if 0 < tenths < 10 else f"{min(99, max(1, round(100 * chance)))} in 100"


@dataclass(frozen=True)
class Ranking:
    choices: Sequence[Outcomes]
    friends: dict[int, str]
    """The names of the side's living fighters, by place."""
    goods_copper: int
    """The price of all that the side could use up."""
    within: float
    """The margin of error that is aimed for. A lead in wins smaller than this counts for less than fewer deaths."""

    def list_ranks(self) -> list[list[Outcomes]]:
        """Return the choices in groups, best first. Those in a group are too close to call."""
        left, ranks = list(self.choices), []
        while left:
            ranks.append(self._keep_cheapest(self.keep_safest(left)))
            left = [each for each in left if each not in ranks[-1]]
        return ranks

    def keep_safest(self, choices: Sequence[Outcomes]) -> list[Outcomes]:
        """Keep the choices that tie with the best in wins, and of those, the ones that tie for the fewest deaths."""
        leader = max(choices, key=lambda each: each.wins.value)
        level = [each for each in choices if not self._wins_more(leader, each)]
        safest = min(level, key=lambda each: each.deaths.value)
        return [each for each in level if not self._has_fewer_deaths(safest, each)]

    def explain(self, choice: Outcomes, ranks: list[list[Outcomes]]) -> str:
        """Say what puts a choice above the next rank, or below the first. It is empty if all are level."""
        if len(ranks) == 1:
            return ""
        if choice in ranks[0]:
            gains = (self._describe_gain(choice, rival) for rival in ranks[1])
            return self._name_saved_friend(choice) or next(filter(None, gains), "")
        if any(self._wins_more(each, choice) for each in ranks[0]):
            return ", but ".join(filter(None, (self._name_saved_friend(choice), "wins less often")))
        return self._describe_loss(choice, ranks[0])

    def _keep_cheapest(self, choices: list[Outcomes]) -> list[Outcomes]:
        """Drop each choice that another beats in Health or goods saved, unless it is the better one in the other."""

        def is_cheaper(one: Outcomes, other: Outcomes) -> bool:
            return _is_clearly_above(health[one], health[other], _LEAST_HEALTH) or self._spends_less(one, other)

        def beats(one: Outcomes, other: Outcomes) -> bool:
            # With few fights, a wide gap in wins or deaths may not be significant, but it still outweighs a saving.
            worse_by = max(other.wins.value - one.wins.value, one.deaths.value - other.deaths.value)
            return worse_by <= self.within and is_cheaper(one, other) and not is_cheaper(other, one)

        health = {each: each.health_left for each in choices}
        kept = [it for it in choices if not any(beats(each, it) for each in choices)]
        return kept or choices

    def _wins_more(self, one: Outcomes, other: Outcomes) -> bool:
        # With enough fights even a tiny lead in wins is significant, but it must not outweigh a friend's life.
        if one.wins.value - other.wins.value < self.within and self._has_fewer_deaths(other, one):
            return False
        return self._is_more(one.share_won, other.share_won)

    def _has_fewer_deaths(self, one: Outcomes, other: Outcomes) -> bool:
        return self._is_more(other.share_mourned, one.share_mourned)

    def _is_more(self, one: Share, other: Share) -> bool:
        """Return whether `one` is clearly more frequent, by paired fights or by luck-corrected shares if more exact."""
        fights, rivals = min(one.fights, other.fights), len(self.choices) - 1
        shared, error = (1 << fights) - 1, hypot(one.error, other.error)
        paired = sqrt(((one.bits ^ other.bits) & shared).bit_count()) / fights
        if one.worth > one.fights and other.worth > other.fights and error < paired:
            return one.value - other.value > _count_errors_needed(rivals) * error
        return is_clearly_more(one.bits & shared, other.bits & shared, rivals)

    def _spends_less(self, one: Outcomes, other: Outcomes) -> bool:
        # No fight uses more than all the goods, which bounds the variance.
        variance = sum(self.goods_copper * abs(each.copper_spent) / each.fights for each in (one, other))
        return other.copper_spent - one.copper_spent > max(_LEAST_COPPER, 2 * sqrt(variance))

    def _name_saved_friend(self, choice: Outcomes) -> str:
        """Name the friend who lives far more often after this choice than after most."""
        gains = {}
        for friend in self.friends:
            usual = median_high(each.dies[friend] / each.fights for each in self.choices)
            own, rest = choice.estimate_death(friend), Estimate.share(round(usual * choice.fights), choice.fights)
            if _is_clearly_above(rest, own, _A_RESCUE):
                gains[friend] = usual - own.value
        return self._describe_survival(choice, max(gains, key=lambda friend: gains[friend])) if gains else ""

    def _describe_survival(self, choice: Outcomes, friend: int) -> str:
        return f"{self.friends[friend]} lives ({_describe_odds(1 - choice.estimate_death(friend).value)})"

    def _find_lost_friend(self, choice: Outcomes, better: Outcomes) -> int | None:
        """Return the friend who dies far more often after a choice than after a better one."""
        pairs = {friend: (choice.estimate_death(friend), better.estimate_death(friend)) for friend in self.friends}
        losses = {at: it[0].value - it[1].value for at, it in pairs.items() if _is_clearly_above(*it, _WORTH_NAMING)}
        return max(losses, key=lambda friend: losses[friend], default=None)

    def _describe_gain(self, choice: Outcomes, rival: Outcomes) -> str:
        if self._wins_more(choice, rival):
            return "wins more often"
        if self._has_fewer_deaths(choice, rival):
            saved = self._find_lost_friend(rival, choice)
            return "a death is less likely" if saved is None else self._describe_survival(choice, saved)
        if _is_clearly_above(choice.health_left, rival.health_left, _LEAST_HEALTH):
            return f"saves {choice.health_left.value - rival.health_left.value:.0f} Health"
        return "uses up fewer goods" if self._spends_less(choice, rival) else ""

    def _describe_loss(self, choice: Outcomes, best: list[Outcomes]) -> str:
        if better := next((each for each in best if self._has_fewer_deaths(each, choice)), None):
            lost = self._find_lost_friend(choice, better)
            if lost is None:
                return "a death is likelier"
            return f"{self.friends[lost]} dies ({_describe_odds(choice.estimate_death(lost).value)})"
        most = max((each.health_left for each in best), key=lambda health: health.value)
        if _is_clearly_above(most, choice.health_left, _LEAST_HEALTH):
            return f"costs {most.value - choice.health_left.value:.0f} more Health"
        return "uses up more goods" if any(self._spends_less(each, choice) for each in best) else ""
