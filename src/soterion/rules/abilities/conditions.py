"""Applying and removing conditions (E2)."""

from soterion import limits
from soterion.names import fold
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import Condition, ListedCondition
from soterion.rules.schema.abilities import ConditionKind, Effects
from soterion.rules.schema.book import Book
from soterion.rules.schema.steps import ROUNDS_AN_HOUR, ConditionStep, Lasting


class TypedCondition(ConditionStep):
    """A condition that the Narrator typed. If it has figures of its own, it takes none from the book."""


def _rounds(time: Lasting, *, turn_gone: bool) -> int | None:
    """Convert a duration to rounds. Turns last one round more if the bearer has already acted in this one."""
    total = (time.rounds or 0) + (time.hours or 0) * ROUNDS_AN_HOUR + (time.turns + turn_gone if time.turns else 0)
    return min(total, limits.HOURS * ROUNDS_AN_HOUR) or None


def _find_kind(step: ConditionStep, book: Book) -> ConditionKind | None:
    its_own = isinstance(step, TypedCondition) and (step.modifier or step.damage)
    return None if its_own else book.indexes.conditions.get(step.condition)


def name_condition(step: ConditionStep, book: Book) -> str:
    """Return the name of the condition that a step lays."""
    kind = _find_kind(step, book)
    return kind.name if kind else step.condition


def condition_of(step: ConditionStep, book: Book, *, turn_gone: bool = False) -> Condition:
    """Return the book's condition of that name, with any figures that the step has in place of its own."""
    rounds = _rounds(step, turn_gone=turn_gone)
    kind = _find_kind(step, book)
    if not kind:
        return Condition(name=step.condition, modifier=step.modifier, damage=step.damage, rounds=rounds)
    effects = {field: getattr(kind, field) for field in Effects.model_fields}
    if step.modifier:
        effects["bonuses"] = {key: value for key, value in kind.bonuses.items() if key != "rolls"}
    return Condition(
        name=kind.name,
        modifier=step.modifier,
        damage=step.damage or kind.damage,
        rounds=rounds or _rounds(kind, turn_gone=turn_gone),
        listed=ListedCondition.of(kind),
        **effects,
    )


def find_condition(who: Character, name: str, book: Book) -> Condition | None:
    """Return the character's condition of this name, or of any name that the book has for it."""
    kind = book.indexes.conditions.get(name)
    names = {fold(name), fold(kind.name if kind else name)}
    return next((each for each in who.state.conditions if fold(each.name) in names), None)


def remove_condition(who: Character, condition: Condition | None) -> Character:
    return who.having(conditions=tuple(each for each in who.state.conditions if each is not condition))


def apply_condition(who: Character, condition: Condition, book: Book, *, replace: bool = False) -> Character:
    """Apply a condition. Unless `replace` is set, earlier ones keep their duration and the strongest counts."""
    old = find_condition(who, condition.name, book)
    new = _overlaid(condition, old) if old and not replace else condition
    return who.having(conditions=(*remove_condition(who, old).state.conditions, new))


def _overlaid(new: Condition, old: Condition) -> Condition:
    """Combine two applications of a condition into stages, which end when either changes or runs out."""
    stages: list[Condition] = []
    running = [new, old.but(name=new.name)]
    while running:
        rounds = min((each.rounds for each in running if each.rounds), default=None)
        stage = running[0].at_least(running[-1]).but(rounds=rounds, then=())
        if stages and stages[-1] == stage.but(rounds=(earlier := stages[-1].rounds)):
            stages[-1] = stage.but(rounds=rounds and earlier and earlier + rounds)
        else:
            stages.append(stage)
        running = list(filter(None, (each.after(rounds) for each in running))) if rounds else []
    return Condition.in_stages(stages)
