"""Experience and the levels that it earns. We lack the book's table, so the points for a level are a ruling (C6)."""

from soterion import limits
from soterion.rules.characters.character import Character
from soterion.rules.schema.rulings import Rulings


def points_for(level: int, rulings: Rulings) -> int:
    """All the experience that it takes to reach a level."""
    return rulings.experience_per_level * level * (level - 1) // 2


def experience(who: Character, rulings: Rulings) -> int:
    """One who was made at a level, or given it, has at least the points for it."""
    return max(who.experience, points_for(who.level, rulings))


def next_level_at(who: Character, rulings: Rulings) -> int | None:
    """None where points earn no further level."""
    return points_for(who.level + 1, rulings) if rulings.experience_per_level and who.level < limits.RATING else None


def level_is_due(who: Character, rulings: Rulings) -> bool:
    needed = next_level_at(who, rulings)
    return needed is not None and who.experience >= needed
