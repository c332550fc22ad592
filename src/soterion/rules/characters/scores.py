"""What a character brings to a roll: scores, modifiers and ranks (C2, C4, C7, D6, D7)."""

from dataclasses import replace

from soterion.dice.rolls import ExtraDice
from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import bonus_terms
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import RankLimit, Skill, Tier
from soterion.rules.schema.enums import Attribute, Origin, Reach
from soterion.rules.terms import Breakdown, Term

MELEE = "melee"


def score(who: Character, attribute: Attribute, rules: Ruleset) -> int:
    if attribute in who.attributes:
        return who.attributes[attribute]
    tier = tier_of(who, rules) if attribute is Attribute.HEALTH else None
    return tier.health if tier else rules.rulings.default_score


def modifier(who: Character, attribute: Attribute, rules: Ruleset) -> Term:
    label = f"{who.name}'s {attribute.label} modifier"
    if attribute in who.modifiers:
        return Term(label, who.modifiers[attribute], Origin.TABLE, "C2")
    points, table = score(who, attribute, rules), rules.rulings.modifier_table
    if not table:
        return Term(label, (points - 10) // 2, Origin.RULING, "C2")
    row = max((start for start in table if start <= points), default=min(table))
    return Term(label, table[row], Origin.RULING, "C2")


def tier_of(who: Character, rules: Ruleset) -> Tier | None:
    return rules.book.tiers.get(who.tier or "")


def rank(who: Character, skill: Skill, rules: Ruleset) -> Term:
    """Return the rank that a skill is rolled with."""
    label = f"{who.name}'s {skill.name}"
    tier = tier_of(who, rules)
    by_tier = skill.attribute and not skill.limit and (skill.reach or rules.rulings.tier_rank_everywhere)
    if tier and by_tier and skill.id not in who.skills:
        return Term(f"{label} ({tier.name.lower()} tier)", tier.rank, Origin.RULING, "C7")
    if who.rank(skill.id):
        return Term(label, who.rank(skill.id), Origin.BOOK, "D6")
    return Term(f"{label} (untrained)", rules.rulings.untrained_rank, Origin.RULING, "D6")


def gap(limit: RankLimit, rules: Ruleset) -> int:
    return limit.gap if isinstance(limit.gap, int) else int(getattr(rules.rulings, limit.gap))


def limiting_skill(who: Character, limit: RankLimit, rules: Ruleset) -> Skill:
    """Return the skill that a sheet's limited rank is judged against."""
    if limit.skill != MELEE:
        return rules.book.skills[limit.skill]
    groups = [skill for skill in rules.book.skills.values() if skill.reach is Reach.MELEE]
    return max(groups, key=lambda skill: rank(who, skill, rules).value)


def capped_rank(who: Character, skill: Skill, weapon_skill: Skill, rules: Ruleset) -> Term:
    """Return the rank of a move, held to its limit under the weapon being used."""
    own = rank(who, skill, rules)
    if not skill.limit or not rules.rulings.cap_by_weapon:
        return own
    above = rules.book.skills.get(skill.limit.skill)
    base = capped_rank(who, above, weapon_skill, rules) if above and not above.reach else rank(who, weapon_skill, rules)
    cap = max(0, base.value - gap(skill.limit, rules))
    if own.value <= cap:
        return own
    return Term(f"{own.label} {own.value}, capped by {weapon_skill.name}", cap, Origin.RULING, "C4")


def passive_terms(who: Character, to: str, rules: Ruleset) -> list[Term]:
    """Return what passive skills such as Defense and Damage Focus add to something."""
    return [
        Term(f"{who.name}'s {skill.name}", who.rank(skill.id) // skill.bonus.per, skill.origin, skill.rule)
        for skill in rules.book.indexes.passives
        if skill.bonus and skill.bonus.to == to and who.rank(skill.id)
    ]


def conditions(who: Character) -> Breakdown:
    return Breakdown.of(*(Term(each.name, each.modifier, Origin.TABLE) for each in who.state.conditions))


def skill_bonus(
    who: Character,
    ranked: Term,
    attribute: Attribute,
    rules: Ruleset,
    *,
    helped: tuple[str, ...],
    weapon: Weapon | None = None,
    surprised: bool = False,
) -> Breakdown:
    """Return a roll's bonus. `helped` lists the bonuses that apply: skill ids, and "attacks" for an attack."""
    helping = modifier(who, attribute, rules)
    if surprised and helping.value > 0:
        helping = replace(helping.switched_off("surprised", Origin.FRAGMENT), rule="F13")
    bonuses = bonus_terms(who, ("rolls", *helped), rules, weapon)
    return Breakdown((ranked,)) + Breakdown.of(helping, *bonuses) + conditions(who)


def attribute_bonus(who: Character, attribute: Attribute, rules: Ruleset) -> Breakdown:
    whole = Term(f"{who.name}'s {attribute.label}", score(who, attribute, rules), Origin.BOOK, "D7")
    return Breakdown((whole, *bonus_terms(who, ("rolls",), rules))) + conditions(who)


def extra_dice(rules: Ruleset, rolled_rank: int | None) -> ExtraDice:
    """Return how a roll earns extra dice. An attribute check has no rank."""
    rulings = rules.rulings
    earns = rulings.attribute_extra_dice if rolled_rank is None else max(0, rolled_rank) >= rulings.extra_dice_min_rank
    if not earns:
        return ExtraDice.NONE
    return ExtraDice.CHAIN if rulings.extra_dice_chain else ExtraDice.ONCE
