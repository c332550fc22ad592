"""Telling whether a table has changed, without reading it. A revision counts secrets too, so it is never sent."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from soterion.web.models import OPEN, Campaign, Key


@dataclass(frozen=True)
class Revision:
    counts: tuple[int, int]
    keys: dict[str, bool]
    """The digests of the tokens that open the table, and whether each holds a seat."""


def _keys(tables: Collection[str]) -> dict[str, dict[str, bool]]:
    found: dict[str, dict[str, bool]] = {table: {} for table in tables}
    opening = Key.objects.filter(Q(campaign__in=tables) | Q(campaign=None))
    for table, digest, seated in opening.values_list("campaign", "digest", "seated"):
        for each in [table] if table else tables:
            found[each][digest] = seated
    return found


def revision_of(campaign: Campaign) -> Revision:
    return Revision((campaign.played, campaign.pulse), _keys([campaign.id])[campaign.id])


def revisions(tables: Collection[str]) -> dict[str, Revision]:
    """Of those that are open."""
    counted = Campaign.objects.filter(pk__in=tables, standing=OPEN).values_list("id", "played", "pulse")
    keys = _keys(tables)
    return {table: Revision((played, pulse), keys[table]) for table, played, pulse in counted}
