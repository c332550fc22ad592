"""A log's evenings. Each is ended by an entry, so undo, corrections and exports need nothing of their own."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.formats.reports.evening import Chapter, Row, blocks, entry_lines, recap_text
from soterion.play.actions.evening import EndEvening
from soterion.play.engine.corrections.history import amended_in
from soterion.play.state.events import Acted
from soterion.play.text.narrator_parts import for_players
from soterion.play.views.recap import recalled
from soterion.web.models import Campaign, LogEntry, PrivateEntry
from soterion.web.storage.log import read_log
from soterion.web.storage.log_rows import between, legible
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
        return f"Evening {self.number}" + f": {self.title}" * bool(self.title)

    @property
    def ended(self) -> int | None:
        return self.ending.time if self.ending else None


def _standing(campaign: Campaign, kind: str, after: int = 0) -> list[LogEntry]:
    """Only an import can hold an ending that is secret."""
    rows = LogEntry.objects.filter(campaign=campaign, kind=kind, number__gt=after, undone=False).order_by("number")
    return [row for row in rows if row.shown or kind != _ENDING]


def _endings(campaign: Campaign) -> Iterator[tuple[LogEntry, dict[str, Any]]]:
    """Each with its request, as corrections have left it."""
    rows = _standing(campaign, _ENDING)
    scripts: dict[int, object] = {row.number: legible(row)[0] for row in rows}
    if struck := next((row.number for row in rows if row.struck), 0):
        for correction in _standing(campaign, _CORRECTION, struck):
            scripts |= amended.instead if (amended := amended_in(legible(correction))) else ()
    for row in rows:
        if script := scripts[row.number]:
            yield row, (script.request if isinstance(script, Acted) else None) or {}


def evenings(campaign: Campaign) -> list[Evening]:
    """Oldest first. The last is the one under way."""
    found: list[Evening] = []
    previous = None
    for number, (row, request) in enumerate(_endings(campaign), 1):
        title, recap = (str(request.get(field) or "").strip() for field in ("title", "recap"))
        found.append(Evening(number, title, recap, row, previous))
        previous = row
    return [*found, Evening(len(found) + 1, "", "", None, previous)]


def span(campaign: Campaign, viewer: Viewer, of: Evening) -> tuple[int, int]:
    """The number after which its entries begin, and that of its last, as this viewer counts."""

    def counted(row: LogEntry) -> int:
        if viewer.seat is None:
            return row.number
        private = PrivateEntry.objects.filter(campaign=campaign, seat=viewer.seat, number__lt=row.number)
        return (row.shown or 0) + private.count()

    return counted(of.previous) if of.previous else 0, counted(of.ending) if of.ending else last_number(
        campaign, viewer
    )


def _in_parts(after: int, up_to: int) -> Iterator[tuple[int, int]]:
    starts = range(max(after, up_to - limits.EVENING_ENTRIES), up_to, _AT_A_TIME)
    return ((start, min(start + _AT_A_TIME, up_to)) for start in starts)


def drafted_recap(campaign: Campaign, under_way: Evening) -> str:
    after = (under_way.previous and under_way.previous.shown) or 0
    rows = (row for part in _in_parts(after, campaign.shown) for row in between(campaign.id, "shown", *part))
    parts = recalled(legible(row) for row in rows if not (row.undone or row.struck_openly))
    if campaign.shown - after > limits.EVENING_ENTRIES:
        parts["A long evening"] = [f"{_CUT_SHORT} are recalled here"]
    return recap_text(parts)


def require_played(campaign: Campaign, under_way: Evening) -> None:
    """So that an ending which is sent twice ends one evening."""
    after = under_way.previous.number if under_way.previous else 0
    since = LogEntry.objects.filter(campaign=campaign, number__gt=after, undone=False, struck=False)
    if not since.filter(undoes=None, redoes=None).exclude(kind__in=(_ENDING, _CORRECTION)).exists():
        raise Refusal("Nothing has happened since the last evening ended" if after else "Nothing has happened yet")


def with_recap(campaign: Campaign, action: EndEvening) -> EndEvening:
    """The log keeps the recap in the request, where the engine could not have drafted it."""
    under_way = evenings(campaign)[-1]
    require_played(campaign, under_way)
    return action if action.recap is not None else action.but(recap=drafted_recap(campaign, under_way))


def chapter(campaign: Campaign, viewer: Viewer, number: int, player: str | None, zone: tzinfo) -> Chapter:
    """What stands of it in this viewer's log."""
    found = evenings(campaign)
    if not 1 <= number <= len(found):
        raise BadInput(f"number: should be that of an evening, from 1 to {len(found)}")
    of, reader = found[number - 1], player or "the Narrator"
    after, up_to = span(campaign, viewer, of)
    rows, last_day = [], ""
    for start, end in _in_parts(after, up_to):
        for each in read_log(campaign, viewer, after=start, up_to=end):
            lines = list(entry_lines(each.entry))
            if each.undone or each.struck or each.undoes or each.redoes or not lines:
                continue
            when = datetime.fromtimestamp(each.time, zone) if each.time else None
            day = f"{when:%A} {when.day} {when:%B %Y}" if when else last_day
            rows.append(Row(day * (day != last_day), f"{when:%H:%M}" if when else "", lines))
            last_day = day
    cut_short = _CUT_SHORT * (up_to - after > limits.EVENING_ENTRIES)
    about = " · ".join(filter(None, (campaign.name, f"As {reader} saw it", f"Times in {zone}", cut_short)))
    return Chapter(of.name + " (so far)" * (not of.ending), about, blocks(of.recap_for(viewer)), rows)
