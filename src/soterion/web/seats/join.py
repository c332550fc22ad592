"""The page that players scan: taking a seat, asking for one back, or bringing a new character."""

from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render

from soterion.errors import Forbidden, Refusal
from soterion.formats.files.ready_made import kinds
from soterion.web.auth import receipts, seat_requests, seats, tokens
from soterion.web.characters.builder import find_own_draft, open_builder
from soterion.web.errors import error_response
from soterion.web.links import TableUrls
from soterion.web.live.listeners import Listener
from soterion.web.live.screens import PageFeed, Screen, make_stamp, wants_stream
from soterion.web.live.streams import open_stream
from soterion.web.models import SeatRequest
from soterion.web.replies import go_to
from soterion.web.seats.newcomers import ask_for_seat, ask_with_ready_made
from soterion.web.storage import tables

STALE_CODE = "This code is no longer good. Scan the one on the Narrator's screen."


def _list_seats(loaded: tables.LoadedTable) -> list[tuple[str, str, bool]]:
    party = seats.party(loaded)
    return [(party[name], name, taken) for name, taken in seats.seats(loaded).items()]


def _draw_screen(loaded: tables.LoadedTable, asked: SeatRequest | None) -> Screen:
    state = asked and (asked.number, asked.waiting, asked.refused)
    return Screen(stamp=make_stamp(_list_seats(loaded), state), perishable=bool(asked and asked.waiting))


def _redraw_screen(code: str, cookies: Mapping[str, str], loaded: tables.LoadedTable) -> Screen:
    """Draw the screen for the stream, or close it. The page then reloads, which takes a seated player to the table."""
    if seats.is_seated(loaded, cookies):
        raise Forbidden("You have a seat")
    if not seats.is_join_code(loaded.campaign, code):
        raise Forbidden(STALE_CODE)
    return _draw_screen(loaded, seat_requests.find_own_request(loaded, cookies))


def _ask(request: HttpRequest, loaded: tables.LoadedTable, character: str) -> HttpResponse:
    table, taken = loaded.campaign.id, {seat: taken for seat, _, taken in _list_seats(loaded)}
    if character not in taken:
        raise Refusal("That seat is no longer at this table. Choose another.")
    if not taken[character]:
        return _take_seat(request, table, character)
    return ask_for_seat(request, loaded, SeatRequest(character=character))


def _choose(request: HttpRequest, loaded: tables.LoadedTable) -> HttpResponse:
    sent, table = request.POST, loaded.campaign.id
    if "build" in sent:
        return open_builder(request, loaded.campaign)
    if "ask" in sent:
        return _ask(request, loaded, sent.get("ask", ""))
    if "withdraw" in sent:
        asked = seat_requests.find_own_request(loaded, request.COOKIES)
        if asked and str(asked.number) == sent["withdraw"]:
            seat_requests.withdraw(table, request.COOKIES)
        return go_to(request, request.path)
    if "kind" in sent:
        return ask_with_ready_made(request, loaded, sent.get("kind", ""))
    return _take_seat(request, table, sent.get("character", ""))


def show_page(request: HttpRequest, table: str, code: str) -> HttpResponseBase:
    return receipts.apply_once(request, lambda: _serve_page(request, table, code))


def _serve_page(request: HttpRequest, table: str, code: str) -> HttpResponse:
    loaded = tables.open_table(table, lock=request.method == "POST")
    # The code may have been replaced between a grant and the asker's phone waking up.
    seated = seats.is_seated(loaded, request.COOKIES)
    if not (seated or seats.is_join_code(loaded.campaign, code)):
        return error_response(request, STALE_CODE, 403)
    if wants_stream(request):
        feed = PageFeed(request, partial(_redraw_screen, code, request.COOKIES))
        return open_stream(request, Listener(table, None, False, feed))
    if seated:
        return go_to(request, TableUrls("play", table).to("shop" if request.GET.get("then") == "shop" else "table"))
    if request.method == "POST":
        return _choose(request, loaded)
    asked, draft = seat_requests.find_own_request(loaded, request.COOKIES), find_own_draft(request, table)
    described = {each.id: each.description for each in loaded.common_view(narrator=False).characters.values()}
    context = {
        "title": loaded.campaign.name,
        "seats": [(seat, name, taken, described.get(seat, "")) for seat, name, taken in _list_seats(loaded)],
        "kinds": kinds().items(),
        "begun": draft and (QueryDict(draft.form).get("name") or "your character"),
        "asked": asked,
        "screen": _draw_screen(loaded, asked),
    }
    return render(request, "seats/templates/join/page.html", context)


def _take_seat(request: HttpRequest, table: str, character: str) -> HttpResponse:
    token = receipts.derive_token(request)
    seats.take(table, character, token)
    seat_requests.withdraw(table, request.COOKIES)
    response = go_to(request, TableUrls("play", table).to("table"))
    return tokens.set_token_cookie(response, request, tokens.cookie_name("play", table), token)
