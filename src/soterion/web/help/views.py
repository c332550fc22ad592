"""The manual's pages and pictures. They need no key, since they hold nothing of any table."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.safestring import SafeString

from soterion.web.help import manual

_TYPES = {".png": "image/png", ".webp": "image/webp", ".json": "application/json"}


def show_start(request: HttpRequest) -> HttpResponse:
    return redirect("help", "index.md")


def show_file(request: HttpRequest, name: str) -> HttpResponse:
    file = manual.FILES.get(name)
    if not file:
        raise Http404
    if file.suffix != ".md":
        kind = _TYPES.get(file.suffix, "text/plain; charset=utf-8")
        return HttpResponse(file.read_bytes(), content_type=kind, headers={"Cache-Control": "max-age=3600"})
    context = {
        "title": f"Help: {manual.read_title(name)}",
        "front_page": reverse("help-start"),  # since a player may not open the list of tables
        "name": name,
        "part": name.partition("/")[0] if "/" in name else "guide",
        "contents": manual.list_contents().items(),
        "text": SafeString(manual.render_page(name)),
    }
    return render(request, "help/templates/page.html", context)
