"""Damage, First Aid and healing (H)."""

from typing import ClassVar, Literal

from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action, Approach, Menu, Move
from soterion.play.actions.finding import find_targets
from soterion.play.draft.draft import Draft
from soterion.play.effects.amounts import roll_amount
from soterion.play.effects.movement import approach
from soterion.play.effects.wounds import update_character, wound
from soterion.play.map.reach import require_reach
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import healed, status, vitals
from soterion.rules.checks.contests import Challenge
from soterion.rules.schema.amounts import PointsOrDice
from soterion.rules.schema.enums import Origin, Status
from soterion.rules.schema.lookups import Several, Who
from soterion.rules.terms import Breakdown, Term


class _HealthChange(Action):
    target: Who | None = None
    targets: Several = ()

    menu = Menu.HEALTH
    ticks_targets = True
    preparable = True
    other_spellings: ClassVar[dict[str, str]] = {"actor": "target"}


class Damage(_HealthChange):
    """Take points off a character's Health Pool, with no check and no armor."""

    do: Literal["damage"] = "damage"
    amount: PointsOrDice
    """A number, or dice such as 2d8+3."""
    nonlethal: bool = False

    def play(self, draft: Draft) -> None:
        targets = find_targets(draft, self.target, self.targets)
        terms = Breakdown((Term("Narrator's call", roll_amount(draft, self.amount, "damage", targets), Origin.TABLE),))
        damage = sum(wound(draft, who.id, terms, nonlethal=self.nonlethal) for who in targets)
        draft.say("", *targets, vague="", damage=damage)


class FirstAid(Move, Challenge):
    """Stop a dying character's bleeding."""

    do: Literal["first-aid"] = "first-aid"
    target: Who
    approach: Approach = False
    """On a map, first walk into reach, if that is needed and a walk will do."""

    menu = Menu.CHECKS

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        return {"difficulty"}

    def perform(self, draft: Draft, who: Character) -> None:
        rules, target, skill = draft.rules, draft.who(self.target, "target"), draft.book.skills["first-aid"]
        if (state := status(target, rules)) is not Status.DYING:
            raise Refusal(f"{target.name} is {state}, and First Aid is for the dying")
        if self.approach and not approach(draft, who, target, rules.rulings.touch_reach_ft):
            return
        require_reach(draft, who, target, rules.rulings.touch_reach_ft, skill.name)
        number = self.target_number(self.base(rules.rulings.first_aid_difficulty, skill, rules), rules)
        attempt = draft.contest(who, skill, number)
        success = attempt.won_by(draft.roll(attempt))
        draft.say(f"{target.name} {'stops' if success else 'is still'} bleeding", target, stable=success)
        update_character(draft, draft.table[target.id].having(stable=success))


class Heal(_HealthChange):
    """Give back points of the Health Pool, and of Core."""

    do: Literal["heal"] = "heal"
    amount: PointsOrDice = 0
    """A number, or dice such as 2d8+3."""
    core: PointsOrDice = 0

    def play(self, draft: Draft) -> None:
        targets = find_targets(draft, self.target, self.targets)
        if not (self.amount or self.core):
            raise BadInput("heal takes an amount, or core")
        pool, core = roll_amount(draft, self.amount, "healing", targets), roll_amount(draft, self.core, "Core", targets)
        draft.say("", *targets, vague="", healed=sum(self._heal(draft, who, pool, core) for who in targets))

    def _heal(self, draft: Draft, who: Character, pool: int, core: int) -> int:
        rules = draft.rules
        draft.require(not who.state.dead, f"{who.name} is dead, and past healing")
        mended = healed(who.having(dead=False), rules, pool=pool, core=core)
        was, now = vitals(who, rules), vitals(mended, rules)
        gains = f"{now.health - was.health} Health" + (f" and {now.core - was.core} Core" if self.core else "")
        draft.say(f"{who.name} regains {gains}", who, vague=f"{who.name} is healed")
        update_character(draft, mended)
        return int(now.health - was.health)
