"""What every response passes through."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from soterion.errors import BadInput, Forbidden, Refusal, RuleRefusal

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
STATUS: dict[type[Exception], int] = {Forbidden: 403, Refusal: 409, BadInput: 422}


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
        response = self.respond(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        status = status_of(error)
        forceable = isinstance(error, RuleRefusal) and request.path.startswith("/tables/")
        return sorry(request, str(error), status, forceable=forceable) if status else None


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return sorry(request, "There is nothing here.", 404)
