"""The routes under /api/v1/."""

from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import Header, NinjaAPI, Query
from ninja.errors import AuthenticationError, ValidationError
from ninja.security import HttpBearer

from soterion import limits
from soterion.documents import parse_json
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import read_action
from soterion.play.engine.choices import choices
from soterion.play.engine.odds import odds
from soterion.web.api import schemas
from soterion.web.api.common import viewer_of
from soterion.web.api.schemas import REFUSED
from soterion.web.api.stream import ProgramFeed, entry_fields, table_fields
from soterion.web.auth import tokens
from soterion.web.errors import STATUS
from soterion.web.evenings import api as evenings
from soterion.web.forecast import api as advice
from soterion.web.journal import api as journal
from soterion.web.journal.pages import NoSuchPage
from soterion.web.live.listeners import Listener
from soterion.web.live.streams import open_stream
from soterion.web.scenes import api as scenes
from soterion.web.server.routes import Lane, in_lane
from soterion.web.storage import tables
from soterion.web.storage.numbering import last_number
from soterion.web.storage.slow_work import find_slow_work
from soterion.web.storage.viewer import Viewer


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        return tokens.viewer_for(request.resolver_match.kwargs["table"], token) if request.resolver_match else None


api = NinjaAPI(
    title="Soterion",
    version="1",
    description="Send a Narrator's or a seat's token as `Authorization: Bearer TOKEN`.",
    auth=Token(),
    docs_url=None,
    openapi_url=None,
)
_TAKES_AN_ACTION = {
    "requestBody": {
        "required": True,
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Action"}}},
    }
}


def _answer(status: int, key: str, message: str | None = None) -> Any:
    return lambda request, error: JsonResponse({key: message or str(error)}, status=status)


for _kind, _status in STATUS.items():
    api.add_exception_handler(_kind, _answer(_status, "refused" if _kind is Refusal else "error"))
api.add_exception_handler(AuthenticationError, _answer(401, "error", "This needs a valid token for this table"))
api.add_exception_handler(Http404, _answer(404, "error", "There is no such table"))
api.add_exception_handler(NoSuchPage, _answer(404, "error", "There is no such page or picture"))


@api.exception_handler(ValidationError)
def _bad_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return JsonResponse({"error": "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors)}, status=422)


@api.get("/tables/{table}", response={200: schemas.Table}, operation_id="get_table", summary="The table")
def get_table(request: HttpRequest, table: str) -> HttpResponse:
    """The characters, the fight and the checks that wait for an answer."""
    viewer = viewer_of(request)
    return JsonResponse(table_fields(viewer, tables.open_for(viewer)))


@api.post(
    "/tables/{table}/actions",
    response={200: schemas.Result} | REFUSED,
    operation_id="act",
    summary="Take an action",
    openapi_extra=_TAKES_AN_ACTION,
)
@in_lane(Lane.ACTION)
def act(request: HttpRequest, table: str) -> HttpResponse:
    """It is stored before the answer is sent. Sent again with the same `id`, it is applied once."""
    done = tables.act(viewer_of(request), parse_json(request.body), slow=find_slow_work(request))
    return JsonResponse(done.fields())


@api.post(
    "/tables/{table}/odds",
    response={200: schemas.Prospect} | REFUSED,
    operation_id="odds",
    summary="The odds of an action",
    openapi_extra=_TAKES_AN_ACTION,
)
def action_odds(request: HttpRequest, table: str) -> HttpResponse:
    """The terms and exact chance of the action's first check. Nothing is rolled or changed."""
    viewer = viewer_of(request)
    loaded = tables.open_for(viewer)
    action = read_action(parse_json(request.body), loaded.book)
    found = odds(tables.table_for(action, loaded), action, loaded.book, viewer.seat)
    return JsonResponse({"odds": found and found.fields()})


@api.get(
    "/tables/{table}/choices",
    response={200: schemas.Choices},
    operation_id="choices",
    summary="Legal moves",
)
def legal_moves(request: HttpRequest, table: str, actor: str | None = None) -> HttpResponse:
    """What a character may do now: by default your own, or for the Narrator the one whose slot it is."""
    viewer = viewer_of(request)
    loaded = tables.open_for(viewer)
    seen = loaded.seen_by(viewer)
    asked = actor or viewer.seat or (seen.next or {}).get("actor")
    if not asked:
        raise BadInput("actor: name one, since it is nobody's slot")
    who = seen.figure(asked).id
    if viewer.seat and viewer.seat != who:
        raise Forbidden(f"You act only for {loaded.table[viewer.seat].name}")
    return JsonResponse({"choices": [each.fields() for each in choices(loaded.table, loaded.book, who, viewer.seat)]})


@api.get("/tables/{table}/scenes", response={200: scenes.SceneList}, operation_id="scenes", summary="The scenes")
def list_scenes(request: HttpRequest, table: str) -> HttpResponse:
    """For the Narrator. They are changed by actions, such as `add-scene` and `prepare`."""
    return JsonResponse(scenes.list_fields(viewer_of(request)))


@api.get(
    "/tables/{table}/scenes/{scene}",
    response={200: scenes.WholeScene} | REFUSED,
    operation_id="scene",
    summary="One scene",
)
def get_scene(request: HttpRequest, table: str, scene: str) -> HttpResponse:
    """For the Narrator, by its id or name: its texts, treasure, people and devices."""
    return JsonResponse(scenes.scene_fields(viewer_of(request), scene))


@api.get("/tables/{table}/log", response={200: schemas.Log}, operation_id="log", summary="The log")
def log(
    request: HttpRequest,
    table: str,
    after: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.LOG_PAGE)] = 100,
) -> HttpResponse:
    """The entries after a given number, oldest first. Each viewer's entries are numbered from 1 with no gaps."""
    viewer = viewer_of(request)
    campaign = tables.open_for(viewer).campaign
    last = last_number(campaign, viewer)
    entries = entry_fields(campaign, viewer, after=after, up_to=min(last, after + limit))
    return JsonResponse({"entries": entries, "last": last})


@api.get(
    "/tables/{table}/stream",
    response={200: schemas.Event},
    operation_id="stream",
    summary="Follow the table",
)
def stream(
    request: HttpRequest,
    table: str,
    after: Annotated[int | None, Query(ge=0, le=10**9)] = None,
    resumed: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=10**9)] = None,
) -> HttpResponse:
    """Server-sent events, each holding JSON. The first is `table`, with the whole table; then comes a `change` whenever
    this viewer has something new to see. Entries start after the number in `Last-Event-ID` or `after`, or else from
    now. `alive` is sent after 15 quiet seconds, and `closed`, with an `error`, once the token is no longer good.
    """
    viewer = viewer_of(request)
    tables.open_for(viewer)
    key = tokens.digest(request.headers["Authorization"].partition(" ")[2])
    feed = ProgramFeed(viewer, after if resumed is None else resumed)
    return open_stream(request, Listener(table, key, viewer.narrator, feed))


api.add_router("", advice.router)
api.add_router("", journal.router)
api.add_router("", evenings.router)
