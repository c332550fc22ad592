"""Conditions, abilities, pools, classes and professions, as a pack holds them (E)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.schema.entries import Entry, Id, Unoffered
from soterion.rules.schema.enums import Attribute, Category
from soterion.rules.schema.fields import AsTyped, Model, Name, Points, Rank, Signed, Whole
from soterion.rules.schema.steps import AttackStep, Hardness, Lasting, Steps, every_step

HELPED = ("rolls", "attacks", "damage", "armor", "evasion", "initiative", "speed")
"""What a bonus can be for, besides a skill."""

Bonuses = Annotated[dict[Name, Signed], Field(max_length=limits.ITEMS)]
Pools = Annotated[dict[Id, Points], Field(max_length=limits.ITEMS)]
NamedPools = Annotated[dict[Name, Points], Field(max_length=limits.ITEMS)]
"""As a pack has them. Checking it turns the names into ids."""
AbilityNames = Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)]
Feet = Annotated[int, Field(ge=1, le=limits.HEALTH), Whole]
LightFeet = Annotated[int, Field(ge=0, le=limits.LIGHT_FEET), Whole]


class Gifts(Model):
    """What goods, or a level of a class, give their bearer."""

    bonuses: Bonuses = Field(default={})
    """By what is helped: rolls, attacks, damage, armor, evasion, initiative, speed, or a skill."""
    abilities: AbilityNames = ()


class WayOut(Model):
    attribute: Attribute = Attribute.STRENGTH
    difficulty: Hardness = Category.AVERAGE


class Effects(Model):
    """What a condition does to its bearer."""

    bonuses: Bonuses = Field(default={})
    """By what is helped or hindered, such as `{ rolls = -2 }`."""
    unaware: bool = False
    """Attacks find the bearer unaware."""
    prevents: tuple[Annotated[Literal["moving", "attacking", "acting"], AsTyped], ...] = Field(default=(), max_length=3)
    escape: WayOut | None = None
    """The check that `escape` makes to end it."""
    light_ft: LightFeet = 0
    """The bearer sheds bright light this far, and dim light twice as far."""


class ConditionKind(Unoffered, Effects, Lasting):
    damage: Rank = 0
    """Taken at the end of each round."""


class Area(Model):
    shape: Annotated[Literal["burst", "cone", "line"], AsTyped]
    feet: Feet
    """A burst's radius, or the length of a cone or line."""


class Ability(Unoffered):
    takes: Annotated[Literal["action", "nothing"], AsTyped] = "action"
    cost: NamedPools = Field(default={})
    range_ft: Feet | None = None
    targets: Annotated[int, Field(ge=1, le=limits.TARGETS), Whole] = 1
    """How many it can be used on at once, if it has no area."""
    area: Area | None = None
    steps: Steps = ()
    bonuses: Bonuses = Field(default={})
    """What it always gives its owner."""
    when: Annotated[Literal["hit", "struck", "round-end"], AsTyped] | None = None
    """Makes it run by itself: on its owner's hit, on a melee hit that its owner takes, or as a round ends."""
    margin: Rank = 0
    """The least margin of a hit that sets it off."""
    weapon: Name | None = None
    """The only weapon whose hits set it off."""

    @model_validator(mode="after")
    def _check_consistent(self) -> Self:
        depths = [depth for _, depth in every_step(self.steps)]
        faults = {
            f"has more than {limits.STEPS} steps": len(depths) > limits.STEPS,
            f"has steps nested more than {limits.STEP_NESTING} deep": max(depths, default=0) > limits.STEP_NESTING,
            "needs steps or bonuses": not (self.steps or self.bonuses),
            'margin and weapon belong to when = "hit"': (self.margin or self.weapon) and self.when != "hit",
            "runs by itself on one character, so it takes no area or targets": self.when
            and (self.area or self.targets > 1),
        }
        if fault := next((fault for fault, applies in faults.items() if applies), None):
            raise BadInput(fault)
        return self

    @property
    def usable(self) -> bool:
        return bool(self.steps) and not self.when

    @property
    def attacks(self) -> bool:
        return any(isinstance(step, AttackStep) for step, _ in every_step(self.steps))

    @property
    def most_targets(self) -> int:
        return limits.TARGETS if self.area else self.targets


class Pool(Unoffered):
    """A pool needs an entry only if it does not refill with rest."""

    refills: Annotated[Literal["rest", "fight", "never"], AsTyped] = "rest"


class Profession(Entry):
    skills: Annotated[tuple[Name, ...], Field(max_length=limits.ITEMS)] = ()
    """Those that the builder suggests."""
    skill_points: Rank | None = None
    """Skill points a level, where they are not the usual number."""
    health_per_level: Rank | None = None


class ClassLevel(Gifts):
    pools: NamedPools = Field(default={})


class CharacterClass(Profession):
    levels: dict[Annotated[int, Field(ge=1, le=limits.RATING), Whole], ClassLevel] = Field(default={})
    """What each level adds."""
