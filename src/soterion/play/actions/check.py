"""Skill and attribute checks (D5 to D7, S)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.dice.rolls import Roll
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Move, Who, other
from soterion.play.draft import Draft, numbers_open
from soterion.play.table import Device
from soterion.rules import checks
from soterion.rules.character import Character
from soterion.rules.content import Situation, Skill
from soterion.rules.contest import Challenge, Contest, contest
from soterion.rules.fields import Line, Name, Whole
from soterion.rules.ladder import Base
from soterion.rules.lookups import SkillId
from soterion.rules.state import Disguise
from soterion.rules.words import Attribute, Category


class Trial(Challenge):
    """What is to be rolled, whoever rolls it."""

    skill: SkillId | None = None
    attribute: Attribute | None = None
    target: Who | None = None
    purpose: Line = ""
    """What it is meant to achieve, for the log."""
    bad_weather: bool = False
    """Climb: a step harder."""
    damage: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    """Concentration: the damage just taken, which sets the difficulty."""
    no_tools: bool = False
    """Craft: the job needs no tools, so it can be tried with no kit."""
    makes: Name | None = None
    """Craft: the name of the device that it makes."""

    @model_validator(mode="after")
    def _one_thing_to_roll(self) -> Self:
        if (self.skill is None) == (self.attribute is None):
            raise BadInput("a check takes either a skill or an attribute")
        if self.damage and self.difficulty is not None:
            raise BadInput("damage sets the difficulty; give only one of them")
        return self

    def rolled_with(self, draft: Draft) -> Skill | Attribute:
        using = self.attribute or draft.book.skill(self.skill or "")
        effect = using.effect if isinstance(using, Skill) else None
        for field, owner in SKILL_FIELDS.items():
            if getattr(self, field) and effect != owner:
                raise BadInput(f"{field}: belongs to a {owner.title()} check")
        if isinstance(using, Skill) and not using.attribute:
            raise Refusal(f"{using.name} is passive: it counts by itself and is never rolled")
        return using

    def attempt(self, draft: Draft, who: Character) -> None:
        rules, using = draft.rules, self.rolled_with(draft)
        skill = using if isinstance(using, Skill) else None
        target = other(draft, who, self.target) if self.target else None
        base = self._base(draft, who, skill)
        number = self.target_number(base, rules, *([checks.weather(base, rules)] if self.bad_weather else []))
        if skill:
            number += checks.opposition(skill, target, rules)
        trying = contest(who, using, number, rules, opponent=target)
        roll = draft.roll(trying)
        if self.purpose:
            draft.say(f"Purpose: {self.purpose}", who)
        self._follow(draft, who, skill.effect if skill else None, trying, roll)

    def _base(self, draft: Draft, who: Character, skill: Skill | None) -> Base:
        base = self.base(Category.AVERAGE, skill, draft.rules)
        if not skill:
            return base
        kit = checks.missing_kit(who, skill, base, draft.rules)
        draft.require(not kit, f"{who.name} needs a {kit} for that; buy or borrow one")
        if skill.effect == "craft" and isinstance(base, Situation) and base.id == "none":
            draft.require(self.no_tools, "Crafting with no kit is possible only if the job needs no tools (no_tools)")
        return checks.distraction(self.damage, skill, draft.rules) if self.damage else base

    def _follow(self, draft: Draft, who: Character, effect: str | None, trying: Contest, roll: Roll) -> None:
        success = trying.won_by(roll)
        if effect == "climb":
            feet = checks.feet_climbed(who, success=success, rules=draft.rules)
            went = f"climbs {feet} ft" if feet > 0 else f"slips {-feet} ft" if feet else "gains no height"
            draft.say(f"{who.name} {went}", who, feet=feet)
        elif effect == "disguise":
            worn = Disguise(score=roll.total + trying.bonus.total, against=trying.target.total, fumble=roll.fumble)
            draft.put(who.having(disguise=worn))
        elif self.makes and success:
            number = checks.device_target(trying.target.total, trying.margin(roll))
            draft.put_device(Device(name=self.makes, disable=number, open=numbers_open(who) and not draft.secret))
            made = f"{who.name} makes {self.makes}"
            draft.say(f"{made}, which takes {number} to disable", who, vague=made, device_target=number)


SKILL_FIELDS = {"bad_weather": "climb", "damage": "concentration", "no_tools": "craft", "makes": "craft"}


class Check(Move, Trial):
    """Roll a skill or an attribute."""

    do: Literal["check"] = "check"

    def perform(self, draft: Draft, who: Character) -> None:
        self.attempt(draft, who)
