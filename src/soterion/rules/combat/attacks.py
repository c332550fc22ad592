"""An attack's target number and its damage (F1 to F6)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from soterion import limits
from soterion.dice.odds import expected
from soterion.dice.rolls import ExtraDice
from soterion.rules.characters import scores
from soterion.rules.characters.belongings import BRAWLING, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import bonus_terms
from soterion.rules.characters.health import is_awake
from soterion.rules.checks.contests import Challenge, Contest
from soterion.rules.checks.difficulty import CATEGORIES, Step, climb_ladder
from soterion.rules.equipment.suits import Suit
from soterion.rules.formulas import damage_of_hit
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Situation, Skill
from soterion.rules.schema.enums import Attribute, Category, Light, Motion, Origin, Reach, Wind
from soterion.rules.schema.fields import Name, Whole
from soterion.rules.schema.lookups import Names
from soterion.rules.terms import Breakdown, Term

BARE_HANDS = Weapon(name="bare hands", group=BRAWLING, damage=1)
_SIZE_BONUS = 10
# The label of each poor light, and the book's situation that it counts as in melee.
_POOR_LIGHT = {Light.DIM: ("Dim light", "blurred-vision"), Light.DARK: ("Darkness", "blind")}


class Circumstances(Challenge):
    """How an attack is made."""

    weapon: Annotated[Name, Names("wielded")] | None = None
    """One in hand, or "unarmed"."""
    aware: bool | None = None
    """Whether the target sees it coming. By default it does, unless surprised, unconscious or struck from behind."""
    thrown: bool = False
    """Throw a melee weapon."""
    motion: Motion | None = None
    """How the target of a shot or throw is moving. By default as the map says, or not at all."""
    wind: Wind = Wind.NONE
    distance_ft: Annotated[int, Field(ge=0, le=limits.QUANTITY), Whole] | None = None

    def shooting_steps(self, motion: Motion) -> tuple[Step, Step]:
        return (
            Step(f"{motion.label} target", 2 * motion.step, Origin.BOOK, "F5"),
            Step(f"{self.wind.label} wind", self.wind.step, Origin.BOOK, "F5"),
        )

    def beyond_bow_table(self, motion: Motion) -> bool:
        return sum(step.count for step in self.shooting_steps(motion)) >= len(CATEGORIES)


@dataclass(frozen=True, slots=True)
class Positions:
    """What a map says of an attacker's targets, by their ids."""

    behind: frozenset[str] = frozenset()
    """Those whose backs are to the attacker."""
    moving: tuple[tuple[str, Motion], ...] = ()
    light: tuple[tuple[str, Light], ...] = ()
    """The light on each who is not brightly lit, as the attacker sees it. A scene with no map can say this too."""
    footing: Situation | None = None
    """What the attacker stands in, unless it is firm ground."""


def find_melee_hindrance(light: Light, footing: Situation | None, rules: Ruleset) -> Situation | None:
    """Return the harder of poor light and poor footing, which sets a melee attack's category (G11, G12)."""
    found = [footing.but(rule="G12")] if footing else []
    if light in _POOR_LIGHT:
        name, key = _POOR_LIGHT[light]
        found.append(rules.book.situations["footing"][key].but(name=name, rule="G11", origin=Origin.RULING))
    return max(found, key=lambda each: each.category.step, default=None)


def list_light_steps(light: Light, rules: Ruleset) -> tuple[Step, ...]:
    """Return the steps that poor light adds to a shot, a throw or an ability's attack (G11)."""
    count = rules.rulings.dim_light_steps if light is Light.DIM else rules.rulings.darkness_steps
    return (Step(_POOR_LIGHT[light][0], count, Origin.RULING, "G11"),) if light in _POOR_LIGHT else ()


def weapon_skill(weapon: Weapon, rules: Ruleset, *, thrown: bool = False) -> Skill:
    """Return the skill for a weapon. One whose group has gone with its pack still strikes, as a melee weapon."""
    skills = rules.book.skills
    skill = skills.get(weapon.group) or skills["small-weapons"].but(id=weapon.group, name=weapon.group)
    return skills["thrown"] if thrown and skill.reach is Reach.MELEE else skill


def reach_of(weapon: Weapon, rules: Ruleset) -> Reach:
    return weapon_skill(weapon, rules).reach or Reach.MELEE


def throwing_range(who: Character, weapon: Weapon, rules: Ruleset) -> int:
    return scores.score(who, Attribute.STRENGTH, rules) * (10 if weapon.made_to_throw else 2)


