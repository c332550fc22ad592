"""The list of tables, and starting a new one."""

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from soterion import limits
from soterion.documents import parse_document
from soterion.errors import BadInput
from soterion.formats.scenes import read_scene
from soterion.packs.loading import built_in
from soterion.rules.fields import located
from soterion.web import founding, keys
from soterion.web.guards import sorry
from soterion.web.models import Campaign, Key
from soterion.web.pages.access import LOCKED, for_host, go_to, remember


def enter(request: HttpRequest, token: str) -> HttpResponse:
    """A link with any token. The token moves into a cookie, and out of the address bar."""
    key = keys.find(token)
    if not key:
        return sorry(request, LOCKED["tables"], 401)
    if key.table is None:
        return remember(redirect("/"), request, keys.HOST_COOKIE, token)
    area = "play" if key.character else "tables"
    Key.objects.filter(pk=key.pk).update(seated=bool(key.character))
    return remember(redirect(f"/{area}/{key.table}/"), request, keys.cookie_name(area, key.table), token)


@for_host
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "home.html", {"campaigns": Campaign.objects.defer("state").order_by("-created")})


def uploaded(request: HttpRequest, field: str = "file", most: int = limits.FILE_BYTES) -> tuple[str, bytes]:
    """An uploaded file's name, and enough of it to tell whether it is past the limit."""
    file = request.FILES.get(field)
    if not isinstance(file, UploadedFile):
        raise BadInput("Choose a file first")
    return file.name or "the file", file.read(most + 1)


@require_POST
@for_host
def new_table(request: HttpRequest) -> HttpResponse:
    book, start = built_in(), request.POST.get("start")
    if start == "file" or request.FILES:
        name, raw = uploaded(request)
        scene = located(lambda: read_scene(parse_document(raw), book), name)
    else:
        scene = founding.demo_scene(book) if start == "demo" else founding.empty_scene(book)
    campaign = founding.found(scene, request.POST.get("name"), request.POST.get("margin_per_damage") or None)
    return go_to(request, f"/tables/{campaign.id}/")
