"""The table and its log as the API gives them, and the stream of their changes."""

from typing import Any, NotRequired

from soterion.play.views import replies
from soterion.web.api_shared import list_entries
from soterion.web.journal.pages import find_last_handout
from soterion.web.live.listeners import format_event
from soterion.web.storage.numbering import last_number
from soterion.web.storage.tables import LoadedTable, admit_viewer
from soterion.web.storage.viewer import Viewer

_ENTRIES_PER_EVENT = 100
_KEYED_BY_NAME = ("characters", "devices")


class Handout(replies.Reply):
    id: str
    """The id of a page of the journal."""
    time: int
    """When it was shown, in milliseconds since 1970."""


class Table(replies.View):
    name: str
    player: str | None
    """The token's character; null for the Narrator."""
    last: int
    """The number of the newest entry in this viewer's log."""
    handout: NotRequired[Handout]
    """For a seat: the page that it was last shown."""


class Event(replies.Reply):
    """The data of a stream's `table` or `change` event. Its id is the number of the newest entry sent so far."""

    table: dict[str, Any]
    """The keys of a Table that have changed. `characters` and `devices` hold only those that changed; null if gone."""
    entries: list[replies.Logged]
    """Oldest first, and at most 100. Any others follow in the next event."""


def describe_table(viewer: Viewer, loaded: LoadedTable) -> Table:
    found: Table = {
        "name": loaded.campaign.name,
        "player": viewer.seat and loaded.table[viewer.seat].name,
        "last": last_number(loaded.campaign, viewer),
        **loaded.seen_by(viewer).fields(),  # type: ignore[typeddict-item]  # mypy wants `handout` beside a **
    }
    if viewer.seat and (handout := find_last_handout(loaded.campaign, viewer.seat)):
        found["handout"] = {"id": handout.id, "time": handout.time}
    return found


def _find_changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """Return the items that differ, with None for a key that has gone."""
    return {key: value for key, value in (dict.fromkeys(old) | new).items() if value != old.get(key)}


class ProgramFeed:
    """Remembers what one program's stream has sent, so that each event holds only what is new."""

    perishable = False

    def __init__(self, viewer: Viewer, after: int | None) -> None:
        self.viewer, self.after, self.more = viewer, after, False
        self.sent: dict[str, Any] = {}

    def next_event(self, loaded: LoadedTable) -> bytes:
        had = self.sent
        now: dict[str, Any] = {**describe_table(self.viewer, admit_viewer(self.viewer, loaded))}
        after = now["last"] if self.after is None else min(self.after, now["last"])
        up_to = min(now["last"], after + _ENTRIES_PER_EVENT)
        entries = list_entries(loaded.campaign, self.viewer, after=after, up_to=up_to) if up_to > after else []
        self.sent, self.after, self.more = now, up_to, up_to < now["last"]
        if not had:
            return format_event("table", Event(table=now, entries=entries), up_to)
        changed = _find_changes(had, now)
        changed |= {part: _find_changes(had[part], now[part]) for part in _KEYED_BY_NAME if part in changed}
        return format_event("change", Event(table=changed, entries=entries), up_to) if changed or entries else b""
