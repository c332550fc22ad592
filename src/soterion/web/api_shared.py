"""What the API routes of several features share."""

from django.http import HttpRequest

from soterion.errors import Forbidden
from soterion.play.views import replies
from soterion.web.models import Campaign
from soterion.web.storage.log import read_log
from soterion.web.storage.tables import LoadedTable, open_for
from soterion.web.storage.viewer import Viewer


def get_viewer(request: HttpRequest) -> Viewer:
    viewer: Viewer = request.auth  # type: ignore[attr-defined]
    return viewer


def open_as_narrator(request: HttpRequest, otherwise: str) -> LoadedTable:
    """Open the table, or refuse a seat with the message `otherwise`."""
    loaded = open_for(viewer := get_viewer(request))
    if not viewer.narrator:
        raise Forbidden(otherwise)
    return loaded


def list_entries(campaign: Campaign, viewer: Viewer, *, after: int, up_to: int) -> list[replies.Logged]:
    return [
        {
            "number": each.number,
            "time": each.time,
            "undone": each.undone,
            "undoes": each.undoes,
            "redoes": each.redoes,
            "struck": each.struck,
            "strikes": each.strikes,
            **each.entry.fields(),
        }
        for each in read_log(campaign, viewer, after=after, up_to=up_to)
    ]
