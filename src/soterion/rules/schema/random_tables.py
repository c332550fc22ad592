"""Random tables: weighted entries that give text, money, goods, creatures or another table's roll."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_serializer, model_validator
from pydantic_core.core_schema import SerializerFunctionWrapHandler

from soterion import limits
from soterion.dice.notation import Notation, parse
from soterion.dice.sources import Dice
from soterion.errors import BadInput
from soterion.rules.schema.counts import counted
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import Line, Model, Name, Whole, checked_text
from soterion.rules.schema.money import Money
from soterion.rules.schema.table_lines import read_lines

_DICE = r"(?P<dice>\d* ?d ?(?:\d+|%)(?: ?[-+−–] ?(?:\d* ?d ?)?\d+)*)"
_ROLLED_MONEY = re.compile(rf"\(?{_DICE}\)?(?: ?[x×*] ?(?P<times>\d[\d,]*))? ?(?P<coin>[^\W\d_][^\d]*)?", re.I)
_ROLLED_GOODS = tuple(
    re.compile(it, re.I) for it in (rf"{_DICE}(?: ?[x×])? (?P<name>.+)", rf"(?P<name>.+) [x×] ?{_DICE}")
)


def read_amount(text: str, most: int) -> Notation:
    """Parse a whole number or dice, whose highest total must be from 1 to `most`."""
    amount = parse(text)
    if amount.label or not 0 < amount.highest <= most:
        raise BadInput(f"should be a number or dice such as 1d4+1, from 1 to {most:,} at its highest, not {text!r}")
    return amount


@dataclass(frozen=True)
class RolledMoney:
    times: Notation
    unit: Money

    @staticmethod
    def read(text: str) -> "RolledMoney":
        """Parse a plain amount, or dice such as "2d6 silver" and "1d4+1 x 10 drachma"."""
        if not (found := _ROLLED_MONEY.fullmatch(text)):
            return RolledMoney(Notation((), 1), Money.read(text))
        unit = Money.read(f"{found['times'] or 1} {found['coin'] or 'drachma'}")
        return RolledMoney(read_amount(found["dice"], min(limits.QUANTITY, limits.COPPER // (unit.copper or 1))), unit)


@dataclass(frozen=True)
class RolledGoods:
    name: str
    count: Notation
    worth: str
    """The price of one as it was typed, if it has one of its own."""

    @staticmethod
    def read(text: str, known: Callable[[str], object]) -> "RolledGoods":
        """Parse goods such as "knife", "2d6 arrows" or "silver ring @ 40". `known` tells the listed ones."""
        text, priced, worth = (each.strip() for each in text.replace("＠", "@").partition("@"))
        if priced:
            Money.read(worth)
        rolled = None if known(text) else next(filter(None, (form.fullmatch(text) for form in _ROLLED_GOODS)), None)
        name, count = counted(f"1 x {rolled['name']}" if rolled else text, known)
        name = rolled["name"] if rolled and count is None else name
        amount = rolled["dice"] if rolled else str(1 if count is None else count)
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise BadInput(f"a name should be from 1 to {limits.NAME_LENGTH} characters long")
        return RolledGoods(name, read_amount(amount, limits.QUANTITY), worth)

    @property
    def price(self) -> Money | None:
        return Money.read(self.worth) if self.worth else None

    def write(self, name: str) -> str:
        """Return it as `read` takes it, under this name."""
        return name + ("" if str(self.count) == "1" else f" x{self.count}") + (f" @ {self.worth}" if self.worth else "")


def _as_text(value: Any) -> Any:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


def _check_money(text: str) -> str:
    if text:
        RolledMoney.read(text)
    return text


def _check_count(text: str) -> str:
    return str(read_amount(text, limits.CHARACTERS))


def _split_goods(value: Any) -> Any:
    """Split typed goods at semicolons and commas, except for the commas in numbers."""
    return [it for it in re.split(r";|,(?!\d)|(?<!\d),", value) if it.strip()] if isinstance(value, str) else value


_NumberOrText = BeforeValidator(_as_text, json_schema_input_type=float | str)
GoodsList = Annotated[
    tuple[Line, ...],
    Field(max_length=limits.TABLE_GOODS),
    BeforeValidator(_split_goods, json_schema_input_type=list[str] | str),
]


class TableEntry(Model):
    """One result of a random table. In a file, its text alone will do."""

    other_spellings: ClassVar[dict[str, str]] = {"item": "goods", "items": "goods"}

    text: Annotated[
        str,
        StringConstraints(max_length=limits.TABLE_TEXT),
        AfterValidator(lambda text: " ".join(checked_text(text).split())),
    ] = ""
    weight: Annotated[int, Field(ge=1, le=limits.SIDES), Whole] = 1
    """How many faces of the die give it."""
    money: Annotated[Line, AfterValidator(_check_money), _NumberOrText] = ""
    """An amount, or dice such as 2d6 x 10 drachma."""
    goods: GoodsList = ()
    """Such as knife, 2d6 arrows, or with a price, silver ring @ 40."""
    table: Name | None = None
    """Another table, which is rolled too."""
    creature: Name | None = None
    """A creature or a tier. It joins hidden."""
    count: Annotated[Line, AfterValidator(_check_count), _NumberOrText] = "1"
    """How many creatures: a number or dice."""
    name: Name | None = None
    """What the creatures are called."""
    unarmed: bool = False
    bystander: bool = False
    """They are no foes. With a name, this needs no creature."""

    @classmethod
    def tidy(cls, data: Any) -> Any:
        return {"text": data} if isinstance(data, str) else super().tidy(data)

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        if not self.brings_someone and (self.name or self.unarmed or self.bystander or self.count != "1"):
            raise BadInput("count, name, unarmed and bystander need a creature, or else both a name and bystander")
        if not (self.text or self.money or self.goods or self.table or self.brings_someone):
            raise BadInput("gives nothing; it needs text, money, goods, a creature or a table")
        return self

    @model_serializer(mode="wrap", when_used="json")
    def _write_shortest(self, write: SerializerFunctionWrapHandler) -> Any:
        fields = write(self)
        return self.text if fields.keys() == {"text"} else fields

    @property
    def brings_someone(self) -> bool:
        return bool(self.creature or (self.name and self.bystander))


def _check_weights(entries: tuple[TableEntry, ...]) -> tuple[TableEntry, ...]:
    if not entries:
        raise BadInput("needs at least 1")
    if (total := sum(each.weight for each in entries)) > limits.SIDES:
        raise BadInput(f"the weights add up to {total:,}, and the largest die has {limits.SIDES:,} sides")
    return entries


class RandomTable(Entry):
    """It is rolled with one die, which has as many sides as the weights add up to. Players never see its entries."""

    entries: Annotated[
        tuple[TableEntry, ...],
        Field(max_length=limits.TABLE_ENTRIES),
        AfterValidator(_check_weights),
        BeforeValidator(lambda value: read_lines(value) if isinstance(value, str) else value),
    ]
    """A list, or text with one entry on each line."""

    @property
    def sides(self) -> int:
        return sum(each.weight for each in self.entries)

    def list_faces(self) -> Iterator[tuple[range, TableEntry]]:
        """Yield each entry with the faces that give it."""
        first = 1
        for entry in self.entries:
            yield range(first, first + entry.weight), entry
            first += entry.weight

    def chance_of(self, entry: TableEntry) -> Fraction:
        return Fraction(entry.weight, self.sides)

    def roll_through(
        self, tables: Mapping[str, "RandomTable"], dice: Dice
    ) -> Iterator[tuple["RandomTable", int | None, TableEntry]]:
        """Roll it, and then each table that a result names. Yield the table, the face and the entry.

        A table with one entry needs no die, and has no face.
        """
        face = dice.roll(self.sides, f"the table {self.name}") if len(self.entries) > 1 else None
        entry = next(entry for faces, entry in self.list_faces() if (face or 1) in faces)
        yield self, face, entry
        if entry.table:
            yield from tables[entry.table].roll_through(tables, dice)
