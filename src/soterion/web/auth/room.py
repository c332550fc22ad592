"""The link of the room's screen. Its code is an HMAC and no `Key`, so it can open only the pages under /room/."""

import secrets

from django.db.models import F
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from soterion.web.models import Campaign
from soterion.web.storage import sql

REVOKED = "This screen's link is no longer good. The Narrator can make a new one, under Seats."


def _derive_code(table: str, salt: str) -> str:
    """Derive the code from the server's secret, so that it can be shown again without being stored."""
    return salted_hmac("room", f"{table}/{salt}", algorithm="sha256").hexdigest()[:28]


def link_path(campaign: Campaign) -> str | None:
    return reverse("room-link", args=(campaign.id, _derive_code(campaign.id, campaign.room))) if campaign.room else None


def opens(table: str, code: str, salt: str | None = None) -> bool:
    """Return whether the code opens the table. Pass the campaign's `room` as `salt` to save a query."""
    if salt is None:
        salt = next((row[0] for row in sql.select("SELECT room FROM web_campaign WHERE id = %s", table)), "")
    return bool(salt) and constant_time_compare(code, _derive_code(table, salt or ""))


def make_link(table: str) -> None:
    """Give the table a link, unless it has one."""
    Campaign.objects.filter(pk=table, room="").update(room=secrets.token_hex(16), pulse=F("pulse") + 1)


def revoke(table: str) -> None:
    Campaign.objects.filter(pk=table).update(room="", pulse=F("pulse") + 1)
