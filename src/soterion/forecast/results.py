"""The results of a forecast, each with its confidence interval."""

from dataclasses import dataclass
from math import ceil, floor, sqrt
from typing import Any, Literal

from soterion.rules.characters.character import PARTY

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations
_AS_GOOD_AS_WON = 0.9
_WORTH_SHOWING = 0.005


@dataclass(frozen=True)
class Estimate:
    """A chance or a mean, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    @staticmethod
    def share(count: float, fights: float) -> "Estimate":
        """Estimate a chance with Wilson's interval, which is accurate near 0 and 1 too."""
        share, pad = count / fights, _Z**2 / fights
        middle, half = (share + pad / 2) / (1 + pad), sqrt(share * (1 - share) * pad + pad**2 / 4) / (1 + pad)
        return Estimate(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))

    @property
    def spread(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def percent(self) -> str:
        """The value as a percentage. Next to 0% or 100% it is the interval's end, such as ">99.6%"."""
        return self.format_percent(1)

    @property
    def margin(self) -> str:
        """The error in points, such as "±0.7". It is empty if `percent` is a bound, which includes the error."""
        return "" if self.percent[0] in "<>" or not self.spread else f"±{100 * self.spread:.1f}"

    def format_percent(self, digits: int) -> str:
        """Write the value with so many decimals. It is 0% or 100% only if certain, which a sample cannot prove."""
        steps = 100 * 10**digits
        if not self.spread:
            return f"{self.value:.0%}"
        if round(self.value * steps) == 0:
            return f"<{ceil(self.high * steps) / steps:.{digits}%}"
        if round(self.value * steps) == steps:
            return f">{floor(self.low * steps) / steps:.{digits}%}"
        return f"{self.value:.{digits}%}"

    @staticmethod
    def mean(total: int, squares: int, fights: int) -> "Estimate":
        half = _Z * sqrt((squares * fights - total**2) / max(1, fights - 1)) / fights
        return Estimate(total / fights, total / fights - half, total / fights + half)


def is_life_the_stake(wins: Estimate, deaths: Estimate) -> bool:
    """Return whether a fight is as good as won, and a death is over twice as likely as not winning."""
    return wins.value >= _AS_GOOD_AS_WON and deaths.value > max(_WORTH_SHOWING, 2 * (1 - wins.value))


@dataclass(frozen=True)
class Fate:
    """How one character ends the fight."""

    side: str
    drops: Estimate
    dying: Estimate
    dies: Estimate
    """In the fight, or by bleeding after it that the survivors cannot stop."""
    health_left: Estimate


@dataclass(frozen=True)
class Forecast:
    fights: int
    seed: int
    wins: dict[str, Estimate]
    draws: Estimate
    rounds: Estimate
    party_death: Estimate
    """The chance that anyone in the party dies, in the fight or by bleeding after it."""
    characters: dict[str, Fate]
    tactics: dict[str, str]
    not_modelled: tuple[str, ...]
    note: str = ""

    @property
    def draws_matter(self) -> bool:
        return self.draws.value >= _WORTH_SHOWING

    @property
    def stake(self) -> Literal["wins", "party_death", "draws"]:
        """The figure that says most about this fight."""
        if self.draws.value > 0.5:
            return "draws"
        return "party_death" if PARTY in self.wins and is_life_the_stake(self.wins[PARTY], self.party_death) else "wins"

    def fields(self) -> dict[str, Any]:
        """Return the forecast as `soterion simulate --json` prints it.

        >>> game.forecast(200, seed=1).fields()["fights"]
        200
        """

        def format_estimates(write: Any) -> dict[str, Any]:
            parts = ("drops", "dying", "dies", "health_left")
            return {
                "wins": {side: write(each) for side, each in self.wins.items()},
                "draws": write(self.draws),
                "mean_rounds": write(self.rounds),
                "party_death": write(self.party_death),
                "characters": {
                    name: {part: write(getattr(fate, part)) for part in parts} for name, fate in self.characters.items()
                },
            }

        return {
            "fights": self.fights,
            **format_estimates(lambda each: each.value),
            "intervals": format_estimates(lambda each: [each.low, each.high]),
            "seed": self.seed,
            "tactics": self.tactics,
            "not_modelled": list(self.not_modelled),
            "note": self.note,
        }
