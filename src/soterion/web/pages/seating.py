"""Taking a seat, and the Narrator's page of seats."""

import os

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from soterion.formats.ready_made import kinds
from soterion.web import keys, seats, store
from soterion.web.guards import sorry
from soterion.web.pages.access import Visit, at_table, go_to, played, seat_taken
from soterion.web.pages.builder import add_ready_made, newcomer_starts

STALE_CODE = "This code is no longer good. Scan the one on the Narrator's screen."


def join(request: HttpRequest, table: str, code: str) -> HttpResponse:
    sitting = store.open_table(table)
    if not seats.is_join_code(sitting.campaign, code):
        return sorry(request, STALE_CODE, 403)
    seated, free = keys.viewer_from_cookies("play", table, request.COOKIES), seats.seats(sitting)
    if seated and seated.player in free:
        return go_to(request, f"/play/{table}/")
    if request.method == "POST":
        sent = request.POST
        if "build" in sent:
            return newcomer_starts(request, sitting.campaign)
        name = add_ready_made(sitting, sent) if "kind" in sent else sent.get("character", "")
        return seat_taken(request, table, seats.take(table, name))
    return render(
        request, "join.html", {"title": sitting.campaign.name, "seats": free.items(), "kinds": kinds().items()}
    )


@at_table
def seat_list(visit: Visit) -> HttpResponse:
    campaign, request = visit.sitting.campaign, visit.request
    addresses = os.environ.get("SOTERION_ADDRESSES", "").split()
    chosen = request.GET.get("at", "")
    here = request.build_absolute_uri("/").rstrip("/")
    site = chosen if chosen in addresses else addresses[0] if addresses else here
    link = f"{site}/join/{campaign.id}/{seats.join_code(campaign)}/"
    return visit.render(
        "seats.html",
        page="seats",
        link=link,
        code=segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="The code that players scan"),
        others=[each for each in addresses if each != site],
        local=not addresses,
        seats=seats.seats(visit.sitting).items(),
    )


@require_POST
@at_table
def free_seat(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    seats.free(visit.viewer.campaign_id, visit.figure(sent.get("character")).name, revoke="revoke" in sent)
    return played()
