"""A stored table as it is shown while one of its scenes is being prepared."""

from copy import copy
from dataclasses import replace

from soterion.documents import FORMAT
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.effects.scene_cast import build_scene_table
from soterion.play.state.scenes import PreparedScene
from soterion.web.storage import cache
from soterion.web.storage.tables import LoadedTable

_REMOVED = PreparedScene(name="A removed scene")


def show_scene_cast(loaded: LoadedTable, scene_id: str) -> LoadedTable:
    """Return the table, for display only, with a scene's people in place of those present, unless it is open."""
    scenes = loaded.table.scenes
    if scene_id in ("", scenes.open):
        return loaded
    shown = build_scene_table(loaded.table, scenes.find(scene_id) or _REMOVED)
    table, campaign = sync_with_book(shown, loaded.book), copy(loaded.campaign)
    campaign.state, campaign.format = cache.table_text(table), FORMAT
    return replace(loaded, campaign=campaign, table=table)
