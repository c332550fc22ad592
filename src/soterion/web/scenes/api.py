"""The API's replies about prepared scenes."""

from typing import Any

from soterion.errors import Forbidden, Refusal
from soterion.names import Index
from soterion.play.effects.scene_cast import belonging_to, map_of
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.views.replies import Reply
from soterion.web.storage import tables
from soterion.web.storage.viewer import Viewer


class ListedScene(Reply):
    id: str
    name: str
    open: bool
    picture: str
    """The picture's hash, or empty."""
    map: str | None
    """The map's id."""


class SceneList(Reply):
    scenes: list[ListedScene]
    """In the Narrator's order."""


class WholeScene(ListedScene):
    read_aloud: str
    notes: str
    treasure: dict[str, Any]
    """Its `money` and `goods`, if any are left."""
    characters: list[dict[str, Any]]
    """As sheets, each with its `id`."""
    devices: list[dict[str, Any]]


def _open_as_narrator(viewer: Viewer) -> Table:
    table = tables.open_for(viewer).table
    if not viewer.narrator:
        raise Forbidden("Only the Narrator can read the prepared scenes")
    return table


def _summarize(scene: PreparedScene, table: Table) -> ListedScene:
    ground, is_open = map_of(scene, table), scene.id == table.scenes.open
    return {
        "id": scene.id,
        "name": scene.name,
        "open": is_open,
        "picture": scene.picture,
        "map": ground.id if ground else None,
    }


def list_scenes(viewer: Viewer) -> SceneList:
    table = _open_as_narrator(viewer)
    return {"scenes": [_summarize(each, table) for each in table.scenes.listed]}


def describe_scene(viewer: Viewer, name: str) -> WholeScene:
    table = _open_as_narrator(viewer)
    named = Index("scene", {each.name: each for each in table.scenes.listed})
    if not (scene := table.scenes.find(name) or named.get(name)):
        raise Refusal(f"There is no scene called {name[:80]!r}{named.hint(name)}")
    cast = belonging_to(scene, table)
    return {
        **_summarize(scene, table),
        "read_aloud": scene.writing.read_aloud,
        "notes": scene.writing.notes,
        "treasure": scene.writing.treasure.stored(),
        "characters": [who.written() | {"id": who.id} for who in cast.characters],
        "devices": [each.stored() for each in cast.devices],
    }
