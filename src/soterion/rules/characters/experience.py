"""Experience and the levels that it earns. We lack the book's table, so the points for a level are a ruling (C6)."""

from soterion import limits
from soterion.rules.characters.character import Character
from soterion.rules.schema.rulings import Rulings


def points_for(level: int, rulings: Rulings) -> int:
    """Return the total experience needed to reach a level."""
    return rulings.experience_per_level * level * (level - 1) // 2


def experience(who: Character, rulings: Rulings) -> int:
    """Return a character's experience, which is at least the points for its level."""
    return max(who.experience, points_for(who.level, rulings))


def next_level_at(who: Character, rulings: Rulings) -> int | None:
    """Return the experience needed for the next level, or None if experience cannot earn one."""
    return points_for(who.level + 1, rulings) if rulings.experience_per_level and who.level < limits.RATING else None


def level_is_due(who: Character, rulings: Rulings) -> bool:
    needed = next_level_at(who, rulings)
    return needed is not None and who.experience >= needed
