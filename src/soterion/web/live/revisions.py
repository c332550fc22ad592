"""Telling whether a table has changed, without reading it. A revision counts secrets too, so it is never sent."""

from collections.abc import Collection
from dataclasses import dataclass

from soterion.web.models import OPEN, Campaign
from soterion.web.storage.sql import select


@dataclass(frozen=True)
class Revision:
    counts: tuple[int, int]
    keys: dict[str, bool]
    """The digests of the tokens that open the table, and whether each holds a seat."""


def _make_placeholders(tables: Collection[str]) -> str:
    return ", ".join(["%s"] * len(tables))


def _read_keys(tables: Collection[str]) -> dict[str, dict[str, bool]]:
    found: dict[str, dict[str, bool]] = {table: {} for table in tables}
    opening = f"campaign_id IS NULL OR campaign_id IN ({_make_placeholders(tables)})"
    for table, digest, seated in select(f"SELECT campaign_id, digest, seated FROM web_key WHERE {opening}", *tables):
        for each in [table] if table else tables:
            found[each][digest] = seated
    return found


def read_revision(campaign: Campaign) -> Revision:
    return Revision((campaign.played, campaign.pulse), _read_keys([campaign.id])[campaign.id])


def read_revisions(tables: Collection[str]) -> dict[str, Revision]:
    """Return the revision of each of these tables that is open."""
    among = f"standing = %s AND id IN ({_make_placeholders(tables)})"
    counted = select(f"SELECT id, played, pulse FROM web_campaign WHERE {among}", OPEN, *tables)
    keys = _read_keys(tables)
    return {table: Revision((played, pulse), keys[table]) for table, played, pulse in counted}
