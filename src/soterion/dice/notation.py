"""Dice as people write them: "2d6 + 3 falling rocks", and faces read off the table."""

import re
import unicodedata
from dataclasses import dataclass

from soterion import limits
from soterion.dice.sources import Dice
from soterion.errors import BadInput

_LARGEST_NUMBER = 1_000_000
_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－", "-") | {chr(0xFF01 + n): chr(0x21 + n) for n in range(94)})
_TERM = re.compile(r" ?([+-]?) ?(?:(\d*) ?d ?(\d+|%)|(\d+))", re.IGNORECASE)
# What follows the dice is no label if it looks like more arithmetic, or like another game's "keep highest".
_NOT_A_LABEL = re.compile(r"[\d+\-*/×÷·^=<>!%.,]|\( ?[\d+-]|(?:x|d|k|kh|kl|dh|dl|r|plus|minus|times) ?\d|d$", re.I)
_STRAY_TERM = re.compile(r"(?:\+|\s-) ?d?\d|\b\d*d\d+\b", re.I)
_LABEL_MARK = re.compile(r" ?[:#] ?|(?:,| -) (?![dD]\b|[dD]\d)(?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class PlainRoll:
    faces: tuple[int, ...]
    total: int


@dataclass(frozen=True, slots=True)
class Notation:
    """Dice to add up, each group as (sign, count, sides). They earn no extra dice."""

    dice: tuple[tuple[int, int, int], ...]
    bonus: int = 0
    label: str = ""

    @property
    def lowest(self) -> int:
        return self.bonus + sum(count * min(sign, sign * sides) for sign, count, sides in self.dice)

    @property
    def highest(self) -> int:
        return self.bonus + sum(count * max(sign, sign * sides) for sign, count, sides in self.dice)

    def roll(self, dice: Dice, purpose: str) -> PlainRoll:
        each = [(sign, sides) for sign, count, sides in self.dice for _ in range(count)]
        faces = tuple(
            dice.roll(sides, purpose if len(each) == 1 else f"{purpose}, die {place} of {len(each)}")
            for place, (_, sides) in enumerate(each, 1)
        )
        return PlainRoll(faces, self.bonus + sum(sign * face for (sign, _), face in zip(each, faces, strict=True)))

    def __str__(self) -> str:
        """The clean form, without the label: "2d6+3"."""
        dice = "".join(f"{sign * count:+}d{sides}" for sign, count, sides in self.dice)
        return (dice + (f"{self.bonus:+}" if self.bonus or not dice else "")).removeprefix("+")


def parse(text: str) -> Notation:
    """Reads dice and whole numbers joined by + and −. Words after them are the label."""
    typed = _tidy(text)
    plain = typed.translate(_SIGNS)  # Of the same length, so that the label can be kept as typed.
    dice: list[tuple[int, int, int]] = []
    bonus = end = 0
    while (term := _TERM.match(plain, end)) and (term[1] or not end):
        sign = -1 if term[1] == "-" else 1
        if term[4]:
            bonus += sign * _number(term[4], "a number", 0, _LARGEST_NUMBER)
        else:
            count = _number(term[2] or "1", "the number of dice", 1, limits.DICE)
            dice.append((sign, count, _number(term[3].replace("%", "100"), "the number of sides", 1, limits.SIDES)))
        end = term.end()
    if not end:
        raise BadInput(f"cannot read {typed[:80]!r} as dice; write them like 3d8, d20 or 2d6+3")
    if sum(count for _, count, _ in dice) > limits.DICE:
        raise BadInput(f"at most {limits.DICE:,} dice can be rolled at once")
    if mark := _LABEL_MARK.match(plain, end):
        return Notation(tuple(dice), bonus, typed[mark.end() :])
    rest = plain[end:]
    if rest and (rest[0] != " " or _NOT_A_LABEL.match(rest, 1) or _STRAY_TERM.search(rest)):
        raise BadInput(
            f"cannot read {typed[end:].strip()[:80]!r} after {typed[:end][-80:]!r}: join dice and whole numbers "
            "with + or -, and put a colon before it if it is a label"
        )
    return Notation(tuple(dice), bonus, typed[end:].strip())


def read_faces(text: str) -> tuple[int, ...]:
    """Faces typed as "5,6,2" or "5 6 2", or as a breakdown prints them: "5 8 1 + 4 6"."""
    words = re.findall(r"[^ ,;+、]+", _tidy(text).translate(_SIGNS).strip("[]()"))
    if len(words) > limits.DICE:
        raise BadInput(f"at most {limits.DICE:,} faces can be given at once")
    for word in words:
        if not word.isdecimal() or len(word) > len(str(limits.SIDES)):
            raise BadInput(f"{word[:80]!r} is not the face of a die; write faces like 5,6,2")
    return tuple(int(word) for word in words)


def _tidy(text: str) -> str:
    """Single spaces, and none of the invisible marks that come with pasted text. Joiners hold emoji together."""
    if len(text) > limits.TEXT_LENGTH:
        raise BadInput(f"dice can be written in at most {limits.TEXT_LENGTH:,} characters")
    seen = "".join(sign for sign in text if unicodedata.category(sign) != "Cf" or sign in "\u200c\u200d")
    return " ".join(seen.split())


def _number(digits: str, what: str, lowest: int, highest: int) -> int:
    if len(digits) > 20 or not lowest <= int(digits) <= highest:
        raise BadInput(f"{what} must be from {lowest} to {highest:,}, not {digits[:21]}")
    return int(digits)
