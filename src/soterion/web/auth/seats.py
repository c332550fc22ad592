"""Seats: the code that players scan, and who holds which character."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import F
from django.utils.crypto import constant_time_compare, salted_hmac

from soterion.errors import Refusal
from soterion.web.auth import tokens
from soterion.web.models import Campaign, HalfMade, Key, SeatRequest
from soterion.web.storage import tables


def join_code(campaign: Campaign) -> str:
    """Derive the code from the server's secret, so that it can be shown again without being stored."""
    return salted_hmac("join", f"{campaign.id}/{campaign.join_epoch}", algorithm="sha256").hexdigest()[:28]


def is_join_code(campaign: Campaign, code: str) -> bool:
    return constant_time_compare(code, join_code(campaign))


def party(loaded: tables.LoadedTable) -> dict[str, str]:
    """Return the id of each character that has a seat, by name."""
    return {who.name: who.id for who in loaded.table.characters if who.in_party and not who.hidden}


def seats(loaded: tables.LoadedTable) -> dict[str, bool]:
    """Return whether each party member's seat is taken, by name."""
    held = set(Key.objects.filter(campaign=loaded.campaign, seated=True).values_list("character", flat=True))
    return {name: seat in held for name, seat in party(loaded).items()}


def is_seated(loaded: tables.LoadedTable, cookies: Mapping[str, str]) -> bool:
    viewer = tokens.viewer_from_cookies("play", loaded.campaign.id, cookies)
    return viewer is not None and viewer.seat in party(loaded).values()


def announce(campaign_id: str) -> None:
    """Make every worker redraw the table's live pages."""
    Campaign.objects.filter(pk=campaign_id).update(pulse=F("pulse") + 1)


@transaction.atomic
def take(campaign_id: str, character: str, token: str) -> None:
    """Give a character's seat, by id or name, to the holder of a new token."""
    loaded = tables.open_table(campaign_id, lock=True)
    ids, held = party(loaded), seats(loaded)
    name = next((name for name, seat in ids.items() if seat == character), character)
    if held.get(name, True):
        raise Refusal("That seat is not free. Choose another, or ask for it back.")
    # Any requests for this seat were made while someone else held it.
    SeatRequest.objects.filter(campaign_id=campaign_id, character=ids[name]).delete()
    Key.objects.create(digest=tokens.digest(token), campaign=loaded.campaign, character=ids[name], seated=True)


@transaction.atomic
def free(campaign_id: str, character: str, *, revoke: bool) -> None:
    """Sign a seat's holder out. `revoke` also changes the join code, so that they cannot sit down again."""
    Key.objects.filter(campaign_id=campaign_id, character=character).delete()
    SeatRequest.objects.filter(campaign_id=campaign_id, character=character).delete()
    (replace_join_code if revoke else announce)(campaign_id)


@transaction.atomic
def replace_join_code(campaign_id: str) -> None:
    """Shut out whoever has the code and no seat."""
    # A request or a half-made character is a way to a seat too. The Narrator can still finish the latter.
    SeatRequest.objects.filter(campaign_id=campaign_id).delete()
    HalfMade.objects.filter(campaign_id=campaign_id).update(digest="")
    Campaign.objects.filter(pk=campaign_id).update(pulse=F("pulse") + 1, join_epoch=F("join_epoch") + 1)
