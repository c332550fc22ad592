"""A character's summary with every derived number, for screens, the terminal and PDFs."""

from dataclasses import dataclass
from fractions import Fraction

from soterion.formats.reports.bonuses import pool_name
from soterion.rules.abilities import wording
from soterion.rules.characters import gifts, scores
from soterion.rules.characters.belongings import Item, Place, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.experience import experience, next_level_at
from soterion.rules.characters.health import Vitals, health_pool, vitals
from soterion.rules.combat import attacks
from soterion.rules.combat.archery import own_rank
from soterion.rules.combat.attacks import BARE_HANDS, Attacker
from soterion.rules.combat.slots import initiative_bonus
from soterion.rules.equipment import crafting, inventory, lights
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
    damage: int
    """Of a hit before its quality and the target's armor: the weapon's value, Strength and all bonuses."""
    gives: str
    """The bonuses of the weapon itself."""


@dataclass(frozen=True)
class ConditionRow:
    name: str
    effects: str


@dataclass(frozen=True)
class PoolRow:
    name: str
    left: int
    full: int


@dataclass(frozen=True)
class AbilityRow:
    name: str
    cost: str
    sentence: str
    goods: str
    """What gives it; empty for the character's own."""


@dataclass(frozen=True)
class Summary:
    who: Character
    race: str
    callings: list[str]
    """The names of its class and its profession."""
    pools: list[PoolRow]
    abilities: list[AbilityRow]
    bonuses: list[str]
    """Those of its class and goods, each with its source."""
    conditions: list[ConditionRow]
    """They are counted in every figure here."""
    health_pool: int
    vitals: Vitals
    target_number: Breakdown
    unaware_target_number: Breakdown
    armor_rating: int
    soak: int
    initiative: int
    gifts: tuple[str, ...]
    attributes: list[AttributeRow]
    skills: list[SkillRow]
    untrained: list[SkillRow]
    weapons: list[WeaponRow]
    suit: Suit
    armor: list[str]
    gear: list[tuple[str, int]]
    lights: list[Item]
    """The gear that can be lit."""
    weight_lb: Fraction
    """Of all that is worn and carried, as far as the book lists it."""
    problems: list[str]
    experience: int
    """0 for one who has never been awarded any."""
    counted_experience: int
    """At least the points for its level."""
    next_level_at: int | None
    missing: list[str]
    job: str
    """How its job stands, if it has one."""

    @property
    def carried(self) -> list[tuple[Item, str]]:
        """Each item of gear, with its title."""
        return [(item, title) for item, (title, _) in zip(self.who.gear, self.gear, strict=True)]


def _weapon_for(who: Character, move: Skill, rules: Ruleset) -> Weapon:
    """Return the weapon for a special move, or a placeholder of the right skill if none is in hand."""
    above = move
    while above.limit and not above.reach:
        above = scores.limiting_skill(who, above.limit, rules)
    held = (who.in_hand(Place.OFF_HAND), *who.wielded) if move.id == "two-weapons" else who.wielded
    fitting = (each for each in held if each and attacks.reach_of(each, rules) is above.reach)
    return next(fitting, BARE_HANDS.but(group=above.id))


def skill_row(who: Character, skill: Skill, rules: Ruleset) -> SkillRow:
    ranked = scores.rank(who, skill, rules)
    if skill.effect == "move" and skill.limit:
        _, capped = Attacker(who, _weapon_for(who, skill, rules), rules).rolls_with(own_rank(skill.id, rules))
        return SkillRow(skill, ranked.value, capped)
    bonus = scores.skill_bonus(who, ranked, skill.attribute, rules, helped=(skill.id,)) if skill.attribute else None
    return SkillRow(skill, ranked.value, bonus)


def marked_title(goods: inventory.Goods, who: Character, book: Book) -> str:
    """Return an item's title, with remarks on its making and on armor that does not fit."""
    misfit = goods.name in book.wearables and goods.size not in (None, who.size)
    remarks = [f"{goods.size}: does not fit"] * misfit + crafting.describe_workmanship(goods, book)
    return inventory.title(goods, book) + (f" ({'; '.join(remarks)})" if remarks else "")


