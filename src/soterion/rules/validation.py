"""What is illegal about a sheet (C4, A3, A5). An illegal sheet can still be played: the Narrator may allow it."""

from soterion.rules.characters.character import Character
from soterion.rules.characters.scores import gap, limiting_skill, rank
from soterion.rules.equipment.suits import Suit
from soterion.rules.schema.book import Book, Ruleset


def problems(who: Character, rules: Ruleset) -> list[str]:
    return [*broken_limits(who, rules), *Suit.of(who.armor, who.size, rules).problems]


def broken_limits(who: Character, rules: Ruleset) -> list[str]:
    found = []
    for skill in rules.book.skills.values():
        if not skill.limit or not who.rank(skill.id):
            continue
        above = limiting_skill(who, skill.limit, rules)
        held = rank(who, above, rules).value
        most = max(0, held - gap(skill.limit, rules))
        if held < skill.limit.needs:
            found.append(f"{skill.name} needs {above.name} {skill.limit.needs}, not {held}")
        if who.rank(skill.id) > most:
            found.append(f"{skill.name} can be at most {most} with {above.name} {held}")
    return found


def missing(who: Character, book: Book) -> list[str]:
    """What the sheet names that the book lacks, as when its pack is gone. It is kept, and counts for nothing."""
    return [
        *(f"the race {race}" for race in [who.race] if race and race not in book.races),
        *(f"the tier {tier}" for tier in [who.tier] if tier and tier not in book.tiers),
        *(f"the class {key}" for key in [who.class_] if key and key not in book.classes),
        *(f"the profession {key}" for key in [who.profession] if key and key not in book.professions),
        *(f"the ability {key}" for key in who.abilities if key not in book.abilities),
        *(f"the skill {skill}" for skill in who.skills if not book.known_skill(skill)),
        *(f"the weapon group {weapon.group}" for weapon in who.weapons if weapon.group not in book.skills),
        *(f"the armor {item.name}" for item in who.armor if item.name not in book.wearables),
    ]
