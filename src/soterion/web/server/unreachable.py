"""Freeing the blobs that no undo or redo can reach.

Undo goes back to a table's start, so these are the blobs of actions that were undone and then played over, and of
uploads that were refused.
"""

import json
import re
from time import time

from django.db import transaction
from django.db.models import Q

from soterion.web.models import Blob, Campaign, LogEntry
from soterion.web.storage import blobs, tables

# Any hash in the stored JSON counts as a mention, so that a new kind of blob is kept without being listed here.
_DIGEST = re.compile(r'"([0-9a-f]{64})')
# An upload stores its tiles before the action that mentions them.
_GRACE_SECONDS = 24 * 3600
_AT_A_TIME = 200


def find_mentioned(campaign_id: str) -> set[str]:
    """Return the digests in a table's start, in the actions that stand, and in those that redo can bring back."""
    actions = LogEntry.objects.filter(campaign=campaign_id, undoes=None, redoes=None)
    last = actions.order_by("-number").values_list("number", flat=True).first() or 0
    lately_undone = LogEntry.objects.filter(campaign=campaign_id, number__gt=last).exclude(undoes=None).values("undoes")
    reachable = actions.filter(Q(undone=False) | Q(number__in=lately_undone))
    found = set(_DIGEST.findall(Campaign.objects.get(pk=campaign_id).start))
    for after in range(0, last, _AT_A_TIME):
        for events in reachable.filter(number__range=(after + 1, after + _AT_A_TIME)).values_list("events", flat=True):
            found.update(_DIGEST.findall(events))
    return found


def _add_parts(campaign_id: str, digests: set[str], held: set[str]) -> set[str]:
    """Return those of the digests that are `held`, plus the blobs that they refer to, such as a picture's tiles."""
    found, waiting = digests & held, list(digests & held)
    while waiting:
        content = blobs.read(waiting.pop(), campaign_id)
        if content.startswith(b"{"):
            parts = (set(_DIGEST.findall(content.decode())) & held) - found
            found |= parts
            if "tiles" not in json.loads(content):  # tiles have no parts, and are most of the database
                waiting += parts
    return found


def free(campaign_id: str) -> None:
    """Delete a table's unreachable blobs. A damaged or newer table raises `Unavailable` or `LookupError` first."""
    held = set(Blob.objects.filter(campaign=campaign_id).values_list("digest", flat=True))
    campaign = Campaign.objects.get(pk=campaign_id)
    if not held:
        return
    tables.load_campaign(campaign)
    new = Q(stored__gte=time() - _GRACE_SECONDS)
    needed = find_mentioned(campaign_id) | set(_DIGEST.findall(campaign.state))
    needed.update(Blob.objects.filter(new, campaign=campaign_id).values_list("digest", flat=True))
    if not (spare := held - _add_parts(campaign_id, needed, held)):
        return
    with transaction.atomic():
        # The search held no lock, so it counts only if nothing has been played since.
        if tables.find_campaign(campaign_id, lock=True).played == campaign.played:
            for digest in spare:
                Blob.objects.filter(~new, campaign=campaign_id, digest=digest).delete()
