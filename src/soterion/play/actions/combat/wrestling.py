"""Wrestling: holds, locks and escapes (F12)."""

from dataclasses import replace
from typing import Annotated, Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Menu, Move
from soterion.play.actions.combat.disarm import Grapple
from soterion.play.actions.finding import find_other
from soterion.play.draft.draft import Draft
from soterion.play.effects import grips
from soterion.play.effects.wounds import wound
from soterion.play.state.table import Table
from soterion.rules.abilities.conditions import find_condition, remove_condition
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake
from soterion.rules.characters.state import Grip
from soterion.rules.checks.contests import Challenge
from soterion.rules.combat import grappling
from soterion.rules.schema.enums import Attribute
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import Names, Who


class Wrestle(Grapple):
    """Seize a foe: a margin of 5 is a hold, and 16 a lock."""

    do: Literal["wrestle"] = "wrestle"

    menu = Menu.ATTACKS
    situations_from = "wrestling"
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        target = find_other(draft, who, self.target)
        too_large = grappling.too_large_to_grip(who, target, draft.rules)
        draft.require(not too_large, f"{target.name} is too large for {who.name} to grip; attack instead")
        draft.require(is_awake(target, draft.rules), f"{target.name} is already down; name another target")
        attempt = self.contest(draft, who, target, "wrestling", draft.rules.rulings.touch_reach_ft)
        attempt = replace(attempt, target=attempt.target + grappling.seasoning(target, draft.rules))
        roll = draft.roll(attempt)
        kind = grappling.grip_for(attempt.margin(roll)) if attempt.won_by(roll) else None
        if kind:
            draft.put(draft.table[target.id].having(grip=Grip(by=who.id, kind=kind, margin=attempt.margin(roll))))
        got = f"has {target.name} in a {kind}" if kind else f"gets no grip on {target.name}"
        draft.say(f"{who.name} {got}", who, target, grip=kind or "none")


class Escape(Move, Challenge):
    """Break out of a grip with a Strength check. Each try from a lock hurts. Or end a condition that allows it."""

    do: Literal["escape"] = "escape"
    target: Who | None = None
    """The wrestler; it need not be named."""
    condition: Annotated[Name, Names("own condition")] | None = None
    """By default a grip comes first, then the oldest condition that can be escaped."""

    menu = Menu.FIGHT
    while_held = True
    while_helpless = True

    @classmethod
    def list_narrators_fields(cls, table: Table, who: Character) -> set[str]:
        return {"difficulty"}

    @classmethod
    def needless_fields(cls, actor: Character) -> set[str]:
        return set() if actor.state.grip else {"target"}

    def perform(self, draft: Draft, who: Character) -> None:
        grip, rules = who.state.grip, draft.rules
        if self.condition or not grip:
            self._escape_condition(draft, who)
            return
        wrestler = draft.table[grip.by]
        if self.target and (named := draft.who(self.target, "target")).id != wrestler.id:
            raise Refusal(f"{who.name} is not held by {named.name}")
        number = self.target_number(grappling.escape_base(rules), rules)
        number += grappling.grip_strength(grip, wrestler, rules)
        attempt = draft.contest(who, Attribute.STRENGTH, number, opponent=wrestler)
        escaped = attempt.won_by(draft.roll(attempt))
        if escaped:
            draft.put(who.having(grip=None))
        draft.say(f"{who.name} {'breaks free' if escaped else 'is still held'}", who, escaped=escaped)
        damage = 0
        if grip.kind == "lock":
            pain = grappling.lock_damage(grip, who, rules)
            damage = wound(draft, who.id, pain, by=wrestler, nonlethal=rules.rulings.lock_is_nonlethal)
        draft.say("", who, vague="", damage=damage)

    def _escape_condition(self, draft: Draft, who: Character) -> None:
        named = [find_condition(who, self.condition, draft.book)] if self.condition else who.state.conditions
        condition = next((each for each in named if each and each.escape), None)
        if not (condition and condition.escape):
            raise Refusal(f"{who.name} is not held" + (f" by {self.condition}" if self.condition else ""))
        way, rules = condition.escape, draft.rules
        attempt = draft.contest(who, way.attribute, self.target_number(self.base(way.difficulty, None, rules), rules))
        if escaped := attempt.won_by(draft.roll(attempt)):
            draft.put(remove_condition(who, condition))
        draft.say(f"{who.name} is {'free of' if escaped else 'still under'} {condition.name}", who, escaped=escaped)


class KeepGrip(Move):
    """Spend the round keeping a hold or lock."""

    do: Literal["keep-grip"] = "keep-grip"
    target: Who | None = None
    """The one who is held; it need not be named."""

    menu = Menu.FIGHT
    one_tap = True
    keeps_grip = True
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        held = grips.list_held_by(draft, who)
        if not held:
            raise Refusal(f"{who.name} is holding nobody; wrestle first")
        if self.target and (named := draft.who(self.target, "target")) not in held:
            raise Refusal(f"{who.name} is not holding {named.name}")
        for each in held:
            kind = each.state.grip.kind if each.state.grip else None
            draft.say(f"{who.name} keeps {each.name} in a {kind}", who, each, grip=kind)
