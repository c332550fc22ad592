"""The page that players scan: taking a seat, or bringing a new character."""

from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render

from soterion.errors import Forbidden
from soterion.formats.ready_made import kinds
from soterion.web.addresses import TableUrls
from soterion.web.auth import receipts, seats, tokens
from soterion.web.auth.access import go_to, take_seat
from soterion.web.errors import error_response
from soterion.web.live.listeners import Listener
from soterion.web.live.screens import PageFeed, Screen, stamp_of, wants_stream
from soterion.web.live.streams import open_stream
from soterion.web.storage import campaigns
from soterion.web.views.builder import add_ready_made, newcomer_starts, own_draft

STALE_CODE = "This code is no longer good. Scan the one on the Narrator's screen."


def _offered(loaded: campaigns.LoadedTable) -> list[tuple[str, str, bool]]:
    party = seats.party(loaded)
    return [(party[name], name, taken) for name, taken in seats.seats(loaded).items()]


def _screen(code: str, loaded: campaigns.LoadedTable) -> Screen:
    if not seats.is_join_code(loaded.campaign, code):
        raise Forbidden(STALE_CODE)
    return Screen(stamp=stamp_of(_offered(loaded)))


def page(request: HttpRequest, table: str, code: str) -> HttpResponseBase:
    return receipts.once(request, lambda: _page(request, table, code))


def _page(request: HttpRequest, table: str, code: str) -> HttpResponse:
    loaded = campaigns.open_table(table, lock=request.method == "POST")
    if not seats.is_join_code(loaded.campaign, code):
        return error_response(request, STALE_CODE, 403)
    if wants_stream(request):
        return open_stream(request, Listener(table, None, False, PageFeed(request, partial(_screen, code))))
    seated, party = tokens.viewer_from_cookies("play", table, request.COOKIES), seats.party(loaded)
    if seated and seated.seat in party.values():
        return go_to(request, TableUrls("play", table).to("table"))
    if request.method == "POST":
        sent = request.POST
        if "build" in sent:
            return newcomer_starts(request, loaded.campaign)
        chosen = add_ready_made(loaded, sent.get("kind", ""))[0].id if "kind" in sent else sent.get("character", "")
        return take_seat(request, table, chosen)
    offered, draft = _offered(loaded), own_draft(request, table)
    begun = draft and (QueryDict(draft.form).get("name") or "your character")
    context = {"title": loaded.campaign.name, "seats": offered, "kinds": kinds().items(), "begun": begun}
    return render(request, "join/page.html", context | {"screen": Screen(stamp=stamp_of(offered))})
