"""Erasing things of several kinds from a map, as one step."""

from typing import Annotated, Literal

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.play.actions.base import Action
from soterion.play.actions.locks.edit import RemoveChest, RemoveDevice
from soterion.play.actions.maps.draw import DrawMap, Erased
from soterion.play.actions.maps.edit import DrawWalls
from soterion.play.draft.draft import Draft
from soterion.play.map.drawing import is_on_outline
from soterion.play.state.layouts import split_into_segments
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import MapName
from soterion.rules.schema.places import AsList, Runs

_Ids = Annotated[tuple[Name, ...], Field(max_length=limits.DOORS), AsList]


class EraseFromMap(Action):
    """Erase scenery, walls, doors, chests and devices together, so that one undo brings them all back."""

    do: Literal["erase-from-map"] = "erase-from-map"
    map: MapName | None = None
    scenery: Annotated[Erased, AsList] = Erased()
    walls: Runs = ()
    """If floors are erased too, the walls on their outline are not erased, but redrawn round the remaining floors."""
    doors: _Ids = ()
    chests: _Ids = ()
    devices: _Ids = ()

    has_form = False
    prepares = True

    def play(self, draft: Draft) -> None:
        ground, has_scenery = draft.map(self.map), self.scenery != Erased()
        if not (has_scenery or self.walls or self.doors or self.chests or self.devices):
            raise BadInput("Name something to erase")
        # Devices go first, since a chest or a door may take its trap with it.
        for device in self.devices:
            RemoveDevice(device=device).play(draft)
        for chest in self.chests:
            RemoveChest(chest=chest).play(draft)
        outlined = ground.scenery.floors if self.scenery.floors else ()
        walls = tuple(each for each in split_into_segments(self.walls) if not is_on_outline(each, outlined))
        if walls or self.doors:
            DrawWalls(map=self.map, erase=walls, erase_doors=self.doors).play(draft)
        if has_scenery:
            DrawMap(map=self.map, erase=self.scenery).play(draft)
