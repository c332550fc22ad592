"""Critical Shot and Rapid Shot (F9, F10)."""

from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import Refusal
from soterion.play.actions.base import Menu, Move
from soterion.play.actions.combat import attack
from soterion.play.actions.finding import find_other
from soterion.play.draft.draft import Draft
from soterion.play.state.fight import Aim
from soterion.rules.characters.character import Character
from soterion.rules.combat.archery import RAPID_SHOTS, critical_shot, rapid_shot
from soterion.rules.combat.attacks import Attacker, Circumstances, Strike, reach_of
from soterion.rules.combat.distances import RAPID_SHOT_CONE
from soterion.rules.combat.slots import SlotKind
from soterion.rules.schema.enums import Reach
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import Names, Who
from soterion.space.points import bearing, span


def prepare_archer(draft: Draft, who: Character, skill: str, how: Circumstances, shots: int = 1) -> Attacker:
    bow = attack.find_weapon(draft, who, how.weapon, Reach.BOW)
    name = draft.book.skills[skill].name
    draft.require(reach_of(bow, draft.rules) is Reach.BOW, f"{name} needs a bow or crossbow in hand; draw one first")
    attack.require_rank(draft, who, skill)
    return attack.prepare_attacker(draft, who, bow, how, shots)


def shoot_critically(draft: Draft, shooter: Attacker, target: Character) -> None:
    attack.take_aim(draft, shooter, target)
    strike = critical_shot(shooter, target)
    draft.foresee([strike], critical=True)
    draft.say("", target, vague="", damage=attack.roll_strike(draft, strike, critical=True))
    attack.spend_ammunition(draft, shooter, target)


class CriticalShot(Move, Circumstances):
    """Take a round to aim one arrow that wounds Core as well."""

    do: Literal["critical-shot"] = "critical-shot"
    target: Who

    menu = Menu.ATTACKS
    is_attack = True
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        shooter, target = prepare_archer(draft, who, "critical-shot", self), find_other(draft, who, self.target)
        if not draft.slot:
            shoot_critically(draft, shooter, target)
            return
        attack.take_aim(draft, shooter, target)
        draft.foresee([critical_shot(shooter, target)], critical=True)
        draft.change_fighter(who, aim=Aim(target=target.id, how=_merge_circumstances(Circumstances(), self)))
        draft.say(f"{who.name} takes aim at {target.name}", who, target)


def _merge_circumstances(declared: Circumstances, typed: Circumstances) -> Circumstances:
    given = typed.model_fields_set & Circumstances.model_fields.keys()
    return declared.but(**{field: getattr(typed, field) for field in given})


class Loose(Move, Circumstances):
    """Shoot the Critical Shot as it was declared, at the end of the round."""

    do: Literal["loose"] = "loose"
    target: Who | None = None
    """By default, the one aimed at."""

    menu = Menu.ATTACKS
    fight_only = True
    is_attack = True
    whole_round = True
    fits = (SlotKind.LOOSE,)

    def perform(self, draft: Draft, who: Character) -> None:
        fighter = draft.fighter(who)
        aim = fighter.aim if fighter else None
        if self.target:
            target = find_other(draft, who, self.target)
            as_declared = not aim or aim.target == target.id
            draft.require(as_declared, f"{who.name} aimed at another; loose as declared, or pass")
        elif aim:
            target = draft.table[aim.target]
            draft.require(not target.state.away, f"{target.name} is out of sight")
        else:
            raise Refusal(f"{who.name} is aiming at nobody; make a critical-shot")
        draft.change_fighter(who, aim=None)
        how = _merge_circumstances(aim.how, self) if aim else self
        shoot_critically(draft, prepare_archer(draft, who, "critical-shot", how), target)


class LayOutArrows(Move):
    """Put eight arrows within instant reach, ready for a Rapid Shot. In a fight it takes the round."""

    do: Literal["lay-out-arrows"] = "lay-out-arrows"

    menu = Menu.ATTACKS
    one_tap = True
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        prepare_archer(draft, who, "rapid-shot", Circumstances())
        draft.require(not (draft.slot and who.state.arrows_laid_out), f"{who.name}'s arrows are already laid out")
        draft.put(who.having(arrows_laid_out=True))
        draft.say(f"{who.name} lays out arrows", who)


def _require_one_cone(draft: Draft, who: Character, targets: list[Character]) -> None:
    here, places = draft.table.at(who), filter(None, map(draft.table.at, targets))
    if here and (bearings := [bearing(here, there) for there in places if there != here]):
        spread = round(span(bearings), 6)
        too_wide = f"Those targets are {ceil(spread)}° apart, and a Rapid Shot stays within {RAPID_SHOT_CONE}°"
        draft.require(spread <= RAPID_SHOT_CONE, too_wide)


class RapidShot(Move, Circumstances):
    """Loose up to eight arrows in one round, each harder than the last."""

    do: Literal["rapid-shot"] = "rapid-shot"
    targets: Annotated[tuple[Name, ...], Field(max_length=limits.CHARACTERS), Names("shots")]
    """One name a shot."""

    menu = Menu.ATTACKS
    is_attack = True
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        rulings, shots = draft.rules.rulings, len(self.targets)
        at_most = "at most " if rulings.rapid_shot_fewer else ""
        targets = [find_other(draft, who, name, "targets") for name in self.targets]
        if not targets:
            raise Refusal("Name a target for each shot")
        allowed = shots == RAPID_SHOTS or (shots < RAPID_SHOTS and rulings.rapid_shot_fewer)
        draft.require(allowed, f"A Rapid Shot is {at_most}{RAPID_SHOTS} shots, not {shots}")
        shooter = prepare_archer(draft, who, "rapid-shot", self, shots)
        draft.require(who.state.arrows_laid_out or not draft.table.fight, f"{who.name} must lay out arrows first")
        attack.take_aim(draft, shooter, *targets)
        _require_one_cone(draft, who, targets)
        draft.put(who.having(arrows_laid_out=False))

        def shot(earlier: int) -> Strike:
            target = draft.table[targets[earlier].id] if rulings.rapid_shots_land_in_turn else targets[earlier]
            return rapid_shot(shooter, target, earlier)

        draft.foresee(map(shot, range(shots)))
        if draft.dice:
            draft.dice.planned = shots
        damage = 0
        for earlier in range(shots):
            damage += attack.roll_strike(draft, shot(earlier))
            attack.spend_ammunition(draft, shooter, targets[earlier])
        draft.say("", *targets, vague="", damage=damage)
