"""The rules reference, and the table's packs."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_POST

from soterion.errors import BadInput
from soterion.formats.reference import KINDS, Record, search
from soterion.packs.loading import read_pack
from soterion.web import shelf, store
from soterion.web.pages.access import Visit, at_table, played
from soterion.web.pages.files import document_download, pdf_download, uploaded

_OPEN_AT_ONCE = 4


@at_table
def reference(visit: Visit) -> HttpResponse:
    given, sitting = visit.request.GET, visit.sitting
    book = sitting.book.but(rulings=sitting.table.rulings)
    if not visit.viewer.narrator:
        book = book.but(creatures={})  # their numbers are a foe's
    found: list[Record] = []
    try:
        found, message = search(book, given.get("q", "")[:200], given.get("kind") or None, broad=True), ""
    except BadInput as fault:
        message = str(fault).capitalize()
    return visit.render(
        "parts/records.html" if "HX-Request" in visit.request.headers else "reference.html",
        page="rules",
        records=found,
        unfolded=_OPEN_AT_ONCE if given.get("q") else 0,
        message=message,
        kinds=[kind for kind in KINDS if kind != "creature" or book.creatures],
        given=given,
    )


@at_table
def reference_page(visit: Visit) -> HttpResponse:
    from soterion.formats.printing import reference_pdf

    paper = visit.request.GET.get("paper", "A4")
    return pdf_download("reference", reference_pdf(visit.sitting.rules, visit.sitting.campaign.name, paper))


@at_table
def packs(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        name, fields = uploaded(visit.request, dict)
        shelf.add_pack(visit.viewer, read_pack(fields, name))
        return played()
    for pack in store.read_packs(visit.sitting.campaign.packs):
        if pack.name == visit.request.GET.get("name"):
            return document_download(visit.request, pack.name, pack.fields())
    raise Http404


@require_POST
@at_table
def remove_pack(visit: Visit) -> HttpResponse:
    shelf.remove_pack(visit.viewer, visit.request.POST.get("name", ""))
    return played()
