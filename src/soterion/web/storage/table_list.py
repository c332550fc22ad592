"""All the tables of a server: listing, finding, deleting and bringing back."""

from dataclasses import dataclass

from django.db.models import F

from soterion.errors import BadInput, Unavailable
from soterion.names import Index, fold
from soterion.web.models import ARRIVING, DELETED, OPEN, Campaign
from soterion.web.storage import campaigns


@dataclass(frozen=True)
class Listed:
    campaign: Campaign
    fault: str | None

    @property
    def deleted(self) -> bool:
        return self.campaign.standing == DELETED


def _fault(campaign: Campaign) -> str | None:
    try:
        campaigns.opened(campaign)
    except Unavailable as fault:
        return str(fault)
    return None


def listing() -> list[Listed]:
    """Newest first."""
    campaigns = Campaign.objects.defer("start").exclude(standing=ARRIVING).order_by("-created")
    return [Listed(campaign, _fault(campaign)) for campaign in campaigns]


def named(typed: str) -> Campaign:
    """By its id, or by a name that only it has."""
    names = dict(Campaign.objects.exclude(standing=ARRIVING).values_list("id", "name"))
    found = [key for key, name in names.items() if fold(typed) in (key, fold(name))]
    if len(found) > 1:
        raise BadInput(f"several tables are called {typed[:80]!r}; give one of the ids {', '.join(found)}")
    if not found:
        raise BadInput(f"unknown table {typed[:80]!r}{Index.of('table', names.values()).hint(typed)}")
    return campaigns.find_campaign(found[0])


def set_deleted(campaign: Campaign, deleted: bool) -> None:
    """Nothing is erased, so that it can always be taken back."""
    Campaign.objects.filter(pk=campaign.pk).update(standing=DELETED if deleted else OPEN, pulse=F("pulse") + 1)
