"""Checking what abilities, conditions, classes and goods name, and turning those names into ids."""

from collections.abc import Callable
from functools import partial
from typing import Any

from soterion.errors import BadInput
from soterion.names import Index
from soterion.rules.schema import steps as kinds
from soterion.rules.schema.abilities import HELPED, Bonuses, ClassLevel
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import locating, normalize_keys
from soterion.rules.schema.lookups import ATTRIBUTES
from soterion.rules.schema.steps import Step, Steps

_HELPED = Index("bonus", {key: key for key in HELPED}, [("armour", "armor"), ("attack", "attacks")])


def make_resolvers(book: Book) -> dict[str, dict[str, Callable[[Any], Any]]]:
    """Return, by section and field, a function that replaces the field's names with ids or raises `BadInput`."""

    def bonuses(given: Bonuses) -> Bonuses:
        def helped(name: str) -> str:
            skill = None if _HELPED.get(name) else book.known_skill(name)
            return skill.id if skill else _HELPED.find(name)

        return dict(normalize_keys(given, helped))

    def abilities(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(book.indexes.abilities.find(name).id for name in names)

    def skills(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(book.skill(name).id for name in names)

    def pools(given: dict[str, int]) -> dict[str, int]:
        return {book.pool_id(name): points for name, points in given.items()}

    def weapon(name: str) -> str:
        kind = book.indexes.weapons.get(name)
        return kind.id if kind else name  # such as a creature's bite

    def levels(given: dict[int, ClassLevel]) -> dict[int, ClassLevel]:
        found = {}
        for number, level in given.items():
            with locating(f"level {number}"):
                found[number] = level.but(
                    bonuses=bonuses(level.bonuses), abilities=abilities(level.abilities), pools=pools(level.pools)
                )
        return found

    gifts: dict[str, Callable[[Any], Any]] = {"bonuses": bonuses, "abilities": abilities}
    return dict.fromkeys(("armor", "weapons", "gear"), gifts) | {
        "conditions": {"bonuses": bonuses},
        "abilities": {"bonuses": bonuses, "cost": pools, "weapon": weapon, "steps": partial(_resolve_steps, book=book)},
        "classes": {"skills": skills, "levels": levels},
        "professions": {"skills": skills},
    }


def _resolve_steps(steps: Steps, book: Book, branch: str = "") -> Steps:
    found = []
    for number, step in enumerate(steps, 1):
        with locating(f"{branch}step {number}"):
            step = _resolve_step(step, book)
            if isinstance(step, kinds.RollingStep):
                success = _resolve_steps(step.success, book, "success, ")
                step = step.but(success=success, failure=_resolve_steps(step.failure, book, "failure, "))
        found.append(step)
    return tuple(found)


def _resolve_step(step: Step, book: Book) -> Step:
    def skill(name: str) -> str:
        found = book.skill(name)
        if not found.attribute:
            raise BadInput(f"{found.name} is passive, and is never rolled")
        return found.id

    def rolled(name: str) -> str:
        return ATTRIBUTES.get(name) or skill(name)

    known = book.indexes.conditions
    if isinstance(step, kinds.AttackStep):
        if step.on == "self":
            raise BadInput("an attack cannot be made on oneself")
        return step.but(attack=skill(step.attack))
    if isinstance(step, kinds.CheckStep):
        return step.but(check=rolled(step.check))
    if isinstance(step, kinds.ResistStep):
        return step.but(resist=rolled(step.resist))
    if isinstance(step, kinds.DamageStep) and step.halved_by:
        return step.but(halved_by=step.halved_by.but(resist=rolled(step.halved_by.resist)))
    if isinstance(step, kinds.ConditionStep) and (known.get(step.condition) or not (step.modifier or step.damage)):
        return step.but(condition=known.find(step.condition).id)
    if isinstance(step, kinds.LiftStep) and (kind := known.get(step.lift)):
        return step.but(lift=kind.id)  # any other name may be that of a trap's poison
    return step
