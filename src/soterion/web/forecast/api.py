"""The routes for the Narrator's advice, and for the course of a fight."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Query, Router

from soterion import limits
from soterion.errors import Forbidden
from soterion.web.api.common import viewer_of
from soterion.web.api.schemas import Shape
from soterion.web.forecast.effort import advice_for, course_for, effort
from soterion.web.server.routes import Lane, in_lane
from soterion.web.storage import tables

router = Router()
_SECONDS = 3.0


class Advised(Shape):
    label: str
    action: dict[str, Any]
    """Ready to be posted."""
    wins: float
    """The side's chance after it, if everybody then plays `best`."""
    interval: list[float]
    """The ends of its 95% confidence interval."""
    rank: int
    """From 1. Choices that share a rank are too close to call."""


class Advice(Shape):
    actor: str
    side: str
    choices: list[Advised]
    """Best first."""
    fights: int
    """How many were played for each choice."""
    seed: int
    not_modelled: list[str]


class Moment(Shape):
    entry: int
    """The number in the log of the action that it follows."""
    round: int
    title: str
    wins: float
    """The party's chance."""


class Course(Shape):
    moments: list[Moment]
    """Oldest first, and empty if there has been no fight. A long one has them for only some of its actions."""
    turning_point: int | None
    """The place in `moments`, from 0, of the one that moved the chance most towards how the fight ended."""


def _for_the_narrator(request: HttpRequest) -> tables.LoadedTable:
    viewer = viewer_of(request)
    if not viewer.narrator:
        raise Forbidden("Only the Narrator gets forecasts and advice, since they rest on hidden numbers")
    return tables.open_for(viewer)


@router.get("/tables/{table}/advice", response={200: Advice}, operation_id="advice", summary="The best move")
@in_lane(Lane.FORECAST)
def advice(
    request: HttpRequest,
    table: str,
    seed: Annotated[int | None, Query(ge=0, le=10**18)] = None,
    fights: Annotated[int | None, Query(ge=1, le=limits.ADVICE_FIGHTS)] = None,
) -> HttpResponse:
    """For the Narrator, in a fight: what the fighter whose slot it is could do, ranked by its side's chance to win.
    Each choice is played for `fights`, or until it is known within a point. After a few seconds, and sooner on a busy
    server, it settles for the fights played so far.
    """
    loaded = _for_the_narrator(request)
    return JsonResponse(advice_for(loaded, effort(request, _SECONDS), seed, fights).fields())


@router.get("/tables/{table}/course", response={200: Course}, operation_id="course", summary="How the fight went")
@in_lane(Lane.FORECAST)
def course(request: HttpRequest, table: str) -> HttpResponse:
    """For the Narrator: the party's chance action by action, in the fight that is on or else the last one."""
    found = course_for(request, _for_the_narrator(request))
    return JsonResponse(found.fields() if found else {"moments": [], "turning_point": None})
