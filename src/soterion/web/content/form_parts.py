"""The parts of a form for nested data: single values, records and rows.

A draft is what stands in a form, mistakes and all: text, dicts and lists. Each shape makes a draft from a stored value
or from a sent form, turns a draft into a value, and describes it for a template. A field is named by its path, such as
`entry.steps.0.damage`. The sent field `change` adds, removes or moves one row.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from pydantic import TypeAdapter

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.schema.fields import locating
from soterion.rules.schema.money import Money

Sent = Mapping[str, Any]
Offers = Mapping[str, Mapping[str, str]]
"""By list, the name of each id that a field may hold."""
Part = dict[str, Any]


class Shape(Protocol):
    def draft(self, value: Any, offers: Offers) -> Any: ...
    def read(self, sent: Sent, path: str) -> Any: ...
    def value(self, draft: Any) -> Any:
        """Return the draft's value, or None if it is blank or the default."""

    def part(self, draft: Any, path: str, offers: Offers) -> Part: ...


@dataclass
class Single:
    annotation: Any
    control: str = "text"
    """One of text, lines, list (many lines), check and select."""
    default: Any = None
    words: Mapping[str, str] = field(default_factory=dict)
    offered: str = ""
    """The name of the list that a select chooses from, or that a text field suggests."""

    @cached_property  # A column of many rows shares one, and building it takes longer than reading them.
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def draft(self, value: Any, offers: Offers) -> str:
        text = "" if value is None or value is False else str(value)
        return offers.get(self.offered, {}).get(text, text) if self.control == "text" else text

    def read(self, sent: Sent, path: str) -> str:
        return str(sent.get(path, ""))

    def value(self, draft: str) -> Any:
        if not draft.strip():
            return None
        read = self._adapter.validate_python(draft)
        return None if read == self.default else self._adapter.dump_python(read, mode="json")

    def part(self, draft: str, path: str, offers: Offers) -> Part:
        usual = "" if self.default is None else str(self.default)
        part: Part = {"control": self.control, "path": path, "text": draft, "usual": usual, "offered": self.offered}
        if self.control != "select":
            return part
        options, chosen = dict(offers[self.offered] if self.offered else self.words), draft or usual
        options = ({} if usual else {"": "—"}) | options
        return part | {"text": chosen, "options": (options | {chosen: options.get(chosen, chosen)}).items()}


class Amount(Single):
    """An amount of money, shown as it reads everywhere else, in whatever coins it is stored."""

    def draft(self, value: Any, offers: Offers) -> str:
        with suppress(BadInput):
            value = Money.read(value)
        return super().draft(value, offers)


@dataclass
class Member:
    label: str
    shape: Shape
    hint: str = ""
    required: bool = False


@dataclass
class Record:
    members: dict[str, Member]
    tidy: Callable[[Any], Any] = dict
    """Turns a stored value into a dict of fields."""

    def draft(self, value: Any, offers: Offers) -> dict[str, Any]:
        given = self.tidy(value or {})
        return {name: each.shape.draft(given.get(name), offers) for name, each in self.members.items()}

    def read(self, sent: Sent, path: str) -> dict[str, Any]:
        return {name: each.shape.read(sent, f"{path}.{name}") for name, each in self.members.items()}

    def value(self, draft: dict[str, Any]) -> dict[str, Any]:
        found = {}
        for name, member in self.members.items():
            with locating(member.label):
                if (value := member.shape.value(draft[name])) is not None:
                    found[name] = value
                elif member.required:
                    raise BadInput("is missing")
        return found

    def part(self, draft: dict[str, Any], path: str, offers: Offers) -> Part:
        members = [
            each.shape.part(draft[name], f"{path}.{name}", offers) | {"label": each.label, "hint": each.hint}
            for name, each in self.members.items()
        ]
        return {"control": "record", "members": members}


@dataclass
class Rows:
    """A list. Where its rows are of several kinds, `kind_of` tells which a stored one is."""

    noun: str
    kinds: Callable[[], Mapping[str, Member]]
    """A function, since steps hold steps and so cannot be listed in advance."""
    kind_of: Callable[[Any], str | None] = lambda _: ""
    most: int = limits.ITEMS
    ordered: bool = False
    start: Any = None
    """What a new row holds."""

    def draft(self, value: Any, offers: Offers) -> list[tuple[str, Any]]:
        rows = [(self.kind_of(row) or "", row) for row in self._to_rows(value)] if value else []
        return [(kind, self.kinds()[kind].shape.draft(row, offers)) for kind, row in rows]

    def read(self, sent: Sent, path: str) -> list[tuple[str, Any]]:
        if path.count(".") > limits.NESTING:
            raise BadInput(f"Steps can be nested at most {limits.STEP_NESTING} deep")
        rows: list[tuple[str, Any]] = []
        while (kind := str(sent.get(f"{path}.{len(rows)}.row"))) in self.kinds():
            rows.append((kind, self.kinds()[kind].shape.read(sent, f"{path}.{len(rows)}")))
        verb, where, which = (str(sent.get("change", "")).split(" ") + [""] * 3)[:3]
        at = next((at for at in range(len(rows)) if str(at) == which), None)
        if where != path:
            return rows
        if verb == "add" and which in self.kinds() and len(rows) < self.most:
            rows.append((which, self.kinds()[which].shape.draft(self.start, {})))
        elif verb == "remove" and at is not None:
            del rows[at]
        elif verb == "raise" and at:
            rows.insert(at - 1, rows.pop(at))
        return rows

    def value(self, draft: list[tuple[str, Any]]) -> Any:
        values = []
        for number, (kind, row) in enumerate(draft, 1):
            with locating(f"{self.noun} {number}" if self.most > 1 else ""):
                values.append(self.kinds()[kind].shape.value(row))
        given = [each for each in values if each is not None]
        return self._from_rows(given) if given else None

    def part(self, draft: list[tuple[str, Any]], path: str, offers: Offers) -> Part:
        kinds = self.kinds()
        rows = [
            kinds[kind].shape.part(row, f"{path}.{at}", offers)
            | {"kind": kind, "label": kinds[kind].label, "hint": kinds[kind].hint}
            for at, (kind, row) in enumerate(draft)
        ]
        adds = kinds if len(rows) < self.most else {}
        return {"control": "rows", "path": path, "noun": self.noun, "rows": rows, "adds": adds, "ordered": self.ordered}

    def _to_rows(self, value: Any) -> list[Any]:
        return list(value)

    def _from_rows(self, values: list[Any]) -> Any:
        return values


class Table(Rows):
    """A dict, as rows of a `key` and a `value`."""

    def _to_rows(self, value: Any) -> list[Any]:
        return [{"key": key, "value": each} for key, each in value.items()]

    def _from_rows(self, values: list[Any]) -> Any:
        keys = [str(row["key"]) for row in values]
        if twice := next((key for key in keys if keys.count(key) > 1), None):
            raise BadInput(f"{twice} is there twice; keep one")
        return {str(row["key"]): row["value"] for row in values}


class OptionalRecord(Rows):
    """A record that may be left out, as a list of one at most."""

    def draft(self, value: Any, offers: Offers) -> list[tuple[str, Any]]:
        # A record with nothing but defaults is stored empty, and is still there.
        return [] if value is None else [("", self.kinds()[""].shape.draft(value, offers))]

    def _from_rows(self, values: list[Any]) -> Any:
        return values[0]
