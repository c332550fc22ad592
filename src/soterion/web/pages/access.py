"""Who is asking for a page."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from soterion.play.view import View, view
from soterion.web import keys, store
from soterion.web.guards import sorry

HOST_COOKIE = "soterion-host"
_A_YEAR = 365 * 24 * 3600
LOCKED = "This needs the Narrator's link, which `soterion serve` prints."


@dataclass
class Visit:
    """One request from someone who may see a table."""

    request: HttpRequest
    viewer: keys.Viewer

    @cached_property
    def sitting(self) -> store.Sitting:
        return store.open_table(self.viewer.campaign_id)

    @cached_property
    def seen(self) -> View:
        return view(self.sitting.table, self.sitting.book, self.viewer.player)

    @property
    def base(self) -> str:
        return f"/tables/{self.viewer.campaign_id}/"

    def render(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        shared = {"base": self.base, "narrator": self.viewer.narrator, "title": self.sitting.campaign.name}
        return render(self.request, template, shared | context, status=status)


def remember(response: HttpResponse, request: HttpRequest, cookie: str, token: str) -> HttpResponse:
    response.set_cookie(cookie, token, max_age=_A_YEAR, httponly=True, samesite="Lax", secure=request.is_secure())
    return response


def at_table(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(page)
    def guarded(request: HttpRequest, table: str, **arguments: str) -> HttpResponse:
        viewer = keys.viewer_for(table, request.COOKIES.get(HOST_COOKIE))
        return page(Visit(request, viewer), **arguments) if viewer else sorry(request, LOCKED, 401)

    return guarded


def for_host(page: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(page)
    def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        return (
            page(request, **arguments)
            if keys.is_host(request.COOKIES.get(HOST_COOKIE))
            else sorry(request, LOCKED, 401)
        )

    return guarded
