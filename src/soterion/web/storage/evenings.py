"""Reading evenings from the log. An entry ends each, so undo, corrections and exports need no special code."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.formats.reports.evening import Chapter, Row, blocks, entry_lines, write_recap
from soterion.play.actions.evening import EndEvening
from soterion.play.engine.corrections.history import find_amended
from soterion.play.state.events import Acted
from soterion.play.text.narrator_parts import for_players
from soterion.play.views.recap import draft_recap_lines
from soterion.web.models import Campaign, LogEntry, PrivateEntry
from soterion.web.storage.log import read_log
from soterion.web.storage.log_rows import list_rows, read_events_or_notice
from soterion.web.storage.numbering import last_number
from soterion.web.storage.viewer import Viewer

_ENDING, _CORRECTION = "end-evening", "amend"
_AT_A_TIME = 200
_CUT_SHORT = f"Only its last {limits.EVENING_ENTRIES:,} entries"


@dataclass(frozen=True)
class Evening:
    number: int
    title: str
    written: str
    """Its recap, with the Narrator's parts."""
    ending: LogEntry | None
    """The entry that ended it. The evening under way has none."""
    previous: LogEntry | None
    """The entry that ended the one before."""

    def recap_for(self, viewer: Viewer) -> str:
        return self.written if viewer.narrator else for_players(self.written)

    @property
    def name(self) -> str:
        return f"Evening {self.number}: {self.title}" if self.title else f"Evening {self.number}"

    @property
    def ended(self) -> int | None:
        return self.ending.time if self.ending else None


def _find_standing(campaign: Campaign, kind: str, after: int = 0) -> list[LogEntry]:
    """Return the entries of a kind that are not undone, without secret endings, which only an import can hold."""
    rows = LogEntry.objects.filter(campaign=campaign, kind=kind, number__gt=after, undone=False).order_by("number")
    return [row for row in rows if row.shown or kind != _ENDING]


def _find_endings(campaign: Campaign) -> Iterator[tuple[LogEntry, dict[str, Any]]]:
    """Yield each entry that ended an evening, with its request as corrections have left it."""
    rows = _find_standing(campaign, _ENDING)
    scripts: dict[int, object] = {row.number: read_events_or_notice(row)[0] for row in rows}
    if struck := next((row.number for row in rows if row.struck), 0):
        for correction in _find_standing(campaign, _CORRECTION, struck):
            scripts |= amended.instead if (amended := find_amended(read_events_or_notice(correction))) else ()
    for row in rows:
        if script := scripts[row.number]:
            yield row, (script.request if isinstance(script, Acted) else None) or {}


def list_evenings(campaign: Campaign) -> list[Evening]:
    """List the evenings, oldest first. The last is the one under way."""
    found: list[Evening] = []
    previous = None
    for number, (row, request) in enumerate(_find_endings(campaign), 1):
        title, recap = (str(request.get(field) or "").strip() for field in ("title", "recap"))
        found.append(Evening(number, title, recap, row, previous))
        previous = row
    return [*found, Evening(len(found) + 1, "", "", None, previous)]


def find_span(campaign: Campaign, viewer: Viewer, of: Evening) -> tuple[int, int]:
    """Return the number after which an evening's entries begin, and that of its last, as this viewer counts."""

    def counted(row: LogEntry) -> int:
        if viewer.seat is None:
            return row.number
        private = PrivateEntry.objects.filter(campaign=campaign, seat=viewer.seat, number__lt=row.number)
        return (row.shown or 0) + private.count()

    after = counted(of.previous) if of.previous else 0
    return after, counted(of.ending) if of.ending else last_number(campaign, viewer)


def _split_range(after: int, up_to: int) -> Iterator[tuple[int, int]]:
    starts = range(max(after, up_to - limits.EVENING_ENTRIES), up_to, _AT_A_TIME)
    return ((start, min(start + _AT_A_TIME, up_to)) for start in starts)


def draft_recap(campaign: Campaign, under_way: Evening) -> str:
    after = (under_way.previous and under_way.previous.shown) or 0
    rows = (row for part in _split_range(after, campaign.shown) for row in list_rows(campaign.id, "shown", *part))
    parts = draft_recap_lines(read_events_or_notice(row) for row in rows if not (row.undone or row.struck_openly))
    if campaign.shown - after > limits.EVENING_ENTRIES:
        parts["A long evening"] = [f"{_CUT_SHORT} are recalled here"]
    return write_recap(parts)


def require_played(campaign: Campaign, under_way: Evening) -> None:
    """Refuse to end an evening in which nothing happened, so that an ending sent twice ends only one."""
    after = under_way.previous.number if under_way.previous else 0
    since = LogEntry.objects.filter(campaign=campaign, number__gt=after, undone=False, struck=False)
    if not since.filter(undoes=None, redoes=None).exclude(kind__in=(_ENDING, _CORRECTION)).exists():
        raise Refusal("Nothing has happened since the last evening ended" if after else "Nothing has happened yet")


def add_recap(campaign: Campaign, action: EndEvening) -> EndEvening:
    """Give the action a drafted recap if it has none. The engine cannot draft one, as it does not read the log."""
    under_way = list_evenings(campaign)[-1]
    require_played(campaign, under_way)
    return action if action.recap is not None else action.but(recap=draft_recap(campaign, under_way))


def make_chapter(campaign: Campaign, viewer: Viewer, number: int, player: str | None, zone: tzinfo) -> Chapter:
    """Collect an evening's recap and entries for saving, as this viewer saw them and without what was undone."""
    found = list_evenings(campaign)
    if not 1 <= number <= len(found):
        raise BadInput(f"number: should be that of an evening, from 1 to {len(found)}")
    of, reader = found[number - 1], player or "the Narrator"
    after, up_to = find_span(campaign, viewer, of)
    rows, last_day = [], ""
    for start, end in _split_range(after, up_to):
        for each in read_log(campaign, viewer, after=start, up_to=end):
            lines = list(entry_lines(each.entry))
            if each.undone or each.struck or each.undoes or each.redoes or not lines:
                continue
            when = datetime.fromtimestamp(each.time, zone) if each.time else None
            day = f"{when:%A} {when.day} {when:%B %Y}" if when else last_day
            rows.append(Row(day if day != last_day else "", f"{when:%H:%M}" if when else "", lines))
            last_day = day
    cut_short = _CUT_SHORT if up_to - after > limits.EVENING_ENTRIES else ""
    about = " · ".join(filter(None, (campaign.name, f"As {reader} saw it", f"Times in {zone}", cut_short)))
    return Chapter(of.name if of.ending else f"{of.name} (so far)", about, blocks(of.recap_for(viewer)), rows)
