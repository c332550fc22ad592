"""Requests for seats, as the Narrator sees them at the table and under Seats."""

from soterion.web.auth import seat_requests
from soterion.web.auth.access import Visit
from soterion.web.live.fragments import fragment


def requests_fragment(visit: Visit) -> str:
    table = visit.loaded.table
    asking = tuple(
        (each.digest, table[each.character].name, each.number) for each in seat_requests.waiting(visit.loaded)
    )
    return fragment("seats/requests.html", requests=asking, urls=visit.urls) if asking else ""
