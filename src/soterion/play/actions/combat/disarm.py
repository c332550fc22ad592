"""Disarm (F11)."""

from dataclasses import replace
from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Approach, Menu, Move
from soterion.play.actions.combat.attack import find_weapon
from soterion.play.actions.finding import find_other
from soterion.play.draft.draft import Draft
from soterion.play.effects.movement import approach
from soterion.play.map.reach import drop_on_map, face, find_positions, require_reach
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge, Contest
from soterion.rules.combat.attacks import BARE_HANDS, Attacker, Circumstances
from soterion.rules.combat.distances import melee_reach
from soterion.rules.combat.grappling import keeping_the_weapon
from soterion.rules.combat.slots import Opening
from soterion.rules.equipment.inventory import with_weapon
from soterion.rules.schema.enums import Attribute, Reach
from soterion.rules.schema.lookups import Who
from soterion.rules.schema.places import DIRECTIONS
from soterion.space.points import step


class Grapple(Move, Challenge):
    """The base of Disarm and Wrestle: an attack that has its own skill and ignores armor rating."""

    target: Who
    aware: bool | None = None
    """Whether the target sees it coming. By default it does, unless surprised, unconscious or struck from behind."""

    is_attack = True

    def contest(self, draft: Draft, who: Character, target: Character, skill: str, reach: int) -> Contest:
        move = draft.book.skills[skill]
        require_reach(draft, who, target, reach, move.name)
        face(draft, who, draft.table.at(target))
        draft.allow()
        how = Circumstances(difficulty=self.difficulty, steps=self.steps, modifier=self.modifier, aware=self.aware)
        attacker = Attacker(who, BARE_HANDS, draft.rules, how, draft.surprised, find_positions(draft, who))
        return replace(attacker.contest(target, move=move, armor_counts=False), deed=move.name)


class Disarm(Grapple):
    """Knock a foe's weapon away. Even if it holds on, it loses its next attack."""

    do: Literal["disarm"] = "disarm"
    approach: Approach = False
    """On a map, first walk into reach, if that is needed and a walk will do."""

    menu = Menu.ATTACKS
    situations_from = "disarm"

    def perform(self, draft: Draft, who: Character) -> None:
        target = find_other(draft, who, self.target)
        weapon = next((each for each in target.wielded if not each.natural), None)
        if not weapon:
            raise Refusal(f"{target.name} holds no weapon; attack or wrestle instead")
        reach = melee_reach(find_weapon(draft, who, None, Reach.MELEE), draft.rules)
        if self.approach and not approach(draft, who, target, reach):
            return
        attempt = self.contest(draft, who, target, "disarm", reach)
        roll, draft.opening = draft.roll(attempt), Opening.MELEE
        if not attempt.won_by(roll):
            draft.say("", who, target, disarmed=False)
            return
        draft.change_fighter(target, lost_attack=True)
        number = keeping_the_weapon(who, attempt.margin(roll), draft.rules)
        holding = draft.contest(target, Attribute.STRENGTH, number, opponent=who)
        if holding.won_by(draft.roll(holding)):
            draft.say(f"{target.name} keeps hold of the {weapon.name}", target, disarmed=False)
            return
        feet = draft.dice_for(target).roll(8, f"how far the {weapon.name} flies")
        way = DIRECTIONS[draft.dice_for(target).roll(8, f"which way the {weapon.name} flies") - 1]
        draft.put(with_weapon(draft.table[target.id], weapon, place=Place.DROPPED))
        if (ground := draft.table.map) and (here := draft.table.at(target)):
            there = step(here, 45 * DIRECTIONS.index(way), feet)
            stopped = draft.rules.rulings.walls_stop_weapons
            drop_on_map(draft, target, weapon, ground.barriers.stop(here, there) if stopped else there)
        lands = f"{target.name}'s {weapon.name} lands {feet} ft {way}"
        draft.say(lands, target, disarmed=True, feet=feet, direction=way)
