"""The sheet's Edit form. What was changed in it is merged into the sheet as it is now, so it undoes nothing else.

A sheet is handled here as its form would send it: nested tables of text, with blanks left out and goods by their ids.
"""

from collections.abc import Iterator
from typing import Any

from django.http import QueryDict

from soterion.errors import BadInput
from soterion.formats.text.merge import merge_page_texts
from soterion.play.views.figures import Figure
from soterion.rules.characters.character import Character
from soterion.rules.equipment import inventory
from soterion.rules.schema.book import Book
from soterion.rules.schema.money import FOR_READING
from soterion.web.forms.inputs import read_answers
from soterion.web.storage.stale_forms import Stale

Fields = dict[str, Any]
Path = tuple[str, ...]
NEW_ROW = "new"
NOT_THIS_FORM = "This is not the editor's form"
_SINGLE = (
    *("name", "level", "health_pool", "experience", "purse", "side", "encounter", "race", "size", "height_ft"),
    *("initiative", "natural_armor", "hidden", "bystander", "open", "class", "profession", "notes"),
    *("description", "attitude", "light_ft", "dark_sight_ft"),
)
_VITALS = ("health", "core")
_BY_KEY = ("attributes", "modifiers", "skills")  # An edit changes these key by key, and replaces all else whole.
_COLUMNS = {
    "weapons": ("name", "group", "damage", "place", "count", "made_to_throw"),
    "armor": ("name", "bonus"),
    "gear": ("name", "quantity"),
}
LISTS = tuple(_COLUMNS)
_TABLES = (*_BY_KEY, *LISTS, "speed", "pools", "abilities")


def _to_form_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: typed for key, inner in value.items() if (typed := _to_form_text(inner))}
    text = "" if value is None or value is False else "true" if value is True else str(value)
    return text.replace("\r\n", "\n") if text.strip() else ""


def make_fields(who: Character, figure: Figure) -> Fields:
    """Return the form's fields for a sheet."""
    sheet = who.model_dump(mode="json", context=FOR_READING)
    fields = {key: sheet[key] for key in (*_SINGLE, *_BY_KEY, "speed", "pools")}
    fields |= {part: getattr(figure.numbers, part) for part in _VITALS}
    fields["abilities"] = dict.fromkeys(who.abilities, True)
    for key, columns in _COLUMNS.items():
        rows = {each.id: each.stored() for each in getattr(who, key)}
        fields[key] = {id_: {column: row.get(column) for column in columns} for id_, row in rows.items()}
    return dict(_to_form_text(fields))


def _read_form(sent: QueryDict, book: Book) -> Fields:
    def skill_id(name: str) -> str:
        return skill.id if (skill := book.known_skill(name)) else name

    typed = read_answers(sent)
    try:
        for key in LISTS:
            rows = {id_: row for id_, row in typed.get(key, {}).items() if row.get("name")}
            typed[key] = {id_: {column: row.get(column) for column in _COLUMNS[key]} for id_, row in rows.items()}
        learned = {skill_id(row["skill"]): row.get("rank", "1") for row in typed.get("learn", []) if row.get("skill")}
        typed["skills"] = typed.get("skills", {}) | learned
        pools = (row for row in typed.get("pools", []) if row.get("name"))
        typed["pools"] = {book.pool_id(str(row["name"])): row.get("points", "0") for row in pools}
        typed["abilities"] = dict.fromkeys(typed.get("abilities", []), True)
        fields: Fields = {key: str(typed.get(key, "")) for key in (*_SINGLE, *_VITALS)}
        fields |= {key: {name: _require_flat(key, it) for name, it in typed.get(key, {}).items()} for key in _TABLES}
    except (AttributeError, TypeError):
        raise BadInput(NOT_THIS_FORM) from None
    return dict(_to_form_text(fields))


