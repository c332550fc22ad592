"""Asking for a seat that is taken or for a new character's, and the Narrator's answer.

The asker's browser is given a seat's cookie at once, whose token opens nothing. A grant makes that token the seat's
only key, so there is nothing to collect that another browser could. Each change needs the table to be locked.
"""

import secrets
from collections.abc import Mapping
from time import time

from soterion import limits
from soterion.errors import Refusal
from soterion.web.auth import seats, tokens
from soterion.web.models import HalfMade, Key, SeatRequest
from soterion.web.storage import sql
from soterion.web.storage.tables import LoadedTable

_NUMBERS = range(100, 1000)


def _list_requests(loaded: LoadedTable) -> list[SeatRequest]:
    """Return the table's requests, oldest first, but for those for characters who have left the party."""
    found = sql.rows(SeatRequest, "campaign_id = %s ORDER BY id", loaded.campaign.id)
    return [each for each in found if not each.character or each.character in seats.party(loaded).values()]


def waiting(loaded: LoadedTable) -> list[SeatRequest]:
    return [each for each in _list_requests(loaded) if each.waiting]


def _hash_cookies(table: str, cookies: Mapping[str, str]) -> list[str]:
    return [tokens.digest(token) for token in tokens.list_held(cookies, tokens.cookie_name("play", table))]


def find_own_request(loaded: LoadedTable, cookies: Mapping[str, str]) -> SeatRequest | None:
    """Return this browser's request, even if it was refused or has expired."""
    digests = _hash_cookies(loaded.campaign.id, cookies)
    return next((each for each in _list_requests(loaded) if each.digest in digests), None)


def withdraw(table: str, cookies: Mapping[str, str]) -> None:
    """Delete this browser's request. Do so before replacing its token too, or a grant would seat nobody."""
    if SeatRequest.objects.filter(campaign_id=table, digest__in=_hash_cookies(table, cookies)).delete()[0]:
        seats.announce(table)


def withdraw_draft(draft: HalfMade) -> None:
    """Take back any request to join with a character that is being changed or discarded."""
    if SeatRequest.objects.filter(draft=draft).delete()[0]:
        seats.announce(draft.campaign_id)


def ask(loaded: LoadedTable, wanted: SeatRequest, token: str) -> None:
    """Number and save a request, in which the caller has set only the seat or character that is wanted."""
    others = waiting(loaded)
    advice = "Ask the Narrator to answer them."
    if len(others) >= limits.SEAT_REQUESTS:
        raise Refusal(f"{limits.SEAT_REQUESTS} requests for seats are waiting already. {advice}")
    if wanted.character and sum(each.character == wanted.character for each in others) >= limits.REQUESTS_A_SEAT:
        raise Refusal(f"{limits.REQUESTS_A_SEAT} requests for that seat are waiting already. {advice}")
    # The last few that have ended are kept, to tell their askers why.
    at_table = SeatRequest.objects.filter(campaign=loaded.campaign)
    ended = at_table.exclude(pk__in=[each.pk for each in others]).order_by("-pk").values_list("pk", flat=True)
    at_table.filter(pk__in=list(ended[limits.SEAT_REQUESTS :])).delete()
    used = set(at_table.values_list("number", flat=True))
    wanted.campaign, wanted.digest = loaded.campaign, tokens.digest(token)
    wanted.number = secrets.choice([number for number in _NUMBERS if number not in used])
    wanted.expires = int(time()) + 60 * limits.SEAT_REQUEST_MINUTES
    wanted.save()
    seats.announce(loaded.campaign.id)


def find(loaded: LoadedTable, digest: str) -> SeatRequest:
    found = next((each for each in waiting(loaded) if each.digest == digest), None)
    if not found:
        raise Refusal("That request was answered, withdrawn or left too long, so nothing has changed.")
    return found


def grant(loaded: LoadedTable, request: SeatRequest, character: str) -> None:
    """Give the asker that character's seat, sign its holder out, and refuse anyone else who asked for it."""
    campaign = loaded.campaign
    tokens.revoke(campaign, character)
    Key.objects.create(digest=request.digest, campaign=campaign, character=character, seated=True)
    SeatRequest.objects.filter(pk=request.pk).delete()
    SeatRequest.objects.filter(campaign=campaign, character=character).update(refused=True)
    seats.announce(campaign.id)


def refuse(loaded: LoadedTable, digest: str) -> None:
    SeatRequest.objects.filter(pk=find(loaded, digest).pk).update(refused=True)
    seats.announce(loaded.campaign.id)
