"""A log's rows: finding them, which of them stand, and marking those that are undone or struck."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Literal

from soterion import limits
from soterion.documents import FORMAT
from soterion.errors import Unavailable
from soterion.play.actions import ACTIONS
from soterion.play.actions.combat.turns import StartFight
from soterion.play.state.events import Acted, Amended, Event, Said
from soterion.play.state.table import Past
from soterion.web.models import Campaign, LogEntry
from soterion.web.storage import cache as parsed
from soterion.web.storage import sql

_INDEXED = {word for word, action in ACTIONS.items() if action.indexed}
_AT_A_TIME = 50


@contextmanager
def reading(what: str, version: int) -> Iterator[None]:
    """Turn an error in reading stored data into an `Unavailable` that names `what`."""
    if version > FORMAT:
        raise Unavailable(f"{what} was written by a newer Soterion (format {version}); upgrade Soterion to open it")
    try:
        yield
    except (ValueError, LookupError, TypeError):
        raise Unavailable(f"{what} is damaged. “Hosting and backups” in the manual says how to get it back") from None


def read_row_events(row: LogEntry) -> tuple[Event, ...]:
    with reading(f"Entry {row.number} of the log", row.format):
        return parsed.events(row.events, row.format)


def read_events_or_notice(row: LogEntry) -> tuple[Event, ...]:
    """Return a row's events, or a line saying that it is damaged, so that its table still opens."""
    try:
        return read_row_events(row)
    except Unavailable as fault:
        return (Said(str(fault), "This entry cannot be read"),)


def kind_of(events: tuple[Event, ...]) -> str | None:
    first = events[0] if events else None
    return first.do if isinstance(first, Acted) and first.do in _INDEXED else None


def list_rows(campaign_id: str, count: Literal["number", "shown"], after: int, up_to: int) -> list[LogEntry]:
    within = f"campaign_id = %s AND {count} > %s AND {count} <= %s ORDER BY {count}"
    return sql.rows(LogEntry, within, campaign_id, after, up_to)


def find_log_row(campaign_id: str, number: int) -> LogEntry | None:
    return next(iter(list_rows(campaign_id, "number", number - 1, number)), None) if number else None


def list_shown_rows(campaign: Campaign, after: int, up_to: int) -> list[LogEntry]:
    """List rows by the numbers that all seats share. A live page wants only the newest, which is already fetched."""
    if after + 1 == up_to == campaign.shown:
        newest = find_log_row(campaign.id, campaign.played)
        if newest and newest.shown == up_to:
            return [newest]
    return list_rows(campaign.id, "shown", after, up_to)


def undoable_after(campaign: Campaign, number: int) -> int:
    row = find_log_row(campaign.id, number)
    return row.undoable if row else 0


def find_undoable(campaign: Campaign) -> LogEntry | None:
    """Return the entry that undo would take back."""
    return find_log_row(campaign.id, undoable_after(campaign, campaign.played))


def find_redoable(campaign: Campaign) -> LogEntry | None:
    """Return the entry that redo would bring back."""
    number, redone = campaign.played, 0
    while (row := find_log_row(campaign.id, number)) and (row.undoes or row.redoes):
        if row.undoes and not redone:
            return find_log_row(campaign.id, row.undoes)
        number, redone = number - 1, redone + (1 if row.redoes else -1)
    return None


def has_fought_lately(campaign: Campaign) -> bool:
    since = campaign.played - limits.AMENDED
    return LogEntry.objects.filter(campaign=campaign, kind=StartFight.word, number__gt=since, undone=False).exists()


def read_past(campaign: Campaign, before: int) -> Past | None:
    """Return the actions before a number that are not undone, newest first, reading each only when it is reached."""
    actions = LogEntry.objects.filter(campaign=campaign, number__lt=before, undone=False, undoes=None, redoes=None)
    return _link_rows(campaign, list(actions.order_by("-number")[:_AT_A_TIME]))


def _link_rows(campaign: Campaign, rows: list[LogEntry]) -> Past | None:
    if not rows:
        return None
    below = partial(_link_rows, campaign, rows[1:]) if rows[1:] else partial(read_past, campaign, rows[0].number)
    # A correction walks the past several times, and must not query it each time.
    return Past(read_row_events(rows[0]), cache(below), rows[0].number)


def mark(campaign: Campaign, number: int, amended: Amended | None, *, stands: bool) -> None:
    """Mark an entry as standing or undone, and if it is a correction, the entries that it strikes."""
    log = LogEntry.objects.filter(campaign=campaign)
    log.filter(number=number).update(undone=not stands)
    if amended:
        log.filter(number__in=amended.narrator.struck).update(struck=stands)
        log.filter(number__in=amended.players.struck).update(struck_openly=stands)
