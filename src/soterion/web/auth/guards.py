"""Decorators that check a request's cookies before its view runs."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponseBase
from django.middleware.csrf import get_token
from django.views.decorators.http import require_POST

from soterion.web.auth import receipts, room, tokens
from soterion.web.auth.visit import Visit
from soterion.web.errors import error_response
from soterion.web.storage import tables
from soterion.web.storage.viewer import Viewer

Page = Callable[..., HttpResponseBase]
LOCKED = {
    "tables": (
        "This page is the Narrator's. If that is you, start Soterion again on its computer, which signs you in, "
        "or open the link that “soterion serve” printed."
    ),
    "play": (
        "You have no seat at this table. If you had one, the Narrator has freed it or given it to another device. "
        "Open the Narrator's code or link to take a seat, or to ask for yours back."
    ),
    "room": room.REVOKED,
}


def _give_csrf_cookie(request: HttpRequest) -> None:
    """Set the cookie on a whole page, whose scripts need it. A fragment always follows a page."""
    if "HX-Request" not in request.headers:
        get_token(request)


def at_table(page: Page, read: Callable[[HttpRequest, Viewer], object] | None = None) -> Page:
    """Require a key to the table, and call the view with a `Visit`. A POST is applied once, in one transaction."""

    @wraps(page)
    def guarded(request: HttpRequest, area: str, table: str, scene: str = "", **arguments: str) -> HttpResponseBase:
        viewer = tokens.viewer_from_cookies(area, table, request.COOKIES)
        if not viewer:
            return error_response(request, LOCKED[area], 401)
        if read:
            tables.open_for(viewer)
            upload = read(request, viewer)
            return receipts.apply_once(request, lambda: page(Visit(request, viewer), upload))
        _give_csrf_cookie(request)
        return receipts.apply_once(request, lambda: page(Visit(request, viewer), **arguments))

    return guarded


def post_at_table(page: Page) -> Page:
    return require_POST(at_table(page))


def after_reading(read: Callable[[HttpRequest, Viewer], object]) -> Callable[[Page], Page]:
    """Like `at_table`, for a POST that is slow to parse: call `read` with no lock held, and pass its result on."""
    return lambda page: require_POST(at_table(page, read))


def for_host(page: Page) -> Page:
    """Require the host's key, which `soterion serve` printed."""

    @wraps(page)
    def guarded(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        if not tokens.holds_host_key(request.COOKIES):
            return error_response(request, LOCKED["tables"], 401)
        _give_csrf_cookie(request)
        return page(request, **arguments)

    return guarded
