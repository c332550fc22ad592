"""Keeping names unique without revealing hidden characters and devices to the players."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

from soterion import limits
from soterion.errors import Refusal
from soterion.names import spelling
from soterion.play.draft.draft import Draft, Readers
from soterion.play.state.devices import Device
from soterion.play.state.ids import is_id
from soterion.rules.characters.character import Character

_NUMBERED = re.compile(r"(?P<stem>.+) (?P<number>[1-9][0-9]{0,3})")
_BRACKETED = re.compile(r"(?P<stem>.+) \([1-9][0-9]{0,3}\)")


def find_free_name(name: str, taken: Iterable[str]) -> str:
    """Return the name if it is free, else the next like it: "Guard 3" after "Guard 2", "Pit (2)" after "Pit"."""
    used, numbered = set(map(spelling, taken)), _NUMBERED.fullmatch(name)
    stem = (numbered["stem"] if numbered else name)[: limits.NAME_LENGTH - 6]
    others = (f"{stem} {number}" if numbered else f"{stem} ({number})" for number in count(2))
    return next(each for each in others if spelling(each) not in used) if spelling(name) in used else name


def number_namesake(name: str, taken: Iterable[str]) -> str:
    """Return "Troll" if there is none yet, else "Troll 2" or the next free number."""
    taken = list(taken)
    clashes = {spelling(name), spelling(f"{name} 1")} & set(map(spelling, taken))
    return find_free_name(f"{name[: limits.NAME_LENGTH - 2]} 2", taken) if clashes else name


def free_character_names(draft: Draft, *names: str) -> None:
    """Rename any hidden character that has one of these names, which are about to be used openly."""
    if any(map(is_id, names)):
        raise Refusal("That name looks like an id; choose another")
    wanted = set(map(spelling, names))
    for who in draft.table.characters:
        if who.hidden and spelling(who.name) in wanted:
            _rename(draft, who, find_free_name(who.name, [*names, *(each.name for each in draft.table.characters)]))


def free_device_name(draft: Draft, name: str) -> None:
    for device in draft.table.devices:
        if device.hidden and spelling(device.name) == spelling(name):
            spare = find_free_name(device.name, (each.name for each in draft.table.devices))
            _rename(draft, device, spare)


def take_plainest_name(draft: Draft, device: Device) -> Device:
    """Drop or lower the number of a device that is being revealed, since "Trap (2)" would give away a "Trap"."""
    own, devices = _BRACKETED.fullmatch(device.name), draft.table.devices
    if not (own and device.hidden):
        return device
    known = [each.name for each in devices if not each.hidden]
    name = find_free_name(own["stem"], known)
    for other in (each for each in devices if spelling(each.name) == spelling(name) and each.id != device.id):
        _rename(draft, other, device.name)
    draft.put_device(renamed := device.but(name=name))
    return renamed


def take_lowest_number(draft: Draft, who: Character) -> Character:
    """Swap a revealed character's number for its hidden namesakes' lowest, since "Guard 5" would give away others."""
    own = _NUMBERED.fullmatch(who.name)
    lower = {
        int(its["number"]): each
        for each in draft.table.characters
        if own and each.hidden and (its := _NUMBERED.fullmatch(each.name))
        if its["stem"] == own["stem"] and int(its["number"]) < int(own["number"])
    }
    if not lower:
        return who
    lowest = lower[min(lower)]
    _rename(draft, lowest, who.name)
    # `draft.put` would go on showing players the old number while the character is out of sight.
    shown = who.but(name=lowest.name, last_seen=who.last_seen and who.last_seen.but(sheet=None))
    draft.change(characters=tuple(shown if each.id == who.id else each for each in draft.table.characters))
    return shown


def renumber_visible_first(characters: tuple[Character, ...]) -> tuple[Character, ...]:
    """Renumber namesakes so that the visible ones have the lowest numbers."""
    namesakes = defaultdict[str, list[tuple[int, Character]]](list)
    for who in characters:
        if numbered := _NUMBERED.fullmatch(who.name):
            namesakes[numbered["stem"]].append((int(numbered["number"]), who))
    names: dict[str, str] = {}
    for group in namesakes.values():
        in_order = [who for _, who in sorted(group, key=lambda pair: pair[0])]
        open_first = sorted(in_order, key=lambda who: who.hidden)
        names |= {who.id: other.name for who, other in zip(open_first, in_order, strict=True)}
    return tuple(who.but(name=names.get(who.id, who.name)) for who in characters)


def strip_number(name: str) -> str:
    return numbered["stem"] if (numbered := _NUMBERED.fullmatch(name)) else name


def _rename(draft: Draft, hidden: Character | Device, name: str) -> None:
    if isinstance(hidden, Device):
        draft.put_device(hidden.but(name=name))
    else:
        draft.put(hidden.but(name=name))
    draft.say(f"The hidden {hidden.name} is now called {name}", audience=Readers.NARRATOR, aside=True)
