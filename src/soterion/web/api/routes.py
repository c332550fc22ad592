"""The routes under /api/v1/."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import Header, NinjaAPI, Query
from ninja.errors import AuthenticationError, ValidationError
from ninja.openapi.docs import Swagger
from ninja.security import HttpBearer

from soterion import limits
from soterion.documents import parse_json
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.play.actions import read_action
from soterion.play.engine.choices import choices
from soterion.play.engine.odds import odds
from soterion.play.views import replies
from soterion.web.api.openapi import Document, refer_to
from soterion.web.api.stream import ProgramFeed, Table, describe_table
from soterion.web.api_shared import get_viewer, list_entries
from soterion.web.auth import tokens
from soterion.web.errors import STATUS
from soterion.web.evenings import api as evenings
from soterion.web.forecast import api as advice
from soterion.web.journal import api as journal
from soterion.web.journal.pages import NoSuchPage
from soterion.web.live.listeners import Listener
from soterion.web.live.streams import EVENT_STREAM, open_stream
from soterion.web.people import api as people
from soterion.web.scenes import api as scenes
from soterion.web.server.routes import Lane, in_lane
from soterion.web.storage import tables
from soterion.web.storage.numbering import last_number
from soterion.web.storage.slow_work import find_slow_work
from soterion.web.storage.viewer import Viewer


class Log(replies.Reply):
    entries: list[replies.Logged]
    last: int
    """The number of the newest entry in this viewer's log."""


class Choices(replies.Reply):
    choices: list[replies.Choice]


class Prospect(replies.Reply):
    odds: replies.Odds | None
    """Null if the action rolls no check."""


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Viewer | None:
        return tokens.find_viewer(request.resolver_match.kwargs["table"], token) if request.resolver_match else None


class Api(NinjaAPI):
    def get_openapi_schema(self, **_: Any) -> Document:
        return _build_document()


@cache  # Anyone may ask for it, and it takes half a second to build.
def _build_document() -> Document:
    return Document(api, "/api/v1/")


def _allow_inline_icons(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let Swagger UI's stylesheet use its `data:` icons. Everything else still comes from this server alone."""

    def respond(request: HttpRequest) -> HttpResponse:
        response = view(request)
        response["Content-Security-Policy"] = _DOCS_POLICY
        return response

    return respond


_DOCS_POLICY = "default-src 'self'; img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
_TAKES_AN_ACTION = {"requestBody": {"required": True} | refer_to("Action")}
api = Api(
    title="Soterion",
    version="1",
    description="Send a Narrator's or a seat's token as `Authorization: Bearer TOKEN`. A key is left out of a reply if "
    "the token may not see its value. Later releases may add keys.",
    auth=Token(),
    docs=Swagger({"validatorUrl": None}),
    docs_decorator=_allow_inline_icons,
)


def _answer_with(status: int, key: str, message: str | None = None) -> Any:
    return lambda request, error: JsonResponse({key: message or str(error)}, status=status)


for _kind, _status in STATUS.items():
    api.add_exception_handler(_kind, _answer_with(_status, "refused" if _kind is Refusal else "error"))
api.add_exception_handler(AuthenticationError, _answer_with(401, "error", "This needs a valid token for this table"))
api.add_exception_handler(Http404, _answer_with(404, "error", "There is no such table"))
api.add_exception_handler(NoSuchPage, _answer_with(404, "error", "There is no such page or picture"))


@api.exception_handler(ValidationError)
def _explain_bad_parameter(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return JsonResponse({"error": "; ".join(f"{each['loc'][-1]}: {each['msg']}" for each in error.errors)}, status=422)


@api.get("/tables/{table}", operation_id="get_table", summary="The table")
def get_table(request: HttpRequest, table: str) -> Table:
    """Get the characters, the map, the fight, and the checks that wait for an answer."""
    viewer = get_viewer(request)
    return describe_table(viewer, tables.open_for(viewer))


@api.post("/tables/{table}/actions", operation_id="act", summary="Take an action", openapi_extra=_TAKES_AN_ACTION)
@in_lane(Lane.ACTION)
def act(request: HttpRequest, table: str) -> replies.Result:
    """Play an action and store it. A request that is repeated with the same `id` is applied only once."""
    return tables.act(get_viewer(request), parse_json(request.body), slow=find_slow_work(request)).fields()


@api.post("/tables/{table}/odds", operation_id="odds", summary="The odds of an action", openapi_extra=_TAKES_AN_ACTION)
def get_odds(request: HttpRequest, table: str) -> Prospect:
    """Get the terms and exact chance of the action's first check. Nothing is rolled or changed."""
    viewer = get_viewer(request)
    loaded = tables.open_for(viewer)
    action = read_action(parse_json(request.body), loaded.book)
    found = odds(tables.attach_past(action, loaded), action, loaded.book, viewer.seat)
    return {"odds": found.fields() if found else None}


@api.get("/tables/{table}/choices", operation_id="choices", summary="Legal moves")
def list_choices(request: HttpRequest, table: str, actor: str | None = None) -> Choices:
    """List what `actor` may do now. The default is your own character, or for the Narrator the one whose slot it is."""
    viewer = get_viewer(request)
    loaded = tables.open_for(viewer)
    seen = loaded.seen_by(viewer)
    asked = actor or viewer.seat or (seen.next or {}).get("actor")
    if not asked:
        raise BadInput("actor: name one, since it is nobody's slot")
    who = seen.figure(asked).id
    if viewer.seat and viewer.seat != who:
        raise Forbidden(f"You act only for {loaded.table[viewer.seat].name}")
    return {"choices": [each.fields() for each in choices(loaded.table, loaded.book, who, viewer.seat)]}


@api.get("/tables/{table}/log", operation_id="log", summary="The log")
def get_log(
    request: HttpRequest,
    table: str,
    after: Annotated[int, Query(ge=0, le=10**9)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.LOG_PAGE)] = 100,
) -> Log:
    """List the entries after a given number, oldest first. Each viewer's entries are numbered from 1 with no gaps."""
    viewer = get_viewer(request)
    campaign = tables.open_for(viewer).campaign
    last = last_number(campaign, viewer)
    return {"entries": list_entries(campaign, viewer, after=after, up_to=min(last, after + limit)), "last": last}


@api.get(
    "/tables/{table}/stream",
    operation_id="stream",
    summary="Follow the table",
    openapi_extra={"responses": {200: refer_to("Event", EVENT_STREAM)}},
)
def follow_table(
    request: HttpRequest,
    table: str,
    after: Annotated[int | None, Query(ge=0, le=10**9)] = None,
    resumed: Annotated[int | None, Header(alias="Last-Event-ID", ge=0, le=10**9)] = None,
) -> HttpResponse:
    """Open a stream of server-sent JSON events.

    The first is `table`, with the whole table. A `change` follows whenever this viewer has something new to see.
    Entries start after the number in `Last-Event-ID` or `after`, or else from now. `alive` is sent after 15 quiet
    seconds, and `closed`, with an `error`, once the token is no longer valid.
    """
    viewer = get_viewer(request)
    tables.open_for(viewer)
    key = tokens.digest(request.headers["Authorization"].partition(" ")[2])
    feed = ProgramFeed(viewer, after if resumed is None else resumed)
    return open_stream(request, Listener(table, key, viewer.narrator, feed))


for _feature in (scenes, people, advice, journal, evenings):
    api.add_router("", _feature.router)
