"""Reading a stored log, numbered as one viewer counts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from soterion.play.actions import ACTIONS
from soterion.play.engine.corrections.history import find_amended
from soterion.play.state.events import Acted, Event, PartChanged
from soterion.play.views.log import Entry, entry, find_audience
from soterion.web.models import Campaign, LogEntry, PrivateEntry
from soterion.web.storage.log_rows import find_log_row, list_rows, list_shown_rows, read_events_or_notice
from soterion.web.storage.numbering import private_count
from soterion.web.storage.viewer import Viewer


@dataclass(frozen=True)
class Logged:
    number: int
    entry: Entry = field(hash=False)
    undone: bool
    undoes: int | None
    redoes: int | None = None
    struck: bool = False
    """A correction has taken its place."""
    strikes: tuple[int, ...] = ()
    """The entries that this correction strikes, or that the one which it undoes or redoes did."""
    correctable: bool = False
    time: int | None = None
    tried: tuple[str, str] | None = None
    """For the Narrator, the kind and id of a door or chest that a player has found locked."""
    preparing: bool = False
    """It is the Narrator's preparing, or undoes, redoes or corrects that."""


def _is_preparing(campaign: Campaign, row: LogEntry) -> bool:
    events = read_events_or_notice(row)
    if not events or find_audience(events) != ():
        return False
    amended = find_amended(events)
    if about := find_log_row(campaign.id, row.undoes or row.redoes or (amended.of if amended else 0)):
        return _is_preparing(campaign, about)
    action = ACTIONS.get(events[0].do) if isinstance(events[0], Acted) else None
    changed = {each.kind for each in events if isinstance(each, PartChanged)}
    return changed == {"other_maps"} or bool(action and action.prepares and "fight" not in changed)


def _find_tried(events: Sequence[Event], shown: Entry) -> tuple[str, str] | None:
    acted = events[0]
    if shown.facts.get("locked") and isinstance(acted, Acted) and acted.seat and acted.do in (acted.request or {}):
        return acted.do, (acted.request or {})[acted.do]
    return None


def _read_logged(
    campaign: Campaign, row: LogEntry, number: int, seat: str | None, counted: Callable[[int | None], int | None]
) -> Logged:
    """Read a row for a viewer. `counted` turns the Narrator's number for an entry into this viewer's."""
    about = find_log_row(campaign.id, row.undoes or row.redoes or 0)
    events = read_events_or_notice(row)
    amended = find_amended(read_events_or_notice(about) if about else events)
    struck = (amended.players if seat else amended.narrator).struck if amended else ()
    shown = entry(events, seat)
    return Logged(
        number,
        shown,
        row.undone,
        counted(row.undoes),
        counted(row.redoes),
        row.struck_openly if seat else row.struck,
        tuple(filter(None, map(counted, struck))),
        correctable=not (seat or about),
        tried=None if seat or not events else _find_tried(events, shown),
        time=row.time,
        preparing=not seat and _is_preparing(campaign, row),
    )


def _count_private(campaign: Campaign, seat: str, **place: int) -> int:
    if not private_count(campaign, seat):
        return 0
    last = PrivateEntry.objects.filter(campaign=campaign, seat=seat, **place).order_by("shown").last()
    return last.count if last else 0


def find_seat_number(campaign: Campaign, seat: str, number: int | None) -> int | None:
    """Turn the Narrator's number for an entry into the seat's, or None if the seat cannot see it."""
    if not (row := find_log_row(campaign.id, number or 0)):
        return None
    if row.shown:
        return row.shown + _count_private(campaign, seat, number__lt=row.number)
    own = PrivateEntry.objects.filter(campaign=campaign, seat=seat, number=row.number)
    return own.values_list("shown", flat=True).first()


def read_log(campaign: Campaign, viewer: Viewer, *, after: int, up_to: int) -> list[Logged]:
    """Return a range of the viewer's entries, oldest first. `up_to` is at most the viewer's last number."""
    seat = viewer.seat
    if seat is None:
        rows = list_rows(campaign.id, "number", after, up_to)
        return [_read_logged(campaign, row, row.number, None, lambda number: number) for row in rows]
    edges = (edge - _count_private(campaign, seat, shown__lte=edge) for edge in (after, up_to))
    rows = list_shown_rows(campaign, *edges)
    if private_count(campaign, seat):
        own = PrivateEntry.objects.filter(campaign=campaign, seat=seat, shown__gt=after, shown__lte=up_to)
        rows += LogEntry.objects.filter(campaign=campaign, number__in=own.values("number"))
        rows.sort(key=lambda row: row.number)
    counted = partial(find_seat_number, campaign, seat)
    return [_read_logged(campaign, row, number, seat, counted) for number, row in enumerate(rows, after + 1)]
