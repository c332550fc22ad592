"""The Rules tab: a reference that can be searched."""

from django.http import HttpResponse
from django.utils.text import capfirst

from soterion.errors import BadInput
from soterion.formats.reports.reference import KINDS, Record
from soterion.formats.reports.reference_search import search
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit

_OPEN_AT_ONCE = 4


@at_table
def show_page(visit: Visit) -> HttpResponse:
    given, loaded = visit.request.GET, visit.loaded
    book = loaded.book.but(rulings=loaded.table.rulings)
    found: list[Record] = []
    try:
        found, message = search(book, given.get("q", "")[:200], given.get("kind") or None, broad=True), ""
    except BadInput as fault:
        message = capfirst(str(fault))
    from_packs = {
        "creature": book.creatures,
        "class": book.classes,
        "profession": book.professions,
        "ability": book.abilities,
    }
    return visit.render(
        "rules/templates/records.html" if "HX-Request" in visit.request.headers else "rules/templates/page.html",
        page="rules",
        records=found,
        unfolded=_OPEN_AT_ONCE if given.get("q") else 0,
        message=message,
        kinds=[kind for kind in KINDS if from_packs.get(kind, True)],
        given=given,
        any_kind=given.get("kind") not in KINDS,
        printable=visit.viewer.narrator,
    )
