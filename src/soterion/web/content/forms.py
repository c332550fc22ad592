"""Deriving the form of each kind of entry from its class."""

import re
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from soterion import limits
from soterion.docstrings import find_field_docstring
from soterion.packs.merging import SECTIONS
from soterion.rules.characters.belongings import NATURAL, Weapon
from soterion.rules.characters.character import Character
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.fields import Model
from soterion.rules.schema.money import Money
from soterion.rules.schema.random_tables import GoodsList, RandomTable, TableEntry
from soterion.rules.schema.steps import Step, kind_of
from soterion.web.content import labels
from soterion.web.content.form_parts import Amount, Member, OptionalRecord, Record, Rows, Shape, Single, Table
from soterion.web.content.random_tables import GoodsLine, TableForm

T = TypeVar("T")
_NOT_TYPED = ("id", "origin", "rule", "pack", "listed", "offered", "job", "maker", "number")
_PERSONAL = (
    "merchant",
    "side",
    "hidden",
    "open",
    "encounter",
    "encounter_id",
    "creature",
    "craft_start",
    "state",
    "last_seen",
)
_BRANCHES = ("steps", "success", "failure")
_LONG_TEXT = ("note", "notes")
_LAST = ("on", "success", "failure", "aliases", *_LONG_TEXT)
_OFFERED = Member(labels.LABELS["offered"], Single(bool, "check", False), labels.HINTS["offered"])


def make_form(section: str) -> Record:
    if section == "tables":
        return _make_table_form()
    if section != "creatures":
        record = _make_record(SECTIONS[section])
        return Record({"offered": _OFFERED} | record.members, record.tidy)
    sheet = _make_record(Character, without=_PERSONAL).members
    return Record({"offered": _OFFERED} | sheet | {"aliases": _make_member(Entry, "aliases")})


def _make_table_form() -> TableForm:
    own, entry = _make_record(RandomTable).members, _make_record(TableEntry).members
    entry["goods"].shape = GoodsLine(GoodsList)
    row = {"": Member("Entry", Record({name: entry[name] for name in TableEntry.model_fields}, TableEntry.tidy))}
    own["entries"] = Member("Entries", Rows("entry", lambda: row, most=limits.TABLE_ENTRIES))
    own["lines"] = Member("Entries as plain lines", Single(str, "list"), labels.HINTS["lines"])
    return TableForm({name: own[name] for name in ("name", "entries", "lines", "aliases", "note")})


def _look_up(table: Mapping[str, T], model: type[Model], name: str, otherwise: T) -> T:
    return table.get(f"{model.__name__}.{name}", table.get(name, otherwise))


def _unwrap(annotation: Any) -> Any:
    """Return a type without its constraints, and without None."""
    if get_origin(annotation) is Annotated:
        return _unwrap(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        kinds = [each for each in get_args(annotation) if each is not NoneType]
        return _unwrap(kinds[0]) if len(kinds) == 1 else annotation
    return annotation


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Model)


def _make_record(model: type[Model], without: tuple[str, ...] = ()) -> Record:
    members = {name: _make_member(model, name) for name in model.model_fields if name not in _NOT_TYPED + without}

    def place(name: str) -> tuple[bool, ...]:
        shape = members[name].shape
        wide = not isinstance(shape, Single) or name in _LONG_TEXT
        return wide, name in _LAST, not model.model_fields[name].is_required(), name == "bonuses"

    named = {model.model_fields[name].serialization_alias or name: members[name] for name in sorted(members, key=place)}
    return Record(named, dict if model is Character else model.tidy)


def _make_member(model: type[Model], name: str) -> Member:
    field = model.model_fields[name]
    label = _look_up(labels.LABELS, model, name, name.replace("_", " ").capitalize())
    hint = _look_up(labels.HINTS, model, name, re.sub(", such as `.*`", "", find_field_docstring(model, name)))
    annotation = field.rebuild_annotation()
    shape = _make_shape(annotation, model, name, None if field.is_required() else field.default)
    if _is_model(_unwrap(annotation)):
        inner = {"": Member(label, shape)}
        shape = OptionalRecord(label.lower(), lambda: inner, most=1)
    # A listed weapon brings its own group and damage.
    return Member(label, shape, hint, field.is_required() and (model is not Weapon or name == "name"))


def _make_shape(annotation: Any, model: type[Model], name: str, default: Any = None) -> Shape:
    kind = _unwrap(annotation)
    if name in _BRANCHES:
        return Rows("step", lambda: _STEPS, kind_of, limits.STEPS, ordered=True)
    if _is_model(kind):
        return _make_record(kind)
    noun, *column = _look_up(labels.ROWS, model, name, ("row", "Value"))
    if get_origin(kind) is tuple:
        item = get_args(kind)[0]
        row = {"": Member(noun.capitalize(), _make_shape(item, model, name))}
        return Rows(noun, lambda: row, start={"group": NATURAL} if item is Weapon else None)
    if get_origin(kind) is dict:
        key, value = get_args(kind)
        pair = {
            "key": Member(noun.capitalize(), _make_shape(key, model, name), required=True),
            "value": Member(column[0], _make_shape(value, model, ""), required=True),
        }
        row = {"": Member(noun.capitalize(), Record(pair))}
        return Table(noun, lambda: row)
    return _make_single(annotation, model, name, default)


def _make_single(annotation: Any, model: type[Model], name: str, default: Any) -> Single:
    kind = _unwrap(annotation)
    if kind is Money:
        return Amount(annotation, default=default)
    if kind is bool:
        return Single(annotation, "check", default)
    if get_origin(kind) is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
        choices = map(str, get_args(kind) or kind)
        named = {word: labels.WORDS.get(word, word.replace("-", " ").capitalize()) for word in choices}
        return Single(annotation, "select", default, named)
    if offered := _look_up(labels.CHOSEN_FROM, model, name, ""):
        return Single(annotation, "select", default, offered=offered)
    control = "lines" if name in _LONG_TEXT else "text"
    return Single(annotation, control, default, offered=_look_up(labels.SUGGESTED_FROM, model, name, ""))


_STEP_MODELS = {get_args(each)[1].tag: get_args(each)[0] for each in get_args(get_args(Step)[0])}
_STEPS = {
    key: Member(label, _make_record(_STEP_MODELS[key]), _STEP_MODELS[key].__doc__)
    for key, label in labels.STEPS.items()
}
