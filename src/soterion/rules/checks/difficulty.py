"""Difficulty: a category, a situation or a number, moved along the ladder by steps (D4)."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from soterion import limits
from soterion.dice.odds import chance
from soterion.errors import BadInput
from soterion.names import Index
from soterion.rules.characters.scores import extra_dice
from soterion.rules.schema.book import Ruleset
from soterion.rules.schema.content import Situation
from soterion.rules.schema.enums import Category, Origin
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import Names
from soterion.rules.terms import Breakdown, Term

CATEGORIES = tuple(Category)
Base = Category | Situation | int


def _difficulty(value: Any) -> int | str:
    text = str(value).strip()
    if type(value) is str and 0 < len(text) <= limits.NAME_LENGTH and text.isprintable() and text[0].isalpha():
        return text
    if type(value) in (str, int) and text.isdecimal() and len(text) < 9 and int(text) <= limits.DIFFICULTY:
        return int(text)
    raise BadInput(f"should be a category, a situation, or a whole number from 0 to {limits.DIFFICULTY}")


Difficulty = Annotated[
    int | str,
    PlainValidator(lambda value: _difficulty(value.value if isinstance(value, Category) else value)),
    WithJsonSchema({"type": ["integer", "string"], "maximum": limits.DIFFICULTY, "minimum": 0}),
    Names("difficulty"),
]


@dataclass(frozen=True)
class Step:
    why: str
    count: int
    origin: Origin
    rule: str = "D4"


def read_base(difficulty: int | str, situations: Mapping[str, Situation]) -> Base:
    """Look up a difficulty. A situation wins over a category, so for a Craft "average" is the average kit."""
    if isinstance(difficulty, int):
        return difficulty
    known: dict[str, Category | Situation] = {**{each.value: each for each in Category}, **situations}
    aliases = [(name, key) for key, row in situations.items() for name in (row.name, *row.aliases)]
    return located(lambda: Index("difficulty", known, aliases).find(difficulty), "difficulty")


def climb_ladder(base: Base, steps: Sequence[Step], rules: Ruleset) -> Breakdown:
    """Return a target number as its starting difficulty plus a term for each step."""
    steps = [step for step in steps if step.count]
    if isinstance(base, int):
        idle = (Term(step.why, 0, step.origin, step.rule).switched_off("a number takes no steps") for step in steps)
        return Breakdown((Term("Set difficulty", base, Origin.TABLE), *idle))
    ladder = rules.book.ladder
    if isinstance(base, Situation):
        at, terms = base.category, [Term(f"{base.name}: {base.category.label}", ladder[base.category], base.origin)]
    else:
        at, terms = base, [Term(base.label, ladder[base], Origin.BOOK, "D4")]
    position = at.step
    for step in steps:
        position = (position if rules.rulings.steps_add_first else at.step) + step.count
        reached = CATEGORIES[max(0, min(position, len(CATEGORIES) - 1))]
        size = f"{abs(step.count)} step{'s' if abs(step.count) > 1 else ''} {'harder' if step.count > 0 else 'easier'}"
        origin = step.origin if reached.step == position else Origin.RULING
        terms.append(Term(f"{step.why}, {size}: {reached.label}", ladder[reached] - ladder[at], origin, step.rule))
        at = reached
    return Breakdown(tuple(terms))


def chances_by_bonus(rules: Ruleset, bonuses: Iterable[int]) -> dict[int, list[Fraction]]:
    """Return the chance of success in each category for each bonus, treating the bonus as a rank."""
    ladder = rules.book.ladder
    return {bonus: [chance(ladder[each] - bonus, extra_dice(rules, bonus)) for each in Category] for bonus in bonuses}
