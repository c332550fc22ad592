"""Reading the labelled lines of one stat block (E8). A line that is not understood in full is kept as a note."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from soterion import limits
from soterion.formats.imports import stat_block_attacks
from soterion.formats.imports.stat_block_attacks import ANY_DAMAGE_VALUE, DAMAGE_VALUE, AttackList
from soterion.rules.characters.belongings import NATURAL
from soterion.rules.schema.enums import Attribute, Size
from soterion.rules.schema.lookups import ATTRIBUTES

_NUMBER = r"(?<![\d.])(?P<number>\d{1,2}[, ]\d{3}|\d{1,5})(?!\d|d\d|[.,]\d{3}|\.\d)"
_ROUGHLY = r"^\s*(?:(?:about|around|roughly|usually|up\s+to)\s+)?"
_FIRST_NUMBER = rf"{_ROUGHLY}(?P<sign>[+-]?)\s?{_NUMBER}"
_FEET = r"\s*(?:ft\b\.?|feet|foot|['’])"
_PACE = r"(?P<key>walk|jog|run)(?:ning|ging|ing|s)?"
_SPELLINGS = sorted((spelling for each in Attribute for spelling in each.spellings), key=len, reverse=True)
_ATTRIBUTE = "|".join(spelling.replace(" ", r"\s+") for spelling in _SPELLINGS)

_SIZE = re.compile(rf"{_ROUGHLY}(?P<key>{'|'.join(Size)})", re.IGNORECASE)
_AMOUNT = re.compile(_FIRST_NUMBER, re.IGNORECASE)
_CORE = re.compile(rf"{_NUMBER}\s*core(?:\s*points?)?", re.IGNORECASE)
_IMMOBILE = re.compile(r"^\s*can\s?not\s+move", re.IGNORECASE)
_PACE_AFTER = re.compile(rf"{_NUMBER}(?:{_FEET})?[\s(]*{_PACE}\)?", re.IGNORECASE)
_PACE_BEFORE = re.compile(rf"\b{_PACE}[\s:]*{_NUMBER}(?:{_FEET})?", re.IGNORECASE)
_SCORE = re.compile(rf"(?<![a-z])(?P<key>{_ATTRIBUTE})\s*[:=]?\s*{_NUMBER}", re.IGNORECASE)
_NOTHING = re.compile(r"(?:\W|\band\b)*", re.IGNORECASE)

VALUES = {
    "size": (_SIZE,),
    "health_pool": (_AMOUNT, _CORE),
    "initiative": (_AMOUNT,),
    "natural_armor": (_AMOUNT,),
    "attacks_a_round": (_AMOUNT, DAMAGE_VALUE),
    "speed": (_IMMOBILE, _PACE_AFTER, _PACE_BEFORE),
    "attacks": (DAMAGE_VALUE,),
    "attributes": (_SCORE,),
    "special": (),
    "description": (),
}
"""For each kind of line, the patterns of what can be read in it."""


class Line(NamedTuple):
    """A label and the text up to the next one, which may run over several lines of the page."""

    kind: str
    label: str
    text: str

    @property
    def values_end(self) -> int:
        """Where the last thing that can be read ends, or 0 if there is none."""
        return max((found.end() for each in VALUES[self.kind] for found in each.finditer(self.text)), default=0)

    def __str__(self) -> str:
        return " ".join(f"{self.label} {self.text}".split())


@dataclass
class StatBlock:
    character: dict[str, Any]
    """The creature, as a sheet's fields. It has no attack skill, since stat blocks give none."""
    unread: list[str] = field(default_factory=list)
    """The lines that were kept as notes."""

    def with_skill(self, rank: int | None) -> dict[str, Any]:
        return self.character | ({} if rank is None else {"skills": {NATURAL: rank}})


def read_block(name: str, lines: Iterable[Line]) -> StatBlock:
    reader = _Reader()
    for line in lines:
        reader.read(line)
    return reader.finish(name)


def _read_number(found: re.Match[str]) -> int:
    return int((found.groupdict().get("sign") or "") + re.sub("[, ]", "", found["number"]))


def _is_all_read(text: str, matches: Iterable[re.Match[str] | None]) -> bool:
    left = list(text)
    for found in filter(None, matches):
        left[found.start() : found.end()] = " " * len(found[0])
    return bool(_NOTHING.fullmatch("".join(left)))


