"""Distance, reach, facing and speed on a map (G1 to G4)."""

from math import cos, radians

from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character, Speed
from soterion.rules.characters.gifts import bonus_terms
from soterion.rules.combat.attacks import Attacker, throwing_range
from soterion.rules.formulas import motion_step
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.enums import Motion, Reach, Size
from soterion.space.gaps import is_wider
from soterion.space.points import Point, gap, heading, whole

SQUARE = 5
RAPID_SHOT_CONE = 45
_LONG_GROUPS = ("pole-weapons", "whips")


def margin(who: Character, rules: Ruleset) -> float:
    """Return how far a character stands out beyond one square, on each side."""
    if who.size is Size.HUGE:
        return float(rules.rulings.huge_margin_ft)
    return float(rules.rulings.large_margin_ft) if who.size is Size.LARGE else 0


def width(who: Character, rules: Ruleset) -> float:
    return SQUARE + 2 * margin(who, rules)


def distance(one: Character, here: Point, other: Character, there: Point, rules: Ruleset) -> int:
    return gap(here, there, margin(one, rules) + margin(other, rules))


def melee_reach(weapon: Weapon, rules: Ruleset) -> int:
    usual = rules.rulings.long_reach_ft if weapon.group in _LONG_GROUPS else rules.rulings.melee_reach_ft
    return weapon.reach_ft or usual


def attack_reach(attacker: Attacker) -> int | None:
    """Return an attack's reach in feet, or None for a bow with no limit."""
    weapon, reach = attacker.weapon, attacker.skill.reach
    if reach is Reach.THROWN:
        return throwing_range(attacker.who, weapon, attacker.rules)
    return weapon.range_ft if reach is Reach.BOW else melee_reach(weapon, attacker.rules)


def is_behind(attacker: Point, target: Point, facing: float | None, rules: Ruleset) -> bool:
    east, south = attacker[0] - target[0], attacker[1] - target[1]
    return facing is not None and is_wider(east, south, *heading(facing), cos(radians(rules.rulings.behind_degrees)))


def speed(who: Character, rules: Ruleset) -> Speed:
    """Return the walking and running speeds. A bonus to speed adds to both."""
    walk, run = (who.speed.walk, who.speed.run) if who.speed else (rules.rulings.walk_ft, rules.rulings.run_ft)
    bonus = sum(term.value for term in bonus_terms(who, ("speed",), rules))
    return Speed.model_construct(walk=max(0, walk + bonus), run=max(0, walk + bonus, run + bonus))


def motion_after(who: Character, feet: float, rules: Ruleset) -> Motion:
    return list(Motion)[motion_step(whole(feet), rules.rulings.free_step_ft, speed(who, rules).walk)]
