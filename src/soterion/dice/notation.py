"""Parsing dice notation, such as "2d6 + 3 falling rocks" or "4d6 drop lowest", and typed faces."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from soterion import limits
from soterion.dice.sources import Dice
from soterion.errors import BadInput

_LARGEST_NUMBER = 1_000_000
_SIGNS = str.maketrans(dict.fromkeys("−‐‑‒–—―﹣－", "-") | {chr(0xFF01 + n): chr(0x21 + n) for n in range(94)})
_TERM = re.compile(
    r" ?(?P<join>[+-]|plus|minus)? ?(?P<sign>[+-](?! ))?(?:(?P<count>\d*) ?d ?(?P<sides>\d+|%)|(?P<number>\d+))", re.I
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = rf"(?:\d+|{'|'.join(_COUNTS)})\b"
_END = r"(?:high(?:est)?|low(?:est)?|best|worst|top|bottom)\b"
_KEEPING = tuple(
    re.compile(pattern, re.I)
    for pattern in (
        r"(?P<verb>[kd]| k| d(?=[hl]))(?P<end>[hl])?(?P<count>\d+)?(?<!d)(?!\w)",  # kh3, k3, dl, d1
        r" ?(?P<verb>-) ?(?P<count>)(?P<end>[hl])(?=$| ?[+:#-])",  # -L
        rf"(?:,? (?:and )?| ?(?P<open>\())(?P<verb>keep|drop|discard)(?:p?ing)?(?: the)?(?= (?:{_COUNT}|{_END}))"
        rf"(?: (?P<end>{_END}))?(?: (?P<count>{_COUNT}))?(?(end)|(?: (?P<last>{_END}))?)(?: dic?e\b)?(?(open)\))",
    )
)
# What follows the dice is no label if it looks like more arithmetic, or like another game's way to roll.
_NOT_A_LABEL = re.compile(r"[\d+\-*/×÷·^=<>!%.,]|\( ?[\d+-]|(?:x|d|k|kh|kl|dh|dl|r|ro|rr|e) ?[<>]?\d|d$", re.I)
_STRAY_TERM = re.compile(r"(?:\+|\s-) ?d?\d|\b\d*d\d+\b", re.I)
_OPERATOR = re.compile(
    r"\b(?:plus|minus|times|divided?|multipl(?:y|ied)|re-?roll\w*|explod(?:e|es|ing)|(?:dis)?adv(?:antage)?|highest"
    rf"|lowest|[kd][hl]\d*|(?:keep|drop|discard|take|add|subtract)\w* (?:the )?(?:{_COUNT}|{_END}))\b"
    r"|^\W*(?:keep|drop|discard|twice|doubled?|tripled?|half|halved|less|best|worst|(?:min|max)(?:imum)?\d*)\b",
    re.I,
)
_LABEL_MARK = re.compile(r" ?[:#] ?")
_PAUSE = re.compile(r"(?:,| -) (?![dD]\b|[dD]\d)(?=[^\W\d])")


@dataclass(frozen=True, slots=True)
class PlainRoll:
    faces: tuple[int, ...]
    total: int
    dropped: tuple[int, ...] = ()
    """The places in `faces`, from 0, of the dice that do not count."""

    def __str__(self) -> str:
        """Return the faces, with the dropped ones in brackets: "(1) 2 3 4"."""
        return " ".join(f"({face})" if place in self.dropped else str(face) for place, face in enumerate(self.faces))


@dataclass(frozen=True, slots=True)
class Group:
    """Dice of one kind, of which the highest or the lowest are kept."""

    sign: int
    count: int
    sides: int
    kept: int
    keeps_highest: bool = True

    def dropped(self, faces: Sequence[int]) -> list[int]:
        """Return the indexes of the faces that do not count."""
        return sorted(sorted(range(self.count), key=faces.__getitem__, reverse=self.keeps_highest)[self.kept :])

    def __str__(self) -> str:
        keeping = f"k{'h' if self.keeps_highest else 'l'}{self.kept}" if self.kept < self.count else ""
        return f"{self.sign * self.count:+}d{self.sides}{keeping}"


@dataclass(frozen=True, slots=True)
class Notation:
    """Dice to add up. They earn no extra dice."""

    dice: tuple[Group, ...]
    bonus: int = 0
    label: str = ""

    @property
    def lowest(self) -> int:
        return self.bonus + sum(each.kept * min(each.sign, each.sign * each.sides) for each in self.dice)

    @property
    def highest(self) -> int:
        return self.bonus + sum(each.kept * max(each.sign, each.sign * each.sides) for each in self.dice)

    @property
    def largest_die(self) -> int:
        return max((each.sides for each in self.dice), default=0)

    def roll(self, dice: Dice, purpose: str) -> PlainRoll:
        each = [group for group in self.dice for _ in range(group.count)]
        faces = tuple(
            dice.roll(group.sides, purpose if len(each) == 1 else f"{purpose}, die {place} of {len(each)}")
            for place, group in enumerate(each, 1)
        )
        dropped: list[int] = []
        start = 0
        for group in self.dice:
            dropped += [start + place for place in group.dropped(faces[start:])]
            start += group.count
        total = sum(each[place].sign * face for place, face in enumerate(faces) if place not in dropped)
        return PlainRoll(faces, self.bonus + total, tuple(dropped))

    def __str__(self) -> str:
        """Return the clean form, without the label: "2d6+3"."""
        dice = "".join(map(str, self.dice))
        return (dice + (f"{self.bonus:+}" if self.bonus or not dice else "")).removeprefix("+")


def parse(text: str) -> Notation:
    """Parse dice and whole numbers joined by + and −. Words after them are the label."""
    typed = _tidy(text)
    plain = typed.translate(_SIGNS)  # Of the same length, so that the label can be kept as typed.
    dice: list[Group] = []
    bonus = end = 0
    while (term := _TERM.match(plain, end)) and (term["join"] or not end):
        sign = -1 if ((term["join"] or "").lower() in ("-", "minus")) != (term["sign"] == "-") else 1
        end = term.end()
        if term["number"]:
            bonus += sign * _read_number(term["number"], "a number", 0, _LARGEST_NUMBER)
            continue
        count = _read_number(term["count"] or "1", "the number of dice", 1, limits.DICE)
        sides = _read_number(term["sides"].replace("%", "100"), "the number of sides", 1, limits.SIDES)
        group = Group(sign, count, sides, count)
        if keeping := next(filter(None, (pattern.match(plain, end) for pattern in _KEEPING)), None):
            group, end = _apply_keeping(group, keeping), keeping.end()
        dice.append(group)
    if not end:
        raise BadInput(f"cannot read {typed[:80]!r} as dice; write them like 3d8, d20 or 2d6+3")
    if sum(group.count for group in dice) > limits.DICE:
        raise BadInput(f"at most {limits.DICE:,} dice can be rolled at once")
    return Notation(tuple(dice), bonus, _read_label(typed, plain, end))


def _apply_keeping(group: Group, words: re.Match[str]) -> Group:
    """Apply a keep or drop clause. By default it names one die, and the highest dice are kept."""
    keeps = words["verb"].strip().lower().startswith("k")
    count = (words["count"] or "1").casefold()
    if group.count == 1:
        raise BadInput(f"keeping or dropping needs at least two dice, as in 2d{group.sides}kh1")
    digits = str(_COUNTS.index(count) + 1) if count in _COUNTS else count
    verb, most = ("keep", group.count) if keeps else ("drop", group.count - 1)
    number = _read_number(digits, f"the number of dice to {verb}", 1, most)
    end = (words["end"] or words.groupdict().get("last") or "").lower()
    highest = end.startswith(("h", "best", "top")) if end else keeps
    kept = number if keeps else group.count - number
    return replace(group, kept=kept, keeps_highest=highest == keeps or kept == group.count)


def _read_label(typed: str, plain: str, end: int) -> str:
    """Return the label after the dice. Without a colon, refuse words that could be meant to change the roll."""
    if mark := _LABEL_MARK.match(plain, end):
        return typed[mark.end() :]
    pause = _PAUSE.match(plain, end)
    start = pause.end() if pause else end
    rest = plain[start:]
    if operator := _OPERATOR.search(rest):
        advice = (
            f"{operator[0].strip()[:40]!r} looks like part of the roll. Dice can be added, taken away, "
            "kept or dropped, as in 2d20kh1+3 or 4d6 drop lowest"
        )
    elif rest and not pause and (rest[0] != " " or _NOT_A_LABEL.match(rest, 1) or _STRAY_TERM.search(rest)):
        advice = "join dice and whole numbers with + or -"
    else:
        return typed[start:].strip()
    raise BadInput(
        f"cannot read {typed[end:].strip()[:80]!r} after {typed[:end][-80:]!r}: {advice}; "
        "put a colon before it if it is a label"
    )


def read_faces(text: str) -> tuple[int, ...]:
    """Parse faces typed as "5,6,2" or "5 6 2", or as a breakdown prints them: "5 8 1 + 4 6"."""
    words = re.findall(r"[^ ,;+、]+", _tidy(text).translate(_SIGNS).strip("[]()"))
    if len(words) > limits.DICE:
        raise BadInput(f"at most {limits.DICE:,} faces can be given at once")
    for word in words:
        if not word.isdecimal() or len(word) > len(str(limits.SIDES)):
            raise BadInput(f"{word[:80]!r} is not the face of a die; write faces like 5,6,2")
    return tuple(int(word) for word in words)


def _tidy(text: str) -> str:
    """Collapse spaces and remove invisible characters, except the joiners that emoji need."""
    if len(text) > limits.TEXT_LENGTH:
        raise BadInput(f"dice can be written in at most {limits.TEXT_LENGTH:,} characters")
    seen = "".join(sign for sign in text if unicodedata.category(sign) != "Cf" or sign in "\u200c\u200d")
    return " ".join(seen.split())


def _read_number(digits: str, what: str, lowest: int, highest: int) -> int:
    if len(digits) > 20 or not digits.isdecimal() or not lowest <= int(digits) <= highest:
        raise BadInput(f"{what} must be from {lowest} to {highest:,}, not {digits[:21]}")
    return int(digits)
