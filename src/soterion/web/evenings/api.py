"""The routes for a table's evenings, for the link of its room's screen, and for erasing it."""

from typing import Annotated, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router

from soterion.errors import BadInput, Forbidden
from soterion.formats.reports.evening import find_time_zone, write_evening_markdown
from soterion.play.views.replies import Reply
from soterion.web.api_shared import get_viewer, open_as_narrator
from soterion.web.auth import room, tokens
from soterion.web.models import Campaign
from soterion.web.server.routes import Lane, in_lane
from soterion.web.storage import evenings, table_list, tables
from soterion.web.storage.viewer import Viewer

router = Router()
_NARRATOR_ONLY = "Only the Narrator handles the link of the room's screen"
_FILES = {"text/markdown": {"schema": {"type": "string"}}, "application/pdf": {"schema": {"type": "string"}}}


class Evening(Reply):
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


class Evenings(Reply):
    evenings: list[Evening]
    """Oldest first. The last is the one under way."""


class Room(Reply):
    link: str | None
    """The address of the room's screen, if there is one."""


class Erased(Reply):
    erased: str
    """The table's id."""


def _describe_evening(campaign: Campaign, viewer: Viewer, evening: evenings.Evening) -> Evening:
    after, last = evenings.find_span(campaign, viewer, evening)
    recap = evening.recap_for(viewer) if evening.ending else evenings.draft_recap(campaign, evening)
    return Evening(number=evening.number, title=evening.title, recap=recap, ended=evening.ended, after=after, last=last)


@router.get("/tables/{table}/evenings", operation_id="evenings", summary="The evenings")
def list_evenings(request: HttpRequest, table: str) -> Evenings:
    """List the evenings of play, with their recaps. The action `end-evening` closes one."""
    viewer = get_viewer(request)
    campaign = tables.open_for(viewer).campaign
    return {"evenings": [_describe_evening(campaign, viewer, each) for each in evenings.list_evenings(campaign)]}


@router.get(
    "/tables/{table}/evenings/file",
    operation_id="evening_file",
    summary="An evening as a file",
    openapi_extra={"responses": {200: {"content": _FILES}}},
)
@in_lane(Lane.PDF)
def get_evening_file(
    request: HttpRequest,
    table: str,
    number: Annotated[int, Query(ge=1, le=10**9)] = 1,
    kind: Annotated[Literal["markdown", "pdf"], Query(alias="as")] = "markdown",
    zone: str = "UTC",
) -> HttpResponse:
    """Get an evening's recap and log, without undone actions. `zone` is a time zone, such as Europe/Oslo."""
    viewer = get_viewer(request)
    loaded, where = tables.open_for(viewer), find_time_zone(zone)
    if not where:
        raise BadInput("zone: should be the name of a time zone, such as Europe/Oslo")
    reader = loaded.table[viewer.seat].name if viewer.seat else None
    chapter = evenings.make_chapter(loaded.campaign, viewer, number, reader, where)
    if kind == "markdown":
        return HttpResponse(write_evening_markdown(chapter), "text/markdown; charset=utf-8")
    from soterion.formats.reports.pdf import make_evening_pdf

    return HttpResponse(make_evening_pdf(chapter), "application/pdf")


@router.get("/tables/{table}/room", operation_id="room", summary="The room's link")
def get_room_link(request: HttpRequest, table: str) -> Room:
    """Get the link to the read-only page for a shared screen (Narrator only). It is not a token for the API."""
    path = room.link_path(open_as_narrator(request, _NARRATOR_ONLY).campaign)
    return {"link": path and request.build_absolute_uri(path)}


@router.post("/tables/{table}/room", operation_id="make_room", summary="Make the room's link")
def make_room_link(request: HttpRequest, table: str) -> Room:
    """Make the link for a shared screen, unless there is one already (Narrator only)."""
    room.make_link(open_as_narrator(request, _NARRATOR_ONLY).campaign.id)
    return get_room_link(request, table)


@router.post("/tables/{table}/room/revoke", operation_id="revoke_room", summary="Revoke the room's link")
def revoke_room_link(request: HttpRequest, table: str) -> Room:
    """Revoke the link, so that every screen which uses it goes blank (Narrator only)."""
    room.revoke(open_as_narrator(request, _NARRATOR_ONLY).campaign.id)
    return {"link": None}


@router.post("/tables/{table}/erase", operation_id="erase", summary="Erase the table")
def erase(request: HttpRequest, table: str) -> Erased:
    """Erase a deleted table permanently. This needs the host's token, the one that opens every table."""
    if not tokens.is_host(request.headers["Authorization"].partition(" ")[2]):
        raise Forbidden("Only the host erases a table")
    table_list.erase(table)
    return {"erased": table}
