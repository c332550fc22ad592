"""Crafting kits, which set the difficulty of a Craft check (S5, T1)."""

from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book
from soterion.rules.schema.content import Situation, Skill

NO_KIT = "none"


def _find_row(item: Item, skill: Skill, book: Book) -> Situation | None:
    """Return the difficulty that an item gives to this craft, if it is a kit that serves it."""
    entry = book.gear.get(item.name)
    if not (entry and item.quantity) or (item.kit_for or entry.kit_for) not in (None, skill.id):
        return None
    # A table may have rewritten a built-in kit before entries had a `kit`.
    quality, is_built_in, _ = entry.id.partition("-crafting-kit")
    return book.situations_of(skill).get(entry.kit or (quality if is_built_in else ""))


def find_best_kit(who: Character, skill: Skill, book: Book) -> Situation | None:
    """Return the row of the best kit carried, or else that for no kit. A craft that has no such rows gives None."""
    rows = filter(None, (_find_row(item, skill, book) for item in who.gear))
    return min(rows, key=lambda row: book.ladder[row.category], default=book.situations_of(skill).get(NO_KIT))


def lacks_kit(who: Character, skill: Skill, book: Book) -> bool:
    row = find_best_kit(who, skill, book)
    return bool(row and row.id == NO_KIT)


def list_better_kits(who: Character, skill: Skill, book: Book) -> list[Situation]:
    """List the rows that are easier than the character's own kit, from the nearest to the best."""
    own = find_best_kit(who, skill, book)
    rows = sorted(book.situations_of(skill).values(), key=lambda row: -book.ladder[row.category])
    return [row for row in rows if own and book.ladder[row.category] < book.ladder[own.category]]


def name_better_kits(who: Character, skill: Skill, book: Book) -> set[str]:
    """Return the names of the listed goods that would be a better kit than the character's own."""
    better = list_better_kits(who, skill, book)
    return {each.name for key, each in book.gear.items() if _find_row(Item(name=key), skill, book) in better}
