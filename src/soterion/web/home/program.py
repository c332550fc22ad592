"""Views about the server itself: confirming to a second launch that it is already running, and quitting."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from soterion.errors import Forbidden
from soterion.web.auth.guards import for_host
from soterion.web.replies import go_to
from soterion.web.server import running


def answer_second_start(request: HttpRequest, challenge: str) -> HttpResponse:
    return HttpResponse(running.answer_challenge(settings.DATA, challenge), content_type="text/plain")


@for_host
def quit_program(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        # A browser may reopen the "stopped" page after a new server has started.
        is_stopping = request.GET.get("server") == running.get_process_id()
        return render(request, "home/templates/stopped.html") if is_stopping else redirect("home")
    if not running.can_quit():
        raise Forbidden("This server is stopped where it was started, and not from a page")
    running.quit_soon()
    return go_to(request, f"{request.path}?server={running.get_process_id()}")
