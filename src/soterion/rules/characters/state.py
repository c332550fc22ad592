"""A character's state in play: wounds, conditions, grips and spent pools."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationInfo

from soterion import limits
from soterion.names import signed
from soterion.rules.schema.abilities import ConditionKind, Effects
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import AsTyped, Model, Name, Points, Rank, Signed, Whole
from soterion.rules.schema.lookups import PoolPoints, book_of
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


class Stage(Effects):
    """A condition's figures for a part of its time."""

    modifier: Nudge = 0
    damage: Rank = 0
    rounds: Rounds | None = None


def _stronger(one: int, other: int) -> int:
    """Return the value that is further from 0. On a tie, the penalty wins."""
    return max(one, other, key=lambda value: (abs(value), -value))


class ListedCondition(Effects):
    """A condition's entry, with the figures that it last gave."""

    id: Name
    name: Name
    damage: Rank = 0

    @staticmethod
    def of(kind: ConditionKind) -> "ListedCondition":
        return ListedCondition(**{field: getattr(kind, field) for field in ListedCondition.model_fields})


CONDITION_FIGURES = ("damage", *Effects.model_fields)


class Condition(PlainCondition, Effects):
    """A condition on a character. It stores its own figures, so it still works when its pack is gone.

    Turns and hours are stored as rounds, so that one countdown serves for all.
    """

    then: tuple[Stage, ...] = Field(default=(), max_length=limits.CONDITIONS)
    """What follows its `rounds`, where a weaker laying outlasts a stronger one (E2)."""
    listed: ListedCondition | None = None
    """Written by Soterion. A figure that differs from this is the condition's own, and the others follow its entry."""

    def __hash__(self) -> int:
        return hash((self.name, self.modifier, self.damage, self.rounds))

    def at_least(self, other: "Condition") -> "Condition":
        """Return the condition with the stronger of each figure, and its own duration."""
        keys, prevented = self.bonuses | other.bonuses, self.prevents + other.prevents
        bonuses = {key: _stronger(self.bonuses.get(key, 0), other.bonuses.get(key, 0)) for key in keys}
        modifier = _stronger(self.modifier, other.modifier)
        return self.but(
            modifier=modifier and _stronger(modifier, bonuses.pop("rolls", 0)),  # two ways to write one figure
            damage=max(self.damage, other.damage),
            bonuses=bonuses,
            unaware=self.unaware or other.unaware,
            prevents=tuple(each for each in ("moving", "attacking", "acting") if each in prevented),
            escape=self.escape or other.escape,
            light_ft=max(self.light_ft, other.light_ft),
        )

    def following(self, book: Book) -> "Condition":
        """Return the condition updated to its entry's current name and figures, keeping customized figures."""
        was = self.listed
        if not was or was.id not in book.conditions or (now := ListedCondition.of(book.conditions[was.id])) == was:
            return self

        def followed(stage: Condition) -> Condition:
            changes = {key: getattr(now, key) for key in CONDITION_FIGURES if getattr(stage, key) == getattr(was, key)}
            helped = now.bonuses | stage.bonuses
            own = {key: stage.bonuses.get(key, 0) for key in helped if stage.bonuses.get(key) != was.bonuses.get(key)}
            bonuses = now.bonuses | own | ({"rolls": stage.bonuses.get("rolls", 0)} if stage.modifier else {})
            return stage.but(**changes | {"bonuses": {key: value for key, value in bonuses.items() if value}})

        name = now.name if now.name != was.name else self.name
        return self.in_stages([followed(each) for each in self.stages]).but(name=name, listed=now)

    @property
    def stages(self) -> list["Condition"]:
        """The condition as it is now, and as it will be in each later part of its time."""
        return [self.but(then=()), *(self.but(then=(), **dict(stage)) for stage in self.then)]

    @staticmethod
    def in_stages(stages: list["Condition"]) -> "Condition":
        """Build one condition from its stages. It is the reverse of `stages`."""
        later = (Stage(**{field: getattr(each, field) for field in Stage.model_fields}) for each in stages[1:])
        return stages[0].but(then=tuple(later))

    def after(self, rounds: int) -> "Condition | None":
        """Return the condition so many rounds later, or None if it has run out by then."""
        if not self.rounds:
            return self
        if rounds < self.rounds:
            return self.but(rounds=self.rounds - rounds)
        return self.in_stages(self.stages[1:]).after(rounds - self.rounds) if self.then else None

    @property
    def hindrance(self) -> str:
        return f"no {' or '.join(self.prevents)}" if self.prevents else ""

    @property
    def described(self) -> str:
        details = "; then ".join(filter(None, (each._details() for each in self.stages)))
        return f"{self.name} ({details})" if details else self.name

    def _details(self) -> str:
        hours, rounds = divmod(self.rounds or 0, ROUNDS_AN_HOUR)
        parts = {
            f"{signed(self.modifier)} to rolls": self.modifier,
            **{f"{signed(value)} to {key.replace('-', ' ')}": value for key, value in self.bonuses.items()},
            self.hindrance: self.prevents,
            "unaware": self.unaware,
            f"light {self.light_ft} ft": self.light_ft,
            f"{self.damage} damage a round": self.damage,
            f"for {hours} h": hours,
            f"for {rounds} round{'s' if rounds != 1 else ''}": rounds and not hours,
        }
        return ", ".join(part for part, applies in parts.items() if applies)


def _update_from_entry(condition: Condition, info: ValidationInfo) -> Condition:
    book = book_of(info)
    return condition.following(book) if book else condition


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


_NOTHING_TOLD = Told()


class State(Model):
    wounds: Points = 0
    """Lost from the Health Pool."""
    nonlethal: Points = 0
    """The part of those wounds that is non-lethal."""
    core_wounds: Points = 0
    stable: bool = False
    dead: bool = False
    rested_hours: Annotated[int, Field(ge=0, lt=24), Whole] = 0
    conditions: tuple[Annotated[Condition, AfterValidator(_update_from_entry)], ...] = Field(
        default=(), max_length=limits.CONDITIONS
    )
    spent: PoolPoints = Field(default={})
    """What has gone out of each pool."""
    grip: Grip | None = None
    """The grip that this character is in."""
    disguise: Disguise | None = None
    ascent: Ascent | None = None
    work: Name | None = None
    """The craft or profession that it works at for wages."""
    arrows_laid_out: bool = False
    away: bool = False
    """Fled, or left the scene."""
    out_of_sight: bool = False
    """The players know of it but do not see it now. Play on a map sets this."""
    told: Told | None = None
    """The `disguise` and `ascent` that players see in place of the true ones, after a secret roll."""

    def __hash__(self) -> int:
        return hash((self.wounds, self.core_wounds, self.conditions))

    def preventing(self, what: str) -> Condition | None:
        """Return the condition that keeps the character from "moving", "attacking" or "acting"."""
        return next((each for each in self.conditions if what in each.prevents or "acting" in each.prevents), None)

    @property
    def believed(self) -> Told:
        return self.told or _NOTHING_TOLD.but(disguise=self.disguise, ascent=self.ascent)

    def after_roll(self, *, seen: bool, **result: Disguise | Ascent | None) -> "State":
        """Store a roll's result. Unless the players saw the roll, they keep believing the earlier one."""
        told = self.believed.but(**result) if seen else self.believed
        truth = self.but(**result, told=None)
        return truth if told == truth.believed else truth.but(told=told)
