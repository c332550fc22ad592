"""The steps that an ability is made of (E4). They are data, which play and the odds both read."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Discriminator, Field, Tag

from soterion import limits
from soterion.dice.notation import parse
from soterion.errors import BadInput
from soterion.names import fold, listed
from soterion.rules.schema.enums import Category
from soterion.rules.schema.fields import AsTyped, Model, Name, Rank, Whole
from soterion.rules.schema.rulings import SmallDice

SECONDS_A_ROUND = 8
ROUNDS_AN_HOUR = 3600 // SECONDS_A_ROUND


def _plain_dice(amount: Any) -> Any:
    if type(amount) not in (int, str):
        raise BadInput('should be a number, or plain dice such as "2d8+3"')
    notation = parse(str(amount))
    if notation.highest < 0:
        raise BadInput("should not be below 0")
    if any(dice.kept < dice.count for dice in notation.dice):
        raise BadInput("should be plain dice, with none kept or dropped")
    return str(amount)


def _category_or_number(value: Any) -> Any:
    if isinstance(value, int) or str(value).strip().isdecimal():
        if isinstance(value, bool) or not 0 <= int(value) <= limits.DIFFICULTY:
            raise BadInput(f"should be a category, or a whole number from 0 to {limits.DIFFICULTY}")
        return int(value)
    try:
        return Category(value)
    except ValueError:
        raise BadInput(f"should be a number, or {listed(Category, 'or')}") from None


Amount = Annotated[SmallDice, BeforeValidator(_plain_dice)]
Hardness = Annotated[Category | int, BeforeValidator(_category_or_number)]
Span = Annotated[int, Field(ge=1, le=limits.HOURS), Whole]


class Lasting(Model):
    """How long a condition lasts. With none of these, until it is lifted."""

    rounds: Annotated[int, Field(ge=1, le=limits.HOURS * ROUNDS_AN_HOUR), Whole] | None = None
    """Ends of a round."""
    hours: Span | None = None
    turns: Span | None = None
    """Ends of those rounds in which the bearer's action slot came after it was laid."""


class Resistance(Model):
    resist: Name
    """The attribute or skill that the target rolls."""
    difficulty: Hardness = Category.AVERAGE


class BaseStep(Model):
    on: Annotated[Literal["target", "self"], AsTyped] = "target"


class RollingStep(BaseStep):
    success: "Steps" = ()
    """What follows when the one who rolled succeeds."""
    failure: "Steps" = ()


class AttackStep(RollingStep):
    """An attack roll, whose hit does its damage and quality, less armor."""

    attack: Name
    """The skill that it rolls."""
    damage: Amount | None = None


class CheckStep(RollingStep):
    """The user rolls, once for all targets."""

    check: Name
    """A skill or an attribute."""
    difficulty: Hardness = Category.AVERAGE


class ResistStep(RollingStep, Resistance):
    """Each target rolls."""


class DamageStep(BaseStep):
    """Damage with no attack roll."""

    damage: Amount
    soaked: bool = False
    """Armor comes off it."""
    halved_by: Resistance | None = None


class HealStep(BaseStep):
    """Gives back Health Pool."""

    heal: Amount


class ConditionStep(BaseStep, Lasting):
    """Lays a condition. With figures of its own it need not be in the book."""

    condition: Name
    modifier: Annotated[int, Field(ge=-50, le=50), Whole] = 0
    """Added to every roll."""
    damage: Rank = 0
    """Taken at the end of each round."""


class LiftStep(BaseStep):
    """Ends a condition."""

    lift: Name


# Attacks and conditions have a damage too, so that word comes last.
KINDS = ("attack", "check", "resist", "heal", "condition", "lift", "damage")


def kind_of(step: Any) -> str | None:
    fields = type(step).model_fields if isinstance(step, BaseStep) else step if isinstance(step, dict) else ()
    typed = {fold(str(field)) for field in fields}
    return next((kind for kind in KINDS if kind in typed), None)


Step = Annotated[
    Annotated[AttackStep, Tag("attack")]
    | Annotated[CheckStep, Tag("check")]
    | Annotated[ResistStep, Tag("resist")]
    | Annotated[HealStep, Tag("heal")]
    | Annotated[ConditionStep, Tag("condition")]
    | Annotated[LiftStep, Tag("lift")]
    | Annotated[DamageStep, Tag("damage")],
    Discriminator(kind_of, custom_error_type="step", custom_error_message=f"a step needs one of {listed(KINDS, 'or')}"),
]
Steps = Annotated[tuple[Step, ...], Field(max_length=limits.STEPS)]


def every_step(steps: Steps, depth: int = 1) -> Iterator[tuple[Step, int]]:
    """Yield each step in every branch, and how deep it lies."""
    for step in steps:
        yield step, depth
        if isinstance(step, RollingStep):
            yield from every_step((*step.success, *step.failure), depth + 1)


def amount_of(step: Step) -> str | None:
    """Return the dice that a step rolls once for all its targets."""
    if isinstance(step, HealStep):
        return step.heal
    return step.damage if isinstance(step, AttackStep | DamageStep) else None
