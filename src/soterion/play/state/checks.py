"""A check's parameters, and pending checks."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.checks.contests import Challenge
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Id, Line, Model, Name, Points, Whole
from soterion.rules.schema.lookups import DeviceName, Names, SkillId, Who
from soterion.rules.schema.steps import Step

SKILL_FIELDS = {
    "bad_weather": "climb",
    "height_ft": "climb",
    "damage": "concentration",
    "no_tools": "craft",
    "makes": "craft",
}


class CheckParameters(Challenge):
    """The parameters of a check: what is rolled, and against what."""

    skill: SkillId | None = None
    attribute: Attribute | None = None
    target: Who | None = None
    against: Annotated[Name, Names("skill or attribute")] | None = None
    """What the target rolls first, to set the number: Spot against a Stalk."""
    device: DeviceName | None = None
    """A hidden device that a success finds."""
    purpose: Line = ""
    """What it is meant to achieve, for the log."""
    veiled: bool = False
    """Players do not see the target number."""
    bad_weather: bool = False
    """Climb: a step harder."""
    height_ft: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    """Climb: the whole height, to count the feet gained so far."""
    damage: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    """Concentration: the damage just taken, which sets the difficulty."""
    no_tools: bool = False
    """Craft: the job needs no tools, so it can be tried with no kit."""
    makes: Name | None = None
    """Craft: the name of the device that it makes."""

    @model_validator(mode="after")
    def _check_combination(self) -> Self:
        if (self.skill is None) == (self.attribute is None):
            raise BadInput("a check takes either a skill or an attribute")
        setters = [field for field in ("damage", "against", "difficulty") if getattr(self, field) is not None]
        if len(setters) > 1:
            raise BadInput(f"{setters[0]} sets the difficulty; give only one of them")
        if self.against and not self.target:
            raise BadInput("against needs a target, who makes that roll")
        return self


class Pending(Model):
    """A step of an ability or a trap that waits for its target to resist."""

    source: Name
    user: Name | None = None
    step: Step
    amount: Points = 0


class Asked(Model):
    """A check that the Narrator has asked of a character."""

    actor: Name
    check: CheckParameters
    id: Id = ""
    resisting: Pending | None = None
