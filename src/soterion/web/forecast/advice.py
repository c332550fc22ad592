"""The Narrator's advice on the turn panel. It is fetched apart from the view, since it takes longer than an action."""

from collections.abc import Iterator
from itertools import groupby

from django.http import HttpResponse

from soterion.errors import BadInput
from soterion.forecast.advice import Advice, Advised
from soterion.play.actions.maps.move import MoveTo
from soterion.space.points import Point
from soterion.web.actions.turn import encode_action
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.errors import reword_error
from soterion.web.forecast.effort import SEED, allot_effort, compute_advice
from soterion.web.links import query_string
from soterion.web.live.screens import make_table_stamp
from soterion.web.server.scheduling import find_load
from soterion.web.storage import stale_forms

_ON_THE_PANEL = 3
_SECONDS = 0.3  # the next action's forecast may have to wait for it
_SECONDS_WHEN_ASKED = 3.0
_FEWEST_FIGHTS = 40  # of each choice; fewer say next to nothing


def _format_place(point: Point) -> str:
    return f"{point[0]}, {point[1]}"


def _make_button(choice: Advised, visit: Visit) -> dict[str, object]:
    """Make a button that opens the action's form if there are dice to roll, and otherwise plays it."""
    action, seen = choice.action, visit.seen
    if isinstance(action, MoveTo):
        path = {f"path.{at}": _format_place(point) for at, point in enumerate(action.path)}
        query = query_string({"do": action.do, "actor": seen.figure(action.actor).id} | path)
    else:
        at = getattr(action, "at", None)
        extra = query_string({"at": at and _format_place(at), "keypad": 1})
        query = f"{encode_action(action, seen, without='at')}&{extra}"
    return {"choice": choice, "query": f"{query}&shown.slot={stale_forms.slot(seen)}"}


def _group_by_rank(advice: Advice, visit: Visit) -> Iterator[dict[str, object]]:
    from django.contrib.humanize.templatetags.humanize import ordinal  # half a megabyte, which only advice needs

    for rank, sharing in groupby(advice.choices, lambda each: each.rank):
        choices = list(sharing)
        buttons = [_make_button(each, visit) for each in choices]
        alone = "Best choice" if rank == 1 else f"{ordinal(rank)} choice"
        tied = "Too close to call" if rank == 1 else f"Tied for {ordinal(rank)}"
        on_the_panel = buttons[: max(0, _ON_THE_PANEL + 1 - rank)]
        reasons = {each.reason for each in choices[: len(on_the_panel)]}
        yield {
            "caption": tied if buttons[1:] else alone,
            "reason": reasons.pop() if len(reasons) == 1 else "",
            "buttons": buttons,
            "on_the_panel": on_the_panel,
        }


@at_table
def show_panel(visit: Visit) -> HttpResponse:
    """Show the advice, or nothing if the table has changed since the page was drawn."""
    request = visit.request
    if request.GET.get("table", make_table_stamp(visit)) != make_table_stamp(visit):
        return HttpResponse(status=204)
    if find_load(request) == "full":
        return visit.render("forecast/templates/advice/unasked.html", busy=True)
    asked = "asked" in request.GET
    allowed = allot_effort(request, _SECONDS_WHEN_ASKED if asked else _SECONDS)
    try:
        advice = compute_advice(visit.loaded, allowed, SEED)
    except BadInput as fault:
        return visit.render("forecast/templates/advice/none.html", message=reword_error(fault))
    if advice.fights < _FEWEST_FIGHTS and not asked:
        return visit.render("forecast/templates/advice/unasked.html", compiling=allowed.compiling)
    ranks, compiling = list(_group_by_rank(advice, visit)), allowed.compiling
    return visit.render("forecast/templates/advice/ranked.html", advice=advice, ranks=ranks, compiling=compiling)
