"""The routes for the Narrator's advice, and for the course of a fight."""

from typing import Annotated

from django.http import HttpRequest
from ninja import Query, Router

from soterion import limits
from soterion.play.views import replies
from soterion.web.api_shared import open_as_narrator
from soterion.web.forecast.effort import allot_effort, compute_advice, compute_course
from soterion.web.server.routes import Lane, in_lane

router = Router()
_NARRATOR_ONLY = "Only the Narrator gets forecasts and advice, since they rest on hidden numbers"
_SECONDS = 3.0


class Moment(replies.Reply):
    entry: int
    """The number in the log of the action that it follows."""
    round: int
    title: str
    wins: float
    """The party's chance."""


class Course(replies.Reply):
    moments: list[Moment]
    """Oldest first, and empty if there has been no fight. In a long fight, only some actions have a moment."""
    turning_point: int | None
    """The index in `moments` of the action that moved the chance most towards how the fight ended, if one is known."""


@router.get("/tables/{table}/advice", operation_id="advice", summary="The best move")
@in_lane(Lane.FORECAST)
def get_advice(
    request: HttpRequest,
    table: str,
    seed: Annotated[int | None, Query(ge=0, le=10**18)] = None,
    fights: Annotated[int | None, Query(ge=1, le=limits.ADVICE_FIGHTS)] = None,
) -> replies.Advice:
    """Rank the choices of the fighter whose slot it is, by its side's wins, deaths and costs (Narrator only).

    Each choice is played `fights` times, or until its chances are known within a point, or two on a map. After a few
    seconds, or sooner on a busy server, the reply is given from the fights played so far.
    """
    loaded = open_as_narrator(request, _NARRATOR_ONLY)
    return compute_advice(loaded, allot_effort(request, _SECONDS), seed, fights).fields()


@router.get("/tables/{table}/course", operation_id="course", summary="How the fight went")
@in_lane(Lane.FORECAST)
def get_course(request: HttpRequest, table: str) -> Course:
    """Get the party's chance to win after each action of the present or last fight (Narrator only)."""
    found = compute_course(request, open_as_narrator(request, _NARRATOR_ONLY))
    if not found:
        return {"moments": [], "turning_point": None}
    moments = [Moment(entry=m.entry, round=m.round, title=m.title, wins=m.wins.value) for m in found.moments]
    return {"moments": moments, "turning_point": found.turning_point}
