"""The skills that have rules of their own (S1 to S7)."""

from fractions import Fraction

from soterion.dice.odds import FUMBLE_CHANCE, FUMBLE_TOTAL, chance, chance_of_total
from soterion.dice.rolls import Roll
from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import modifier
from soterion.rules.characters.state import Disguise
from soterion.rules.checks.contests import Contest
from soterion.rules.checks.difficulty import CATEGORIES, Base, Step
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Situation, Skill
from soterion.rules.schema.enums import Category, Origin
from soterion.rules.terms import Breakdown, Term

_STEEP = "steep"
_REACTION = "reaction"


def is_swayed_by_attitude(skill: Skill | None) -> bool:
    """Return whether a target's attitude sets this skill's difficulty, as for Bluff, Intimidate and Haggle (T1)."""
    return bool(skill and skill.situations == _REACTION)


def find_attitude_base(skill: Skill | None, target: Character | None, rules: Ruleset) -> Situation | None:
    """Return the difficulty that the target's attitude gives this skill, if it gives one (T1)."""
    if not (skill and target and target.attitude and is_swayed_by_attitude(skill)):
        return None
    row = rules.book.situations_of(skill).get(target.attitude.value)
    return row and row.but(name=f"{target.name} is {row.name.lower()}")


def opposition(skill: Skill, target: Character | None, rules: Ruleset) -> Breakdown:
    """Return what the target of a Bluff or Intimidate adds."""
    if not target:
        return Breakdown()
    return Breakdown.of(
        modifier(target, skill.opposed_by, rules) if skill.opposed_by else None,
        Term(f"{target.name}'s level", target.level, skill.origin, skill.rule) if skill.opposed_by_level else None,
    )


def missing_kit(who: Character, skill: Skill, base: Base, rules: Ruleset) -> str | None:
    """Return the name of a kit that the check needs and the character lacks."""
    if not skill.kit or any(item.name == skill.kit and item.quantity for item in who.gear):
        return None
    always = not any(row.kit for row in rules.book.situations_of(skill).values())
    here = isinstance(base, Situation) and (base.kit or (base.id == _STEEP and rules.rulings.steep_needs_kit))
    return rules.book.gear[skill.kit].name.lower() if always or here else None


def weather(base: Base, rules: Ruleset) -> Step:
    if isinstance(base, Situation) and base.id == _STEEP:
        return Step("Bad weather", int(rules.rulings.steep_takes_weather), Origin.RULING, "S3")
    return Step("Bad weather", int(base.weather if isinstance(base, Situation) else True), Origin.BOOK, "S3")


def feet_climbed(who: Character, *, success: bool, rules: Ruleset) -> int:
    return int(2 * who.height_ft) if success else -rules.rulings.failed_climb_slips


def distraction(damage: int, skill: Skill, rules: Ruleset) -> Situation:
    """Return the row of Concentration for a wound."""
    rows = [row for row in rules.book.situations_of(skill).values() if row.up_to_damage]
    rows.sort(key=lambda row: row.up_to_damage or 0)
    return next((row for row in rows if damage <= (row.up_to_damage or 0)), rows[-1])


def device_target(made_against: int, margin: int) -> int:
    return min(made_against + margin, 2 * made_against)


def observer_row(row: Situation) -> Situation:
    """Return a Disguise situation from the observer's side, with its category mirrored."""
    return row.but(category=_mirrored(row.category))


def observer_base(base: Base) -> Base:
    return observer_row(base) if isinstance(base, Situation) else base


def disguise_row(disguise: Disguise, skill: Skill, rules: Ruleset) -> Base:
    """Return the row that a disguise was made against, or the nearest to its number."""
    rows = rules.book.situations_of(skill).values()
    return min(rows, key=lambda row: abs(rules.book.ladder[row.category] - disguise.against), default=Category.AVERAGE)


def disguise_margin(disguise: Disguise, observer: Base, rules: Ruleset) -> int:
    """Return by how much a disguise beat this observer's row, or its own target number if there is no row."""
    if isinstance(observer, int):
        return disguise.score - disguise.against
    row = observer.category if isinstance(observer, Situation) else _mirrored(observer)
    return disguise.score - rules.book.ladder[row]


def _mirrored(category: Category) -> Category:
    return CATEGORIES[-1 - category.step]


def opposed_chance(trying: Contest, setting: Contest, rules: Ruleset) -> Fraction:
    """Return the chance of `trying` when the roll of `setting` is still to be added to its target number.

    It is exact unless the other's dice chain. Then their totals above 120 are left out, less than one in 10¹⁰.
    """
    tie = rules.rulings.opposed_ties == "opponent"

    def against(total: int) -> Fraction:
        return chance(trying.needed + max(0, total + setting.bonus.total + tie), trying.extra)

    rolled = sum((chance_of_total(total, setting.extra) * against(total) for total in range(121)), Fraction(0))
    return rolled + FUMBLE_CHANCE * (trying.chance - against(FUMBLE_TOTAL))


def mark(setting: Contest, roll: Roll, rules: Ruleset) -> Term:
    """Return the target number that one character's roll sets for another's. A fumble sets none."""
    tie = rules.rulings.opposed_ties == "opponent"
    number = 0 if roll.fumble else max(0, roll.total + setting.bonus.total + tie)
    return Term(f"{setting.actor}'s {setting.deed}{', to be beaten' if tie else ''}", number, Origin.RULING, "D5")
