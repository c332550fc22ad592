"""Forms drawn from the models that declare actions, and their answers read back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from django.http import QueryDict
from pydantic.fields import FieldInfo

from soterion import limits
from soterion.errors import BadInput
from soterion.rules.schema.fields import Model, Text, Word, parts_of
from soterion.rules.schema.lookups import Names

Options = list[tuple[str, str]]
_LABELS = {
    "actor": "Who",
    "actors": "Who",
    "distance_ft": "Distance, ft",
    "height_ft": "Height, ft",
    "nonlethal": "Non-lethal",
    "disable": "Number to disable",
    "find": "Number to find",
    "once": "Goes off once",
    "open": "Numbers shown",
}
_NOT_ANSWERS = ("csrfmiddlewaretoken", "id", "pick")
_ACTION_LABELS = {"place-device": "Place a trap", "dismiss": "Clear away", "spring": "Spring a trap"}


def action_label(do: str) -> str:
    return _ACTION_LABELS.get(do, do.replace("-", " ").capitalize())


@dataclass
class Input:
    name: str
    label: str
    help: str
    widget: str
    required: bool
    values: list[str]
    options: Options = field(default_factory=list)
    names: str = ""
    """What its options are, where they depend on the table."""
    signed: bool = False
    has_default: bool = False

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def blank(self) -> str:
        """The label of a select's empty choice, if it has one."""
        if self.has_default:
            return ""
        return "Choose…" if self.required else "As usual" if self.names == "difficulty" else "—"

    @property
    def reshapes(self) -> bool:
        """Whether the rest of the form depends on this choice."""
        return self.name in ("actor", "skill", "weapon")

    @property
    def unlisted(self) -> str:
        """A value that is none of the options, such as a number for a difficulty."""
        return "" if self.value in dict(self.options) else self.value


def inputs(model: type[Model], given: QueryDict, prefix: str = "") -> Iterator[Input]:
    for name, info in model.model_fields.items():
        parts = parts_of(info)
        inner = next((part for part in parts if isinstance(part, type) and issubclass(part, Model)), None)
        if inner and any(get_origin(part) is tuple for part in parts):
            continue  # a list of records has a dialog of its own
        if inner:
            for each in inputs(inner, given, f"{prefix}{name}."):
                each.label, each.required = f"{name.capitalize()}: {each.label.lower()}", False
                yield each
        else:
            yield _input(prefix, name, info, parts, given)


def _input(prefix: str, name: str, info: FieldInfo, parts: list[Any], given: QueryDict) -> Input:
    several = any(get_origin(part) is tuple for part in parts)
    key = prefix + name + "[]" * several
    values = [value for value in given.getlist(key) if value]
    if not values and not info.is_required() and isinstance(info.default, int | str) and info.default:
        values = [str(info.default).replace("True", "true")]
    label = _LABELS.get(name, name.replace("_", " ").capitalize())
    found = Input(key, label, info.description or "", "text", info.is_required(), values)
    words = next((part for part in parts if isinstance(part, type) and issubclass(part, Word)), None)
    literal = next((part for part in parts if get_origin(part) is Literal), None)
    if marker := next((part for part in parts if isinstance(part, Names)), None):
        found.names, found.widget = marker.what, "checks" if several else "select"
    elif words:
        found.widget, found.options = "select", [(word.value, word.label) for word in words]
        found.has_default = isinstance(info.default, words)
    elif literal:
        found.widget, found.options = "select", [(word, word.replace("-", " ")) for word in get_args(literal)]
    elif bool in parts and info.default is False:
        found.widget = "check"
    elif bool in parts:
        found.has_default = info.default is True
        found.widget, found.options = "select", [("true", "Yes"), ("false", "No")]
    elif int in parts and not any(get_origin(part) is dict for part in parts):
        bounds = [bound for part in parts for bound in getattr(part, "metadata", [part])]
        found.widget, found.signed = "number", any(getattr(bound, "ge", 0) < 0 for bound in bounds)
    elif get_args(Text)[1] in parts:
        found.widget = "textarea"
    return found


def answers(sent: QueryDict) -> dict[str, Any]:
    """A form's fields as a file would give them: "a.b" nests, "a.0" and "a[]" make lists, and blanks are left out.

    A button or radio named "pick" sets several fields at once: its value is a query string.
    """
    fields: dict[str, Any] = {}
    picked = [pair for query in sent.getlist("pick") for pair in QueryDict(query).lists()]
    for key, values in (*sent.lists(), *picked):
        filled = [value for value in values if value.strip()]
        if not filled or key in _NOT_ANSWERS or key.startswith("shown."):
            continue
        *path, last = key.removesuffix("[]").split(".", limits.NESTING)
        inner = fields
        for step in path:
            inner = inner.setdefault(step, {})
            if not isinstance(inner, dict):
                raise BadInput(f"{step}: is given twice")
        inner[last] = filled if key.endswith("[]") else filled[-1]
    return {key: _listed(value) for key, value in fields.items()}


def _listed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if all(key.isdecimal() for key in value):
        return [_listed(inner) for inner in value.values()]
    return {key: _listed(inner) for key, inner in value.items()}
