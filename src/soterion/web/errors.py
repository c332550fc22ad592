"""Turning errors into responses."""

from django.core.exceptions import TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal, Unavailable

STATUS: dict[type[Exception], int] = {Forbidden: 403, Refusal: 409, BadInput: 422, Unavailable: 503}


def status_of(error: Exception) -> int | None:
    return next((status for kind, status in STATUS.items() if isinstance(error, kind)), None)


def error_response(request: HttpRequest, message: str, status: int, *, forceable: bool = False) -> HttpResponse:
    """A fragment for beside the form that asked, or a whole page. Programs get JSON."""
    if request.path.startswith("/api/"):
        return JsonResponse({"error": message}, status=status)
    template = "errors/refusal.html" if "HX-Request" in request.headers else "errors/page.html"
    waiting = request.method == "GET" and status in (403, 503)  # as when a seat's character is hidden for a while
    return render(request, template, {"message": message, "forceable": forceable, "waiting": waiting}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, "There is nothing here.", 404)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    too_many = isinstance(exception, TooManyFieldsSent)
    return error_response(
        request,
        f"A form has at most {limits.FORM_FIELDS:,} fields." if too_many else "This request cannot be read.",
        400,
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(
        request, "This form did not come from this site's pages. Allow cookies, reload, and try again.", 403
    )


def failed(request: HttpRequest) -> HttpResponse:
    return error_response(
        request, "Soterion itself has failed here, and changed nothing. The server's terminal says why.", 500
    )
