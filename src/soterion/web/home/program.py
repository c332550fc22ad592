"""The routes that are about the program and no table: answering a second start, and quitting."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from soterion.errors import Forbidden
from soterion.web.auth.guards import for_host
from soterion.web.server import running


def answer_second_start(request: HttpRequest, challenge: str) -> HttpResponse:
    return HttpResponse(running.answer_challenge(settings.DATA, challenge), content_type="text/plain")


@for_host
def quit_program(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":  # a browser has reopened the last page
        return redirect("home")
    if not running.can_quit():
        raise Forbidden("This server is stopped where it was started, and not from a page")
    running.quit_soon()
    return render(request, "home/templates/stopped.html")
