"""What a program's stream holds: the changes to its viewer's table, and the new entries of the log."""

from typing import Any

from soterion.web.journal.pages import last_handout
from soterion.web.live.listeners import event
from soterion.web.models import Campaign
from soterion.web.storage.log import read_log
from soterion.web.storage.numbering import last_number
from soterion.web.storage.tables import LoadedTable, admitted
from soterion.web.storage.viewer import Viewer

_ENTRIES_AN_EVENT = 100
_OF_AN_ENTRY = ("number", "time", "undone", "undoes", "redoes", "struck", "strikes")
_BY_NAME = ("characters", "devices")


def table_fields(viewer: Viewer, loaded: LoadedTable) -> dict[str, Any]:
    player = viewer.seat and loaded.table[viewer.seat].name
    head: dict[str, Any] = {
        "name": loaded.campaign.name,
        "player": player,
        "last": last_number(loaded.campaign, viewer),
    }
    if viewer.seat and (handout := last_handout(loaded.campaign, viewer.seat)):
        head["handout"] = {"id": handout.id, "time": handout.time}
    return head | loaded.seen_by(viewer).fields()


def entry_fields(campaign: Campaign, viewer: Viewer, *, after: int, up_to: int) -> list[dict[str, Any]]:
    return [
        {field: getattr(each, field) for field in _OF_AN_ENTRY} | each.entry.fields()
        for each in read_log(campaign, viewer, after=after, up_to=up_to)
    ]


def _differences(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """What has gone is None."""
    return {key: value for key, value in (dict.fromkeys(old) | new).items() if value != old.get(key)}


class ProgramFeed:
    """What one program has been sent, and so what it lacks."""

    perishable = False

    def __init__(self, viewer: Viewer, after: int | None) -> None:
        self.viewer, self.after, self.more = viewer, after, False
        self.sent: dict[str, Any] = {}

    def next_event(self, loaded: LoadedTable) -> bytes:
        now, had = table_fields(self.viewer, admitted(self.viewer, loaded)), self.sent
        after = now["last"] if self.after is None else min(self.after, now["last"])
        up_to = min(now["last"], after + _ENTRIES_AN_EVENT)
        entries = entry_fields(loaded.campaign, self.viewer, after=after, up_to=up_to) if up_to > after else []
        self.sent, self.after, self.more = now, up_to, up_to < now["last"]
        if not had:
            return event("table", {"table": now, "entries": entries}, up_to)
        changed = _differences(had, now)
        changed |= {part: _differences(had[part], now[part]) for part in _BY_NAME if part in changed}
        return event("change", {"table": changed, "entries": entries}, up_to) if changed or entries else b""
