"""The page that players scan: taking a seat, asking for one back, or bringing a new character."""

from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render

from soterion.errors import Forbidden, Refusal
from soterion.formats.ready_made import kinds
from soterion.web.addresses import TableUrls
from soterion.web.auth import receipts, seat_requests, seats, tokens
from soterion.web.auth.access import go_to, take_seat
from soterion.web.errors import error_response
from soterion.web.live.listeners import Listener
from soterion.web.live.screens import PageFeed, Screen, stamp_of, wants_stream
from soterion.web.live.streams import open_stream
from soterion.web.models import SeatRequest
from soterion.web.storage import campaigns
from soterion.web.views.builder import add_ready_made, newcomer_starts, own_draft

STALE_CODE = "This code is no longer good. Scan the one on the Narrator's screen."


def _offered(loaded: campaigns.LoadedTable) -> list[tuple[str, str, bool]]:
    party = seats.party(loaded)
    return [(party[name], name, taken) for name, taken in seats.seats(loaded).items()]


def _is_seated(loaded: campaigns.LoadedTable, cookies: Mapping[str, str]) -> bool:
    viewer = tokens.viewer_from_cookies("play", loaded.campaign.id, cookies)
    return viewer is not None and viewer.seat in seats.party(loaded).values()


def _screen(loaded: campaigns.LoadedTable, asked: SeatRequest | None) -> Screen:
    state = asked and (asked.number, asked.waiting, asked.refused)
    return Screen(stamp=stamp_of(_offered(loaded), state), perishable=bool(asked and asked.waiting))


def _screen_later(code: str, cookies: Mapping[str, str], loaded: campaigns.LoadedTable) -> Screen:
    """A page whose stream is closed loads again, which takes a granted asker to the seat."""
    if _is_seated(loaded, cookies):
        raise Forbidden("You have a seat")
    if not seats.is_join_code(loaded.campaign, code):
        raise Forbidden(STALE_CODE)
    return _screen(loaded, seat_requests.own(loaded, cookies))


def _ask(request: HttpRequest, loaded: campaigns.LoadedTable, character: str) -> HttpResponse:
    table, taken = loaded.campaign.id, {seat: taken for seat, _, taken in _offered(loaded)}
    if character not in taken:
        raise Refusal("That seat is no longer at this table. Choose another.")
    if not taken[character]:
        return take_seat(request, table, character)
    # The page is loaded again, so that its stream has the new cookie.
    response, asked = go_to(request, request.path), seat_requests.own(loaded, request.COOKIES)
    if asked and asked.waiting and asked.character == character:
        return response
    token = receipts.token_for(request)
    seat_requests.withdraw(table, request.COOKIES)
    seat_requests.ask(loaded, character, token)
    return tokens.remember(response, request, tokens.cookie_name("play", table), token)


def _choose(request: HttpRequest, loaded: campaigns.LoadedTable) -> HttpResponse:
    sent, table = request.POST, loaded.campaign.id
    if "build" in sent:
        return newcomer_starts(request, loaded.campaign)
    if "ask" in sent:
        return _ask(request, loaded, sent.get("ask", ""))
    if "withdraw" in sent:
        asked = seat_requests.own(loaded, request.COOKIES)
        if asked and str(asked.number) == sent["withdraw"]:
            seat_requests.withdraw(table, request.COOKIES)
        return go_to(request, request.path)
    chosen = add_ready_made(loaded, sent.get("kind", ""))[0].id if "kind" in sent else sent.get("character", "")
    return take_seat(request, table, chosen)


def page(request: HttpRequest, table: str, code: str) -> HttpResponseBase:
    return receipts.once(request, lambda: _page(request, table, code))


def _page(request: HttpRequest, table: str, code: str) -> HttpResponse:
    loaded = campaigns.open_table(table, lock=request.method == "POST")
    # The code may have been replaced between a grant and the asker's phone waking up.
    seated = _is_seated(loaded, request.COOKIES)
    if not (seated or seats.is_join_code(loaded.campaign, code)):
        return error_response(request, STALE_CODE, 403)
    if wants_stream(request):
        feed = PageFeed(request, partial(_screen_later, code, request.COOKIES))
        return open_stream(request, Listener(table, None, False, feed))
    if seated:
        return go_to(request, TableUrls("play", table).to("table"))
    if request.method == "POST":
        return _choose(request, loaded)
    asked, draft = seat_requests.own(loaded, request.COOKIES), own_draft(request, table)
    context = {
        "title": loaded.campaign.name,
        "seats": _offered(loaded),
        "kinds": kinds().items(),
        "begun": draft and (QueryDict(draft.form).get("name") or "your character"),
        "asked": asked,
        "screen": _screen(loaded, asked),
    }
    return render(request, "join/page.html", context)
