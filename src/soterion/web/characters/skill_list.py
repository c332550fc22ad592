"""What the builder and the level page share: class, profession, each skill with its bonus, and the numbers so far."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from soterion.errors import BadInput
from soterion.formats.reports.bonuses import describe_calling, describe_class_gains
from soterion.formats.reports.sheet import SkillRow, skill_row, summary
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import callings
from soterion.rules.schema.abilities import CharacterClass
from soterion.rules.schema.book import Book, Ruleset
from soterion.rules.schema.content import Skill

_OTHER_SKILLS = 3
_GROUPS = ("Known", "Weapons", "Fighting", "Everyday", "Crafts")


@dataclass(frozen=True)
class Stepper:
    """A skill's row, with buttons that raise and lower its rank."""

    row: SkillRow
    typed: str
    number: int
    """For its id in the page, since a skill's own id may hold any character."""
    suggested_by: list[str]


@dataclass(frozen=True)
class Calling:
    """A class or profession, as the page describes it."""

    name: str
    guidance: list[tuple[str, str]]
    levels: str = ""
    gains: Sequence[str] = ()


def _choose_group(skill: Skill, known: Collection[str]) -> str:
    if skill.id in known:
        return "Known"
    if skill.effect == "craft":
        return "Crafts"
    return "Weapons" if skill.reach else "Fighting" if skill.effect == "move" or skill.bonus else "Everyday"


def add_typed_skills(fields: dict[str, Any]) -> dict[str, Any]:
    """Move the skills that were typed by name, such as languages, into the form's ranks."""
    try:
        named = {row["skill"]: row.get("rank", 1) for row in fields.get("learn", ()) if "skill" in row}
        ranks = {skill: rank for skill, rank in fields.get("ranks", {}).items() if rank != "0"}
        if twice := ranks.keys() & named.keys():
            raise BadInput(f"{min(twice)} is given twice; keep one")
        ranks |= named
    except (AttributeError, TypeError):
        raise BadInput("This is not the builder's form") from None
    return {field: value for field, value in fields.items() if field != "learn"} | {"ranks": ranks}


def _describe_callings(who: Character, before: Character | None, book: Book, form: QueryDict) -> dict[str, Any]:
    offered = (
        ("class", book.classes, before and before.class_),
        ("profession", book.professions, before and before.profession),
    )
    gains = describe_class_gains(who, before, book)
    return {
        "to_choose": [(field, kinds.values(), form.get(field)) for field, kinds, has in offered if kinds and not has],
        "callings": [
            Calling(each.name, list(describe_calling(each, book)), *(gains if isinstance(each, CharacterClass) else ()))
            for each in callings(who, book)
        ],
    }


def describe_progress(
    who: Character, rules: Ruleset, form: QueryDict, left: int, cautions: list[str], before: Character | None = None
) -> dict[str, Any]:
    """Return the template context for the skills and totals. For a new level, `before` is the character as it is."""
    known, own = before.skills if before else {}, callings(who, rules.book)
    groups: dict[str, list[Stepper]] = {group: [] for group in _GROUPS}
    skills = filter(None, map(rules.book.known_skill, dict.fromkeys([*rules.book.skills, *known])))
    for number, skill in enumerate(sorted(skills, key=lambda each: each.name)):
        if not skill.family and (skill.id != "natural" or skill.id in known):
            typed = form.get(f"ranks.{skill.id}", "")
            suggested_by = [each.name for each in own if skill.id in each.skills]
            stepper = Stepper(skill_row(who, skill, rules), typed, number, suggested_by)
            groups[_choose_group(skill, known)].append(stepper)
    return _describe_callings(who, before, rules.book, form) | {
        "sheet": summary(who, rules),
        "groups": [(key, of, any(row.typed or row.suggested_by for row in of)) for key, of in groups.items() if of],
        "others": [(at, form.get(f"learn.{at}.skill"), form.get(f"learn.{at}.rank")) for at in range(_OTHER_SKILLS)],
        "left": left,
        "cautions": cautions,
    }
