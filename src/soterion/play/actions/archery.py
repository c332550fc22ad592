"""Critical Shot and Rapid Shot (F9, F10)."""

from typing import ClassVar, Literal

from soterion.errors import Refusal
from soterion.play.actions.attack import land, ready, spend, weapon_for
from soterion.play.actions.base import Move, Several, Who, other
from soterion.play.draft import Draft
from soterion.rules.archery import RAPID_SHOTS, critical_shot, rapid_shot
from soterion.rules.attacks import Attacker, Circumstances, Strike, reach_of
from soterion.rules.character import Character
from soterion.rules.words import Reach


def require_rank(draft: Draft, who: Character, skill: str) -> None:
    trained = who.rank(skill) or draft.rules.rulings.untrained_moves
    draft.require(trained, f"{who.name} has no rank in {draft.book.skills[skill].name}; make a plain attack")


def archer(draft: Draft, who: Character, skill: str, how: Circumstances, shots: int = 1) -> Attacker:
    bow = weapon_for(draft, who, how.weapon, Reach.BOW)
    name = draft.book.skills[skill].name
    draft.require(reach_of(bow, draft.rules) is Reach.BOW, f"{name} needs a bow or crossbow in hand; draw one first")
    require_rank(draft, who, skill)
    return ready(draft, who, bow, how, shots)


def shoot_critically(draft: Draft, shooter: Attacker, target: Character) -> None:
    strike = critical_shot(shooter, target)
    draft.foresee([strike])
    draft.report(target, damage=land(draft, strike, critical=True))
    spend(draft, shooter)


class CriticalShot(Move, Circumstances):
    """Take a round to aim one arrow that wounds Core as well."""

    do: Literal["critical-shot"] = "critical-shot"
    target: Who

    is_attack: ClassVar[bool] = True

    def perform(self, draft: Draft, who: Character) -> None:
        shoot_critically(draft, archer(draft, who, "critical-shot", self), other(draft, who, self.target))


class RapidShot(Move, Circumstances):
    """Loose up to eight arrows in one round, each harder than the last."""

    do: Literal["rapid-shot"] = "rapid-shot"
    targets: Several
    """One name a shot."""

    is_attack: ClassVar[bool] = True

    def perform(self, draft: Draft, who: Character) -> None:
        rulings, shots = draft.rules.rulings, len(self.targets)
        targets = [other(draft, who, name, "targets") for name in self.targets]
        if not targets:
            raise Refusal("Name a target for each shot")
        draft.require(
            shots == RAPID_SHOTS or (shots < RAPID_SHOTS and rulings.rapid_shot_fewer),
            f"A Rapid Shot is {'at most ' * rulings.rapid_shot_fewer}{RAPID_SHOTS} shots, not {shots}",
        )
        shooter = archer(draft, who, "rapid-shot", self, shots)

        def shot(earlier: int) -> Strike:
            target = draft.table[targets[earlier].name] if rulings.rapid_shots_land_in_turn else targets[earlier]
            return rapid_shot(shooter, target, earlier)

        draft.foresee(map(shot, range(shots)))
        damage = 0
        for earlier in range(shots):
            damage += land(draft, shot(earlier))
            spend(draft, shooter)
        draft.report(*targets, damage=damage)
