"""All the tables of a server: listing, finding, deleting, bringing back and erasing."""

from dataclasses import dataclass
from time import time

from django.db import transaction
from django.db.models import F

from soterion.errors import BadInput, Refusal, Unavailable
from soterion.names import Index, fold
from soterion.web.models import ARRIVING, DELETED, OPEN, Campaign, Receipt
from soterion.web.storage import database_file, tables
from soterion.web.storage.log_rows import find_log_row


@dataclass(frozen=True)
class Listed:
    campaign: Campaign
    fault: str | None
    party: tuple[str, ...]
    last_played: int | None

    @property
    def started(self) -> int:
        return int(self.campaign.created.timestamp())

    @property
    def deleted(self) -> bool:
        return self.campaign.standing == DELETED


def listed(campaign: Campaign) -> Listed:
    last = find_log_row(campaign.id, campaign.played)
    when = last.time if last else None
    try:
        characters = tables.load_campaign(campaign).table.characters
    except Unavailable as fault:
        return Listed(campaign, str(fault), (), when)
    return Listed(campaign, None, tuple(who.name for who in characters if who.in_party), when)


def list_tables() -> list[Listed]:
    """Return every table, newest first."""
    campaigns = Campaign.objects.defer("start").exclude(standing=ARRIVING).order_by("-created")
    return [listed(campaign) for campaign in campaigns]


def find_by_name(typed: str) -> Campaign:
    """Find a table by its id, or by a name that only it has."""
    names = dict(Campaign.objects.exclude(standing=ARRIVING).values_list("id", "name"))
    found = [key for key, name in names.items() if fold(typed) in (key, fold(name))]
    if len(found) > 1:
        raise BadInput(f"several tables are called {typed[:80]!r}; give one of the ids {', '.join(found)}")
    if not found:
        raise BadInput(f"unknown table {typed[:80]!r}{Index.of('table', names.values()).hint(typed)}")
    return tables.find_campaign(found[0])


def set_deleted(campaign: Campaign, deleted: bool) -> None:
    """Delete or restore a table. Nothing is erased."""
    standing, when = (DELETED, int(time())) if deleted else (OPEN, None)
    Campaign.objects.filter(pk=campaign.pk).update(standing=standing, deleted=when, pulse=F("pulse") + 1)


def require_deleted(campaign: Campaign) -> None:
    if campaign.standing != DELETED:
        raise Refusal(f"“{campaign.name}” is not deleted. Only a deleted table can be erased")


@transaction.atomic
def erase(campaign_id: str) -> None:
    """Erase every row of a deleted table. The lock keeps it from being restored meanwhile."""
    campaign = tables.find_campaign(campaign_id, lock=True)
    require_deleted(campaign)
    Receipt.objects.filter(table=campaign.id).delete()
    campaign.delete()
    transaction.on_commit(database_file.rewrite)