def evasion(target: Character, *, aware: bool, rules: Ruleset) -> Breakdown:
    """Return the Defense rank and Agility modifier, as cut by heavy armor, that raise a target number (F2)."""
    heavy, rulings = Suit.of(target.armor, target.size, rules).hindrance, rules.rulings
    defense = scores.passive_terms(target, "evasion", rules)
    improved = scores.passive_terms(target, "unaware-evasion", rules)
    agility = scores.modifier(target, Attribute.AGILITY, rules)
    if heavy:

        def cut(term: Term, share: Fraction, origin: Origin) -> Term:
            if not share:
                return replace(term.switched_off(f"none in {heavy.name.lower()}", origin), rule="A4")
            label = f"{term.label} {term.value}, {share} in {heavy.name.lower()}"
            return Term(label, term.value * share // 1, origin, "A4")

        defense = [cut(term, heavy.defense, heavy.origin) for term in defense]
        if rulings.armor_cuts_improved_defense:
            improved = [cut(term, heavy.defense, Origin.RULING) for term in improved]
        if agility.value > 0 or not rulings.agility_penalty_in_full:
            agility = cut(agility, heavy.agility, Origin.RULING if heavy.id == "chain" else heavy.origin)
    if aware:
        return Breakdown(tuple(defense)) + Breakdown.of(agility, *bonus_terms(target, ("evasion",), rules))
    return Breakdown(tuple(improved)) + Breakdown.of(*(term.switched_off("unaware") for term in (*defense, agility)))


def armor_rating(target: Character, rules: Ruleset) -> Breakdown:
    return Breakdown.of(
        Term(f"{target.name}'s armor", Suit.of(target.armor, target.size, rules).rating, Origin.BOOK, "A1"),
        Term(f"{target.name}'s natural armor", target.natural_armor, Origin.TABLE),
        *bonus_terms(target, ("armor",), rules),
    )


@lru_cache(maxsize=1024)  # It saves up to a fifth of listing a fighter's choices.
def guard(target: Character, *, aware: bool, rules: Ruleset, armor_counts: bool = True) -> Breakdown:
    """Return the armor and evasion that a target adds to any attacker's target number."""
    armor = (term if armor_counts else term.switched_off("left out") for term in armor_rating(target, rules).terms)
    return Breakdown.of(*armor) + evasion(target, aware=aware, rules=rules)


def plain_target_number(target: Character, rules: Ruleset, *, aware: bool = True) -> Breakdown:
    """Return the target number to hit a character when no circumstances apply."""
    return climb_ladder(Category.EASY, (), rules) + guard(target, aware=aware, rules=rules)


def size_bonus(attacker: Character, target: Character) -> Breakdown:
    below = attacker.size.step - target.size.step
    if below < 2:
        return Breakdown.of()
    points = _SIZE_BONUS * (below - 1)
    return Breakdown.of(Term(f"{target.name} is {below} sizes smaller", points, Origin.FRAGMENT, "F3"))


@lru_cache(maxsize=640)  # It saves about 7% of listing a fighter's choices.
def soak(target: Character, rules: Ruleset) -> Breakdown:
    suit = Suit.of(target.armor, target.size, rules)
    return Breakdown.of(
        *(replace(term, value=-term.value) for term in armor_rating(target, rules).terms),
        Term("Well-made armor", -suit.craft_bonus, Origin.FRAGMENT, "A6"),
    )


@dataclass(frozen=True, slots=True)
class Damage:
    """What a hit does, for any margin."""

    fixed: Breakdown
    margin_per_damage: int
    least: int
    nonlethal: bool

    def amount(self, margin: int) -> int:
        return damage_of_hit(self.fixed.total, margin, self.margin_per_damage, self.least)

    def dealt(self, margin: int) -> int:
        return self.amount(margin) if margin >= 0 else 0

    def terms(self, margin: int) -> Breakdown:
        quality = Term(f"Quality of the hit (margin {margin})", margin // self.margin_per_damage, Origin.RULING, "F4")
        shortfall = self.amount(margin) - self.fixed.total - quality.value
        return self.fixed + Breakdown.of(quality, Term(f"Never below {self.least}", shortfall, Origin.RULING, "F4"))


@dataclass(frozen=True, slots=True)
class Strike:
    contest: Contest
    damage: Damage
    weapon: Weapon | None = None
    melee: bool = False

    def damage_at(self, total: int) -> int:
        """Return the damage for a dice total that is not a fumble."""
        return self.damage.dealt(total - self.contest.needed)

    @property
    def expected_damage(self) -> Fraction:
        hit = self.damage
        return _average_damage(
            self.contest.needed, self.contest.extra, hit.fixed.total, hit.margin_per_damage, hit.least
        )


@lru_cache(maxsize=1024)  # Many strikes have the same numbers, so it saves a tenth of listing a fighter's choices.
def _average_damage(needed: int, extra: ExtraDice, fixed: int, per: int, least: int) -> Fraction:
    def deal(total: int) -> int:
        return damage_of_hit(fixed, total - needed, per, least) if total >= needed else 0

    return expected(deal, extra, regular_from=needed + max(0, least - fixed) * per, period=per)


@dataclass(frozen=True)
class Attacker:
    """One character about to attack with one weapon."""

    who: Character
    weapon: Weapon
    rules: Ruleset
    how: Circumstances = Circumstances()  # noqa: RUF009 (immutable)
    surprised: frozenset[str] = frozenset()
    """The ids of all who are surprised."""
    positions: Positions = Positions()
    by_ability: bool = False

    def motion_of(self, target: Character) -> Motion:
        return self.how.motion or dict(self.positions.moving).get(target.id, Motion.STILL)

    @property
    def skill(self) -> Skill:
        return weapon_skill(self.weapon, self.rules, thrown=self.how.thrown)

    def rolls_with(self, move: Skill | None) -> tuple[Term, Breakdown]:
        """Return the rank that the attack is rolled with, and its whole bonus."""
        who, weapon, rules, skill = self.who, self.weapon, self.rules, self.skill
        ranked = scores.capped_rank(who, move or skill, skill, rules)
        own_attribute = move and (not move.limit or rules.rulings.extra_attacks_use_agility)
        attribute = (move.attribute if move and own_attribute else skill.attribute) or Attribute.AGILITY
        helped, surprised = ("attacks", (move or skill).id), who.id in self.surprised
        bonus = scores.skill_bonus(who, ranked, attribute, rules, helped=helped, weapon=weapon, surprised=surprised)
        return ranked, bonus

    def _find_difficulty(self, target: Character, steps: tuple[Step, ...]) -> Breakdown:
        """Return the target number before the target's own guard. A typed difficulty replaces light and footing."""
        how, rules, skill = self.how, self.rules, self.skill
        melee, light = skill.reach is Reach.MELEE, dict(self.positions.light).get(target.id, Light.BRIGHT)
        if how.difficulty is None and (self.by_ability or not melee):
            steps = (*list_light_steps(light, rules), *steps)
        elif how.difficulty is None and (hindrance := find_melee_hindrance(light, self.positions.footing, rules)):
            first, *others = how.target_number(hindrance, rules, *steps).terms
            return Breakdown((replace(first, rule=hindrance.rule), *others))
        shooting = () if melee else how.shooting_steps(self.motion_of(target))
        return how.target_number(how.base(Category.EASY, skill, rules), rules, *shooting, *steps)

    def contest(self, target: Character, *steps: Step, move: Skill | None = None, armor_counts: bool = True) -> Contest:
        """Return the roll to hit, with the weapon's skill or with a move's own rank."""
        who, how, rules = self.who, self.how, self.rules
        aware, behind = how.aware, how.aware is None and target.id in self.positions.behind
        if aware is None:
            caught = behind or target.id in self.surprised or any(each.unaware for each in target.state.conditions)
            aware = not caught and (is_awake(target, rules) or not rules.rulings.unconscious_are_unaware)
        number = self._find_difficulty(target, steps)
        if behind:
            number += Breakdown((Term("From behind, so unaware", 0, Origin.FRAGMENT, "G3"),))
        number += guard(target, aware=aware, rules=rules, armor_counts=armor_counts) + size_bonus(who, target)
        ranked, bonus = self.rolls_with(move)
        deed = f"{move.name if move else 'Throw' if how.thrown else 'Attack'} with {self.weapon.name}"
        return Contest.of(who, deed, number, bonus, scores.extra_dice(rules, ranked.value), target)

    def damage(self, target: Character) -> Damage:
        rulings, bare = self.rules.rulings, self.weapon.group == BRAWLING
        strength = scores.modifier(self.who, Attribute.STRENGTH, self.rules)
        adds = rulings.bows_add_strength if self.skill.reach is Reach.BOW else rulings.weapons_add_strength
        if not (bare or adds):
            strength = strength.switched_off("not with this weapon", Origin.RULING)
        value = Term(self.weapon.name.capitalize(), self.weapon.damage, Origin.BOOK if bare else Origin.TABLE, "F4")
        fixed = Breakdown((value,)) + Breakdown.of(strength, *scores.passive_terms(self.who, "damage", self.rules))
        fixed += Breakdown.of(*bonus_terms(self.who, ("damage",), self.rules, self.weapon))
        return Damage(fixed + soak(target, self.rules), rulings.margin_per_damage, rulings.minimum_damage, bare)

    def strike(self, target: Character, *steps: Step, move: Skill | None = None) -> Strike:
        contest = replace(self.contest(target, *steps, move=move), is_attack=True)
        return Strike(contest, self.damage(target), self.weapon, self.skill.reach is Reach.MELEE)
