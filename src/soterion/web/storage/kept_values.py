"""Storing the large parts of maps and scenes, which a state holds only by their hashes."""

from soterion.errors import Unavailable
from soterion.play.state.table import Table
from soterion.web.storage import blobs


def fetch(digest: str) -> str:
    try:
        return blobs.read(digest).decode()
    except (LookupError, ValueError):
        raise Unavailable(
            "A map or scene is damaged. “Hosting and backups” in the manual says how to get it back"
        ) from None


def store(campaign_id: str, table: Table, before: Table | None = None) -> None:
    """Whatever the table has that it did not have before."""
    old = {each for ground in (before.maps if before else ()) for each in ground.kept}
    for each in {each for ground in table.maps for each in ground.kept} - old:
        blobs.keep(campaign_id, each.text.encode())
    if not before or table.scenes.kept_list != before.scenes.kept_list:
        for each in {*table.scenes.kept} - {*(before.scenes.kept if before else ())}:
            blobs.keep(campaign_id, each.text.encode())
