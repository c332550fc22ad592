"""Importing, saving and printing a sheet."""

from django.http import HttpResponse

from soterion.formats.files.sheet import Sheet, list_missing_packs, read_sheet
from soterion.rules.characters.character import Character
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.files import read_upload, send_document, send_pdf
from soterion.web.replies import report_played


@at_table
def show_downloads(visit: Visit) -> HttpResponse:
    return visit.render("characters/templates/sheets/save.html", who=visit.own_sheet(visit.request.GET.get("name")))


def _get_sheet(visit: Visit) -> Character:
    """Return the sheet without its grip, which belongs to the fight and whose margin may be a foe's secret."""
    return visit.own_sheet(visit.request.GET.get("name")).having(grip=None)


@at_table
def download_pdf(visit: Visit) -> HttpResponse:
    from soterion.formats.reports.pdf import sheet_pdf

    given = visit.request.GET
    who = None if given.get("blank") else _get_sheet(visit)
    return send_pdf(who.name if who else "blank sheet", sheet_pdf(who, visit.loaded.rules, given.get("paper", "A4")))


@at_table
def export(visit: Visit) -> HttpResponse:
    who, book = _get_sheet(visit), visit.loaded.book
    sheet = Sheet(who, list_missing_packs([who], book, visit.loaded.table.packs.gone))
    return send_document(visit.request, who.name, sheet.fields(book))


@post_at_table
def import_sheet(visit: Visit) -> HttpResponse:
    _, sheet = read_upload(visit.request, lambda fields: read_sheet(fields, visit.loaded.book))
    return report_played(visit.act({"do": "join", "characters": [sheet.who.written()]}, sheet.packs))
