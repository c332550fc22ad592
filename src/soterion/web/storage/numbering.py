"""Each viewer numbers the log from 1, counting only what they can see, so that a gap never tells of a secret."""

import json

from soterion.formats.stored.tables import dump_compact_json
from soterion.play.state.audience import Audience
from soterion.web.models import Campaign, LogEntry, PrivateEntry
from soterion.web.storage.viewer import Viewer


def number_for_seats(campaign: Campaign, row: LogEntry, audience: Audience) -> list[PrivateEntry]:
    """Number a new entry for those who can see it. The caller saves the campaign, the row and the returned rows."""
    if audience is None:
        row.shown = campaign.shown = campaign.shown + 1
        return []
    counts = json.loads(campaign.private)
    counts |= {seat: counts.get(seat, 0) + 1 for seat in audience}
    campaign.private = dump_compact_json(counts)
    return [
        PrivateEntry(
            campaign=campaign, seat=seat, number=row.number, shown=campaign.shown + counts[seat], count=counts[seat]
        )
        for seat in audience
    ]


def private_count(campaign: Campaign, seat: str) -> int:
    return int(json.loads(campaign.private).get(seat, 0)) if seat in campaign.private else 0


def last_number(campaign: Campaign, viewer: Viewer) -> int:
    return campaign.played if viewer.seat is None else campaign.shown + private_count(campaign, viewer.seat)
