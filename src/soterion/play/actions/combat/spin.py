"""Spin Attack (F8)."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Menu, Move
from soterion.play.actions.combat.attack import find_weapon, prepare_attacker, require_rank, resolve_hit, take_aim
from soterion.play.actions.finding import find_other, find_several
from soterion.play.draft.draft import Draft
from soterion.rules.characters.character import Character
from soterion.rules.combat.attacks import Circumstances
from soterion.rules.schema.enums import Reach
from soterion.rules.schema.lookups import Several


class SpinAttack(Move, Circumstances):
    """Take the whole round for one melee roll, measured against each of several foes."""

    do: Literal["spin-attack"] = "spin-attack"
    targets: Several

    menu = Menu.ATTACKS
    is_attack = True
    whole_round = True

    def perform(self, draft: Draft, who: Character) -> None:
        targets = [find_other(draft, who, each.id, "targets") for each in find_several(draft, self.targets, "targets")]
        most = draft.rules.rulings.spin_attack_targets
        if not targets:
            raise Refusal("Name at least one target")
        draft.require(len(targets) <= most, f"A Spin Attack reaches at most {most} foes, not {len(targets)}")
        require_rank(draft, who, "spin-attack")
        attacker = prepare_attacker(draft, who, find_weapon(draft, who, self.weapon, Reach.MELEE), self)
        if attacker.skill.reach is not Reach.MELEE:
            raise Refusal("A Spin Attack is made in melee; name a melee weapon, and do not throw it")
        take_aim(draft, attacker, *targets)
        draft.allow()
        strikes = [attacker.strike(target, move=draft.book.skills["spin-attack"]) for target in targets]
        draft.foresee(strikes, shares_roll=True)
        roll = draft.roll(strikes[0].contest)
        for strike in strikes[1:]:
            draft.measure(strike.contest, roll)
        draft.say("", *targets, vague="", damage=sum(resolve_hit(draft, strike, roll) for strike in strikes))
