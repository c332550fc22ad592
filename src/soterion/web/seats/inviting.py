"""The host's ways of letting other devices in: the switch for the Wi-Fi, and a tunnel."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from soterion.errors import BadInput, Forbidden, Refusal
from soterion.web.auth import tokens
from soterion.web.auth.guards import post_at_table
from soterion.web.auth.visit import Visit
from soterion.web.replies import report_played
from soterion.web.server import listening, network
from soterion.web.server.run import check_site
from soterion.web.server.tunnel import TUNNEL

_LONGEST_ADDRESS = 270  # a host name of 253 letters, with a scheme and a port


def find_obstacle(request: HttpRequest) -> str:
    """Return why this request cannot change who is let in: "site", "workers" or "guest". It is empty if it can."""
    if settings.SITE:
        return "site"
    if network.came_through_tunnel(request) or not tokens.holds_host_key(request.COOKIES):
        return "guest"
    return "" if listening.find_running() else "workers"


def _require_server(request: HttpRequest) -> listening.Server:
    obstacle, server = find_obstacle(request), listening.find_running()
    if obstacle == "guest":
        raise Forbidden("Only the host, who started Soterion, can change who is let in.")
    if obstacle == "site":
        raise Refusal(f"Everyone comes in at {settings.SITE}, so there is nothing to switch.")
    if not server:
        raise Refusal("With several workers, start Soterion again with --lan or --tunnel, or with one worker.")
    return server


@post_at_table
def switch_wifi(visit: Visit) -> HttpResponse:
    server, wanted = _require_server(visit.request), visit.request.POST.get("on")
    if wanted not in ("true", "false"):
        raise BadInput("on: should be true or false")
    if wanted == "false" and visit.request.META["SERVER_NAME"] != listening.LOOPBACK:
        raise Refusal("That would cut off this page too. Turn it off on the computer that runs Soterion.")
    server.set_lan(on=wanted == "true")
    return report_played()


def _read_address(typed: str, own_port: int) -> str:
    typed = typed.strip()
    if len(typed) > _LONGEST_ADDRESS:
        raise BadInput("address: is too long")
    address = check_site(typed if "://" in typed else f"https://{typed}", "address")
    if address.endswith(f":{own_port}"):
        raise BadInput("address: is this computer's own. Enter the one that the tunnel gave you.")
    return address


@post_at_table
def change_tunnel(visit: Visit) -> HttpResponse:
    server, sent = _require_server(visit.request), visit.request.POST
    if "start" in sent:
        TUNNEL.start(server.port)
    else:
        TUNNEL.use("" if "stop" in sent else _read_address(sent.get("address", ""), server.port))
    return report_played()