def _weapon_row(who: Character, weapon: Weapon, rules: Ruleset) -> WeaponRow:
    attacker, kind = Attacker(who, weapon, rules), weapon.entry(rules.book)
    ranked, bonus = attacker.rolls_with(None)
    skill = SkillRow(attacks.weapon_skill(weapon, rules), ranked.value, bonus)
    damage = attacker.damage(who).fixed.total - attacks.soak(who, rules).total  # with the armor put back
    gives = wording.bonuses(kind.bonuses, rules.book) if kind else ""
    return WeaponRow(weapon, skill, inventory.shots_left(who, weapon, rules), damage, gives)


def _ability_row(known: gifts.Known, book: Book) -> AbilityRow:
    ability = known.ability
    cost = ", ".join(filter(None, (wording.cost(ability, book), "uses one up" if known.consumed else "")))
    goods = inventory.title(known.goods, book) if known.goods else ""
    return AbilityRow(ability.name, cost, wording.sentence(ability.but(cost={}), book), goods)


def summary(who: Character, rules: Ruleset) -> Summary:
    book = rules.book
    trained = sorted(filter(None, (book.known_skill(key) for key in who.skills if who.rank(key))), key=lambda s: s.name)
    rolled = sorted((s for s in book.skills.values() if s.attribute), key=lambda s: s.name)
    everyday = [s for s in rolled if not (s.family or s.reach or s.effect in ("move", "craft"))]
    carried = [it for it in inventory.possessions(who) if not (isinstance(it, Weapon) and it.place is Place.DROPPED)]
    weights = (inventory.weight_lb(each, who.size, book) * inventory.how_many(each) for each in carried)
    race = book.races.get(who.race or "")
    left = gifts.pools_left(who, book)
    abilities = list(dict.fromkeys(_ability_row(each, book) for each in gifts.abilities(who, rules)))
    return Summary(
        who=who,
        lights=lights.list_lights(who, book),
        callings=[each.name for each in gifts.callings(who, book)],
        pools=[PoolRow(pool_name(key, book), left[key], full) for key, full in gifts.full_pools(who, book).items()],
        abilities=abilities,
        bonuses=[
            f"{wording.bonuses(given, book)} ({source})"
            for source, given in gifts.lasting_bonuses(who, rules)
            if all(source != each.name for each in abilities)
        ],
        conditions=[ConditionRow(each.name, wording.condition_effects(each, book)) for each in who.state.conditions],
        race=race.name if race else who.race or "",
        health_pool=health_pool(who, rules),
        vitals=vitals(who, rules),
        target_number=attacks.plain_target_number(who, rules),
        unaware_target_number=attacks.plain_target_number(who, rules, aware=False),
        armor_rating=attacks.armor_rating(who, rules).total,
        soak=-attacks.soak(who, rules).total,
        initiative=initiative_bonus(who, rules).total,
        gifts=race.gifts if race else (),
        attributes=[
            AttributeRow(each, scores.score(who, each, rules), scores.modifier(who, each, rules).value)
            for each in Attribute
        ],
        skills=[skill_row(who, skill, rules) for skill in trained],
        untrained=[skill_row(who, skill, rules) for skill in everyday if not who.rank(skill.id)],
        weapons=[_weapon_row(who, each, rules) for each in who.weapons or [BARE_HANDS]],
        suit=Suit.of(who.armor, who.size, rules),
        armor=[marked_title(item, who, book) for item in who.armor if item.name in book.wearables],
        gear=[(marked_title(item, who, book), item.quantity) for item in who.gear],
        weight_lb=sum(weights, Fraction(0)),
        experience=who.experience and experience(who, rules.rulings),
        counted_experience=experience(who, rules.rulings),
        next_level_at=next_level_at(who, rules.rulings),
        problems=problems(who, rules),
        missing=missing(who, book),
        job=crafting.describe_progress(who, book),
    )
