"""The rolls and the damage of an ability's steps (E4). Play and the odds both take their numbers from here."""

from dataclasses import dataclass, replace
from functools import lru_cache

from soterion.rules.abilities.conditions import condition_of
from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, bonus_terms
from soterion.rules.characters.health import can_act
from soterion.rules.checks.contests import Contest, contest
from soterion.rules.checks.difficulty import climb_ladder
from soterion.rules.combat.attacks import Attacker, Circumstances, Damage, Positions, Strike, soak
from soterion.rules.schema import steps as kinds
from soterion.rules.schema.abilities import Ability
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.enums import Attribute, Origin
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.schema.steps import Hardness, Resistance, Step, every_step
from soterion.rules.terms import Breakdown, Term


@dataclass(frozen=True)
class Casting:
    """One use of an ability, or one springing of a trap."""

    name: str
    rules: Ruleset
    how: Circumstances = Circumstances()  # noqa: RUF009 (immutable)
    """How its attacks are made. The modifier counts for the user's checks too."""
    surprised: frozenset[str] = frozenset()
    positions: Positions = Positions()  # noqa: RUF009 (immutable)

    def strike(self, step: kinds.AttackStep, user: Character, target: Character, amount: int) -> Strike:
        rules, rulings = self.rules, self.rules.rulings
        rolling = replace(_to_hit(replace(self, name=""), user, step.attack, target), deed=self.name)
        fixed = Breakdown((Term(self.name, amount, Origin.TABLE, "E4"), *bonus_terms(user, ("damage",), rules)))
        damage = Damage(fixed + soak(target, rules), rulings.margin_per_damage, rulings.minimum_damage, False)
        return Strike(rolling, damage)

    def check(self, step: kinds.CheckStep, user: Character) -> Contest:
        called = Breakdown.of(Term("Narrator's modifier", self.how.modifier, Origin.TABLE))
        rolling = self._contest(user, step.check, step.difficulty, None)
        return replace(rolling, target=rolling.target + called)

    def resistance(self, step: Resistance, user: Character | None, target: Character) -> Contest:
        """Return a resistance roll. A target who cannot act fails it automatically, unless it uses Health."""
        rolling = self._contest(target, step.resist, step.difficulty, None if user and user.id == target.id else user)
        return replace(rolling, foregone=False) if takes_effort(step) and not can_act(target, self.rules) else rolling

    def _contest(self, who: Character, using: str, difficulty: Hardness, opponent: Character | None) -> Contest:
        return _build_contest(who, using, difficulty, opponent, who.id in self.surprised, self.rules)

    def damage(self, step: kinds.DamageStep, target: Character, amount: int, *, halved: bool) -> Breakdown:
        left = amount // 2 if halved else amount
        soaked = max(-left, soak(target, self.rules).total) if step.soaked else 0
        return Breakdown((Term(self.name, amount, Origin.TABLE),)) + Breakdown.of(
            Term("Halved", left - amount, Origin.RULING, "E4"),
            Term(f"{target.name}'s armor", soaked, Origin.RULING, "E4"),
        )


def range_of(known: Known, rules: Ruleset) -> int | None:
    """Return an ability's range, or None for no limit. Goods with no range or area must touch the target (G16)."""
    ability = known.ability
    return ability.range_ft or (rules.rulings.touch_reach_ft if known.goods and not ability.area else None)


def takes_effort(resistance: Resistance) -> bool:
    """Return whether a target must be able to act to roll this resistance (E4)."""
    return ATTRIBUTES.get(resistance.resist) is not Attribute.HEALTH


@lru_cache(maxsize=128)  # A target resists many abilities alike, so it saves 5% of listing a caster's choices.
def _build_contest(
    who: Character, using: str, difficulty: Hardness, opponent: Character | None, surprised: bool, rules: Ruleset
) -> Contest:
    number, rolled = climb_ladder(difficulty, (), rules), ATTRIBUTES.get(using) or rules.book.skill(using)
    return contest(who, rolled, number, rules, opponent=opponent, surprised=surprised)


@lru_cache(maxsize=128)  # A caster's abilities share skills and targets, so it saves 7% of listing its choices.
def _to_hit(casting: Casting, user: Character, using: str, target: Character) -> Contest:
    skill = casting.rules.book.skill(using)
    # As a weapon of no listed name, it gets the bonuses of an attack and none of a weapon.
    weapon = Weapon.model_construct(name="", group=skill.id)
    attacker = Attacker(user, weapon, casting.rules, casting.how, casting.surprised, casting.positions, by_ability=True)
    return replace(attacker.contest(target, move=skill), is_attack=True)


def reaches_a_target(ability: Ability) -> bool:
    """Return whether any of an ability falls on its target, and not all on its user."""
    return any(it.on == "target" and not isinstance(it, kinds.CheckStep) for it, _ in every_step(ability.steps))


def is_hostile(ability: Ability, book: Book) -> bool:
    """Return whether an ability attacks, hurts, is resisted, or applies a harmful condition."""

    def harms(step: Step) -> bool:
        if not isinstance(step, kinds.ConditionStep):
            return isinstance(step, kinds.AttackStep | kinds.DamageStep | kinds.ResistStep)
        laid = condition_of(step, book)
        return bool(laid.damage or laid.prevents or laid.unaware or laid.modifier + sum(laid.bonuses.values()) < 0)

    return any(step.on == "target" and harms(step) for step, _ in every_step(ability.steps))
