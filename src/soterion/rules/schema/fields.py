"""The kinds of field that sheets, packs and actions share, each forgiving of how people type."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar, get_args, get_origin

import pydantic
from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, StringConstraints
from pydantic.fields import FieldInfo
from pydantic.json_schema import JsonSchemaValue, SkipJsonSchema, WithJsonSchema

from soterion import limits
from soterion.docstrings import find_field_docstring
from soterion.errors import BadInput
from soterion.names import Index, fold, slug

T = TypeVar("T")
_FAULTS_SHOWN = 20
# By pydantic's name for a fault, or the first word of that.
_CAUSES = {
    "missing": "is missing",
    "int": "should be a whole number, not {typed}",
    "int_parsing_size": "is too large",
    "finite_number": "should be a whole number, not {typed}",
    "float": "should be a number, not {typed}",
    "bool": "should be true or false, not {typed}",
    "greater_than": "should be more than {gt:,}, not {typed}",
    "greater_than_equal": "should be at least {ge:,}, not {typed}",
    "less_than": "should be less than {lt:,}, not {typed}",
    "less_than_equal": "should be at most {le:,}, not {typed}",
    "string_type": "should be text, in quotes, not {typed}",
    "string_unicode": "holds a character that cannot be stored",
    "string_too_short": "is blank",
    "string_too_long": "should be at most {max_length:,} characters long",
    "string_pattern_mismatch": "cannot be {typed}",
    "too_short": "needs at least {min_length:,}",
    "too_long": "has more than the limit of {max_length:,}",
    **dict.fromkeys(("model_type", "dataclass_type", "dict_type"), "should be a table of fields"),
    **dict.fromkeys(("tuple_type", "list_type"), "should be a list, in square brackets"),
}


class Word(StrEnum):
    """One of a few fixed words, found whatever its case or spacing."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return next((word for word in cls if fold(str(value)) in map(fold, word.spellings)), None)

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.value,)

    @property
    def label(self) -> str:
        return self.replace("-", " ").capitalize()


def normalize_keys(table: Any, key_for: Callable[[str], str]) -> Any:
    """Return a mapping with its keys normalized. Two spellings of one key are an error, since one would be lost."""
    if not isinstance(table, Mapping):
        return table
    typed: dict[str, Any] = {}
    faults: list[str] = []
    for key in table:
        try:
            proper = key_for(str(key))
            if typed.setdefault(proper, key) != key:
                faults.append(f"{typed[proper]!r} and {key!r} are both {proper!r}; keep one")
        except BadInput as fault:
            faults.append(str(fault))
        if len(faults) == _FAULTS_SHOWN:
            break
    if faults:
        raise BadInput("\n".join(faults))
    return {proper: table[key] for proper, key in typed.items()}


class Model(pydantic.BaseModel):
    """An immutable record whose field names are matched as people type them."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", defer_build=True)
    other_spellings: ClassVar[dict[str, str]] = {}

    @classmethod
    def tidy(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.keys() <= cls.__pydantic_fields__.keys():
            return data
        names = Index("field", {name: name for name in cls.model_fields}, cls.other_spellings.items())
        return normalize_keys(data, names.find)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        return cls.tidy(data)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: pydantic.GetJsonSchemaHandler) -> JsonSchemaValue:
        """Describe each field by its docstring."""
        properties = handler.resolve_ref_schema(made := handler(schema)).get("properties", {})
        for name, field in cls.model_fields.items():
            key = field.validation_alias or name
            if key in properties and (text := find_field_docstring(cls, name)):
                properties[key]["description"] = text
        return made

    def __eq__(self, other: object) -> bool:
        # Every action compares sheets, and pydantic's own method takes several times as long.
        if type(self) is not type(other):
            return NotImplemented
        if self is other or self.__dict__ == other.__dict__:
            return True
        has_cached_properties = len(self.__dict__) + len(other.__dict__) > 2 * len(self.__pydantic_fields__)
        return has_cached_properties and super().__eq__(other)

    def but(self, **changes: Any) -> Self:
        """Return a copy with some fields changed.

        Args:
            changes: The new values, by field. An action's are validated when it is played.

        >>> game.choices("Maren")[0].action.but(dice=(4, 4, 4)).dice
        (4, 4, 4)
        """
        # `model_copy` takes twice as long, and up to 2 kB more for a set of its own.
        copy, given = object.__new__(type(self)), self.__pydantic_fields_set__
        object.__setattr__(copy, "__dict__", self.__dict__ | changes)
        object.__setattr__(copy, "__pydantic_fields_set__", given if given >= changes.keys() else {*given, *changes})
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy

    def written(self) -> dict[str, Any]:
        """Return the fields as they are written to a file."""
        return self.stored()

    def stored(self) -> dict[str, Any]:
        """Return the fields as they are stored with a table, including any ids."""
        return self.model_dump(mode="json", exclude_defaults=True)


def parts_of(field: FieldInfo) -> list[Any]:
    """Return a field's type and everything nested in it: unions, tuples and annotations."""

    def nested(annotation: Any) -> Iterator[Any]:
        yield annotation
        for inner in () if get_origin(annotation) is Literal else get_args(annotation):
            yield from nested(inner)

    return [*nested(field.annotation), *field.metadata]


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise BadInput("should be a number, not true or false")
    if not isinstance(value, str):
        return value
    if re.fullmatch(r"[1-9]\d{0,2}\.000", value.strip()):
        raise BadInput(f"{value!r} has two readings; write {value.replace('.', '')} or {value.partition('.')[0]}")
    # A space may follow the sign or set off thousands. "1 0" is not ten.
    return re.sub(r"(?<=[-+])\s+|(?<=\d)\s(?=\d{3}\b)", "", re.sub("[−–—]", "-", value.strip()))


