"""What every response passes through."""

import logging
from collections.abc import Callable

from django.core.exceptions import TooManyFieldsSent
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal, Unavailable
from soterion.web import keys
from soterion.web.folder import storage_fault
from soterion.web.gate import IMPORT
from soterion.web.store import Deleted

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
STATUS: dict[type[Exception], int] = {Forbidden: 403, Refusal: 409, BadInput: 422, Unavailable: 503}


def status_of(error: Exception) -> int | None:
    return next((status for kind, status in STATUS.items() if isinstance(error, kind)), None)


def sorry(request: HttpRequest, message: str, status: int, *, forceable: bool = False) -> HttpResponse:
    """A fragment for beside the form that asked, or a whole page. Programs get JSON."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    template = "parts/refusal.html" if "HX-Request" in request.headers else "sorry.html"
    return render(request, template, {"message": message, "forceable": forceable}, status=status)


class Guard:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        stranger = request.path == IMPORT and not keys.is_host(request.COOKIES.get(keys.HOST_COOKIE))
        response = sorry(request, "Only the host imports a table.", 401) if stranger else self.respond(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Deleted) and not request.path.startswith("/api/"):
            table = request.path.split("/")[2] if request.path.startswith("/tables/") else None
            return render(request, "deleted.html", {"title": str(error), "table": table}, status=404)
        if isinstance(error, DatabaseError | InterfaceError):
            error = Unavailable(storage_fault(error))
        if isinstance(error, Unavailable):
            logging.getLogger("soterion").error("%r", str(error))
        status = status_of(error)
        forceable = isinstance(error, RuleRefusal) and request.path.startswith("/tables/")
        return sorry(request, str(error), status, forceable=forceable) if status else None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return sorry(request, "There is nothing here.", 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_many = isinstance(exception, TooManyFieldsSent)
    return sorry(
        request,
        f"A form has at most {limits.FORM_FIELDS:,} fields." if too_many else "This request cannot be read.",
        400,
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return sorry(request, "This form did not come from this site's pages. Allow cookies, reload, and try again.", 403)


def failed(request: HttpRequest) -> HttpResponse:
    return sorry(request, "Soterion itself has failed here, and changed nothing. The server's terminal says why.", 500)
