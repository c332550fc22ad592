"""The plain attack, and the steps that all attacks share: choosing the weapon, checking range, and dealing damage."""

from dataclasses import replace
from typing import Literal

from soterion.dice.rolls import Roll
from soterion.errors import Refusal
from soterion.names import Index, listed
from soterion.play.actions.base import Approach, Menu, Move
from soterion.play.actions.finding import find_goods_by_id, find_other
from soterion.play.draft.draft import Draft
from soterion.play.effects.movement import approach
from soterion.play.effects.triggers import run_hit_triggers
from soterion.play.effects.wounds import wound
from soterion.play.map.reach import drop_on_map, face, find_positions, require_reach
from soterion.rules.characters.belongings import Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.combat.attacks import BARE_HANDS, Attacker, Circumstances, Strike, reach_of, throwing_range
from soterion.rules.combat.distances import attack_reach
from soterion.rules.combat.slots import FollowUp, Opening, SlotKind, first_weapon, follow_ups
from soterion.rules.equipment.inventory import after_a_shot, shots_left, with_weapon
from soterion.rules.schema.enums import Reach
from soterion.rules.schema.lookups import Who

UNARMED = "unarmed"


def find_weapon(draft: Draft, who: Character, name: str | None, *reaches: Reach) -> Weapon:
    """Return the named weapon, or else the first at hand with one of these reaches."""
    if name is None:
        fitting = (each for each in who.wielded if not reaches or reach_of(each, draft.rules) in reaches)
        return next(fitting, BARE_HANDS)
    owned = {each.name: each for each in reversed((*who.wielded, *who.weapons))} | {UNARMED: BARE_HANDS}
    weapon = find_goods_by_id(who, who.weapons, name) or owned.get(name)
    weapon = weapon or Index("weapon", owned, [(BARE_HANDS.name, UNARMED), (BARE_HANDS.group, UNARMED)]).get(name)
    if weapon and (weapon is BARE_HANDS or weapon in who.wielded):
        return weapon
    at_hand = listed([*(each.name for each in who.wielded), UNARMED], "or")
    if not weapon:
        raise Refusal(f"{who.name} has no {name}; attack with {at_hand}")
    remedy = f"{'pick it up' if weapon.place is Place.DROPPED else 'draw it'} first, or attack with {at_hand}"
    draft.require(False, f"{who.name}'s {weapon.name} is {weapon.place}; {remedy}")
    return weapon


def require_rank(draft: Draft, who: Character, skill: str) -> None:
    trained = who.rank(skill) or draft.rules.rulings.untrained_moves
    draft.require(trained, f"{who.name} has no rank in {draft.book.skills[skill].name}; make a plain attack")


def prepare_attacker(draft: Draft, who: Character, weapon: Weapon, how: Circumstances, shots: int = 1) -> Attacker:
    """Return the attacker, or refuse if the weapon cannot be used this way or has too few shots left."""
    attacker = Attacker(who, weapon, draft.rules, how, draft.surprised, find_positions(draft, who))
    reach = attacker.skill.reach
    if how.thrown and (weapon is BARE_HANDS or weapon.natural or reach is Reach.BOW):
        raise Refusal(f"{who.name} cannot throw {weapon.name}; attack without throwing")
    if reach is Reach.THROWN and how.distance_ft:
        most = throwing_range(who, weapon, draft.rules)
        too_far = f"{how.distance_ft} ft is out of range: {who.name} can throw {weapon.name} {most} ft; move closer"
        draft.require(how.distance_ft <= most, too_far)
    if reach is not Reach.MELEE:
        left = shots_left(who, weapon, draft.rules)
        enough = left is None or left >= shots
        draft.require(enough, f"{who.name} has {left} shots left for {weapon.name}; get more, or name another weapon")
    return attacker


def take_aim(draft: Draft, attacker: Attacker, *targets: Character) -> None:
    """Check that the attack can reach every target, and turn the attacker to face the first."""
    who, how = attacker.who, attacker.how
    for target in targets:
        if draft.table.map:
            most, melee = attack_reach(attacker), attacker.skill.reach is Reach.MELEE
            require_reach(draft, who, target, most, attacker.weapon.name, how.distance_ft, by_hand=melee)
        if attacker.skill.reach is not Reach.MELEE and how.beyond_bow_table(motion := attacker.motion_of(target)):
            why = f"Nobody can hit a {motion} target in a {how.wind} wind; choose a slower target, or attack in melee"
            draft.require(draft.rules.rulings.beyond_bow_table == "impossible", why)
    face(draft, who, draft.table.at(targets[0]))


