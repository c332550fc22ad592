"""The chart of a fight: the party's chance action by action."""

from itertools import pairwise
from typing import Any

from django.http import HttpResponse

from soterion.forecast.turning_point import Course
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forecast.effort import compute_course

# In percent of the picture, which leaves room for the labels.
_LEFT, _WIDTH, _TOP, _HEIGHT = 13, 84, 6, 78
_LABEL_WIDTH = 7


def _scale_y(chance: float) -> float:
    return round(_TOP + _HEIGHT * (1 - chance), 2)


def _lay_out_chart(course: Course) -> dict[str, Any]:
    moments, turning = course.moments, course.turning_point
    points = [
        {"x": round(_LEFT + _WIDTH * each.actions / moments[-1].actions, 2), "y": _scale_y(each.wins.value)}
        for each in moments
    ]
    rounds: dict[int, float] = {}
    for moment, point in zip(moments, points, strict=True):
        if moment.round not in rounds and point["x"] >= max(rounds.values(), default=0) + _LABEL_WIDTH:
            rounds[moment.round] = point["x"]
    return {
        "levels": [(f"{chance:.0%}", _scale_y(chance)) for chance in (0, 0.5, 1)],
        "left": _LEFT,
        "right": _LEFT + _WIDTH,
        "rounds": rounds.items(),
        "legs": [(*leg, "turning" if at == turning else "") for at, leg in enumerate(pairwise(points), 1)],
    }


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    if not (course := compute_course(visit.request, visit.loaded)):
        return visit.render("forecast/templates/course/dialog.html")
    moments, at = course.moments, course.turning_point
    turn = at and {"before": moments[at - 1], "after": moments[at]}
    return visit.render(
        "forecast/templates/course/dialog.html",
        moments=moments,
        first=moments[0],
        last=moments[-1],
        turn=turn,
        detailed=course.is_detailed,
        thinned=moments[-1].actions >= len(moments),
        chart=_lay_out_chart(course),
    )
