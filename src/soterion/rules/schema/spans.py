"""Lengths of time as people type them, such as "7 days", "a week" or "1 h 30 min"."""

import re
import unicodedata
from fractions import Fraction
from typing import Annotated, Any

from pydantic import BeforeValidator

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index, listed
from soterion.rules.schema.steps import SECONDS_A_ROUND

MINUTE, HOUR, DAY = 60, 3_600, 86_400
"""In seconds."""
_UNITS = {"second": 1, "round": SECONDS_A_ROUND, "minute": MINUTE, "hour": HOUR, "night": 8 * HOUR, "day": DAY}
_UNITS |= {"week": 7 * DAY, "fortnight": 14 * DAY, "month": 30 * DAY, "year": 365 * DAY}
_SHORT = {"s": "second", "sec": "second", "m": "minute", "min": "minute", "h": "hour", "hr": "hour", "d": "day"}
_SHORT |= {"w": "week", "wk": "week", "mo": "month", "y": "year", "yr": "year"}
_UNIT_NAMES = Index("unit of time", {unit: unit for unit in _UNITS})
_SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBERS = {word: Fraction(at) for at, word in enumerate(_SPELLED, 1)}
_NUMBERS |= {"a": Fraction(1), "an": Fraction(1), "half a": Fraction(1, 2), "half an": Fraction(1, 2)}
_PART = re.compile(
    r"(?:(?P<thousands>[1-9]\d{0,2}(?:,\d{3})+)|(?P<digits>\d+(?:[.,]\d{1,2})?|\.\d{1,2})|"
    rf"(?P<word>{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})\b)"
    r" ?(?P<unit>[^\W\d_]+)\.?(?P<half> and a half\b)?(?: ?[,+&])?(?: and\b)? ?",
)
_EXAMPLE = 'write it like "90 min", "8 hours" or "7 days"'


def format_count(number: int, unit: str) -> str:
    return f"1 {unit}" if number == 1 else f"{number} {unit}s"


def format_span(seconds: int) -> str:
    """Return a length of time in words that `count_seconds` reads, such as "1 hour and 30 minutes"."""
    if 0 < seconds < HOUR and seconds % MINUTE and not seconds % SECONDS_A_ROUND:
        return format_count(seconds // SECONDS_A_ROUND, "round")
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        number, seconds = divmod(seconds, _UNITS[unit])
        parts += [format_count(number, unit)] if number else []
    return listed(parts)


def _count_part(part: re.Match[str]) -> Fraction:
    digits = (part["thousands"] or "").replace(",", "") or (part["digits"] or "").replace(",", ".")
    number = (Fraction(digits) if digits else _NUMBERS[part["word"]]) + (Fraction(1, 2) if part["half"] else 0)
    word = part["unit"] if part["unit"] in ("s", "ms") else part["unit"].removesuffix("s")
    unit = _SHORT.get(word) or _UNIT_NAMES.find(word)
    if unit == "night" and number > 1:  # three nights are three days, and not 24 hours
        unit = "day"
    return number * _UNITS[unit]


def count_seconds(typed: str) -> int:
    """Read a length of time, to the nearest second."""
    if len(typed) > limits.NAME_LENGTH:
        raise BadInput(f"a length of time can be written in at most {limits.NAME_LENGTH} characters")
    # "½" is left as it is, to be refused: folding it would make 1½ into 11⁄2.
    signs = (s if unicodedata.category(s) == "No" else unicodedata.normalize("NFKC", s) for s in typed)
    text = "".join(sign for sign in "".join(signs) if unicodedata.category(sign) != "Cf")
    text = " ".join(text.casefold().split()).removeprefix("+")
    if re.match(r"[-−‐‒–—] ?\d", text):
        raise BadInput("time only goes forward; to go back, undo or set the clock")
    seconds, end = Fraction(0), 0
    while part := _PART.match(text, end):
        seconds, end = seconds + _count_part(part), part.end()
    if not text or end < len(text):
        problem = f"{text} of what?" if text.isdecimal() else f"cannot read {typed!r} as a length of time;"
        raise BadInput(f"{problem} {_EXAMPLE.capitalize() if text.isdecimal() else _EXAMPLE}")
    if seconds > limits.DAYS_AT_ONCE * DAY:
        raise BadInput(f"at most {limits.DAYS_AT_ONCE:,} days can pass at once")
    if not round(seconds):
        raise BadInput(f"that is no time at all; {_EXAMPLE}")
    return round(seconds)


def _tidy(typed: Any) -> str:
    return format_span(count_seconds(str(typed)))


Span = Annotated[str, BeforeValidator(_tidy)]
