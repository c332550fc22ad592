"""The dialog in which a sheet is edited."""

import json
from collections.abc import Mapping

from django.core import signing
from django.http import HttpResponse

from soterion.errors import BadInput, Forbidden
from soterion.formats.reports.sheet import summary
from soterion.play.effects.player_edits import list_offered_fields
from soterion.rules.characters.belongings import Place
from soterion.rules.characters.character import Character
from soterion.rules.schema.entries import Entry
from soterion.rules.schema.enums import Attitude, Size
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters.editor_form import LISTS, NEW_ROW, NOT_THIS_FORM, make_edit, make_fields
from soterion.web.replies import report_played


def _list_names(entries: Mapping[str, Entry], *own: str | None) -> dict[str, str]:
    """Return the names by id. The character's `own` come first, and are listed even if their pack is gone."""
    return {key: key for key in own if key} | {key: entry.name for key, entry in entries.items()}


def _save(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    try:
        was = signing.Signer().unsign_object(sent.get("was", ""))
    except (signing.BadSignature, json.JSONDecodeError):
        raise BadInput(NOT_THIS_FORM) from None
    figure = visit.figure(was.pop("id"))
    edit = make_edit(sent, was, visit.own_sheet(figure.id), figure, visit.loaded.book)
    return report_played(visit.act({"do": "edit", "target": figure.id} | edit))


@at_table
def edit_sheet(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        return _save(visit)
    figure, book = visit.figure(visit.request.GET.get("name")), visit.loaded.book
    if not figure.numbers or visit.viewer.seat not in (None, figure.id):
        raise Forbidden("Only the Narrator edits others")
    who = figure.numbers.sheet
    was, allowed = make_fields(who, figure), tuple(Character.model_fields)
    if not visit.viewer.narrator:
        fight = visit.loaded.table.fight
        allowed = list_offered_fields(who, visit.loaded.rules, fighting=bool(fight and fight.fighter(figure.id)))
        was = {key: value for key, value in was.items() if key in allowed}
    sheet = summary(who, visit.loaded.rules)
    return visit.render(
        "characters/templates/editor/dialog.html",
        was=was,
        allowed=allowed,
        signed=signing.Signer().sign_object(was | {"id": figure.id}),
        sheet=sheet,
        scores=[(row, who.attributes.get(row.attribute), who.modifiers.get(row.attribute)) for row in sheet.attributes],
        skills=[(key, getattr(book.known_skill(key), "name", key), rank) for key, rank in who.skills.items()],
        rows={key: [*was.get(key, {}).items(), (NEW_ROW, {})] for key in LISTS},
        book=book,
        races=_list_names(book.races, who.race),
        classes=_list_names(book.classes, who.class_),
        professions=_list_names(book.professions, who.profession),
        abilities=_list_names(book.abilities, *who.abilities),
        pools=[*((book.pool_name(key), points) for key, points in who.pools.items()), ("", "")],
        groups={each.group: each.group for each in who.weapons}
        | {k: s.name for k, s in book.skills.items() if s.reach},
        sizes=list(Size),
        attitudes=list(Attitude),
        places=list(Place),
    )
