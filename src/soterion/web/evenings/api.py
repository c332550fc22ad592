"""The routes for a table's evenings, for the link of its room's screen, and for erasing it."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router

from soterion.errors import BadInput, Forbidden
from soterion.formats.reports.evening import evening_markdown, zone_named
from soterion.web.api.common import viewer_of
from soterion.web.api.schemas import REFUSED, Shape
from soterion.web.auth import room, tokens
from soterion.web.models import Campaign
from soterion.web.server.routes import Lane, in_lane
from soterion.web.storage import evenings, table_list, tables
from soterion.web.storage.viewer import Viewer

router = Router()
_FILES = {"text/markdown": {"schema": {"type": "string"}}, "application/pdf": {"schema": {"type": "string"}}}


class Evening(Shape):
    number: int
    title: str
    recap: str
    """In Markdown. For the evening under way, it is the draft."""
    ended: int | None
    """In seconds since 1970; null for the evening under way."""
    after: int
    """Its entries in your log come after this number."""
    last: int
    """The number of its last entry."""


class Evenings(Shape):
    evenings: list[Evening]
    """Oldest first. The last is the one under way."""


class Room(Shape):
    link: str | None
    """The address of the room's screen, if there is one."""


class Erased(Shape):
    erased: str
    """The table's id."""


def _fields(campaign: Campaign, viewer: Viewer, evening: evenings.Evening) -> dict[str, Any]:
    after, last = evenings.span(campaign, viewer, evening)
    recap = evening.recap_for(viewer) if evening.ending else evenings.drafted_recap(campaign, evening)
    named = {"number": evening.number, "title": evening.title, "recap": recap}
    return named | {"ended": evening.ended, "after": after, "last": last}


@router.get("/tables/{table}/evenings", response={200: Evenings}, operation_id="evenings", summary="The evenings")
def list_evenings(request: HttpRequest, table: str) -> HttpResponse:
    """The chapters of the log, with their recaps. The action `end-evening` closes one."""
    viewer = viewer_of(request)
    campaign = tables.open_for(viewer).campaign
    return JsonResponse({"evenings": [_fields(campaign, viewer, each) for each in evenings.evenings(campaign)]})


@router.get(
    "/tables/{table}/evenings/file",
    response={200: str},
    operation_id="evening_file",
    summary="An evening as a file",
    openapi_extra={"responses": {200: {"content": _FILES}}},
)
@in_lane(Lane.PDF)
def evening_file(
    request: HttpRequest,
    table: str,
    number: Annotated[int, Query(ge=1, le=10**9)] = 1,
    kind: Annotated[Literal["markdown", "pdf"], Query(alias="as")] = "markdown",
    zone: str = "UTC",
) -> HttpResponse:
    """Its recap, and what stands of your log. `zone` is the one that its times are in, such as Europe/Oslo."""
    viewer = viewer_of(request)
    loaded, where = tables.open_for(viewer), zone_named(zone)
    if not where:
        raise BadInput("zone: should be the name of a time zone, such as Europe/Oslo")
    reader = loaded.table[viewer.seat].name if viewer.seat else None
    chapter = evenings.chapter(loaded.campaign, viewer, number, reader, where)
    if kind == "markdown":
        return HttpResponse(evening_markdown(chapter), "text/markdown; charset=utf-8")
    from soterion.formats.reports.pdf import evening_pdf

    return HttpResponse(evening_pdf(chapter), "application/pdf")


def _for_the_narrator(request: HttpRequest) -> Campaign:
    viewer = viewer_of(request)
    if not viewer.narrator:
        raise Forbidden("Only the Narrator handles the link of the room's screen")
    return tables.open_for(viewer).campaign


@router.get("/tables/{table}/room", response={200: Room}, operation_id="room", summary="The room's link")
def room_link(request: HttpRequest, table: str) -> HttpResponse:
    """For the Narrator. It opens a page that only watches, and is no token for the API."""
    path = room.link_path(_for_the_narrator(request))
    return JsonResponse({"link": path and request.build_absolute_uri(path)})


@router.post("/tables/{table}/room", response={200: Room}, operation_id="make_room", summary="Make the room's link")
def make_room_link(request: HttpRequest, table: str) -> HttpResponse:
    """One that is there already stays."""
    room.make_link(_for_the_narrator(request).id)
    return room_link(request, table)


@router.post("/tables/{table}/room/revoke", response={200: Room}, operation_id="revoke_room", summary="Revoke it")
def revoke_room_link(request: HttpRequest, table: str) -> HttpResponse:
    """Every screen that shows it goes blank."""
    room.revoke(_for_the_narrator(request).id)
    return JsonResponse({"link": None})


@router.post(
    "/tables/{table}/erase",
    response={200: Erased} | REFUSED,
    operation_id="erase",
    summary="Erase the table",
)
def erase(request: HttpRequest, table: str) -> HttpResponse:
    """For good. The table must have been deleted, and the token must be the host's, which opens every table."""
    if not tokens.is_host(request.headers["Authorization"].partition(" ")[2]):
        raise Forbidden("Only the host erases a table")
    table_list.erase(table)
    return JsonResponse({"erased": table})
