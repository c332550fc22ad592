"""Initiative, and the slots that a fighter has in a round (F7, F8, F13)."""

from dataclasses import dataclass

from soterion.rules.characters.belongings import Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import bonus_terms
from soterion.rules.characters.scores import modifier, score
from soterion.rules.combat.attacks import BARE_HANDS, reach_of
from soterion.rules.equipment.inventory import shots_left
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute, Origin, Reach, Scale
from soterion.rules.schema.fields import Word
from soterion.rules.terms import Breakdown, Term

SURPRISE = Breakdown((Term("Avoiding surprise", 25, Origin.FRAGMENT, "F13"),))


class SlotKind(Scale):
    """In the order that one fighter's slots take when they share a count."""

    ACTION = "action"
    OFF_HAND = "off-hand"
    NATURAL = "natural-attack"
    SECOND_ATTACK = "second-attack"
    THIRD_ATTACK = "third-attack"
    SECOND_SHOT = "second-shot"
    LOOSE = "loose"

    @property
    def words(self) -> str:
        return self.value if self is SlotKind.OFF_HAND else self.label.lower()


_DELAYS = {SlotKind.SECOND_ATTACK: 2, SlotKind.SECOND_SHOT: 4}


class Opening(Word):
    """What a fighter did in the action slot, which decides the slots that follow."""

    BLOW = "blow"
    MELEE = "melee"  # a disarm: it earns the later attacks, but not the other hand's
    SHOT = "shot"


@dataclass(frozen=True, slots=True)
class FollowUp:
    kind: SlotKind
    weapon: Weapon
    move: Skill | None = None
    """The skill that it rolls with, if not the weapon's."""
    number: int = 0
    """Tells natural attacks apart."""


def initiative_bonus(who: Character, rules: Ruleset) -> Breakdown:
    typed = Term(f"{who.name}'s initiative bonus", who.initiative or 0, Origin.TABLE, "F7")
    own = modifier(who, Attribute.AGILITY, rules) if who.initiative is None else typed
    return Breakdown.of(own, *bonus_terms(who, ("initiative",), rules))


def tie_break(who: Character, rules: Ruleset) -> int:
    """Return the value that breaks ties in initiative. The higher goes first."""
    return score(who, Attribute.AGILITY, rules) if rules.rulings.initiative_ties == "agility" else 0


def delay(kind: SlotKind, rules: Ruleset) -> int:
    """Return how many counts after the fighter's own a slot comes."""
    if kind is SlotKind.THIRD_ATTACK:
        return rules.rulings.third_attack_delay
    return _DELAYS.get(kind, 0)


def can_strike(who: Character, weapon: Weapon, rules: Ruleset) -> bool:
    return reach_of(weapon, rules) is Reach.MELEE or shots_left(who, weapon, rules) != 0


def first_weapon(who: Character, rules: Ruleset) -> Weapon:
    """Return what a plain attack is made with: the first weapon at hand that has not run out."""
    return next((each for each in who.wielded if can_strike(who, each, rules)), BARE_HANDS)


def idle_opening(who: Character, rules: Ruleset) -> Opening | None:
    """Return the opening that counts for an action slot with no attack, if any does."""
    if rules.rulings.extra_slots_need_attack:
        return None
    return Opening.MELEE if reach_of(first_weapon(who, rules), rules) is Reach.MELEE else Opening.SHOT


def loses_attack(kind: SlotKind, rules: Ruleset) -> bool:
    """Return whether this is the slot that a Disarm costs its target."""
    return kind is SlotKind.ACTION or rules.rulings.lost_attack == "next-slot"


def follow_ups(who: Character, opening: Opening, rules: Ruleset) -> list[FollowUp]:
    """Return the slots after the action, for a fighter who is neither down nor held."""
    skills, found = rules.book.skills, []
    melee = [each for each in who.wielded if reach_of(each, rules) is Reach.MELEE]
    if opening is Opening.BLOW:
        hands = (who.in_hand(Place.HAND), who.in_hand(Place.OFF_HAND))
        if who.rank("two-weapons") and (not any(hands) or all(each in melee for each in hands)):
            found.append(FollowUp(SlotKind.OFF_HAND, hands[1] or BARE_HANDS, skills["two-weapons"]))
        found += [FollowUp(SlotKind.NATURAL, it, None, at) for at, it in enumerate(who.wielded) if at and it.natural]
    if opening is not Opening.SHOT:
        later = (kind for kind in (SlotKind.SECOND_ATTACK, SlotKind.THIRD_ATTACK) if who.rank(kind))
        return found + [FollowUp(kind, melee[0] if melee else BARE_HANDS, skills[kind]) for kind in later]
    missile = next((each for each in who.wielded if each not in melee and can_strike(who, each, rules)), None)
    return [FollowUp(SlotKind.SECOND_SHOT, missile)] if missile else []
