"""Characters' portraits."""

from django.http import Http404, HttpRequest, HttpResponse

from soterion.web.auth import tokens
from soterion.web.auth.access import Visit
from soterion.web.storage import blobs


def _shown(request: HttpRequest, table: str, digest: str) -> bool:
    viewer = tokens.viewer_from_cookies("tables", table, request.COOKIES)
    viewer = viewer or tokens.viewer_from_cookies("play", table, request.COOKIES)
    return bool(viewer and any(each.portrait == digest for each in Visit(request, viewer).seen.characters.values()))


def picture(request: HttpRequest, digest: str) -> HttpResponse:
    """Its address names no table, so that a drawn fragment is the same for all who see it."""
    table = next((each for each in blobs.holders(digest) if _shown(request, each, digest)), None)
    if not table:
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(blobs.read(digest, table), "image/webp", headers=headers)
