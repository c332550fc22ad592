"""Responses to a form that has succeeded."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator

from soterion.play.views.log import Entry, SeenRoll

_TOLD_LENGTH = 160


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirect the browser, whether the form was sent plainly or by htmx."""
    if "HX-Request" in request.headers:
        return HttpResponse(status=204, headers={"HX-Redirect": address})
    return redirect(address)


def report_played(entry: Entry | None = None) -> HttpResponse:
    """Tell the page to close its dialog and update, with a summary of the entry for it to show."""
    first = next(iter(entry.rolls or entry.lines), None) if entry else None
    told = f"{first.title}, {first.verdict}" if isinstance(first, SeenRoll) else first.text if first else ""
    headers = {"HX-Trigger": "played", "Soterion-Told": quote(Truncator(told).chars(_TOLD_LENGTH), errors="replace")}
    return HttpResponse(status=204, headers=headers)
