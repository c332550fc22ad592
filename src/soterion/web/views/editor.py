"""The sheet editor. Only what was changed in it is sent on, so it never undoes what happened while it was open."""

import json
from collections.abc import Mapping
from typing import Any

from django.core import signing
from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput, Forbidden
from soterion.formats.summary import summary
from soterion.play.own_sheet import open_fields
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.enums import Size
from soterion.web.auth.access import Visit, at_table, played
from soterion.web.forms.inputs import answers

_LISTS = ("weapons", "armor", "gear")
_TABLES = ("attributes", "modifiers", "skills")


def _as_typed(value: Any) -> Any:
    """A value as an untouched form would send it back."""
    if isinstance(value, dict):
        return {key: typed for key, inner in value.items() if (typed := _as_typed(inner))}
    if isinstance(value, list):
        return [_as_typed(inner) for inner in value]
    return "" if value is None or value is False else "true" if value is True else str(value)


def _fields(who: Character) -> dict[str, Any]:
    who = who.without_ids().but(abilities=tuple(dict.fromkeys(who.abilities)))
    fields = who.model_dump(mode="json", exclude={"state", "tier"})
    return dict(
        _as_typed(
            fields | {key: [each.model_dump(exclude_defaults=True) for each in getattr(who, key)] for key in _LISTS}
        )
    )


def _changes(was: dict[str, Any], now: dict[str, Any]) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    reset: list[str] = []
    for field in (was.keys() | now.keys()) - {"health", "core"}:
        before, after = was.get(field), now.get(field)
        if field in _TABLES and isinstance(after or {}, dict):
            before, after = before or {}, after or {}
            changed[field] = {key: value for key, value in after.items() if before.get(key) != value}
            reset += [f"{field}.{key}" for key in before if key not in after]
        elif after is None:
            reset.append(field)
        elif before != after:
            changed[field] = after
    vitals = {part: now[part] for part in ("health", "core") if now.get(part, was.get(part)) != was.get(part)}
    return {"set": {field: value for field, value in changed.items() if value != {}}, "reset": reset, **vitals}


def _answered(sent: QueryDict) -> dict[str, Any]:
    now = {key: value for key, value in answers(sent).items() if key not in ("was", "force")}
    try:
        for key in _LISTS:
            now[key] = [row for row in now.get(key, []) if row.get("name")]
        learned = {row["skill"]: row.get("rank", "1") for row in now.pop("learn", []) if row.get("skill")}
        now["skills"] = now.get("skills", {}) | learned
        now["pools"] = {row["name"]: row.get("points", "0") for row in now.get("pools", []) if row.get("name")}
        now["notes"] = now.get("notes", "").replace("\r\n", "\n")
    except (AttributeError, TypeError):
        raise BadInput("This is not the editor's form") from None
    return {key: value for key, value in now.items() if value}


def _named(entries: Mapping[str, Entry], *own: str | None) -> dict[str, str]:
    """The character's own come first, and are there even if their pack is gone."""
    return {key: key for key in own if key} | {key: entry.name for key, entry in entries.items()}


@at_table
def dialog(visit: Visit) -> HttpResponse:
    request = visit.request
    if request.method == "POST":
        try:
            was = signing.Signer().unsign_object(request.POST.get("was", ""))
        except (signing.BadSignature, json.JSONDecodeError):
            raise BadInput("This is not the editor's form") from None
        target = was.pop("id", was["name"])
        return played(visit.act({"do": "edit", "target": target} | _changes(was, _answered(request.POST))))
    figure, book = visit.figure(request.GET.get("name")), visit.loaded.book
    if not figure.numbers or visit.viewer.seat not in (None, figure.id):
        raise Forbidden("Only the Narrator edits others")
    who, was = figure.numbers.sheet, _fields(figure.numbers.sheet)
    allowed = tuple(Character.model_fields)
    if visit.viewer.narrator:
        was |= {"health": str(figure.numbers.health), "core": str(figure.numbers.core)}
    else:
        fight = visit.loaded.table.fight
        allowed = open_fields(who, visit.loaded.rules, fighting=bool(fight and fight.fighter(figure.id)))
        was = {key: value for key, value in was.items() if key in allowed}
    sheet = summary(who, visit.loaded.rules)
    return visit.render(
        "editor/dialog.html",
        was=was,
        allowed=allowed,
        signed=signing.Signer().sign_object(was | {"id": figure.id}),
        sheet=sheet,
        scores=[(row, who.attributes.get(row.attribute), who.modifiers.get(row.attribute)) for row in sheet.attributes],
        skills=[(key, getattr(book.known_skill(key), "name", key), rank) for key, rank in who.skills.items()],
        rows={key: [*was.get(key, []), {}] for key in _LISTS},
        book=book,
        races=_named(book.races, who.race),
        classes=_named(book.classes, who.class_),
        professions=_named(book.professions, who.profession),
        abilities=_named(book.abilities, *who.abilities),
        pools=[*who.pools.items(), ("", "")],
        groups={each.group: each.group for each in who.weapons}
        | {k: s.name for k, s in book.skills.items() if s.reach},
        sizes=list(Size),
        places=list(Place),
    )
