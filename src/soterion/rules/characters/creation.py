"""Making a character, and gaining a level (C5, C6)."""

from fractions import Fraction
from typing import Annotated

from pydantic import ConfigDict, Field

from soterion import limits
from soterion.dice.notation import parse
from soterion.dice.sources import Dice
from soterion.rules.characters.character import Character, read_character
from soterion.rules.characters.gifts import callings
from soterion.rules.characters.health import health_per_level
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Race
from soterion.rules.schema.enums import Attribute, Size
from soterion.rules.schema.fields import Exact, Line, Model, Text, Whole
from soterion.rules.schema.lookups import ClassId, ProfessionId, RaceId, Ranks, Scores, SkillId
from soterion.rules.schema.money import Money

STARTING_LEVEL = 4
QUICK_START = Money.read(2000)
FIRST_RANK, SECOND_RANK, CRAFT_RANK = 4, 2, 5
_POINTS_A_LEVEL = 6
_NO_RACE = Race.model_construct(id="", name="")


def _race(key: str | None, rules: Ruleset) -> Race:
    return rules.book.races.get(key or "", _NO_RACE)


def _is_craft(skill: str | None, rules: Ruleset) -> bool:
    return skill in rules.book.skills and rules.book.skills[skill].effect == "craft"


def attribute_dice(race: str | None, attribute: Attribute, rules: Ruleset) -> str:
    return _race(race, rules).dice.get(attribute, rules.rulings.attribute_dice)


def roll_scores(race: str | None, dice: Dice, rules: Ruleset) -> dict[Attribute, int]:
    """Roll the attribute scores, without the race's bonuses."""
    return {each: max(0, parse(attribute_dice(race, each, rules)).roll(dice, each.label).total) for each in Attribute}


def rolled_otherwise(old: str | None, new: str | None, rules: Ruleset) -> list[Attribute]:
    """Return the attributes for which two races roll different dice."""
    return [each for each in Attribute if attribute_dice(old, each, rules) != attribute_dice(new, each, rules)]


def points_earned(who: Character, rules: Ruleset) -> int:
    """Return the skill points earned, at the rate of the class, or else the profession, or else the race."""
    rates = (*(each.skill_points for each in callings(who, rules.book)), _race(who.race, rules).skill_points)
    levels = who.level if rules.rulings.later_levels_give_points else min(who.level, STARTING_LEVEL)
    return levels * next((rate for rate in rates if rate is not None), _POINTS_A_LEVEL)


def points_left(who: Character, rules: Ruleset) -> int:
    """Return the unspent skill points, assuming the best starting skills, since a sheet does not name them."""
    inborn = _race(who.race, rules).skills
    learned = {skill: max(0, rank - inborn.get(skill, 0)) for skill, rank in who.skills.items()}
    first, second, *_ = (*sorted(learned.values(), reverse=True), 0, 0)
    crafts = (min(rank, CRAFT_RANK) for skill, rank in learned.items() if _is_craft(skill, rules))
    free = max([0 if who.craft_start else min(first, FIRST_RANK) + min(second, SECOND_RANK), *crafts])
    return points_earned(who, rules) - (sum(learned.values()) - free) * rules.rulings.points_per_rank


def cautions(who: Character, rules: Ruleset, left: int | None = None) -> list[str]:
    """Return warnings about overspent points and high ranks. They never block a change."""
    if who.tier:
        return []
    over = -(points_left(who, rules) if left is None else left)
    found = [f"{over} skill point{'s' if over > 1 else ''} too many for level {who.level}"] if over > 0 else []
    most, inborn = who.level + rules.rulings.rank_above_level, _race(who.race, rules).skills
    for key, rank in who.skills.items():
        if rank > max(most, inborn.get(key, 0)) and (skill := rules.book.known_skill(key)):
            found.append(f"{skill.name} {rank} is above {most} at level {who.level}, which unbalances fights")
    return found


class Blueprint(Model):
    """A new character's choices, however few have been made."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    name: Line = ""
    race: RaceId | None = None
    class_: ClassId | None = Field(default=None, validation_alias="class", serialization_alias="class")
    profession: ProfessionId | None = None
    scores: Scores = Field(default={})
    """As rolled, before the race adds to them."""
    first: SkillId | None = None
    second: SkillId | None = None
    ranks: Ranks = Field(default={})
    """Bought with points, on top of the starting skills and the race's."""
    level: Annotated[int, Field(ge=1, le=limits.RATING), Whole] = STARTING_LEVEL
    size: Size | None = None
    height_ft: Exact = Fraction(6)
    health_pool: Annotated[int, Field(ge=1, le=limits.HEALTH), Whole] | None = None
    purse: Money = QUICK_START
    notes: Text = ""

    def craft_start(self, rules: Ruleset) -> bool:
        return not self.second and _is_craft(self.first, rules)

    def starting_skills(self, rules: Ruleset) -> dict[str, int]:
        if self.first and self.craft_start(rules):
            return {self.first: CRAFT_RANK}
        return {skill: rank for skill, rank in ((self.second, SECOND_RANK), (self.first, FIRST_RANK)) if skill}

    def points_left(self, rules: Ruleset) -> int:
        return points_earned(self.character(rules), rules) - sum(self.ranks.values()) * rules.rulings.points_per_rank

    def character(self, rules: Ruleset) -> Character:
        race, usual = _race(self.race, rules), rules.rulings.default_score
        sources = (self.starting_skills(rules), self.ranks, race.skills)
        skills = {skill: sum(each.get(skill, 0) for each in sources) for source in sources for skill in source}
        as_chosen = {"race", "class_", "profession", "level", "height_ft", "health_pool", "purse", "notes"}
        fields = self.model_dump(include=as_chosen) | {
            "name": self.name or "Nameless",
            "size": self.size or race.size,
            "attributes": {a: max(1, self.scores.get(a, usual) + race.attributes.get(a, 0)) for a in Attribute},
            "skills": {skill: rank for skill, rank in skills.items() if rank},
            "craft_start": self.craft_start(rules),
        }
        return read_character(fields, rules.book)

    def cautions(self, rules: Ruleset) -> list[str]:
        twice = ["The two starting skills are the same one"] if self.first and self.first == self.second else []
        return [*twice, *cautions(self.character(rules), rules, self.points_left(rules))]


def next_level(who: Character, plan: Blueprint, rules: Ruleset) -> dict[str, object]:
    """Return the fields that change with a new level, including the choices made in `plan`."""
    skills = {skill: who.rank(skill) + more for skill, more in plan.ranks.items() if more}
    taken_up = who.but(class_=plan.class_ or who.class_, profession=plan.profession or who.profession)
    grown = who.health_pool and min(limits.HEALTH, who.health_pool + health_per_level(taken_up, rules))
    chosen = {"class": plan.class_, "profession": plan.profession, "health_pool": plan.health_pool or grown}
    return {"level": who.level + 1, "skills": skills} | {field: value for field, value in chosen.items() if value}
