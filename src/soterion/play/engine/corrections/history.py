"""Finding the entry to correct, and the stretch of the log that must be played again."""

from dataclasses import dataclass, field
from itertools import islice

from soterion import limits
from soterion.errors import Refusal
from soterion.play.state.events import Acted, Amended, Event
from soterion.play.state.replay import apply_changes, reverse_changes
from soterion.play.state.table import Past, Table

_TOO_FAR = f"A correction reaches back at most {limits.AMENDED:,} actions"


def find_amended(events: tuple[Event, ...]) -> Amended | None:
    return next((each for each in events if isinstance(each, Amended)), None)


def _get_request(entry: Past) -> Acted:
    acted = entry.events[0]
    if not isinstance(acted, Acted) or acted.request is None:
        raise Refusal(f"Entry {entry.number} is from an older Soterion, which kept no request. It can only be undone")
    return acted


def find_entry(table: Table, wanted: int | str) -> int:
    """Return the number of the action with this id or number. For a correction, return the action it corrected."""
    by_number = None
    for each in islice(table.past or (), limits.AMENDED):
        named = isinstance(first := each.events[0], Acted) and (first.request or {}).get("id") == wanted
        if named or str(each.number) == str(wanted):
            by_number = earlier.of if (earlier := find_amended(each.events)) else each.number
            if named or isinstance(wanted, int):
                return by_number
        if isinstance(wanted, int) and each.number < wanted:
            break
    else:
        if not by_number and table.past and next(islice(table.past, limits.AMENDED, None), None):
            raise Refusal(f"{_TOO_FAR}, and {wanted!r} is not among them")
    if not by_number:
        raise Refusal(f"No action that still stands has the id or number {wanted!r}")
    return by_number


@dataclass
class Stretch:
    """The end of a log, starting at a point that none of its corrections reaches back past."""

    start: Table
    entries: dict[int, tuple[Event, ...]] = field(default_factory=dict)
    """Oldest first, as the log has them, without the corrections."""
    scripts: dict[int, Acted | None] = field(default_factory=dict)
    """Each entry's request and dice after the corrections, or None if it is struck out."""
    corrections: dict[int, Amended] = field(default_factory=dict)


def collect_stretch(table: Table, number: int) -> Stretch:
    """Return the log from entry `number` on, or from earlier if a later correction reached further back."""
    entries: list[Past] = []
    for each in table.past or ():
        if each.number < number:
            break
        if len(entries) == limits.REPLAYED:
            raise Refusal(f"With earlier corrections, that means playing more than {limits.REPLAYED:,} actions again")
        entries.append(each)
        number = min(number, earlier.since) if (earlier := find_amended(each.events)) else number
    undoing = (change for each in entries for change in reverse_changes(each.events))
    found = Stretch(apply_changes(table.without_past(), undoing))
    for each in reversed(entries):
        if earlier := find_amended(each.events):
            found.corrections[each.number] = earlier
            found.scripts |= {key: script for key, script in earlier.instead if key in found.scripts}
        else:
            found.entries[each.number], found.scripts[each.number] = each.events, _get_request(each)
    return found
