"""Prepared scenes, as the Narrator's programs read them."""

from typing import Any

from soterion.errors import Forbidden, Refusal
from soterion.names import Index
from soterion.play.effects.scene_cast import belonging_to, map_of
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.web.api.schemas import Shape
from soterion.web.storage import tables
from soterion.web.storage.viewer import Viewer


class ListedScene(Shape):
    id: str
    name: str
    open: bool
    picture: str
    """Its hash, or empty."""
    map: str | None
    """Its id."""


class SceneList(Shape):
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


def _table(viewer: Viewer) -> Table:
    table = tables.open_for(viewer).table
    if not viewer.narrator:
        raise Forbidden("Only the Narrator can read the prepared scenes")
    return table


def _listed(scene: PreparedScene, table: Table) -> dict[str, Any]:
    ground, is_open = map_of(scene, table), scene.id == table.scenes.open
    return {"id": scene.id, "name": scene.name, "open": is_open, "picture": scene.picture, "map": ground and ground.id}


def list_fields(viewer: Viewer) -> dict[str, Any]:
    table = _table(viewer)
    return {"scenes": [_listed(each, table) for each in table.scenes.listed]}


def scene_fields(viewer: Viewer, name: str) -> dict[str, Any]:
    table = _table(viewer)
    named = Index("scene", {each.name: each for each in table.scenes.listed})
    if not (scene := table.scenes.find(name) or named.get(name)):
        raise Refusal(f"There is no scene called {name[:80]!r}{named.hint(name)}")
    cast = belonging_to(scene, table)
    return _listed(scene, table) | {
        "read_aloud": scene.writing.read_aloud,
        "notes": scene.writing.notes,
        "treasure": scene.writing.treasure.stored(),
        "characters": [who.written() | {"id": who.id} for who in cast.characters],
        "devices": [each.stored() for each in cast.devices],
    }
