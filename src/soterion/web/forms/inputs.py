"""Generating a form's inputs from a pydantic model, and reading the submitted form back into fields."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, get_args, get_origin

from django.http import QueryDict

from soterion import limits
from soterion.docstrings import find_field_docstring
from soterion.errors import BadInput
from soterion.play.actions.base import Offered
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
    "steps": "Categories harder",
    "aware": "Target sees it coming",
    "motion": "Target's motion",
    "against": "Opposed by",
    "device": "Trap or lock",
    "veiled": "Keep the difficulty from the players",
    "secret": "In secret",
    "free": "Takes no slot",
    "makes": "Name of what it makes",
    "no_tools": "Needs no tools",
    "off_hand": "In the off hand",
    "resist": "Difficulty to resist",
    "lift": "Lift it instead",
    "ask": "Players roll for their own jobs",
    "carrier": "Who carries it",
    "core": "Core restored",
    "modifier": "Bonus or penalty",
    "purpose": "What it is for",
    "rest": "Resting",
    "span": "How long",
    "travel": "On the road",
    "roll_others": "With real dice, roll for the others",
}
NEEDS_A_TICK = "needs-a-tick"
_NOT_ANSWERS = ("csrfmiddlewaretoken", "id", "pick", "keypad", NEEDS_A_TICK)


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
    """The kind of thing that it names, such as "character", if its options come from the table."""
    signed: bool = False
    has_default: bool = False
    single: bool = False
    """Only one of its options can be ticked."""
    offered: Offered = field(default_factory=Offered)

    @property
    def value(self) -> str:
        return self.values[-1] if self.values else ""

    @property
    def blank(self) -> str:
        """The label of a select's empty choice, if it has one."""
        if self.has_default:
            return ""
        usual = self.names == "difficulty" or self.name == "motion"
        return "Choose…" if self.required else "Choose for me" if usual else "—"

    @property
    def reshapes(self) -> bool:
        """Whether the rest of the form depends on this choice."""
        return self.name in ("actor", "skill", "weapon", "ability")

    @property
    def unlisted(self) -> str:
        """A difficulty that is typed as a number."""
        return self.value if self.names == "difficulty" and self.value.strip().isdecimal() else ""

    @property
    def needs_a_tick(self) -> bool:
        return self.widget == "checks" and self.required and bool(self.options)

    @property
    def sent(self) -> list[str]:
        """The values that it submits if untouched. A list drops any value that is not among its options."""
        if self.widget in ("select", "checks", "shots"):
            return [value for value in self.values if value in (*dict(self.options), self.unlisted)]
        return self.values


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
            yield _build_input(model, prefix, name, parts, given)


def _build_input(model: type[Model], prefix: str, name: str, parts: list[Any], given: QueryDict) -> Input:
    info = model.model_fields[name]
    several = any(get_origin(part) is tuple and ... in get_args(part) for part in parts)
    key = f"{prefix}{name}[]" if several else prefix + name
    values = [value for value in given.getlist(key) if value]
    if not values and not info.is_required() and isinstance(info.default, int | str) and info.default:
        values = [str(info.default).replace("True", "true")]
    offered = next((part for part in parts if isinstance(part, Offered)), Offered())
    label = offered.label or _LABELS.get(name, name.replace("_", " ").capitalize())
    # A needed field's docstring would tell of a default that the form does not have.
    told = "" if offered.needed else find_field_docstring(model, name)
    found = Input(key, label, told, "text", info.is_required() or offered.needed, values, offered=offered)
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
    elif int in parts and str not in parts and not any(get_origin(part) is dict for part in parts):
        bounds = [bound for part in parts for bound in getattr(part, "metadata", [part])]
        found.widget, found.signed = "number", any(getattr(bound, "ge", 0) < 0 for bound in bounds)
    elif get_args(Text)[1] in parts:
        found.widget = "textarea"
    return found


def expand_picks(sent: QueryDict) -> QueryDict:
    """Expand each field named "pick". Its value is a query string, so that one button can set several fields."""
    fields = sent.copy()
    for query in sent.getlist("pick"):
        fields.update(QueryDict(query))
    return fields


def read_answers(sent: QueryDict) -> dict[str, Any]:
    """Turn a submitted form into nested fields: "a.b" nests, "a.0" and "a[]" make lists, and blanks are left out."""
    if not all(sent.get(name) for name in sent.getlist(NEEDS_A_TICK)):
        raise BadInput("Nobody is ticked. Tick at least one.")
    fields: dict[str, Any] = {}
    for key, values in expand_picks(sent).lists():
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
    return {key: _convert_lists(value) for key, value in fields.items()}


def _convert_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if all(key.isdecimal() for key in value):
        return [_convert_lists(inner) for inner in value.values()]
    return {key: _convert_lists(inner) for key, inner in value.items()}
