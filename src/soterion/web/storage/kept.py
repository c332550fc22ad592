"""Storing the large parts of maps, which a state holds only by their hashes."""

from soterion.errors import Unavailable
from soterion.play.table import Table
from soterion.web.storage import blobs


def fetch(digest: str) -> str:
    try:
        return blobs.read(digest).decode()
    except (LookupError, ValueError):
        raise Unavailable("A map is damaged. “Hosting and backups” in the manual says how to get it back") from None


def store(campaign_id: str, table: Table, before: Table | None = None) -> None:
    """Whatever the table has that it did not have before."""
    old = {each for ground in (before.maps if before else ()) for each in ground.kept}
    for each in {each for ground in table.maps for each in ground.kept} - old:
        blobs.keep(campaign_id, each.text.encode())
