"""Templates that a new ability can start from. Their numbers are not the book's."""

from soterion.packs.merging import Rows
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Reach


def patterns(book: Book) -> dict[str, Rows]:
    thrown = (key for key, skill in book.skills.items() if skill.reach is Reach.THROWN)
    aimed = "spellcraft" if "spellcraft" in book.skills else next(thrown, "")
    return {
        "Bolt": {"cost": {"mana": 2}, "range_ft": 60, "steps": [{"attack": aimed, "damage": "1d8+2"}]},
        "Blast": {
            "cost": {"mana": 4},
            "range_ft": 60,
            "area": {"shape": "burst", "feet": 10},
            "steps": [{"damage": "2d8", "halved_by": {"resist": "agility", "difficulty": 25}}],
        },
        "Blessing": {
            "cost": {"mana": 2},
            "range_ft": 30,
            "steps": [{"condition": "Blessed", "modifier": 2, "rounds": 3}],
        },
        "Healing": {"cost": {"mana": 3}, "steps": [{"heal": "2d8"}]},
        "On a hit": {
            "when": "hit",
            "steps": [{"resist": "health", "difficulty": 25, "failure": [{"condition": "poisoned", "rounds": 3}]}],
        },
    }