def _line(text: str) -> str:
    return " ".join(checked_text(text).split())


def checked_text(text: str) -> str:
    if text.isascii() and text.isprintable():
        return text
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", text):
        raise BadInput(f"holds a control character (U+{ord(control[0]):04X})")
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n")


def _exact(value: Any) -> Fraction:
    """Parse a fraction from its text, so that 0.1 is one tenth and not the nearest binary float."""
    text = str(value).strip()
    if not re.fullmatch(r"\d{1,6}([.,]\d{1,9})?|[.,]\d{1,9}|\d{1,9}/[1-9]\d{0,8}", text):
        raise BadInput(f"should be a number of 0 or more, such as 2, 0.5 or 1/2, not {text[:40]!r}")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise BadInput(f"{text!r} has two readings; write {text.replace(',', '')} or {text.replace(',', '.')}")
    return Fraction(text.replace(",", "."))


def decimal(value: Fraction) -> str:
    """Format a fraction as a decimal such as 4.55 if that is exact, or else like 1/3."""
    quotient = Decimal(value.numerator) / value.denominator
    return f"{quotient:f}" if Fraction(quotient) == value else str(value)


Whole = BeforeValidator(_whole)
AsTyped = BeforeValidator(lambda word: slug(word) if isinstance(word, str) else word)
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_LENGTH), AfterValidator(_line)
]
# The table gives ids out, so they are no part of the files that people type.
Id = Annotated[str, StringConstraints(pattern="^([a-z][0-9a-f]{12})?$"), SkipJsonSchema()]
# The hash of something that is stored apart from the table, such as a picture.
Digest = Annotated[str, StringConstraints(pattern="^([0-9a-f]{64})?$")]
Line = Annotated[str, StringConstraints(max_length=200), AfterValidator(_line)]
Text = Annotated[str, StringConstraints(max_length=limits.TEXT_LENGTH), AfterValidator(checked_text)]
Rank = Annotated[int, Field(ge=0, le=limits.RATING), Whole]
Signed = Annotated[int, Field(ge=-limits.RATING, le=limits.RATING), Whole]
Points = Annotated[int, Field(ge=0, le=limits.HEALTH), Whole]
Quantity = Annotated[int, Field(ge=0, le=limits.QUANTITY), Whole]
Exact = Annotated[
    Fraction, PlainValidator(_exact), PlainSerializer(decimal), WithJsonSchema({"type": ["number", "string"]})
]


def located(read: Callable[[], T], place: str = "") -> T:
    with locating(place):
        return read()


@contextmanager
def locating(place: str = "") -> Iterator[None]:
    """Turn validation errors into a `BadInput` whose lines each name a field and a cause."""
    try:
        yield
    except pydantic.ValidationError as error:
        lines = [line for fault in error.errors()[:_FAULTS_SHOWN] for line in fault_lines(fault, place)]
        raise BadInput("\n".join(lines)) from None
    except BadInput as fault:
        raise (fault.at(place) if place else fault) from None


def fault_lines(fault: Any, place: str = "") -> list[str]:
    """Format one of pydantic's errors as "place: cause"."""
    for step in fault["loc"]:
        if isinstance(step, int):
            place += f"[{step + 1}]"
        elif step != "[key]":
            place += f".{step}" if place else step
    return [f"{place}: {line}" if place else line for line in _cause(fault).splitlines()]


def _cause(fault: Any) -> str:
    kind, typed, context = fault["type"], fault["input"], fault.get("ctx", {})
    if kind in ("enum", "literal_error"):
        words = re.findall("'([^']+)'", context["expected"])
        return f"unknown word {str(typed)[:80]!r}{Index.of('word', words).hint(str(typed))}"
    if cause := _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0]):
        return cause.format(typed=repr(typed)[:40], **context)
    return str(fault["msg"]).removeprefix("Value error, ").removeprefix("Input ")
