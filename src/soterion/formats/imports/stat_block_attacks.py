"""Reading the attacks of a stat block, from a list or out of prose (E8)."""

import re
from dataclasses import dataclass, replace

from soterion import limits
from soterion.errors import BadInput

DAMAGE_VALUE = re.compile(
    r"\((?P<before>[^()]{0,80}?)\bDV\s*[:=]?\s*(?P<value>\d{1,5})(?![\dd]|[.,]\d)(?P<after>[^()]{0,200})\)"
    r"(?:\s*[x×]\s*(?P<times>[1-9]\d?)\b)?",
    re.IGNORECASE,
)
ANY_DAMAGE_VALUE = re.compile(r"\bDV(?![a-z])[^(),;]{0,12}\)?", re.IGNORECASE)
"""Matches any damage value, even one that cannot be read, such as dice."""

_COUNTS = dict(zip(["one", "two", "three", "four", "five", "six", "seven", "eight"], range(1, 9), strict=True))
_COUNTS |= {"nine": 9, "ten": 10, "both": 2, "pair of": 2}
_COUNT_BEFORE = re.compile(
    rf"\b({'|'.join(_COUNTS)}|[1-9]\d?)(?: ?[x×])? (?!ft\b|feet\b|foot\b)", re.IGNORECASE | re.ASCII
)
_COUNT_AFTER = re.compile(r" \(?[x×] ?([1-9]\d?)\)?$| \(([1-9]\d?)\)$", re.IGNORECASE)
_CLAUSE_END = re.compile(r"[,;:!?]|(?<!\bft)\.|\n\n|\b(?:with|using|uses|has|its|their|then)\s", re.IGNORECASE)
_JOINING = re.compile(r"(?:(?:and|or|plus|also|a|an|the)\b(?!-)\s*|[\s&+/-])*", re.IGNORECASE)
_ONLY_JOINING = re.compile(r"(?:\b(?:and|plus|also|a|an|the)\b|\W)*", re.IGNORECASE)
_SENTENCES = re.compile(r"[\s.]*(?:[A-Z].*[.!?]\s*)?", re.DOTALL)
_WORDS_OF_A_NAME = 5


@dataclass(frozen=True)
class ListedAttack:
    name: str
    damage: int
    times: int | None
    """How often it is made in a round, if the text says so."""


@dataclass(frozen=True)
class AttackList:
    attacks: list[ListedAttack]
    fully_read: bool
    """Whether all of the text was understood."""
    may_hold_more: bool
    """Whether what was not read may be another attack. Whole sentences are taken as description."""


def read_attacks(text: str) -> AttackList:
    attacks, skipped, start, remarks = [], [], 0, False
    for found in DAMAGE_VALUE.finditer(text):
        before, name, times = _split_phrase(text[start : found.start()])
        attacks.append(ListedAttack(name or "Attack", int(found["value"]), int(found["times"] or 0) or times))
        skipped.append(before)
        remarks = remarks or not name or bool(found["before"].strip() or found["after"].strip())
        start = found.end()
    unread = [each for each in (*skipped, text[start:]) if not _ONLY_JOINING.fullmatch(each)]
    doubtful = any(ANY_DAMAGE_VALUE.search(each) or not _SENTENCES.fullmatch(each) for each in unread)
    return AttackList(attacks, fully_read=not (unread or remarks), may_hold_more=doubtful)


def _split_phrase(text: str) -> tuple[str, str, int | None]:
    """Split what comes before a damage value into other text, the attack's name, and how often it is made."""
    start = max((found.end() for found in _CLAUSE_END.finditer(text.rstrip(":\n "))), default=0)
    before, name, times = text[:start], " ".join(text[start:].split()).rstrip(":"), None
    if found := _COUNT_AFTER.search(name):
        name, times = name[: found.start()], int(found[1] or found[2])
    elif found := _COUNT_BEFORE.search(name):
        times = _COUNTS.get(found[1].lower()) or int(found[1])
        before, name = before + name[: found.start()], name[found.end() :]
    elif joining := _JOINING.match(name):
        before, name = before + joining[0], name[joining.end() :]
    words = name.split()
    kept = " ".join(words[-_WORDS_OF_A_NAME:])[-limits.NAME_LENGTH :]
    return before + name.removesuffix(kept), kept, times


def expand_attacks(lists: list[AttackList], stated: int | None) -> tuple[list[ListedAttack], str | None]:
    """List each attack as often as it is made, with a note if the count differs from the `stated` one.

    Missing attacks are added only if it is clear which is meant: the only one, or the only one named in the plural.
    """
    attacks = [attack for each in lists for attack in each.attacks]
    count, note = sum(each.times or 1 for each in attacks), None
    if count > limits.ITEMS:
        raise BadInput(f"gives one creature {count:,} attacks, and the limit is {limits.ITEMS}")
    if stated is not None and stated != count:
        repeatable = [each for each in attacks if not each.times and (len(attacks) == 1 or _is_plural(each.name))]
        if count < stated <= limits.ITEMS and len(repeatable) == 1 and not any(each.may_hold_more for each in lists):
            repeated = replace(repeatable[0], times=1 + stated - count)
            attacks = [repeated if each is repeatable[0] else each for each in attacks]
            note = f"Attacks per round: {stated}, so {repeated.name} is taken {repeated.times} times"
        else:
            note = f"Attacks per round: {stated}, but {count} {'attack was' if count == 1 else 'attacks were'} read"
    return [each for each in attacks for _ in range(each.times or 1)], note


def _is_plural(name: str) -> bool:
    return name.lower().endswith("s") and not name.lower().endswith("ss")
