"""Writing a page of the journal."""

import secrets
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from soterion import limits
from soterion.errors import Forbidden
from soterion.formats.text.markdown import find_picture_ids
from soterion.formats.text.markdown_parser import PICTURE
from soterion.play.text.narrator_parts import escape_markers
from soterion.play.views.people import list_people
from soterion.rules.schema.fields import locating
from soterion.web.auth.guards import after_reading, at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.files import read_picture_upload
from soterion.web.imaging.tiling import Made, make_page_picture
from soterion.web.journal import edits, pages
from soterion.web.journal.edits import Edit, Prepared, Saved
from soterion.web.journal.text import draw_parts
from soterion.web.replies import go_to
from soterion.web.storage.viewer import Viewer


@at_table
def show_form(visit: Visit) -> HttpResponse:
    key = visit.request.GET.get("page")
    found = pages.read_page(visit.viewer, key) if key else None
    if found and not pages.may_write(visit.viewer, found.author):
        raise Forbidden("Only its writer and the Narrator can change this page")
    people = (each.name for each in list_people(visit.loaded.table, narrator=visit.viewer.narrator))
    titles = (each.title for each in pages.list_pages(visit.viewer))
    names = sorted({*titles, *people, *visit.seen.characters}, key=str.casefold)
    draft = "" if found else secrets.token_hex(8)
    return visit.render(
        "journal/templates/write.html", page="journal", reading=found, draft=draft, names=names, limits=limits
    )


def _prepare(request: HttpRequest, viewer: Viewer) -> Prepared:
    sent = request.POST
    with locating():
        edit = Edit.model_validate({name: sent[name] for name in Edit.model_fields if name in sent})
    return edits.prepare(viewer, sent.get("page", ""), edit)


@after_reading(_prepare)
def save(visit: Visit, ready: Prepared) -> HttpResponse:
    sent = visit.request.POST
    if sent.get("page"):
        saved = edits.change(visit.viewer, visit.loaded, sent["page"], ready)
    else:
        saved = edits.add(visit.viewer, visit.loaded, ready, sent.get("draft", ""))
    return go_to_page(visit, saved)


def go_to_page(visit: Visit, saved: Saved) -> HttpResponse:
    response = go_to(visit.request, visit.urls.to("journal", page=saved.id, both="yes" if saved.overlapped else None))
    response["HX-Trigger"] = "played"
    return response


@require_http_methods(["PUT"])
@at_table
def preview(visit: Visit) -> HttpResponse:
    """Render the text in the request's body. It is a PUT, since a POST would hold the database's lock."""
    text, viewer = edits.require_short(visit.request.body.decode(errors="replace")), visit.viewer
    text = text if viewer.narrator else escape_markers(text)
    pictures = frozenset(pages.filter_fetchable(viewer, find_picture_ids(text)))
    key = visit.request.GET.get("page")
    unsaved = pages.Page("", "", "", text, pages.read_page(viewer, key).links if key else {}, pictures)
    return visit.render("journal/templates/text.html", parts=draw_parts(visit, unsaved))


@after_reading(lambda request, _: read_picture_upload(request, make_page_picture))
def upload(visit: Visit, picture: Made) -> HttpResponse:
    """Add a picture. Its address is returned in a header that receipts store, so a lost reply does not lose it."""
    key = edits.add_picture(visit.viewer, visit.loaded, picture.content)
    return HttpResponse(status=204, headers={"Soterion-Told": quote(PICTURE + key)})