def spend_ammunition(draft: Draft, attacker: Attacker, target: Character) -> None:
    """Use up the ammunition of a shot, or drop a thrown weapon at the target."""
    who, weapon = draft.table[attacker.who.id], attacker.weapon
    if reach_of(weapon, draft.rules) is not Reach.MELEE:
        current = next(each for each in who.weapons if (each.name, each.place) == (weapon.name, weapon.place))
        draft.put(after_a_shot(who, current, draft.rules))
    elif attacker.how.thrown and weapon in who.weapons:
        draft.put(with_weapon(who, weapon, place=Place.DROPPED))
        drop_on_map(draft, who, weapon, draft.table.at(target))
        draft.say(f"The {weapon.name} leaves {who.name}'s hand", who)


def roll_strike(draft: Draft, strike: Strike, *, critical: bool = False) -> int:
    """Roll a strike, and deal its damage if it hits."""
    return resolve_hit(draft, strike, draft.roll(strike.contest), critical=critical)


def resolve_hit(draft: Draft, strike: Strike, roll: Roll, *, critical: bool = False) -> int:
    contest = strike.contest
    if not contest.won_by(roll) or not contest.opponent_id:
        return 0
    terms, by = strike.damage.terms(contest.margin(roll)), draft.table[contest.actor_id]
    damage = wound(draft, contest.opponent_id, terms, by=by, nonlethal=strike.damage.nonlethal, critical=critical)
    return damage + run_hit_triggers(draft, strike, contest.margin(roll))


class Attack(Move, Circumstances):
    """Strike, shoot or throw at one target."""

    do: Literal["attack"] = "attack"
    target: Who
    approach: Approach = False
    """On a map, first walk into reach, if that is needed and a walk will do."""

    menu = Menu.ATTACKS
    is_attack = True
    fits = tuple(kind for kind in SlotKind if kind is not SlotKind.LOOSE)

    @property
    def is_plain_attack(self) -> bool:
        return not (self.weapon or self.thrown)

    def perform(self, draft: Draft, who: Character) -> None:
        target, follow_up = find_other(draft, who, self.target), _find_follow_up(draft, who)
        weapon = follow_up.weapon if follow_up and not self.weapon else find_weapon(draft, who, self.weapon)
        attacker = prepare_attacker(draft, who, weapon, self)
        melee = attacker.skill.reach is Reach.MELEE
        if follow_up:
            shoots = follow_up.kind is SlotKind.SECOND_SHOT
            if follow_up.kind in (SlotKind.OFF_HAND, SlotKind.NATURAL):
                suits = (weapon.name, weapon.group) == (follow_up.weapon.name, follow_up.weapon.group)
            else:
                suits = (reach_of(weapon, draft.rules) is Reach.MELEE) != shoots
            advice = f"In the {follow_up.kind.words} slot, attack with {follow_up.weapon.name} or pass"
            draft.require(suits and (melee or shoots), advice)
        if self.approach and melee and draft.table.map:
            if not approach(draft, who, target, attack_reach(attacker)):
                return
            attacker = replace(attacker, positions=find_positions(draft, who))
        take_aim(draft, attacker, target)
        draft.allow()
        strike = attacker.strike(target, move=follow_up.move if follow_up else None)
        draft.foresee([strike])
        draft.say("", target, vague="", damage=roll_strike(draft, strike))
        spend_ammunition(draft, attacker, target)
        # A weapon with a slot of its own would otherwise strike twice.
        leads = weapon not in who.wielded[1:] or weapon == first_weapon(who, draft.rules)
        draft.opening = (Opening.BLOW if leads else Opening.MELEE) if melee else Opening.SHOT


def _find_follow_up(draft: Draft, who: Character) -> FollowUp | None:
    fighter, slot = draft.fighter(who), draft.slot
    if not (slot and fighter and fighter.opening):
        return None
    earned = follow_ups(who, fighter.opening, draft.rules)
    return next((each for each in earned if (each.kind, each.number) == (slot.kind, slot.number)), None)
