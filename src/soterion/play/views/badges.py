"""The color and emblem by which a character is known at a glance.

They follow from its id and its name, which whoever sees it knows. Its place in the table's list would tell players how
many are hidden.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from soterion.rules.characters.character import Character

Group = Literal["party", "foe", "bystander"]

COLORS: dict[Group, int] = {"party": 6, "foe": 6, "bystander": 4}
"""How many colors each group has."""
_OF_THE_PARTY = ("anchor", "clover", "compass", "feather", "gem", "leaf", "moon", "mountain", "shield", "star", "sun")
_OF_OTHERS = ("amphora", "apple", "bell", "bone", "flower", "hourglass", "scroll", "shell", "tornado", "wheat", "zap")
EMBLEMS = _OF_THE_PARTY + _OF_OTHERS
"""Their names in the Lucide set of icons."""
_NUMBERED = re.compile(r"(?P<stem>.+) (?P<number>[1-9][0-9]{0,3})")


class Badge(NamedTuple):
    group: Group
    color: int
    """Which of its group's colors, from 0."""
    emblem: str
    number: str = ""
    """The number that ends its name, as in "Bandit 2"."""


def choose_badge(key: str, name: str, group: Group) -> Badge:
    """Choose a badge by a character's id. Numbered namesakes share an emblem, and take the colors in turn."""
    numbered = _NUMBERED.fullmatch(name)
    stem, number = numbered.groups() if numbered else (key or name, "")
    emblems = _OF_THE_PARTY if group == "party" else _OF_OTHERS
    color, emblem = divmod(int.from_bytes(hashlib.sha256(stem.encode()).digest()[:4]), len(emblems))
    return Badge(group, (color + int(number or 0)) % COLORS[group], emblems[emblem], number)


def _find_free(wanted: int, count: int, taken: set[int]) -> int:
    return next((each % count for each in range(wanted, wanted + count) if each % count not in taken), wanted)


@lru_cache(maxsize=64)  # Every party member's figure needs it, so it saves 3% of an action and its six screens.
def _share_out(party: tuple[tuple[str, str], ...]) -> dict[str, Badge]:
    """Give the party badges that differ. The earlier member keeps a color or emblem, so a newcomer changes nobody's."""
    given: dict[str, Badge] = {}
    for key, name in party:
        wanted = choose_badge(key, name, "party")
        color = _find_free(wanted.color, COLORS["party"], {each.color for each in given.values()})
        emblems = {_OF_THE_PARTY.index(each.emblem) for each in given.values()}
        emblem = _OF_THE_PARTY[_find_free(_OF_THE_PARTY.index(wanted.emblem), len(_OF_THE_PARTY), emblems)]
        given[key] = wanted._replace(color=color, emblem=emblem)
    return given


def find_badge(who: Character, everyone: Iterable[Character]) -> Badge:
    if not who.in_party:
        return choose_badge(who.id, who.name, "bystander" if who.bystander else "foe")
    party = tuple((each.id, each.name) for each in everyone if each.in_party and not each.unseen)
    return _share_out(party).get(who.id) or choose_badge(who.id, who.name, "party")
