"""What play has done to a character, as opposed to what is on the sheet."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.rules.schema.abilities import Effects, Pools
from soterion.rules.schema.fields import AsTyped, Model, Name, Points, Rank, Signed, Whole
from soterion.rules.schema.steps import ROUNDS_AN_HOUR

Rounds = Annotated[int, Field(ge=1, le=limits.HOURS * ROUNDS_AN_HOUR), Whole]
Nudge = Annotated[int, Field(ge=-50, le=50), Whole]
Total = Annotated[int, Field(ge=-limits.HEALTH, le=limits.HEALTH), Whole]


class PlainCondition(Model):
    name: Name
    """Such as Venom; a condition needs one."""
    modifier: Nudge = 0
    """Added to every roll: −2 hinders."""
    damage: Rank = 0
    """Taken at the end of each round."""
    rounds: Rounds | None = None
    """How many ends of a round it lasts; without it, until it is lifted."""


class Condition(PlainCondition, Effects):
    """It keeps its figures, so it goes on working when the pack that it came from is gone."""

    def __hash__(self) -> int:
        return hash((self.name, self.modifier, self.damage, self.rounds))

    def at_least(self, other: "Condition") -> "Condition":
        """With the stronger of each figure, and the longer time."""
        rounds = self.rounds and other.rounds and max(self.rounds, other.rounds)
        modifier = max(self.modifier, other.modifier, key=abs)
        keys = self.bonuses | other.bonuses
        return self.but(
            modifier=modifier,
            damage=max(self.damage, other.damage),
            rounds=rounds,
            bonuses={key: max(self.bonuses.get(key, 0), other.bonuses.get(key, 0), key=abs) for key in keys},
            unaware=self.unaware or other.unaware,
            prevents=tuple(dict.fromkeys((*self.prevents, *other.prevents))),
            escape=self.escape or other.escape,
        )

    @property
    def hindrance(self) -> str:
        return f"no {' or '.join(self.prevents)}" if self.prevents else ""

    @property
    def described(self) -> str:
        hours, rounds = divmod(self.rounds or 0, ROUNDS_AN_HOUR)
        parts = {
            f"{self.modifier:+} to rolls".replace("-", "−"): self.modifier,
            **{
                f"{value:+}".replace("-", "−") + f" to {key.replace('-', ' ')}": value
                for key, value in self.bonuses.items()
            },
            self.hindrance: self.prevents,
            "unaware": self.unaware,
            f"{self.damage} damage a round": self.damage,
            f"for {hours} h": hours,
            f"for {rounds} round{'s' * (rounds != 1)}": rounds and not hours,
        }
        details = ", ".join(part for part, applies in parts.items() if applies)
        return f"{self.name} ({details})" if details else self.name


class Grip(Model):
    by: Name
    kind: Annotated[Literal["hold", "lock"], AsTyped]
    margin: Points


class Disguise(Model):
    score: Total
    """The roll's total plus its bonus."""
    against: Total
    """The target number that it was rolled against."""
    fumble: bool = False


class Wall(Model):
    """How hard a climb was called, which holds for each of its rolls."""

    difficulty: Annotated[int, Field(ge=0, le=limits.DIFFICULTY)] | Name | None = None
    steps: Annotated[int, Field(ge=-10, le=10), Whole] = 0
    modifier: Signed = 0
    bad_weather: bool = False
    veiled: bool = False


class Ascent(Model):
    feet: Points
    height_ft: Points
    wall: Wall | None = None


class Told(Model):
    """What the players believe of a character, where a secret roll has made that differ from the truth."""

    disguise: Disguise | None = None
    ascent: Ascent | None = None


class State(Model):
    wounds: Points = 0
    """Lost from the Health Pool."""
    nonlethal: Points = 0
    """The part of those wounds that is non-lethal."""
    core_wounds: Points = 0
    stable: bool = False
    dead: bool = False
    rested_hours: Annotated[int, Field(ge=0, lt=24), Whole] = 0
    conditions: tuple[Condition, ...] = Field(default=(), max_length=limits.CONDITIONS)
    spent: Pools = Field(default={})
    """What has gone out of each pool."""
    grip: Grip | None = None
    """The grip that this character is in."""
    disguise: Disguise | None = None
    ascent: Ascent | None = None
    arrows_laid_out: bool = False
    away: bool = False
    """Fled, or left the scene."""
    told: Told | None = None
    """The `disguise` and `ascent` that players see in place of the true ones, after a secret roll."""

    def __hash__(self) -> int:
        return hash((self.wounds, self.core_wounds, self.conditions))

    def preventing(self, what: str) -> Condition | None:
        """The condition that keeps the character from "moving", "attacking" or "acting"."""
        return next((each for each in self.conditions if what in each.prevents or "acting" in each.prevents), None)

    @property
    def believed(self) -> Told:
        return self.told or Told(disguise=self.disguise, ascent=self.ascent)

    def after_roll(self, *, seen: bool, **result: Disguise | Ascent | None) -> "State":
        """With what a roll left behind. Players go on believing what they did, unless they saw the roll."""
        told = self.believed.but(**result) if seen else self.believed
        truth = self.but(**result, told=None)
        return truth if told == truth.believed else truth.but(told=told)
