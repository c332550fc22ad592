"""The Files tab: exporting and deleting a table, its packs, and its printed reference."""

from tempfile import TemporaryFile
from typing import Any

from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase

from soterion.errors import Unavailable
from soterion.formats.files.scene import dump_scenario, make_scenario
from soterion.packs.loading import read_pack
from soterion.rules.schema.ruling_words import WORDINGS
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.content import packs
from soterion.web.content.own_pack import OwnPack
from soterion.web.files import exports
from soterion.web.forms.files import build_attachment_headers, read_upload, send_document, send_pdf
from soterion.web.live.screens import Screen, live, make_stamp
from soterion.web.replies import go_to, report_played
from soterion.web.storage import table_list, tables


def _describe_packs(visit: Visit) -> list[dict[str, Any]]:
    """List the packs, each with the rulings that it now sets and what they would be without it."""
    now = visit.loaded.table.rulings
    laid, own = visit.loaded.table.packs.lifted(now)
    rows = []
    for pack in laid.used:
        _, without = laid.without(pack).over(own)
        sets = [WORDINGS[name] for name in pack.rulings if laid.setter(name) is pack]
        rows.append({"name": pack.name, "rulings": [(it.label, it.value(now), it.value(without)) for it in sets]})
    return rows


@at_table
@live(lambda visit: Screen(stamp=make_stamp(visit.loaded.table.packs.stored(), visit.loaded.table.rulings.stored())))
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("files/templates/page.html", page="files", screen=screen, packs=_describe_packs(visit))


@at_table
def export(visit: Visit) -> HttpResponseBase:
    """Download the table. It is written out in full first, so that a fault gives a message and never half a file."""
    campaign = tables.find_campaign(visit.viewer.campaign_id)
    try:
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        file.writelines(exports.export_table(campaign))
        file.seek(0)
    except OSError as error:
        raise Unavailable(f"The table cannot be exported: {error.strerror}") from None
    response = FileResponse(file, content_type="application/jsonl")
    response["Content-Disposition"] = build_attachment_headers(campaign.name, "jsonl")["Content-Disposition"]
    return response


@at_table
def download_scenario(visit: Visit) -> HttpResponse:
    name, table, book = visit.loaded.campaign.name, visit.loaded.table, visit.loaded.book
    return send_document(visit.request, name, dump_scenario(make_scenario(name, table, book), book))


@post_at_table
def delete(visit: Visit) -> HttpResponse:
    table_list.set_deleted(tables.find_campaign(visit.viewer.campaign_id), True)
    return go_to(visit.request, visit.urls.to("table"))


@post_at_table
def restore(visit: Visit) -> HttpResponse:
    table_list.set_deleted(tables.find_campaign(visit.viewer.campaign_id), False)
    return go_to(visit.request, visit.urls.to("table"))


@at_table
def download_reference(visit: Visit) -> HttpResponse:
    from soterion.formats.reports.pdf import make_reference_pdf

    paper = visit.request.GET.get("paper", "A4")
    return send_pdf("reference", make_reference_pdf(visit.loaded.rules, visit.loaded.campaign.name, paper))


@at_table
def transfer_pack(visit: Visit) -> HttpResponse:
    if visit.request.method == "POST":
        name, fields = read_upload(visit.request, dict)
        return report_played(packs.put_pack(visit.viewer, OwnPack(visit.loaded).named_apart(read_pack(fields, name))))
    if not (used := visit.loaded.table.packs.named(visit.request.GET.get("name", ""))):
        raise Http404
    pack = OwnPack(visit.loaded).signed(packs.load_pack(visit.loaded, used))
    return send_document(visit.request, used.name, pack.fields())


@post_at_table
def remove_pack(visit: Visit) -> HttpResponse:
    return report_played(packs.remove_pack(visit.viewer, visit.request.POST.get("name", "")))
