"""Keeping a table safe: saving it to a file, deleting it, and taking that back."""

from tempfile import TemporaryFile

from django.http import FileResponse, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_POST

from soterion.errors import Unavailable
from soterion.formats.scenes import Scene, scene_fields
from soterion.formats.sheets import packs_gone
from soterion.web import moving, roll_call, store
from soterion.web.pages.access import Visit, at_table, go_to
from soterion.web.pages.files import attachment, document_download


@at_table
def page(visit: Visit) -> HttpResponse:
    return visit.render("keeping.html", page="keeping", packs=visit.sitting.book.packs)


@at_table
def export(visit: Visit) -> HttpResponseBase:
    """Written out in full first, so that a fault is a message and never half a file."""
    campaign = store.find_campaign(visit.viewer.campaign_id)
    try:
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        file.writelines(moving.exported(campaign))
        file.seek(0)
    except OSError as error:
        raise Unavailable(f"The table cannot be exported: {error.strerror}") from None
    response = FileResponse(file, content_type="application/jsonl")
    response["Content-Disposition"] = attachment(campaign.name, "jsonl")["Content-Disposition"]
    return response


@at_table
def scene(visit: Visit) -> HttpResponse:
    name, table, book = visit.sitting.campaign.name, visit.sitting.table, visit.sitting.book
    saved = Scene(name, table, (), packs_gone(table.characters, book))
    return document_download(visit.request, name, scene_fields(saved, book))


@require_POST
@at_table
def delete(visit: Visit) -> HttpResponse:
    roll_call.set_deleted(store.find_campaign(visit.viewer.campaign_id), True)
    return go_to(visit.request, visit.base)


@require_POST
@at_table
def restore(visit: Visit) -> HttpResponse:
    roll_call.set_deleted(store.find_campaign(visit.viewer.campaign_id), False)
    return go_to(visit.request, visit.base)
