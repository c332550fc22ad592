"""The color and emblem by which a character is known at a glance.

They follow from what whoever sees it knows: its id, its name and, in the party, its ranks. Its place in the table's
list would tell players how many are hidden.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from soterion.rules.characters.character import Character

Group = Literal["party", "foe", "bystander"]

COLORS: dict[Group, int] = {"party": 6, "foe": 6, "bystander": 4}
"""How many colors each group has."""
_OF_SKILLS = {
    "one-handed-swords": "sword",
    "two-handed-swords": "swords",
    "axes": "axe",
    "two-handed-axes": "axe",
    "one-handed-blunt": "hammer",
    "two-handed-blunt": "hammer",
    "bow": "bow-arrow",
    "spellcraft": "wand-sparkles",
    "disable-device": "key-round",
    "first-aid": "heart-pulse",
    "stalk": "footprints",
    "disguise": "venetian-mask",
}
# These suggest no trade. A foe's emblem cannot follow its skills, which are secret.
_OF_GROUPS: dict[Group, tuple[str, ...]] = {
    "party": ("compass", "feather", "gem", "leaf", "moon", "mountain", "shield", "star", "sun"),
    "foe": ("angry", "crosshair", "flame", "skull", "zap"),
    "bystander": ("user-round",),
}
EMBLEMS = tuple(dict.fromkeys(chain(_OF_SKILLS.values(), *_OF_GROUPS.values())))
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
    emblems = _OF_GROUPS[group]
    color, emblem = divmod(int.from_bytes(hashlib.sha256(stem.encode()).digest()[:4]), len(emblems))
    return Badge(group, (color + int(number or 0)) % COLORS[group], emblems[emblem], number)


def _find_free(wanted: int, count: int, taken: set[int]) -> int:
    return next((each % count for each in range(wanted, wanted + count) if each % count not in taken), wanted)


class _Member(NamedTuple):
    id: str
    name: str
    ranks: tuple[tuple[str, int], ...]


def _describe_member(who: Character) -> _Member:
    return _Member(who.id, who.name, tuple(who.skills.items()))


def _list_fitting_emblems(who: _Member) -> tuple[str, ...]:
    """List the emblems of a character's skills, from the highest rank down."""
    trained = sorted((-rank, skill) for skill, rank in who.ranks if rank and skill in _OF_SKILLS)
    return tuple(_OF_SKILLS[skill] for _, skill in trained)


@lru_cache(maxsize=128)  # A party seldom changes, so it saves over 1% of an action and its six screens.
def _share_out(*party: _Member) -> Mapping[str, Badge]:
    """Give the party badges that differ. The earlier member keeps a color or emblem, so a newcomer changes nobody's."""
    given: dict[str, Badge] = {}
    for who in party:
        wanted = choose_badge(who.id, who.name, "party")
        color = _find_free(wanted.color, COLORS["party"], {each.color for each in given.values()})
        taken = {each.emblem for each in given.values()}
        free = (
            each for each in (*_list_fitting_emblems(who), wanted.emblem, *_OF_GROUPS["party"]) if each not in taken
        )
        given[who.id] = wanted._replace(color=color, emblem=next(free, wanted.emblem))
    return given


def choose_party_badges(everyone: Iterable[Character]) -> Mapping[str, Badge]:
    """Return the badges of the party members whom the others can see, by id."""
    return _share_out(*[_describe_member(each) for each in everyone if each.in_party and not each.unseen])


def find_badge(who: Character, chosen: Mapping[str, Badge]) -> Badge:
    """Return a character's badge, given those already chosen for the party."""
    if not who.in_party:
        return choose_badge(who.id, who.name, "bystander" if who.bystander else "foe")
    return chosen.get(who.id) or _share_out(_describe_member(who))[who.id]
