"""The table's page, and the parts of it that follow play."""

from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token

from soterion.errors import BadInput
from soterion.formats.summary import summary
from soterion.names import Index
from soterion.play.log import headline
from soterion.web import store
from soterion.web.logbook import read_log
from soterion.web.pages.access import Visit, at_table

_LOG_PAGE = 40


def number(visit: Visit, name: str, default: int = 0) -> int:
    text = visit.request.GET.get(name, str(default))
    if not text.isdecimal() or len(text) > 9:
        raise BadInput(f"{name}: should be a whole number")
    return int(text)


def _log(visit: Visit) -> dict[str, Any]:
    campaign, after = visit.sitting.campaign, number(visit, "after")
    last = campaign.played if visit.viewer.narrator else campaign.shown
    up_to = min(last, number(visit, "up_to", last))
    start = max(after, up_to - _LOG_PAGE)
    entries = read_log(visit.viewer, after=start, up_to=up_to)[::-1]
    return {"log": entries, "earlier": f"after={after}&up_to={start}" if start > after else "", "last": last}


def _board(visit: Visit) -> dict[str, Any]:
    undoable = store.last_standing(visit.sitting.campaign)
    figures = visit.seen.characters.values()
    return {
        "party": [each for each in figures if each.side == "party"],
        "others": [each for each in figures if each.side != "party"],
        "undo": undoable and headline(store.events_of(undoable), narrator=True),
    }


@at_table
def table(visit: Visit) -> HttpResponse:
    get_token(visit.request)
    return visit.render("table.html", **_board(visit), **_log(visit))


@at_table
def live(visit: Visit) -> HttpResponse:
    return visit.render("parts/live.html", **_board(visit), **_log(visit))


@at_table
def log(visit: Visit) -> HttpResponse:
    return visit.render("parts/log.html", **_log(visit))


@at_table
def character(visit: Visit) -> HttpResponse:
    figure = Index("character", visit.seen.characters).find(visit.request.GET.get("name", ""))
    sheet = summary(figure.numbers.sheet, visit.sitting.rules) if figure.numbers else None
    return visit.render("dialogs/character.html", figure=figure, sheet=sheet)
