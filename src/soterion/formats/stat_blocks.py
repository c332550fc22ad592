"""Reading creatures' stat blocks (E8), also where an e-book has run their lines together."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.characters.belongings import NATURAL
from soterion.rules.schema.enums import Attribute, Size
from soterion.rules.schema.lookups import ATTRIBUTES

_LABELS = (
    r"size|health\s*pool|initiative|speed|armou?r\s*rating|attacks?\s*per\s*round"
    r"|special\s*attacks?|attacks?|attributes"
)
_LABEL = re.compile(rf"({_LABELS})\s*:\s*", re.IGNORECASE)
_SPELLINGS = sorted((spelling for each in Attribute for spelling in each.spellings), key=len, reverse=True)
_NUMBER = r"(\d{1,5})"
_SCORE = rf"[\s,;]*({'|'.join(_SPELLINGS)})\s*:?\s*{_NUMBER}"
_PACE = rf"[\s,;]*{_NUMBER}\s*(?:ft|feet)\.?\s*(walk|jog|run)"
_ATTACK = rf"[\s,;]*(?:(?:and|or)\s+)?([^\n(),;:]{{1,{limits.NAME_LENGTH}}}?)\s*\(\s*DV\s*:?\s*{_NUMBER}\s*\)"
_NAMELESS = "Creature"


@dataclass
class StatBlock:
    character: dict[str, Any]
    """As a sheet's fields. A block gives no attack skill."""
    unread: list[str] = field(default_factory=list)
    """The lines that were kept as notes."""

    def with_skill(self, rank: int | None) -> dict[str, Any]:
        return self.character | ({} if rank is None else {"skills": {NATURAL: rank}})


class _Reading:
    """One block. Each method reads the start of a label's text, and gives back the rest."""

    def __init__(self, name: str) -> None:
        self.fields: dict[str, Any] = {"name": name[: limits.NAME_LENGTH] or _NAMELESS}
        self.notes: list[str] = []
        self.labels: set[str] = set()
        self.a_round: int | None = None
        self.core: int | None = None

    def read(self, label: str, text: str) -> str:
        readers: dict[str, Callable[[str], str]] = {
            "size": self._size,
            "healthpool": self._health,
            "initiative": lambda text: self._number("initiative", text),
            "armorrating": lambda text: self._number("natural_armor", text),
            "attackperround": self._attacks_a_round,
            "speed": self._speed,
            "attack": self._attacks,
            "attribute": self._attributes,
        }
        self.labels.add(label)
        return readers[label](text) if label in readers else text

    def _size(self, text: str) -> str:
        if found := re.match("|".join(Size), text, re.IGNORECASE):
            self.fields["size"] = found[0].lower()
        return text[found.end() :] if found else text

    def _number(self, name: str, text: str) -> str:
        if found := re.match(rf"[+-]? ?{_NUMBER}(?![\dd])", text):
            self.fields[name] = int(found[0].replace(" ", ""))
        return text[found.end() :] if found else text

    def _health(self, text: str) -> str:
        rest = self._number("health_pool", text)
        if found := re.match(rf"\s*\(\s*{_NUMBER}\s*core(?:\s*points?)?\s*\)", rest, re.IGNORECASE):
            self.core = int(found[1])
        return rest[found.end() :] if found else rest

    def _attacks_a_round(self, text: str) -> str:
        rest = self._number("a_round", text)
        self.a_round = self.fields.pop("a_round", None)
        return rest

    def _speed(self, text: str) -> str:
        if found := re.match(r"cannot\s+move", text, re.IGNORECASE):
            self.fields["speed"] = {"walk": 0, "run": 0}
            return text[found.end() :]
        paces, rest = _repeated(_PACE, text)
        feet = {pace.lower(): int(number) for number, pace in paces}
        if feet:
            self.fields["speed"] = {
                "walk": feet.get("walk", min(feet.values())),
                "run": feet.get("run", max(feet.values())),
            }
        self.notes += [f"Jog: {feet['jog']} ft"] if "jog" in feet else []
        return rest

    def _attacks(self, text: str) -> str:
        attacks, rest = _repeated(_ATTACK, text)
        if attacks:
            self.fields["weapons"] = [{"name": name, "group": NATURAL, "damage": int(value)} for name, value in attacks]
        return rest

    def _attributes(self, text: str) -> str:
        scores, rest = _repeated(_SCORE, text)
        self.fields["attributes"] = {ATTRIBUTES.find(name).value: int(score) for name, score in scores}
        return rest

    def finished(self) -> StatBlock:
        fields, notes = self.fields, self.notes
        if self.core is not None and fields.setdefault("attributes", {}).setdefault("health", self.core) != self.core:
            notes.append(f"Core points: {self.core}, which is not its Health score")
        weapons = fields.get("weapons", [])
        if self.a_round and weapons and len(weapons) < self.a_round <= limits.ITEMS:
            fields["weapons"] = [weapons[at % len(weapons)] for at in range(self.a_round)]
        elif self.a_round is not None and self.a_round != len(weapons):
            notes.append(f"Attacks per round: {self.a_round}")
        return StatBlock(fields | ({"notes": "\n".join(notes)} if notes else {}), notes)


def _repeated(pattern: str, text: str) -> tuple[list[tuple[str, ...]], str]:
    found, compiled, end = [], re.compile(pattern, re.IGNORECASE), 0
    while one := compiled.match(text, end):
        found.append(one.groups())
        end = one.end()
    return found, text[end:]


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.lstrip(" .,;").splitlines() if line.strip(" .,;")]


def _name_and_rest(text: str, *, first: bool) -> tuple[str, str]:
    """A first block's name opens the text before it. A later one's closes it, after the last line or sentence."""
    text = text.strip().lstrip(".,; ")
    if first:
        name, _, rest = text.partition("\n")
        return name.strip(), rest
    start = max((found.end() for found in re.finditer(r"\n|[.!?]\s*(?=\S)", text)), default=0)
    return ("", text) if text.endswith((".", "!", "?")) else (text[start:].strip(), text[:start])


def _labelled(text: str) -> Iterator[tuple[str, str, str]]:
    """Each label in one spelling, as it was printed, and the text up to the next."""
    parts = _LABEL.split(text)
    for printed, after in zip(parts[1::2], parts[2::2], strict=True):
        plain = "".join(word.removesuffix("s") for word in printed.lower().replace("armour", "armor").split())
        yield plain.replace("attacks", "attack"), " ".join(printed.split()), after


def read_stat_blocks(text: str) -> list[StatBlock]:
    """One or several. A label that comes a second time starts the next creature."""
    if len(text) > limits.STAT_BLOCK_TEXT:
        raise BadInput(f"is longer than the limit of {limits.STAT_BLOCK_TEXT:,} characters")
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text.replace("\u00ad", ""))).replace("\r\n", "\n")
    labelled = list(_labelled(plain))
    if not labelled:
        raise BadInput("holds no stat block: no line such as “Health Pool: 45” was found")
    name, before = _name_and_rest(_LABEL.split(plain, 1)[0], first=True)
    readings = [reading := _Reading(name)]
    reading.notes += _lines(before)
    for (label, printed, after), (following, *_) in zip(labelled, [*labelled[1:], ("",)], strict=True):
        rest = reading.read(label, after)
        understood, ends = rest != after, following in reading.labels and following != "specialattack"
        if ends:
            name, rest = _name_and_rest(rest, first=False)
        reading.notes += _lines(rest) if understood else _lines(f"{printed}: {' '.join(rest.split())}")
        if ends:
            readings.append(reading := _Reading(name))
    return [each.finished() for each in readings]
