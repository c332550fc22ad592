"""Describing abilities and conditions in plain sentences."""

from soterion.names import listed, signed
from soterion.rules.abilities.conditions import condition_of
from soterion.rules.characters.state import Condition
from soterion.rules.schema import steps as kinds
from soterion.rules.schema.abilities import Ability, Bonuses
from soterion.rules.schema.book import Book
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.schema.steps import Hardness, Lasting, Step, Steps, every_step

_TRIGGERS = {"hit": "On a hit", "struck": "When hit in melee", "round-end": "At the end of each round"}


def cost(ability: Ability, book: Book) -> str:
    return ", ".join(f"{points} {book.pool_name(pool).lower()}" for pool, points in ability.cost.items())


def bonuses(given: Bonuses, book: Book) -> str:
    named = ((book.skills[key].name if key in book.skills else key, value) for key, value in given.items())
    return ", ".join(f"{signed(value)} to {name}" for name, value in named)


def duration(lasting: Lasting) -> str:
    times = [(lasting.hours, "hour"), (lasting.rounds, "round"), (lasting.turns, "turn")]
    spans = [f"{number} {unit}{'s' if number > 1 else ''}" for number, unit in times if number]
    return listed(spans) if spans else ""


def sentence(ability: Ability, book: Book) -> str:
    area, reach = ability.area, []
    if ability.when:
        weapon = book.weapons[ability.weapon].name if ability.weapon in book.weapons else ability.weapon
        reach.append(_TRIGGERS[ability.when] + (f" with the {weapon}" if weapon else ""))
        reach[0] += f" by {ability.margin} or more" if ability.margin else ""
    reach += [f"for {cost(ability, book)}"] if ability.cost else []
    reach += ["at any time"] if ability.takes == "nothing" else []
    reach += [f"in a {area.feet} ft {area.shape}"] if area else []
    reach += [f"on up to {ability.targets}"] if ability.targets > 1 and not area else []
    reach += [f"within {ability.range_ft} ft"] if ability.range_ft else []
    parts = [": ".join(filter(None, (", ".join(reach), _describe_steps(ability.steps, book))))] if ability.steps else []
    parts += [f"gives {bonuses(ability.bonuses, book)}"] if ability.bonuses else []
    laid = (step for step, _ in every_step(ability.steps) if isinstance(step, kinds.ConditionStep))
    parts += dict.fromkeys(filter(None, (_explain_condition(step, book) for step in laid)))
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def condition_effects(condition: Condition, book: Book) -> str:
    """Describe a condition's effects, duration and escape. It is empty for one that is only a name."""
    text = condition.described.removeprefix(condition.name)[2:-1]
    if way_out := condition.escape:
        escape = f"escape with {roll(way_out.attribute.value, way_out.difficulty, book)}"
        return f"{text}; {escape}" if text else escape
    return text


def _explain_condition(step: kinds.ConditionStep, book: Book) -> str:
    """Describe the condition that a step applies, without repeating the step's own duration."""
    condition, kind = condition_of(step, book).but(rounds=None), book.indexes.conditions.get(step.condition)
    lasts = duration(kind) if kind and not duration(step) else ""
    text = "; ".join(filter(None, (condition_effects(condition, book), lasts and f"lasts {lasts}")))
    return text and f"{condition.name}: {text}"


def _describe_steps(steps: Steps, book: Book) -> str:
    return ", then ".join(_describe_step(step, book) for step in steps)


def roll(using: str, difficulty: Hardness, book: Book) -> str:
    attribute = ATTRIBUTES.get(using)
    number = difficulty if isinstance(difficulty, int) else book.ladder[difficulty]
    return f"{attribute.label if attribute else book.skill(using).name} against {number}"


def _describe_step(step: Step, book: Book) -> str:
    who = "the user" if step.on == "self" else "the target"
    if isinstance(step, kinds.ConditionStep | kinds.LiftStep):
        name = step.condition if isinstance(step, kinds.ConditionStep) else step.lift
        name = kind.name if (kind := book.indexes.conditions.get(name)) else name
        if isinstance(step, kinds.LiftStep):
            return f"{who} is freed of {name}"
        return f"{who} gains the condition {name}" + (f" for {duration(step)}" if duration(step) else "")
    if isinstance(step, kinds.HealStep):
        return f"{who} regains {step.heal}"
    if isinstance(step, kinds.DamageStep):
        halved = f", halved by {roll(half.resist, half.difficulty, book)}" if (half := step.halved_by) else ""
        return f"{who} takes {step.damage} damage{halved}{', less armor' if step.soaked else ''}"
    if isinstance(step, kinds.AttackStep):
        harm = f" for {step.damage} damage" if step.damage else ""
        text, words = f"an attack with {book.skill(step.attack).name}{harm}", ("on a hit", "on a miss")
    elif isinstance(step, kinds.CheckStep):
        text, words = f"the user rolls {roll(step.check, step.difficulty, book)}", ("on a success", "on a failure")
    else:
        assert isinstance(step, kinds.ResistStep)
        text, words = f"{who} resists with {roll(step.resist, step.difficulty, book)}", ("on a success", "on a failure")
    outcomes = zip(words, (step.success, step.failure), strict=True)
    branches = [f"{word}, {_describe_steps(each, book)}" for word, each in outcomes if each]
    return text + (f" ({'; '.join(branches)})" if branches else "")
