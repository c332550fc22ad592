"""The Improvise dialog: a new place with someone in it, and the random tables."""

from typing import Any

from django.http import Http404, HttpResponse

from soterion import limits
from soterion.dice.sources import SystemDice
from soterion.play.effects.scene_cast import find_open_cast_ids
from soterion.play.engine.suggestions import suggest_text
from soterion.rules.schema.enums import Attitude
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import mark_if_hidden

# Each suggested field's label, table and greatest length.
_SUGGESTED = {
    "name": ("Place", "places", limits.NAME_LENGTH),
    "person": ("Person", "names", limits.NAME_LENGTH),
    "description": ("What players notice about them", "traits", limits.TEXT_LENGTH),
}


def _suggest(visit: Visit, field: str) -> dict[str, Any]:
    (label, source, longest), table = _SUGGESTED[field], visit.loaded.table
    people = (*table.characters, *(who for scene in table.scenes.listed for who in scene.cast.characters))
    used = [*(each.name for each in table.scenes.listed), *(it for who in people for it in (who.name, who.description))]
    text = suggest_text(source, visit.loaded.book, SystemDice(), [visit.request.GET.get(field, ""), *used])
    return {"name": field, "label": label, "value": text[:longest], "longest": longest}


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    table, book = visit.loaded.table, visit.loaded.book
    leaving = find_open_cast_ids(table)
    return visit.render(
        "scenes/templates/improvising.html",
        suggested={field: _suggest(visit, field) for field in _SUGGESTED},
        shops=book.shops.values(),
        attitudes=list(Attitude),
        present=table.scenes.present,
        people=[(each.id, mark_if_hidden(each)) for each in visit.seen.characters.values() if each.id in leaving],
        companions=table.scenes.companions,
        tables=sorted(book.tables.values(), key=lambda each: (not each.pack, each.name)),
    )


@at_table
def suggest_another(visit: Visit) -> HttpResponse:
    if (field := visit.request.GET.get("field", "")) not in _SUGGESTED:
        raise Http404
    return visit.render("scenes/templates/suggested_input.html", field=_suggest(visit, field))
