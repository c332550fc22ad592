"""The Seats tab: the join code, who holds which character, and the link of the room's screen."""

import os
from functools import lru_cache

import segno
from django.http import HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from soterion.web.auth import room, seats
from soterion.web.auth.access import Visit, at_table, played
from soterion.web.live.fragments import fragment
from soterion.web.live.screens import Screen, live


@lru_cache(maxsize=64)
def _picture(link: str) -> str:
    return segno.make(link, error="m").svg_inline(omitsize=True, light="#fff", title="The code that players scan")


def _sites(visit: Visit) -> tuple[str, list[str]]:
    """The address that links are made with, and all at which other devices can reach this server."""
    addresses = os.environ.get("SOTERION_ADDRESSES", "").split()
    chosen = visit.request.GET.get("at", "")
    here = visit.request.build_absolute_uri("/").rstrip("/")
    return chosen if chosen in addresses else addresses[0] if addresses else here, addresses


def _join_code(visit: Visit) -> str:
    campaign, (site, addresses) = visit.loaded.campaign, _sites(visit)
    link = site + reverse("join", args=(campaign.id, seats.join_code(campaign)))
    others = tuple(each for each in addresses if each != site)
    return fragment(
        "seats/join_code.html", link=link, code=_picture(link), others=others, local=not addresses, urls=visit.urls
    )


def _room(visit: Visit) -> str:
    path = room.link_path(visit.loaded.campaign)
    return fragment("seats/room.html", link=path and _sites(visit)[0] + path, urls=visit.urls)


def _screen(visit: Visit) -> Screen:
    held = tuple((visit.figure(name).id, name, taken) for name, taken in seats.seats(visit.loaded).items())
    holders = fragment("seats/holders.html", seats=held, urls=visit.urls)
    return Screen({"code": _join_code(visit), "holders": holders, "room": _room(visit)})


@at_table
@live(_screen)
def page(visit: Visit, screen: Screen) -> HttpResponse:
    return visit.render("seats/page.html", page="seats", screen=screen)


@require_POST
@at_table
def free_seat(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    seats.free(visit.viewer.campaign_id, visit.figure(sent.get("character")).id, revoke="revoke" in sent)
    return played()


@require_POST
@at_table
def room_link(visit: Visit) -> HttpResponse:
    (room.revoke if "revoke" in visit.request.POST else room.make_link)(visit.loaded.campaign.id)
    return played()
