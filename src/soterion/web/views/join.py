"""The page that players scan: taking a seat, or bringing a new character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from soterion.formats.ready_made import kinds
from soterion.web.addresses import TableUrls
from soterion.web.auth import seats, tokens
from soterion.web.auth.access import go_to, seat_taken
from soterion.web.errors import error_response
from soterion.web.storage import campaigns
from soterion.web.views.builder import add_ready_made, newcomer_starts

STALE_CODE = "This code is no longer good. Scan the one on the Narrator's screen."


def page(request: HttpRequest, table: str, code: str) -> HttpResponse:
    loaded = campaigns.open_table(table)
    if not seats.is_join_code(loaded.campaign, code):
        return error_response(request, STALE_CODE, 403)
    seated, free = tokens.viewer_from_cookies("play", table, request.COOKIES), seats.seats(loaded)
    if seated and seated.seat in seats.party(loaded).values():
        return go_to(request, TableUrls("play", table).to("table"))
    if request.method == "POST":
        sent = request.POST
        if "build" in sent:
            return newcomer_starts(request, loaded.campaign)
        name = add_ready_made(loaded, sent) if "kind" in sent else sent.get("character", "")
        return seat_taken(request, table, seats.take(table, name))
    return render(
        request, "join/page.html", {"title": loaded.campaign.name, "seats": free.items(), "kinds": kinds().items()}
    )
