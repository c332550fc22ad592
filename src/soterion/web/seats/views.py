"""The Seats tab: the join code, who holds which character, and the link of the room's screen."""

from functools import partial
from shutil import which

from django.http import HttpResponse
from django.urls import reverse

from soterion.web.auth import room, seat_requests, seats
from soterion.web.auth.guards import at_table, post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw_cached
from soterion.web.live.screens import Screen, live
from soterion.web.replies import report_played
from soterion.web.seats import level_requests, newcomers
from soterion.web.seats.inviting import find_obstacle
from soterion.web.seats.requests import draw_requests
from soterion.web.server import listening, network
from soterion.web.server.tunnel import PROGRAM, TUNNEL


def _choose_site(visit: Visit, addresses: tuple[network.Address, ...]) -> str:
    """Return the address for links: the Narrator's choice while this computer has it, or else the likeliest."""
    urls, chosen = [each.url for each in addresses], visit.request.GET.get("at", "")
    return chosen if chosen in urls else urls[0] if urls else visit.request.build_absolute_uri("/").rstrip("/")


def _draw_code(link: str) -> str:
    import segno  # only this tab needs it

    return segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="The code that players scan")


def _draw_invitations(visit: Visit, site: str, addresses: tuple[network.Address, ...]) -> dict[str, str]:
    campaign, server, tunnel = visit.loaded.campaign, listening.find_running(), TUNNEL.status
    path = reverse("join", args=(campaign.id, seats.join_code(campaign)))
    draw = partial(draw_cached, obstacle=find_obstacle(visit.request), urls=visit.urls)
    near = {"site": site, "addresses": addresses, "lan": bool(network.find_lan_port())}
    far = {"tunnel": tunnel, "installed": bool(which(PROGRAM)), "port": server and server.port}
    code = _draw_code(site + path) if addresses else ""
    return {
        "code": draw("seats/templates/join_code.html", link=site + path, code=code, **near),
        "tunnel": draw("seats/templates/tunnel.html", link=tunnel.address + path, **far),
    }


def _draw_room(visit: Visit, site: str, *, local: bool) -> str:
    path, tunnel = room.link_path(visit.loaded.campaign), TUNNEL.status.address
    links = {"link": path and site + path, "far": path and tunnel and tunnel + path}
    return draw_cached("seats/templates/room.html", local=local, urls=visit.urls, **links)


def _draw_screen(visit: Visit) -> Screen:
    taken = seats.seats(visit.loaded)
    held = tuple((visit.figure(name).id, name, taken[name]) for name in taken)
    addresses = network.addresses()
    site = _choose_site(visit, addresses)
    fragments = _draw_invitations(visit, site, addresses) | {
        "seat-requests": draw_requests(visit),
        "holders": draw_cached(
            "seats/templates/holders.html", seats=held, any_taken=any(taken.values()), urls=visit.urls
        ),
        "room": _draw_room(visit, site, local=not addresses and not network.came_through_tunnel(visit.request)),
    }
    return Screen(fragments, perishable=True)


@at_table
@live(_draw_screen)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("seats/templates/page.html", page="seats", screen=screen)


@post_at_table
def free_seat(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    who = visit.figure(sent.get("character"))
    seats.free(visit.viewer.campaign_id, who.id, revoke="revoke" in sent)
    return report_played()


@post_at_table
def replace_join_code(visit: Visit) -> HttpResponse:
    seats.replace_join_code(visit.viewer.campaign_id)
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
