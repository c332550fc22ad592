"""What play has done to a character, as opposed to what is on the sheet."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.rules.schema.fields import AsTyped, Model, Name, Points, Rank, Signed, Whole

SECONDS_A_ROUND = 8
ROUNDS_AN_HOUR = 3600 // SECONDS_A_ROUND

Rounds = Annotated[int, Field(ge=1, le=limits.HOURS * ROUNDS_AN_HOUR), Whole]
Nudge = Annotated[int, Field(ge=-50, le=50), Whole]
Total = Annotated[int, Field(ge=-limits.HEALTH, le=limits.HEALTH), Whole]


class Condition(Model):
    name: Name
    """Such as Venom; a condition needs one."""
    modifier: Nudge = 0
    """Added to every roll: −2 hinders."""
    damage: Rank = 0
    """Taken at the end of each round."""
    rounds: Rounds | None = None
    """How many ends of a round it lasts; without it, until it is lifted."""

    def at_least(self, other: "Condition") -> "Condition":
        """With the stronger of each figure, and the longer time."""
        rounds = self.rounds and other.rounds and max(self.rounds, other.rounds)
        modifier = max(self.modifier, other.modifier, key=abs)
        return self.but(modifier=modifier, damage=max(self.damage, other.damage), rounds=rounds)

    @property
    def described(self) -> str:
        hours, rounds = divmod(self.rounds or 0, ROUNDS_AN_HOUR)
        parts = {
            f"{self.modifier:+} to rolls".replace("-", "−"): self.modifier,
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
    grip: Grip | None = None
    """The grip that this character is in."""
    disguise: Disguise | None = None
    ascent: Ascent | None = None
    arrows_laid_out: bool = False
    away: bool = False
    """Fled, or left the scene."""
    told: Told | None = None
    """The `disguise` and `ascent` that players see in place of the true ones, after a secret roll."""

    @property
    def believed(self) -> Told:
        return self.told or Told(disguise=self.disguise, ascent=self.ascent)

    def after_roll(self, *, seen: bool, **result: Disguise | Ascent | None) -> "State":
        """With what a roll left behind. Players go on believing what they did, unless they saw the roll."""
        told = self.believed.but(**result) if seen else self.believed
        truth = self.but(**result, told=None)
        return truth if told == truth.believed else truth.but(told=told)
