"""Reading a stored log, numbered as one viewer counts it."""

from dataclasses import dataclass

from soterion.errors import Unavailable
from soterion.play.events import Event, Said
from soterion.play.log import Entry, entry
from soterion.web.models import Campaign, LogEntry
from soterion.web.storage import queries
from soterion.web.storage.campaigns import events_of, numbered
from soterion.web.storage.viewer import Viewer


@dataclass(frozen=True)
class Logged:
    number: int
    entry: Entry
    undone: bool
    undoes: int | None


def last_number(campaign: Campaign, viewer: Viewer) -> int:
    return campaign.played if viewer.narrator else campaign.shown


def legible(row: LogEntry) -> tuple[Event, ...]:
    """One damaged entry does not keep its table from opening."""
    try:
        return events_of(row)
    except Unavailable as fault:
        return (Said(str(fault), "This entry cannot be read"),)


def read_log(viewer: Viewer, *, after: int, up_to: int) -> list[Logged]:
    """Oldest first."""
    count = "number" if viewer.narrator else "shown"
    table = viewer.campaign_id

    def counted(number: int | None) -> int | None:
        if viewer.narrator or not number:
            return number
        undone = numbered(table, number)
        return undone.shown if undone else None

    wanted = queries.rows(
        LogEntry, f"campaign_id = %s AND {count} > %s AND {count} <= %s ORDER BY {count}", table, after, up_to
    )
    return [
        Logged(getattr(row, count), entry(legible(row), narrator=viewer.narrator), row.undone, counted(row.undoes))
        for row in wanted
    ]
