"""The home page: listing, starting, importing and erasing tables, and opening a link with a token."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from soterion.errors import BadInput
from soterion.forecast.runner import is_known_to_be_compiling
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import book_with, example_pack, read_pack
from soterion.rules.schema.fields import locating
from soterion.web.auth import receipts, seat_requests, tokens
from soterion.web.auth.guards import LOCKED, for_host
from soterion.web.errors import error_response
from soterion.web.files import exports
from soterion.web.forms.files import read_upload, read_uploads
from soterion.web.home import new_tables
from soterion.web.links import TableUrls
from soterion.web.models import ARRIVING, OPEN, Campaign, Key
from soterion.web.replies import go_to
from soterion.web.server import running
from soterion.web.storage import table_list
from soterion.web.storage.tables import find_campaign


def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Open a link with any kind of token. The token moves into a cookie, and out of the address bar."""
    key = tokens.find(token)
    if not key:
        return error_response(request, LOCKED["tables"], 401)
    if (table := key.campaign_id) is None:
        return tokens.set_token_cookie(redirect("home"), request, tokens.HOST_COOKIE, token)
    area = "play" if key.character else "tables"
    Key.objects.filter(pk=key.pk).update(seated=bool(key.character))
    if key.character:
        seat_requests.withdraw(table, request.COOKIES)
    return tokens.set_token_cookie(redirect("table", area, table), request, tokens.cookie_name(area, table), token)


@for_host
def show_page(request: HttpRequest) -> HttpResponse:
    tables = table_list.list_tables()
    kept, deleted = ([each for each in tables if each.deleted == gone] for gone in (False, True))
    context = {
        "tables": kept,
        "deleted": deleted,
        "can_quit": running.can_quit(),
        "compiling": is_known_to_be_compiling(),
    }
    return render(request, "home/templates/page.html", context)


@for_host
def erase(request: HttpRequest, erased: str) -> HttpResponseBase:
    def erase_now() -> HttpResponse:
        table_list.erase(erased)
        return go_to(request, reverse("home"))

    if request.method == "POST":
        return receipts.apply_once(request, erase_now)
    table_list.require_deleted(campaign := find_campaign(erased))
    return render(request, "home/templates/erase.html", {"each": table_list.listed(campaign)})


@require_POST
@for_host
def import_table(request: HttpRequest) -> HttpResponseBase:
    """Import an exported table. That takes several transactions, so only the last, which opens it, has a receipt."""
    file = next(iter(request.FILES.getlist("file")), None)
    if not file:
        raise BadInput("Choose a file first")
    with locating(file.name or "the file"):
        table = exports.import_table_file(file, standing=ARRIVING).id
    arrived = Campaign.objects.filter(pk=table, standing=ARRIVING)

    def open_it() -> HttpResponse:
        arrived.update(standing=OPEN)
        return go_to(request, TableUrls("tables", table).to("table"))

    try:
        return receipts.apply_once(request, open_it)
    finally:
        arrived.delete()


@require_POST
@for_host
def create_table(request: HttpRequest) -> HttpResponseBase:
    return receipts.apply_once(request, lambda: _create_from_form(request))


def _create_from_form(request: HttpRequest) -> HttpResponse:
    packs = [read_pack(fields, name) for name, fields in read_uploads(request, "packs", dict)]
    start = request.POST.get("start", "")
    packs = [example_pack(), *packs] if start in new_tables.SAMPLES else packs
    book, picture = book_with(packs), None
    if start == "file":
        _, scene = read_upload(request, lambda fields: read_scene(fields, book))
    elif start in new_tables.SAMPLES:
        scene, picture = new_tables.read_sample(start, book)
    else:
        scene = new_tables.make_empty_scene(book)
    name, margin = request.POST.get("name"), request.POST.get("margin_per_damage") or None
    campaign = new_tables.start_table(scene, name, margin, packs, picture)
    return go_to(request, TableUrls("tables", campaign.id).to("table"))
