"""What every response passes through."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.shortcuts import render

from soterion import limits
from soterion.errors import RuleRefusal, Unavailable
from soterion.web.auth import tokens
from soterion.web.auth.guards import LOCKED
from soterion.web.errors import error_response, status_of
from soterion.web.server.request_limits import IMPORT, UPLOAD
from soterion.web.storage.errors import is_our_mistake, storage_fault
from soterion.web.storage.stale_forms import Stale
from soterion.web.storage.tables import Deleted

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _came_by_https(request: HttpRequest) -> bool:
    """A tunnel and the LAN share one server, so no setting can say. Not every tunnel sends X-Forwarded-Proto."""
    hosts = (request.headers.get("Host"), request.headers.get("X-Forwarded-Host"))
    return request.is_secure() or (bool(settings.TUNNEL) and urlsplit(settings.TUNNEL).netloc in hosts)


class ResponseMiddleware:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.respond(request)
        response.headers.setdefault("Content-Security-Policy", _POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.cookies and _came_by_https(request):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        """A large upload is read here, since the CSRF check would read anyone's, and would not word its faults."""
        upload = UPLOAD.fullmatch(request.path)
        if not upload and request.path != IMPORT:
            return None
        try:
            if upload and not tokens.viewer_from_cookies(upload[1], upload[2], request.COOKIES):
                return error_response(request, LOCKED[upload[1]], 401)
            if not upload and not tokens.holds_host_key(request.COOKIES):
                return error_response(request, "Only the host imports a table.", 401)
            request.FILES  # noqa: B018 (this reads the upload)
        except UnreadablePostError as error:
            return self.process_exception(request, error)
        except OSError as error:
            advice = "Is the server's disk full?"
            return error_response(request, f"The file cannot be taken in ({error.strerror}). {advice}", 503)
        except (DatabaseError, InterfaceError) as error:
            if response := self.process_exception(request, error):
                return response
            raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, UnreadablePostError):
            return error_response(request, f"The file stopped arriving for {limits.REQUEST_SECONDS} seconds.", 408)
        if isinstance(error, Deleted) and not request.path.startswith("/api/"):
            table = request.path.split("/")[2] if request.path.startswith("/tables/") else None
            context = {"title": str(error), "table": table, "waiting": request.method == "GET"}
            return render(request, "errors/deleted.html", context, status=404)
        if isinstance(error, DatabaseError | InterfaceError) and not is_our_mistake(error):
            error = Unavailable(storage_fault(error))
        if isinstance(error, Unavailable):
            logging.getLogger("soterion").error("%r", str(error))
        status = status_of(error)
        forceable = isinstance(error, RuleRefusal) and request.path.startswith("/tables/")
        response = error_response(request, str(error), status, forceable=forceable) if status else None
        if response and isinstance(error, Stale):
            response["HX-Trigger"] = "stale"
        return response
