"""Grouping the log's entries by turn, and finding whom each is about. Both use only what the reader is shown."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from soterion.play.views.figures import Figure
from soterion.play.views.log import Entry, SeenRoll
from soterion.web.storage.log import Logged

_SPELL = 600  # seconds of play outside a fight that share one time


class Turn(NamedTuple):
    round: int
    actor: str | None


def find_next_turn(logged: Logged) -> Turn | None:
    """Return the turn of a fight in which the entry after this one is played."""
    awaited = logged.entry.facts.get("next")
    return Turn(awaited["round"], awaited["actor"]) if awaited else None


def find_group(logged: Logged, turn: Turn | None) -> Turn | int:
    """Return a value that neighbours in one group share: their turn, or outside a fight their ten minutes."""
    return turn or (logged.time or 0) // _SPELL


def _match_names(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(f"({'|'.join(map(re.escape, longest_first))})(?![\\w-]| \\d)")


def list_subjects(entry: Entry, figures: Mapping[str, Figure]) -> list[Figure]:
    """List those who roll in an entry, or else the one whose name begins it."""
    texts = [each.title if isinstance(each, SeenRoll) else each.text for each in entry.rolls or entry.lines[:1]]
    found = filter(None, map(_match_names(tuple(figures)).match, texts)) if figures else ()
    return [figures[name] for name in dict.fromkeys(each[1] for each in found)]
