"""Django middleware: security headers, reading uploads, and turning exceptions into responses."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import render

from soterion import limits
from soterion.errors import RuleRefusal, Unavailable
from soterion.web.auth import tokens
from soterion.web.auth.guards import LOCKED
from soterion.web.errors import error_response, find_status
from soterion.web.server.network import came_through_tunnel
from soterion.web.server.routes import Upload, find_handling
from soterion.web.server.tunnel import TUNNEL
from soterion.web.storage.errors import describe_storage_error, is_our_mistake
from soterion.web.storage.stale_forms import Stale
from soterion.web.storage.tables import Deleted

_CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class TunnelCsrfMiddleware(CsrfViewMiddleware):
    """Trusts the tunnel's present address. A tunnel may rewrite Host, and then a form's origin would not match it."""

    @property
    def allowed_origins_exact(self) -> set[str]:
        return {TUNNEL.status.address} - {""}

    @property
    def csrf_trusted_origins_hosts(self) -> list[str]:
        return [urlsplit(origin).netloc for origin in self.allowed_origins_exact]


class ResponseMiddleware:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        tunnelled = came_through_tunnel(request)
        with tokens.refusing_host_keys(tunnelled):
            response = self.respond(request)
        if tunnelled and response.status_code == 401 and request.path.startswith("/narrator/"):
            message = "This link is no longer good, or it opens every table. Such a link never works through a tunnel."
            response = error_response(request, message, 401)
        response.headers.setdefault("Content-Security-Policy", _CONTENT_SECURITY_POLICY)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.cookies and (tunnelled or request.is_secure()):
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def process_view(
        self, request: HttpRequest, _view: object, _args: object, route: dict[str, str]
    ) -> HttpResponse | None:
        """Authorize and read an upload here, since the CSRF check would read anyone's, and hide why it failed."""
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
