"""Django middleware: security headers, reading uploads, and turning exceptions into responses."""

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
from soterion.web.errors import error_response, find_status
from soterion.web.server.routes import Upload, find_handling
from soterion.web.storage.errors import describe_storage_error, is_our_mistake
from soterion.web.storage.stale_forms import Stale
from soterion.web.storage.tables import Deleted

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def _came_by_https(request: HttpRequest) -> bool:
    """Tell HTTPS by the host name too, since not every tunnel sends X-Forwarded-Proto."""
    hosts = (request.headers.get("Host"), request.headers.get("X-Forwarded-Host"))
    return request.is_secure() or (bool(settings.TUNNEL) and urlsplit(settings.TUNNEL).netloc in hosts)


class ResponseMiddleware:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.respond(request)
        response.headers.setdefault("Content-Security-Policy", _CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.cookies and _came_by_https(request):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_view(
        self, request: HttpRequest, _view: object, _args: object, route: dict[str, str]
    ) -> HttpResponse | None:
        """Check who sent a page's upload, and read it. The CSRF check would read anyone's, and explain no failure."""
        upload = find_handling(request.path).upload
        if not upload or request.path.startswith("/api/"):
            return None
        try:
            if upload is Upload.TABLE:
                if not tokens.holds_host_key(request.COOKIES):
                    return error_response(request, "Only the host imports a table.", 401)
            elif not tokens.viewer_from_cookies(route["area"], route["table"], request.COOKIES):
                return error_response(request, LOCKED[route["area"]], 401)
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
            error = Unavailable(describe_storage_error(error))
        if isinstance(error, Unavailable):
            logging.getLogger("soterion").error("%r", str(error))
        status = find_status(error)
        forceable = isinstance(error, RuleRefusal) and request.path.startswith("/tables/")
        response = error_response(request, str(error), status, forceable=forceable) if status else None
        if response and isinstance(error, Stale):
            response["HX-Trigger"] = "stale"
        return response
