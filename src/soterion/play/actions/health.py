"""Damage, First Aid and rest (H)."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import Refusal
from soterion.play import grips
from soterion.play.actions.base import Action, Move, Who
from soterion.play.draft import Draft
from soterion.play.wounds import become, wound
from soterion.rules.character import Character
from soterion.rules.contest import Challenge, contest
from soterion.rules.fields import Points, Whole
from soterion.rules.health import rested, status, vitals
from soterion.rules.terms import Breakdown, Term
from soterion.rules.words import Origin, Status

Hours = Annotated[int, Field(ge=0, le=limits.HOURS), Whole]


class Damage(Action):
    """Take points off a character's Health Pool, with no roll and no armor."""

    do: Literal["damage"] = "damage"
    target: Who
    amount: Points
    nonlethal: bool = False

    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}

    def play(self, draft: Draft) -> None:
        terms = Breakdown((Term("Narrator's call", self.amount, Origin.TABLE),))
        target = draft.who(self.target, "target")
        draft.report(target, damage=wound(draft, target.name, terms, nonlethal=self.nonlethal))


class FirstAid(Move, Challenge):
    """Stop a dying character's bleeding."""

    do: Literal["first-aid"] = "first-aid"
    target: Who

    def perform(self, draft: Draft, who: Character) -> None:
        rules, target, skill = draft.rules, draft.who(self.target, "target"), draft.book.skills["first-aid"]
        if (state := status(target, rules)) is not Status.DYING:
            raise Refusal(f"{target.name} is {state}, and First Aid is for the dying")
        number = self.target_number(self.base(rules.rulings.first_aid_difficulty, skill, rules), rules)
        attempt = contest(who, skill, number, rules)
        success = attempt.won_by(draft.roll(attempt))
        draft.say(f"{target.name} {'stops' if success else 'is still'} bleeding", target, stable=success)
        become(draft, target.having(stable=success))


def recover(draft: Draft, who: Character, hours: int) -> None:
    before, mended = vitals(who, draft.rules), rested(who, hours, draft.rules)
    after = vitals(mended, draft.rules)
    rests = f"{who.name} rests {hours} hour{'s' * (hours != 1)}"
    draft.say(
        f"{rests}: Health Pool +{after.health - before.health}, Core +{after.core - before.core}", who, vague=rests
    )
    become(draft, mended)


class Rest(Action):
    """Rest for some hours: every 8 mend the Health Pool, and every 24 a point of Core."""

    do: Literal["rest"] = "rest"
    actor: Who
    hours: Hours = 8

    other_spellings: ClassVar[dict[str, str]] = {"target": "actor"}

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        state = status(who, draft.rules)
        if state is Status.DEAD:
            raise Refusal(f"{who.name} is dead")
        draft.require(
            state is not Status.DYING or draft.rules.rulings.dying_can_rest,
            f"{who.name} is dying and cannot rest; give First Aid first",
        )
        grips.let_go(draft, who.name)
        recover(draft, who, self.hours)
