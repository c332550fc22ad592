"""The Seats tab: the join code, who holds which character, and the link of the room's screen."""

import segno
from django.conf import settings
from django.http import HttpResponse
from django.urls import reverse

from soterion.web.auth import room, seat_requests, seats
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw_cached
from soterion.web.live.screens import Screen, live
from soterion.web.replies import report_played
from soterion.web.seats import level_requests, newcomers
from soterion.web.seats.requests import draw_requests
from soterion.web.server import network
from soterion.web.storage import stale_forms


def _choose_site(visit: Visit, addresses: tuple[network.Address, ...]) -> str:
    """Return the address for links: the Narrator's choice while this computer has it, or else the likeliest."""
    urls, chosen = [each.url for each in addresses], visit.request.GET.get("at", "")
    return chosen if chosen in urls else urls[0] if urls else visit.request.build_absolute_uri("/").rstrip("/")


def _draw_join_code(visit: Visit, site: str, addresses: tuple[network.Address, ...]) -> str:
    campaign = visit.loaded.campaign
    link = site + reverse("join", args=(campaign.id, seats.join_code(campaign)))
    reach = {"site": site, "addresses": addresses, "local": not addresses, "lan": bool(network.find_lan_port())}
    reach["tunnelled"] = site == settings.TUNNEL
    code = segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="The code that players scan")
    return draw_cached("seats/templates/join_code.html", link=link, code=code, urls=visit.urls, **reach)


def _draw_screen(visit: Visit) -> Screen:
    held = tuple((visit.figure(name).id, name, taken) for name, taken in seats.seats(visit.loaded).items())
    addresses, asking = network.addresses(), draw_requests(visit)
    site, path = _choose_site(visit, addresses), room.link_path(visit.loaded.campaign)
    fragments = {
        "seat-requests": asking,
        "code": _draw_join_code(visit, site, addresses),
        "holders": draw_cached("seats/templates/holders.html", seats=held, urls=visit.urls),
        "room": draw_cached("seats/templates/room.html", link=path and site + path, urls=visit.urls),
    }
    return Screen(fragments, perishable=bool(asking or network.find_lan_port()))


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("seats/templates/page.html", page="seats", screen=screen)


@post_at_table
def free_seat(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    who = visit.figure(sent.get("character"))
    if seats.seats(visit.loaded).get(who.name):
        stale_forms.require(sent, "taken", True, f"Somebody has just taken {who.name}'s seat, so nothing was done.")
    seats.free(visit.viewer.campaign_id, who.id, revoke="revoke" in sent)
    return report_played()


@post_at_table
def answer_request(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    if "grant" in sent:
        asked = seat_requests.find(visit.loaded, sent.get("grant", ""))
        if asked.character:
            seat_requests.grant(visit.loaded, asked, asked.character)
        else:
            newcomers.admit(visit.loaded, asked)
    elif "allow_level" in sent:
        level_requests.answer(visit, sent.get("allow_level", ""), allow=True)
    elif "refuse_level" in sent:
        level_requests.answer(visit, sent.get("refuse_level", ""), allow=False)
    else:
        seat_requests.refuse(visit.loaded, sent.get("refuse", ""))
    return report_played()


@post_at_table
def change_room_link(visit: Visit) -> HttpResponse:
    (room.revoke if "revoke" in visit.request.POST else room.make_link)(visit.loaded.campaign.id)
    return report_played()
