"""What is illegal about a sheet (C4, A3, A5). An illegal sheet can still be played: the Narrator may allow it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import gap, limiting_skill, rank
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Book, Ruleset


@dataclass(frozen=True)
class Breach:
    text: str
    limit: str
    """Which limit is broken. It stays the same as the ranks change."""
    by: int = 1


def problems(who: Character, rules: Ruleset) -> list[str]:
    return [each.text for each in breaches(who, rules)]


def breaches(who: Character, rules: Ruleset) -> list[Breach]:
    found = []
    for skill in rules.book.skills.values():
        if not skill.limit or not who.rank(skill.id):
            continue
        above = limiting_skill(who, skill.limit, rules)
        held, needs = rank(who, above, rules).value, skill.limit.needs
        most = max(0, held - gap(skill.limit, rules))
        if held < needs:
            text = f"{skill.name} needs {above.name} {needs}, not {held}"
            found.append(Breach(text, f"{skill.id} needs", needs - held))
        if (over := who.rank(skill.id) - most) > 0:
            found.append(Breach(f"{skill.name} can be at most {most} with {above.name} {held}", skill.id, over))
    return [*found, *(Breach(text, text) for text in Suit.of(who.armor, who.size, rules).problems)]


def beyond(found: Iterable[Breach], allowed: Collection[Breach]) -> list[str]:
    """Return the texts of the breaches that are new, or larger than those allowed."""
    return [each.text for each in found if not any(was.limit == each.limit and was.by >= each.by for was in allowed)]


def missing(who: Character, book: Book) -> list[str]:
    """List what a sheet names that the book lacks, as when a pack is gone. Such things have no effect."""
    crafts = [item.kit_for for item in who.gear]
    if job := who.job:
        crafts += [job.skill, job.weapon.group if job.weapon else None]
    skills = dict.fromkeys((*who.skills, *filter(None, crafts)))
    return [
        *(f"the race {race}" for race in [who.race] if race and race not in book.races),
        *(f"the tier {tier}" for tier in [who.tier] if tier and tier not in book.tiers),
        *(f"the class {key}" for key in [who.class_] if key and key not in book.classes),
        *(f"the profession {key}" for key in [who.profession] if key and key not in book.professions),
        *(f"the ability {key}" for key in who.abilities if key not in book.abilities),
        *(f"the skill {skill}" for skill in skills if not book.known_skill(skill)),
        *(f"the weapon group {weapon.group}" for weapon in who.weapons if weapon.group not in book.skills),
        *(f"the armor {item.name}" for item in who.armor if item.name not in book.wearables),
    ]
