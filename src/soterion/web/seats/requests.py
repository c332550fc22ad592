"""Requests for seats, new characters and levels, as the Narrator sees them at the table and under Seats."""

from collections.abc import Hashable

from django.urls import reverse
from django.utils.html import format_html

from soterion.web.auth import seat_requests
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import draw_cached, join_html
from soterion.web.models import SeatRequest
from soterion.web.seats import level_requests


def _describe_newcomer(asked: SeatRequest) -> tuple[str, str, tuple[str, ...], str, int]:
    summary, *cautions = asked.summary.splitlines()
    sheet = reverse("builder", args=(asked.campaign_id, asked.draft_id)) if asked.draft_id else ""
    return asked.digest, summary, tuple(cautions), sheet, asked.number


def draw_requests(visit: Visit) -> str:
    table, waiting = visit.loaded.table, seat_requests.waiting(visit.loaded)
    levels = (each for each in level_requests.list_current(visit.loaded) if each.waiting)
    seats: list[Hashable] = [(it.digest, table[it.character].name, it.number) for it in waiting if it.character]
    panels: dict[str, list[Hashable]] = {
        "seats/templates/requests.html": seats,
        "seats/templates/newcomers.html": [_describe_newcomer(it) for it in waiting if not it.character],
        "seats/templates/levels.html": [(it.pk, table[it.character].name, it.level, it.summary) for it in levels],
    }
    drawn = [draw_cached(name, requests=tuple(rows), urls=visit.urls) for name, rows in panels.items() if rows]
    return format_html('<div class="stack" id="requests">{}</div>', join_html(drawn)) if drawn else ""
