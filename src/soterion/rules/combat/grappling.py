"""The numbers of Disarm and Wrestling (F11, F12)."""

from typing import Literal

from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import modifier, tier_of
from soterion.rules.characters.state import Grip
from soterion.rules.combat.attacks import soak
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Attribute, Origin
from soterion.rules.terms import Breakdown, Term

HOLD, LOCK = 5, 16
KEEPING_A_WEAPON = 12


def keeping_the_weapon(attacker: Character, margin: int, rules: Ruleset) -> Breakdown:
    """Return the target number of the Strength check that follows a Disarm."""
    return Breakdown.of(
        Term("Keeping a weapon", KEEPING_A_WEAPON, Origin.BOOK, "F11"),
        Term("The Disarm's margin", margin, Origin.BOOK, "F11"),
        modifier(attacker, Attribute.STRENGTH, rules),
    )


def grip_for(margin: int) -> Literal["hold", "lock"] | None:
    return "lock" if margin >= LOCK else "hold" if margin >= HOLD else None


def too_large_to_grip(wrestler: Character, target: Character, rules: Ruleset) -> bool:
    return target.size.step - wrestler.size.step >= rules.rulings.grip_size_gap


def seasoning(target: Character, rules: Ruleset) -> Breakdown:
    """Return a tier's bonus against wrestling. Without it, one novice could pin any lone champion."""
    tier = tier_of(target, rules)
    points = int(tier.rank * rules.rulings.tier_wrestling_share) if tier else 0
    return Breakdown.of(Term(f"{target.name}'s tier", points, Origin.RULING, "F12"))


def escape_base(rules: Ruleset) -> Term:
    return Term("Escaping a grip", rules.rulings.escape_base, Origin.RULING, "F12")


def grip_strength(grip: Grip, wrestler: Character, rules: Ruleset) -> Breakdown:
    margin = Term("The grip's margin", grip.margin * rules.rulings.escape_adds_margin, Origin.RULING, "F12")
    return Breakdown.of(margin, modifier(wrestler, Attribute.STRENGTH, rules))


def lock_damage(grip: Grip, held: Character, rules: Ruleset) -> Breakdown:
    soaked = max(-grip.margin, soak(held, rules).total) if rules.rulings.armor_soaks_lock else 0
    return Breakdown.of(
        Term("The lock's margin", grip.margin, Origin.BOOK, "F12"),
        Term(f"{held.name}'s armor", soaked, Origin.RULING, "F12"),
    )