class _Reader:
    """Each method that reads a kind of line returns whether it understood all of it."""

    def __init__(self) -> None:
        self.fields: dict[str, Any] = {}
        self.notes: list[str] = []
        self.attack_lists: list[AttackList] = []
        self.core: int | None = None

    def read(self, line: Line) -> None:
        readers = {
            "size": self._read_size,
            "health_pool": self._read_health,
            "initiative": self._read_amount,
            "natural_armor": self._read_amount,
            "attacks_a_round": self._read_attacks_a_round,
            "speed": self._read_speed,
            "attacks": self._read_attacks,
            "attributes": self._read_attributes,
        }
        if not (line.kind in readers and readers[line.kind](line)) and str(line):
            self.notes.append(str(line))
        # Blanking out the attacks that were read leaves the damage values that were not.
        rest = DAMAGE_VALUE.sub(r"\g<before> \g<after>", line.text) if DAMAGE_VALUE in VALUES[line.kind] else line.text
        for found in ANY_DAMAGE_VALUE.finditer(rest):
            words = rest[max(0, found.start() - limits.NAME_LENGTH) : found.end()].split()
            self.notes.append(f"Not made an attack: “{' '.join(words[-5:])}”")

    def _read_size(self, line: Line) -> bool:
        if found := _SIZE.match(line.text):
            self.fields["size"] = found["key"].lower()
        return _is_all_read(line.text, [found])

    def _read_amount(self, line: Line, *others: re.Match[str] | None) -> bool:
        if found := _AMOUNT.match(line.text):
            self.fields[line.kind] = _read_number(found)
        return _is_all_read(line.text, [found, *others])

    def _read_health(self, line: Line) -> bool:
        if core := _CORE.search(line.text):
            self.core = _read_number(core)
        return self._read_amount(line, core)

    def _read_attacks_a_round(self, line: Line) -> bool:
        if DAMAGE_VALUE.search(line.text):  # the attacks follow, with no label of their own
            self._read_attacks(line._replace(text=_AMOUNT.sub("", line.text)))
        return self._read_amount(line)

    def _read_speed(self, line: Line) -> bool:
        # "walk 6 ft run 50 ft" matches both ways round; the way that starts first is meant.
        styles = (list(each.finditer(line.text)) for each in (_PACE_AFTER, _PACE_BEFORE))
        matches = min(filter(None, styles), key=lambda each: each[0].start(), default=[])
        paces = {found["key"].lower(): found for found in reversed(matches)}
        feet = {pace: _read_number(found) for pace, found in paces.items()}
        if immobile := _IMMOBILE.match(line.text):
            self.fields["speed"] = {"walk": 0, "run": 0}
            return _is_all_read(line.text, [immobile])
        if feet:
            slowest, fastest = min(feet.values()), max(feet.values())
            self.fields["speed"] = {"walk": feet.get("walk", slowest), "run": feet.get("run", fastest)}
        understood = _is_all_read(line.text, paces.values())
        if understood and "jog" in feet:
            self.notes.append(f"Jog: {feet['jog']} ft")
        return understood

    def _read_attacks(self, line: Line) -> bool:
        self.attack_lists.append(found := stat_block_attacks.read_attacks(line.text))
        return found.fully_read

    def _read_attributes(self, line: Line) -> bool:
        matches = reversed(list(_SCORE.finditer(line.text)))  # so that the first score of an attribute counts
        scores = {ATTRIBUTES.find(" ".join(found["key"].split())).value: found for found in matches}
        if scores:
            self.fields["attributes"] = {name: _read_number(found) for name, found in reversed(scores.items())}
        return _is_all_read(line.text, scores.values())

    def finish(self, name: str) -> StatBlock:
        fields: dict[str, Any] = {"name": name, **self.fields}
        notes = self.notes
        if self.core is not None and fields.setdefault("attributes", {}).setdefault("health", self.core) != self.core:
            notes.append(f"Core points: {self.core}, which is not its Health score")
        attacks, note = stat_block_attacks.expand_attacks(self.attack_lists, fields.pop("attacks_a_round", None))
        if attacks:
            fields["weapons"] = [{"name": each.name, "group": NATURAL, "damage": each.damage} for each in attacks]
        if note:
            notes.append(note)
        return StatBlock(fields | ({"notes": "\n".join(notes)} if notes else {}), notes)
