"""Uploading and sending characters' portraits."""

from django.http import Http404, HttpRequest, HttpResponse

from soterion.play.actions.characters.portrait import SetPortrait
from soterion.play.actions.scenes.prepare import wrap_in_prepare
from soterion.web.auth import tokens
from soterion.web.auth.guards import after_reading
from soterion.web.auth.visit import Visit
from soterion.web.forms.files import read_picture_upload
from soterion.web.imaging.tiling import Made, make_portrait
from soterion.web.pictures.views import FOR_GOOD
from soterion.web.replies import report_played
from soterion.web.storage import blobs, pictures, tables


def _may_see(request: HttpRequest, table: str, digest: str) -> bool:
    viewers = (tokens.viewer_from_cookies(area, table, request.COOKIES) for area in ("tables", "play", "room"))
    viewer = next(filter(None, viewers), None)
    if not viewer:
        return False
    visit = Visit(request, viewer)
    scenes = visit.loaded.table.scenes.listed if viewer.narrator else ()
    put_away = (who.portrait for scene in scenes for who in scene.cast.characters)
    if any(each.portrait == digest for each in visit.loaded.table.scenes.met):
        return True
    return any(each.portrait == digest for each in visit.seen.characters.values()) or digest in put_away


def send_portrait(request: HttpRequest, digest: str) -> HttpResponse:
    """Send a portrait. Its address names no table, so that a cached fragment is the same for all who see it."""
    table = next((each for each in blobs.list_holders(digest) if _may_see(request, each, digest)), None)
    if not table:
        raise Http404
    try:
        return HttpResponse(blobs.read(digest, table), "image/webp", headers=FOR_GOOD)
    except LookupError:
        raise Http404 from None


@after_reading(lambda request, _: None if request.POST.get("remove") else read_picture_upload(request, make_portrait))
def change(visit: Visit, portrait: Made | None) -> HttpResponse:
    who = visit.own_sheet(visit.request.POST.get("name"))
    digest = pictures.store_picture(visit.viewer.campaign_id, portrait) if portrait else ""
    if visit.put_away:
        fields = {"do": "portrait", "actor": who.id, "picture": digest}
        return report_played(visit.act(wrap_in_prepare(visit.scene, fields)))
    return report_played(tables.play(visit.viewer, visit.loaded, SetPortrait(actor=who.id, picture=digest)))
