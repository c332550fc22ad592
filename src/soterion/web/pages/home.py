"""The list of tables, and starting a new one."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from soterion.documents import parse_document
from soterion.formats.scenes import read_scene
from soterion.packs.loading import built_in
from soterion.web import keys, store
from soterion.web.guards import sorry
from soterion.web.models import Campaign
from soterion.web.pages.access import HOST_COOKIE, LOCKED, for_host, remember


def enter(request: HttpRequest, token: str) -> HttpResponse:
    """The Narrator's link. The token moves into a cookie, and out of the address bar."""
    return remember(redirect("/"), request, HOST_COOKIE, token) if keys.is_host(token) else sorry(request, LOCKED, 401)


@for_host
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"campaigns": Campaign.objects.defer("state").order_by("-created")})


@require_POST
@for_host
def new_table(request: HttpRequest) -> HttpResponse:
    scene = read_scene(parse_document((files("soterion.web") / "demo.toml").read_bytes()), built_in())
    return redirect(f"/tables/{store.create_table(scene.name, scene.table).id}/")
