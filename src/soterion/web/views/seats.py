"""The Seats tab: the join code, and who holds which character."""

import os

import segno
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from soterion.web.auth import seats
from soterion.web.auth.access import Visit, at_table, played


@at_table
def page(visit: Visit) -> HttpResponse:
    campaign, request = visit.loaded.campaign, visit.request
    addresses = os.environ.get("SOTERION_ADDRESSES", "").split()
    chosen = request.GET.get("at", "")
    here = request.build_absolute_uri("/").rstrip("/")
    site = chosen if chosen in addresses else addresses[0] if addresses else here
    link = site + reverse("join", args=(campaign.id, seats.join_code(campaign)))
    return visit.render(
        "seats/page.html",
        page="seats",
        link=link,
        code=segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="The code that players scan"),
        others=[each for each in addresses if each != site],
        local=not addresses,
        seats=seats.seats(visit.loaded).items(),
    )


@require_POST
@at_table
def free_seat(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    seats.free(visit.viewer.campaign_id, visit.figure(sent.get("character")).id, revoke="revoke" in sent)
    return played()
