"""Money, in whole copper (M1, M2)."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index

if TYPE_CHECKING:
    from pydantic_core import CoreSchema
    from pydantic_core.core_schema import SerializationInfo

FOR_READING = "for reading"
"""The context of a `model_dump` whose amounts people will read. Without it they are written as files hold them."""

COINS = {"platinum": 100**4, "gold": 100**3, "silver": 100**2, "drachma": 100, "copper": 1}
_SHORT = {
    "platinum": ("plat", "pl", "pp"),
    "gold": ("g", "gp"),
    "silver": ("s", "sil", "silv", "sp"),
    "drachma": ("dr", "drs", "drach", "drachm"),  # not d, or "2d6 gold" would be an amount
    "copper": ("c", "cop", "cp"),
}
_COIN_NAMES = Index("coin", {coin: coin for coin in COINS}, [(word, coin) for coin in COINS for word in _SHORT[coin]])
_LONGEST = 200
_PART = re.compile(r"([.,]?\d(?:[\d.,' ]*\d)?) ?([^\W\d_]+)?(?: (?:coins?|pieces?)\b)?\.?(?: ?[,;+&])?(?: and\b)? ?")
# Thousands marks come every three digits, and differ from the decimal mark.
_GROUPED = re.compile(r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,' ])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[.,](\d+))?")
_WHOLE_DRACHMA = re.compile(r"([0-9]+) drachma")  # Most stored amounts are so, and need no more reading.
_UNGROUPED = re.compile(r"(\d*)(?:[.,](\d+))?")


@dataclass(frozen=True, order=True, slots=True)
class Money:
    copper: int = 0

    @staticmethod
    def read(value: "str | int | float | Decimal | Money") -> "Money":
        """Parse an amount such as 76.5, "1,327.51" or "2 silver 5 copper". A bare number is drachma."""
        if isinstance(value, Money):
            copper = Fraction(value.copper)
        elif isinstance(value, str):
            copper = _read_text(value)
        elif isinstance(value, int | float | Decimal) and not isinstance(value, bool):
            copper = _read_number(value)
        else:
            raise BadInput('an amount of money is a number of drachma, or text like "2 silver 5 copper"')
        if copper < 0:
            raise BadInput("an amount of money cannot be negative")
        if copper > limits.COPPER:
            raise BadInput(f"an amount of money can be at most {Money(limits.COPPER)}")
        if copper.denominator != 1:
            raise BadInput(f"{str(value)[:80]!r} is not whole copper: a drachma has two decimals at most")
        return Money(int(copper))

    def __add__(self, other: "Money") -> "Money":
        return Money(self.copper + other.copper)

    def __sub__(self, other: "Money") -> "Money":
        return Money(self.copper - other.copper)

    def __bool__(self) -> bool:
        return self.copper != 0

    def times(self, factor: Fraction | int) -> "Money":
        """Multiply, rounding to the nearest copper and halves upwards (M2)."""
        return Money((2 * self.copper * factor.numerator + factor.denominator) // (2 * factor.denominator))

    def split(self, ways: int) -> "list[Money]":
        """Split into equal shares. The first shares get any coppers left over."""
        if ways < 1:
            raise BadInput("money has to be split at least one way")
        share, odd = divmod(self.copper, ways)
        return [Money(share + (place < odd)) for place in range(ways)]

    @property
    def drachma(self) -> str:
        """The amount in drachma, such as "1,327.51"."""
        whole, copper = divmod(abs(self.copper), COINS["drachma"])
        return f"{'−' if self.copper < 0 else ''}{whole:,}.{copper:02}"

    def __str__(self) -> str:
        """Return the amount as people read it everywhere, such as "300 drachma" or "1,327.51 drachma"."""
        return f"{self.drachma.removesuffix('.00')} drachma"

    def write_in_coins(self) -> str:
        """Return the amount as files hold it, such as "2 silver 76.50 drachma"."""
        parts, left = [], abs(self.copper)
        for coin in ("platinum", "gold", "silver"):
            count, left = divmod(left, COINS[coin])
            if count:
                parts.append(f"{count} {coin}")
        if left or not parts:
            parts.append(str(Money(left)))
        return ("−" if self.copper < 0 else "") + " ".join(parts)

    def _dump(self, info: "SerializationInfo") -> str:
        return str(self) if info.context == FOR_READING else self.write_in_coins()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> "CoreSchema":
        from pydantic_core import core_schema

        # Text in Python mode too: left alone, pydantic would dump a dict of fields that read() does not take.
        as_text = core_schema.plain_serializer_function_ser_schema(
            cls._dump, info_arg=True, return_schema=core_schema.str_schema()
        )
        return core_schema.no_info_plain_validator_function(cls.read, serialization=as_text)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: object, handler: object) -> dict[str, Any]:
        return {
            "anyOf": [{"type": "string"}, {"type": "number", "minimum": 0}],
            "description": 'A number of drachma, or coins such as "2 silver 76.50 drachma".',
        }


def _read_number(drachma: int | float | Decimal) -> Fraction:
    if isinstance(drachma, int):
        return Fraction(drachma * COINS["drachma"])
    number = Decimal(str(drachma))  # The digits that were typed, not the nearest binary fraction.
    if not number.is_finite() or abs(number.adjusted()) > _LONGEST:
        raise BadInput(f"{str(drachma)[:80]} is not an amount of money")
    return Fraction(number) * COINS["drachma"]


def _read_text(typed: str) -> Fraction:
    if len(typed) > _LONGEST:
        raise BadInput(f"an amount of money can be written in at most {_LONGEST} characters")
    if stored := _WHOLE_DRACHMA.fullmatch(typed):
        return Fraction(int(stored[1]) * COINS["drachma"])
    # Raised digits and "½" are left as they are, to be refused: folding them would make 1½ into 11⁄2.
    signs = (s if unicodedata.category(s) == "No" else unicodedata.normalize("NFKC", s) for s in typed)
    text = "".join(sign for sign in "".join(signs) if unicodedata.category(sign) != "Cf")
    text = " ".join(text.casefold().replace("’", "'").split()).removeprefix("+").lstrip()
    if re.match(r"[-−‐‒–—] ?[\d.,]", text):
        raise BadInput("an amount of money cannot be negative")
    copper, end = Fraction(0), 0
    while part := _PART.match(text, end):
        if not part[2] and part.span() != (0, len(text)):
            break
        copper += _worth(part[1], _coin(part[2] or "drachma"))
        end = part.end()
    if not text or end < len(text):
        raise BadInput(f'cannot read {typed[:80]!r} as money; write it like 76.50 or "2 silver 5 copper"')
    return copper


def _coin(word: str) -> str:
    singular = word.removesuffix("s").removesuffix("e").removesuffix("i")
    return singular if singular in COINS else _COIN_NAMES.find(word)


def _worth(number: str, coin: str) -> Fraction:
    """Return a number of coins in copper. Both 1,327.51 and 1.327,51 are read, and an ambiguous one is refused."""
    readings = []
    if grouped := _GROUPED.fullmatch(number):
        readings.append(f"{grouped['whole'].replace(grouped['mark'], '')}.{grouped[3] or 0}")
    if plain := _UNGROUPED.fullmatch(number):
        readings.append(f"{plain[1] or 0}.{plain[2] or 0}")
    if not readings:
        raise BadInput(f"cannot read the number {number[:80]!r}; write it like 1327.51")
    worths = [Fraction(reading) * COINS[coin] for reading in readings]
    if coin == "drachma" and grouped and grouped["mark"] == ",":
        return worths[0]  # The book's own form: 1,386.
    # Nobody means a part of a copper coin, but 19.125 drachma may well be a price that was not rounded.
    if len(worths) > 1 and (coin != "copper" or worths[1].denominator == 1):
        large, small = (reading.rstrip("0").rstrip(".") for reading in readings)
        raise BadInput(
            f"{number!r} could be {large} or {small} {coin}; write {large}, or a number with at most two decimals"
        )
    return worths[0]
