"""The results of a forecast, each with its confidence interval."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

_Z = 1.959964  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class Estimate:
    """A chance or a mean, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    @staticmethod
    def share(count: int, fights: int) -> "Estimate":
        """Estimate a chance with Wilson's interval, which is accurate near 0 and 1 too."""
        share, pad = count / fights, _Z**2 / fights
        middle, half = (share + pad / 2) / (1 + pad), sqrt(share * (1 - share) * pad + pad**2 / 4) / (1 + pad)
        return Estimate(share, max(0.0, min(share, middle - half)), min(1.0, max(share, middle + half)))

    @property
    def spread(self) -> float:
        return max(self.high - self.value, self.value - self.low)

    @property
    def percent(self) -> str:
        """The value as a percentage. It is never 0% or 100%, since a sample cannot prove that."""
        return "<0.1%" if self.value < 0.001 else ">99.9%" if self.value > 0.999 else f"{self.value:.1%}"

    @staticmethod
    def mean(total: int, squares: int, fights: int) -> "Estimate":
        half = _Z * sqrt((squares * fights - total**2) / max(1, fights - 1)) / fights
        return Estimate(total / fights, total / fights - half, total / fights + half)


@dataclass(frozen=True)
class Fate:
    """How one character ends the fight."""

    side: str
    drops: Estimate
    dying: Estimate
    dies: Estimate
    health_left: Estimate


@dataclass(frozen=True)
class Forecast:
    fights: int
    seed: int
    wins: dict[str, Estimate]
    draws: Estimate
    rounds: Estimate
    party_death: Estimate
    """The chance that anyone in the party dies."""
    characters: dict[str, Fate]
    tactics: dict[str, str]
    not_modelled: tuple[str, ...]
    note: str = ""

    def fields(self) -> dict[str, Any]:
        """Return the forecast as `soterion simulate --json` prints it.

        >>> game.forecast(200, seed=1).fields()["fights"]
        200
        """

        def shaped(write: Any) -> dict[str, Any]:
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
            **shaped(lambda each: each.value),
            "intervals": shaped(lambda each: [each.low, each.high]),
            "seed": self.seed,
            "tactics": self.tactics,
            "not_modelled": list(self.not_modelled),
            "note": self.note,
        }
