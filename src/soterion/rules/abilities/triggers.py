"""Triggers: the abilities that run by themselves (E5)."""

from collections.abc import Iterable

from soterion.rules.characters.belongings import Weapon
from soterion.rules.characters.character import Character
from soterion.rules.characters.gifts import Known, abilities
from soterion.rules.schema.book import Ruleset


def triggers(who: Character, when: str, rules: Ruleset) -> list[Known]:
    """Return the character's abilities that run when it is "struck", or at the "round-end"."""
    return _once_each(each for each in abilities(who, rules) if each.ability.when == when)


def hit_triggers(who: Character, weapon: Weapon, rules: Ruleset, margin: int | None = None) -> list[Known]:
    """Return the abilities that a hit with this weapon sets off. With no margin, all that any hit can."""

    def fits(known: Known) -> bool:
        ability = known.ability
        if ability.when != "hit" or (margin is not None and margin < ability.margin):
            return False
        its_own = known.goods not in who.weapons or known.goods == weapon
        return its_own and (not ability.weapon or weapon.is_a(ability.weapon, rules.book))

    return _once_each(filter(fits, abilities(who, rules)))


def _once_each(known: Iterable[Known]) -> list[Known]:
    first: dict[str, Known] = {}
    for each in known:
        first.setdefault(each.ability.id, each)
    return list(first.values())
