"""The routes that read the prepared scenes."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from soterion.errors import Refusal
from soterion.names import Index
from soterion.play.effects.scene_cast import find_scene_cast, find_scene_map
from soterion.play.state.scenes import PreparedScene
from soterion.play.state.table import Table
from soterion.play.views.replies import Reply
from soterion.web.api_shared import open_as_narrator

router = Router()
_NARRATOR_ONLY = "Only the Narrator can read the prepared scenes"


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
    light: str
    """Bright, dim or dark, for whatever has no place on a map."""
    catalogue: bool
    """Whether players may trade with the general catalogue."""
    treasure: dict[str, Any]
    """Its `money` and `goods`, if any are left."""
    characters: list[dict[str, Any]]
    """As sheets, each with its `id`."""
    devices: list[dict[str, Any]]
    chests: list[dict[str, Any]]


def _summarize(scene: PreparedScene, table: Table) -> ListedScene:
    ground, is_open = find_scene_map(scene, table), scene.id == table.scenes.open
    map_id = ground.id if ground else None
    return ListedScene(id=scene.id, name=scene.name, open=is_open, picture=scene.picture, map=map_id)


@router.get("/tables/{table}/scenes", operation_id="scenes", summary="The scenes")
def list_scenes(request: HttpRequest, table: str) -> SceneList:
    """List the prepared scenes (Narrator only). To change them, use actions such as `add-scene` and `prepare`."""
    state = open_as_narrator(request, _NARRATOR_ONLY).table
    return {"scenes": [_summarize(each, state) for each in state.scenes.listed]}


@router.get("/tables/{table}/scenes/{scene}", operation_id="scene", summary="One scene")
def get_scene(request: HttpRequest, table: str, scene: str) -> WholeScene:
    """Get a scene's texts, treasure, characters, devices and chests, by its id or name (Narrator only)."""
    state = open_as_narrator(request, _NARRATOR_ONLY).table
    named = Index("scene", {each.name: each for each in state.scenes.listed})
    if not (found := state.scenes.find(scene) or named.get(scene)):
        raise Refusal(f"There is no scene called {scene[:80]!r}{named.hint(scene)}")
    cast = find_scene_cast(found, state)
    return {
        **_summarize(found, state),
        "light": found.light.value,
        "catalogue": found.catalogue,
        "read_aloud": found.writing.read_aloud,
        "notes": found.writing.notes,
        "treasure": found.writing.treasure.stored(),
        "characters": [who.written() | {"id": who.id} for who in cast.characters],
        "devices": [each.stored() for each in cast.devices],
        "chests": [each.stored() for each in cast.chests],
    }