def _require_flat(table: str, value: Any) -> Any:
    if any(isinstance(each, dict | list) for each in (value.values() if table in LISTS else (value,))):
        raise BadInput(NOT_THIS_FORM)
    return value


def _merge(was: Any, typed: Any, now: Any, path: Path, clashes: list[tuple[Path, Any]]) -> Any:
    """Return the value to save, or None to clear it. What both sides changed is added to `clashes`."""
    if typed == was or now == was:
        return now if typed == was else typed
    if not path or (len(path) == 1 and path[0] in _TABLES) or all(isinstance(it, dict) for it in (was, typed, now)):
        was, typed, now = was or {}, typed or {}, now or {}
        keys = now | typed | was
        values = {key: _merge(was.get(key), typed.get(key), now.get(key), (*path, key), clashes) for key in keys}
        return {key: value for key, value in values.items() if value} or None
    if path in (("notes",), ("description",)):
        text, overlapped = merge_page_texts(was or "", now or "", typed or "")
        if not overlapped:
            return text or None
    # Two people who each take one of five torches both write 4, so equal numbers clash too.
    if typed != now or (typed and typed[0].isdecimal()):
        clashes.append((path, now))
    return now


def _describe(clashes: list[tuple[Path, Any]], was: Fields, book: Book) -> Iterator[str]:
    for (field, *keys), now in clashes:
        if field in LISTS and keys[0] in was.get(field, {}):
            name = was[field][keys[0]]["name"]
            listed = book.wearables.get(name) or book.gear.get(name)
            keys[0] = listed.name if listed else name
        subject = ", ".join(keys or [field]).replace("_ft", "").replace("_", " ")
        subject = subject[0].upper() + subject[1:]
        if isinstance(now, dict):
            yield f"{subject} changed meanwhile, to: {', '.join(f'{key} {text}' for key, text in now.items())}."
        elif now:
            yield f"{subject} changed meanwhile, to “{now}”."
        else:
            yield f"{subject} was {'cleared' if field not in LISTS or keys[1:] else 'taken off the sheet'} meanwhile."


def _update_goods(held: tuple[inventory.Goods, ...], now: Fields, wanted: Fields) -> list[Fields]:
    """Apply the form's changes to goods, keeping what the form does not show, such as a price."""
    stored = {each.id: each.stored() for each in held}

    def row(id_: str) -> Fields:
        old, new = now.get(id_, {}), wanted[id_]
        changed = {column for column in old | new if old.get(column) != new.get(column)}
        kept = {field: value for field, value in stored.get(id_, {}).items() if field not in changed}
        return kept | {column: new[column] for column in changed if column in new}

    return [row(id_) for id_ in wanted]


def make_edit(sent: QueryDict, was: Fields, who: Character, figure: Figure, book: Book) -> Fields:
    """Return the fields of an `edit` action. Raise `Stale` if an edited field has also changed elsewhere."""
    now, clashes = make_fields(who, figure), list[tuple[Path, Any]]()
    wanted = _merge(was, _read_form(sent, book), now, (), clashes) or {}
    if clashes:
        advice = "Nothing was saved. The form now shows the sheet as it is, with what you typed. Check it, and save."
        raise Stale("\n".join([*_describe(clashes, was, book), advice]))
    edit: Fields = {"set": {}, "reset": []}
    for field in (key for key in now | wanted if now.get(key) != wanted.get(key)):
        old, new = now.get(field, {}), wanted.get(field, {})
        if field in _VITALS:
            edit |= {field: new} if new else {}
        elif field in _BY_KEY:
            edit["set"][field] = {key: value for key, value in new.items() if old.get(key) != value}
            edit["reset"] += [f"{field}.{key}" for key in old if key not in new]
        elif not new:
            edit["reset"].append(field)
        elif field in LISTS:
            edit["set"][field] = _update_goods(getattr(who, field), old, new)
        else:
            edit["set"][field] = list(new) if field == "abilities" else new
    return edit
