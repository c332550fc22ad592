"""Blobs: large values such as walls and pictures, stored once under their hash while undo can reach them."""

import hashlib
from time import time

from soterion.errors import Unavailable
from soterion.play.state.table import Table
from soterion.web.models import OPEN, Blob
from soterion.web.storage import sql

_TABLE = Blob._meta.db_table


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def keep(campaign_id: str, data: bytes) -> str:
    """Store the data in the caller's transaction, and return its digest."""
    digest = digest_of(data)
    sql.execute(
        f"INSERT INTO {_TABLE} (campaign_id, digest, content, stored) VALUES (%s, %s, %s, %s)"
        " ON CONFLICT (digest, campaign_id) DO UPDATE SET stored = excluded.stored",
        [campaign_id, digest, data, int(time())],
    )
    return digest


def read(digest: str, campaign_id: str | None = None) -> bytes:
    """Return a blob from the named table, or else from any. Raise `LookupError` if it is lost or damaged."""
    within, values = (" AND campaign_id = %s", [campaign_id]) if campaign_id else ("", [])
    found = sql.select(f"SELECT content FROM {_TABLE} WHERE digest = %s{within} LIMIT 1", digest, *values)
    if not found or digest_of(data := bytes(found[0][0])) != digest:
        raise LookupError(digest)
    return data


def list_holders(digest: str) -> list[str]:
    """Return the ids of the open tables that have this blob."""
    return list(Blob.objects.filter(digest=digest, campaign__standing=OPEN).values_list("campaign", flat=True))


def read_text(digest: str) -> str:
    """Return a part of a map or scene, or raise `Unavailable`."""
    try:
        return read(digest).decode()
    except (LookupError, ValueError):
        advice = "“Hosting and backups” in the manual says how to get it back"
        raise Unavailable(f"A map or scene is damaged. {advice}") from None


def store_parts(campaign_id: str, table: Table, before: Table | None = None) -> None:
    """Store the large parts of the table's maps and scenes that `before` did not have."""
    old = {each for ground in (before.maps if before else ()) for each in ground.kept}
    for each in {each for ground in table.maps for each in ground.kept} - old:
        keep(campaign_id, each.text.encode())
    scenes = table.scenes
    if not before or (scenes.kept_list, scenes.kept_met) != (before.scenes.kept_list, before.scenes.kept_met):
        for each in {*scenes.kept} - {*(before.scenes.kept if before else ())}:
            keep(campaign_id, each.text.encode())
