"""A random table's entries as plain lines, such as "3x A lost purse | money: 2d6 drachma"."""

import re
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index

_FIELDS = ("weight", "text", "money", "goods", "creature", "count", "name", "unarmed", "bystander", "table")
_FLAGS = ("unarmed", "bystander")
_NAMES = Index.of("part", _FIELDS)
_BULLET = re.compile(r"[-*•–—]\s+")
_WEIGHT = re.compile(r"(\d{1,9})\s?[x×]\s+", re.I)
_FACES = re.compile(r"(?P<low>\d{1,4})(?:\s?[-–—−]\s?(?P<high>\d{1,4}))?(?:(?P<mark>[.):]\s|\s*[\t|])|\s)\s*")


def read_lines(text: str) -> list[dict[str, Any]]:
    """Return the fields of each line's entry. Blank lines are skipped, and a list's bullets and numbers dropped."""
    lines = {number: line.strip() for number, line in enumerate(text.splitlines(), 1) if line.strip()}
    if len(lines) > limits.TABLE_ENTRIES:
        raise BadInput(f"has more than the limit of {limits.TABLE_ENTRIES:,}")
    numbered, entries = _read_numbering(lines), []
    for number, line in lines.items():
        try:
            entries.append(_read_line(*numbered.get(number, (line, 1))))
        except BadInput as fault:
            raise fault.at(f"line {number}") from None
    return entries


def _read_numbering(lines: dict[int, str]) -> dict[int, tuple[str, int]]:
    """Return each line's rest and weight if the lines are numbered by a die's faces, as printed tables are."""
    matches = {number: _FACES.match(line) for number, line in lines.items()}
    marked = sum(bool(each and (each["high"] or each["mark"])) for each in matches.values())
    found, face = {}, 1
    for number, match in matches.items():
        low, high = (_read_face(match[end] or match["low"]) for end in ("low", "high")) if match else (0, 0)
        if not match or low != face or high < low:
            if marked < 2:  # "3 wolves" is only text
                return {}
            raise BadInput(f"line {number}: should start with {face}, since the lines are numbered from 1")
        found[number], face = (lines[number][match.end() :], high - low + 1), high + 1
    return found if marked or len(found) > 2 else {}


def _read_face(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _read_line(line: str, weight: int) -> dict[str, Any]:
    line = line[bullet.end() :] if (bullet := _BULLET.match(line)) else line
    fields: dict[str, Any] = {"weight": weight} if weight > 1 else {}
    if times := _WEIGHT.match(line):
        fields["weight"], line = weight * int(times[1]), line[times.end() :]
    for at, part in enumerate(filter(None, map(str.strip, re.split(r"(?<!\\)\|", line)))):
        label, colon, value = (each.strip() for each in part.replace("\\|", "|").partition(":"))
        field = _NAMES.get(label)
        if at == 0 and not (field and colon):
            field, value = "text", part.replace("\\|", "|")
        field = field or _NAMES.find(label)
        if field in fields:
            raise BadInput(f"{field} is there twice; keep one")
        fields[field] = value or (True if field in _FLAGS else value)
    return fields


def write_line(text: str, weight: int) -> str:
    """Return the line that `read_lines` reads as this text and weight, whatever lines stand around it."""
    is_ambiguous = text[0].isdigit() or _BULLET.match(text) or (":" in text and _NAMES.get(text.partition(":")[0]))
    return (f"{weight}x " if weight > 1 else "") + ("text: " if is_ambiguous else "") + text.replace("|", "\\|")
