"""A character with every derived number worked out, for whatever shows a sheet."""

from dataclasses import dataclass
from fractions import Fraction

from soterion.rules.characters import scores
from soterion.rules.characters.belongings import Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import Vitals, health_pool, vitals
from soterion.rules.combat.archery import own_rank
from soterion.rules.combat.attacks import BARE_HANDS, Attacker, plain_target_number, reach_of, weapon_skill
from soterion.rules.combat.slots import initiative_bonus
from soterion.rules.equipment import inventory
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.enums import Attribute
from soterion.rules.terms import Breakdown
from soterion.rules.validation import missing, problems


@dataclass(frozen=True)
class AttributeRow:
    attribute: Attribute
    score: int
    modifier: int


@dataclass(frozen=True)
class SkillRow:
    skill: Skill
    rank: int
    bonus: Breakdown | None
    """None for a passive skill."""


@dataclass(frozen=True)
class WeaponRow:
    weapon: Weapon
    skill: SkillRow
    shots: int | None


@dataclass(frozen=True)
class Summary:
    who: Character
    race: str
    health_pool: int
    vitals: Vitals
    target_number: Breakdown
    unaware_target_number: Breakdown
    initiative: int
    gifts: tuple[str, ...]
    attributes: list[AttributeRow]
    skills: list[SkillRow]
    untrained: list[SkillRow]
    weapons: list[WeaponRow]
    suit: Suit
    armor: list[str]
    gear: list[tuple[str, int]]
    weight_lb: Fraction
    """Of all that is worn and carried, as far as the book lists it."""
    problems: list[str]
    missing: list[str]


def _weapon_for(who: Character, move: Skill, rules: Ruleset) -> Weapon:
    """What a limited move would be made with. With nothing at hand for it, a weapon of the skill that limits it."""
    above = move
    while above.limit and not above.reach:
        above = scores.limiting_skill(who, above.limit, rules)
    held = (who.in_hand(Place.OFF_HAND), *who.wielded) if move.id == "two-weapons" else who.wielded
    fitting = (each for each in held if each and reach_of(each, rules) is above.reach)
    return next(fitting, BARE_HANDS.but(group=above.id))


def skill_row(who: Character, skill: Skill, rules: Ruleset) -> SkillRow:
    ranked = scores.rank(who, skill, rules)
    if skill.effect == "move" and skill.limit:
        _, capped = Attacker(who, _weapon_for(who, skill, rules), rules).rolls_with(own_rank(skill.id, rules))
        return SkillRow(skill, ranked.value, capped)
    bonus = scores.skill_bonus(who, ranked, skill.attribute, rules, helped=(skill.id,)) if skill.attribute else None
    return SkillRow(skill, ranked.value, bonus)


def marked_title(goods: inventory.Goods, who: Character, book: Book) -> str:
    """Armor of another size says so."""
    misfit = goods.name in book.wearables and goods.size not in (None, who.size)
    return inventory.title(goods, book) + f" ({goods.size}: does not fit)" * misfit


def summary(who: Character, rules: Ruleset) -> Summary:
    book = rules.book

    def row(skill: Skill) -> SkillRow:
        return skill_row(who, skill, rules)

    trained = sorted(filter(None, (book.known_skill(key) for key in who.skills if who.rank(key))), key=lambda s: s.name)
    everyday = [
        s for s in book.skills.values() if s.attribute and not (s.family or s.reach or s.effect in ("move", "craft"))
    ]
    carried = [
        each for each in inventory.possessions(who) if not (isinstance(each, Weapon) and each.place is Place.DROPPED)
    ]
    race = book.races.get(who.race or "")
    return Summary(
        who=who,
        race=race.name if race else who.race or "",
        health_pool=health_pool(who, rules),
        vitals=vitals(who, rules),
        target_number=plain_target_number(who, rules),
        unaware_target_number=plain_target_number(who, rules, aware=False),
        initiative=initiative_bonus(who, rules).total,
        gifts=race.gifts if race else (),
        attributes=[
            AttributeRow(each, scores.score(who, each, rules), scores.modifier(who, each, rules).value)
            for each in Attribute
        ],
        skills=[row(skill) for skill in trained],
        untrained=[row(skill) for skill in sorted(everyday, key=lambda s: s.name) if not who.rank(skill.id)],
        weapons=[
            WeaponRow(each, row(weapon_skill(each, rules)), inventory.shots_left(who, each, rules))
            for each in who.weapons or [BARE_HANDS]
        ],
        suit=Suit.of(who.armor, who.size, rules),
        armor=[marked_title(item, who, book) for item in who.armor if item.name in book.wearables],
        gear=[(marked_title(item, who, book), item.quantity) for item in who.gear],
        weight_lb=sum(
            (inventory.weight_lb(each, who.size, book) * inventory.how_many(each) for each in carried), Fraction(0)
        ),
        problems=problems(who, rules),
        missing=missing(who, book),
    )
