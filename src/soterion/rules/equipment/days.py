"""A day of a character's life: what it is spent on, its wages, its food and its rest (T5, T6)."""

from enum import Enum, auto
from fractions import Fraction
from math import floor

from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import callings, refill_pools
from soterion.rules.characters.health import HOURS_A_REST, after_rounds, can_act, rested
from soterion.rules.characters.scores import rank
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill
from soterion.rules.schema.money import COINS, Money
from soterion.rules.schema.steps import ROUNDS_AN_HOUR

HOURS_A_DAY = 24
ROUNDS_A_DAY = HOURS_A_DAY * ROUNDS_AN_HOUR
DAYS_A_MONTH = 30
RATION = "ration"
_LEAST_PAY, _RISE, _RANKS_A_RISE, _MOST_PAY = 30, 10, 5, 80


class Pastime(Enum):
    """What a day is spent on."""

    JOB = auto()
    WORK = auto()
    REST = auto()
    TRAVEL = auto()
    LEISURE = auto()


def is_paid(who: Character, skill: Skill, rules: Ruleset) -> bool:
    """Return whether a skill is a craft that pays, or one of those that the character's profession lists."""
    book = rules.book
    professions = (each for each in callings(who, book) if each is book.professions.get(who.profession or ""))
    listed = (book.known_skill(name) for each in professions for name in each.skills)
    return (skill.effect == "craft" and rules.rulings.crafts_pay) or any(it and it.id == skill.id for it in listed)


def price_month(who: Character, skill: Skill, rules: Ruleset) -> Money:
    """Return the wages for 30 days of work, which are nothing with no rank."""
    ranks = rank(who, skill, rules).value if who.rank(skill.id) or who.tier else 0
    drachma = min(_MOST_PAY, _LEAST_PAY + _RISE * ((ranks - 1) // _RANKS_A_RISE)) if ranks > 0 else 0
    return Money(drachma * COINS["drachma"])


def list_work(who: Character, rules: Ruleset) -> list[tuple[Skill, Money]]:
    """List the character's skills that pay, with their wages for 30 days. The best paid is first."""
    skills = (rules.book.skills[key] for key in who.skills if key in rules.book.skills)
    found = [(skill, price_month(who, skill, rules)) for skill in skills if is_paid(who, skill, rules)]
    return sorted((each for each in found if each[1]), key=lambda each: -each[1].copper)


def find_work(who: Character, rules: Ruleset) -> Skill | None:
    """Return the skill that a character works at, unless its pack or their rank in it is gone."""
    skill = rules.book.known_skill(who.state.work) if who.state.work else None
    return skill if skill and price_month(who, skill, rules) else None


def price_days(month: Money, days: int) -> Money:
    """Return the wages for some days: their share of a month's, rounded down."""
    return Money(floor(Fraction(month.copper * days, DAYS_A_MONTH)))


def price_upkeep(rules: Ruleset) -> Money:
    return Money(COINS["drachma"]).times(rules.rulings.upkeep)


def choose_pastime(who: Character, rules: Ruleset, *, travel: bool, rest: bool) -> Pastime:
    """Return what a character spends today on. One who is down or helpless at its end has only rested."""
    if travel:
        return Pastime.TRAVEL
    if not can_act(after_rounds(who, ROUNDS_A_DAY, rules), rules):
        return Pastime.REST
    if who.job and who.job.days_left and not crafting.is_stalled(who, rules.book):
        return Pastime.JOB
    return Pastime.WORK if find_work(who, rules) else Pastime.REST if rest else Pastime.LEISURE


def is_ration(item: Item, book: Book) -> bool:
    kind = book.gear.get(item.name) or book.indexes.gear.get(item.name)
    return bool(kind and kind.id == RATION)


def count_rations(who: Character, book: Book) -> int:
    return sum(item.quantity for item in who.gear if is_ration(item, book))


def eat_rations(who: Character, number: int, book: Book) -> Character:
    """Return the character with so many rations fewer."""
    gear = who.gear
    while number:
        at = next(at for at, item in enumerate(gear) if item.quantity and is_ration(item, book))
        gear, (eaten,) = inventory.take_each(gear, [at], number)
        number -= eaten.quantity
    return who.but(gear=gear)


def sleep(who: Character, days: int, pastime: Pastime, rules: Ruleset, *, fed: bool) -> Character:
    """Return the character after the rest that some days give. The hungry mend nothing, but their pools refill."""
    hours = HOURS_A_DAY if pastime is Pastime.REST else rules.rulings.busy_day_rest_hours
    if not fed:
        return refill_pools(who, rules.book, "rest", "fight") if hours >= HOURS_A_REST else who
    if rules.rulings.rests_add_up or hours == HOURS_A_DAY:
        return rested(who, days * hours, rules)
    # Separate nights do not add up, so they never come to the 24 hours that mend Core.
    mended = rested(who, days * (hours - hours % HOURS_A_REST), rules)
    return mended.having(core_wounds=who.state.core_wounds, stable=who.state.stable)
