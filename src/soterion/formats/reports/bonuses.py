"""Descriptions of the bonuses and abilities that goods, classes and professions give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from soterion.rules.abilities import wording
from soterion.rules.characters.character import Character
from soterion.rules.schema.abilities import ClassLevel, Gifts, Profession
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Gear, WeaponKind


def pool_name(key: str, book: Book) -> str:
    name = book.pool_name(key)
    return name[:1].upper() + name[1:]


def describe_gifts(gifts: Gifts, book: Book) -> list[str]:
    """Return a line for its pools, one for its bonuses, and one for each ability."""
    pools = gifts.pools if isinstance(gifts, ClassLevel) else {}
    helps = wording.bonuses(gifts.bonuses, book)
    lines = [
        ", ".join(f"{pool_name(key, book)} +{points}" for key, points in pools.items()),
        f"{helps}, with this weapon" if helps and isinstance(gifts, WeaponKind) else helps,
    ]
    known = (book.abilities[key] for key in gifts.abilities if key in book.abilities)
    lines += [f"{each.name}: {wording.sentence(each, book)}" for each in known]
    lines += ["Each use takes one"] if gifts.abilities and isinstance(gifts, Gear) and gifts.consumed else []
    return [line if line.endswith(".") else f"{line}." for line in lines if line]


def _added(tables: Iterable[Mapping[str, int]]) -> dict[str, int]:
    total = Counter[str]()
    for each in tables:
        total.update(each)
    return {key: value for key, value in total.items() if value}


def describe_class_gains(who: Character, before: Character | None, book: Book) -> tuple[str, list[str]]:
    """Return a heading and what a class has given since `before`. A new class gives all its levels."""
    if not (kind := book.classes.get(who.class_ or "")):
        return "", []
    first, last = before.level + 1 if before and before.class_ == who.class_ else 1, who.level
    levels = [kind.levels[at] for at in sorted(kind.levels) if first <= at <= last]
    whole = ClassLevel.model_construct(
        pools=_added(each.pools for each in levels),
        bonuses=_added(each.bonuses for each in levels),
        abilities=tuple(dict.fromkeys(key for each in levels for key in each.abilities)),
    )
    return f"Level {last} gives" if first == last else f"Levels {first} to {last} give", describe_gifts(whole, book)


def describe_calling(kind: Profession, book: Book) -> Iterator[tuple[str, str]]:
    """Yield labelled lines about the skills and health of a class or profession."""
    if skills := [skill.name for skill in map(book.known_skill, kind.skills) if skill]:
        yield "Skills", ", ".join(skills)
    if kind.skill_points is not None:
        yield "Skill points a level", str(kind.skill_points)
    if kind.health_per_level is not None:
        yield "Health Pool a level", str(kind.health_per_level)
