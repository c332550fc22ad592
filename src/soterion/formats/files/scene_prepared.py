"""Prepared scenes in a scenario file, with their texts and characters and without their pictures."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from soterion import limits
from soterion.errors import BadInput
from soterion.names import Index, spelling
from soterion.play.effects.fittings import link_traps, read_chests
from soterion.play.state.chests import TypedChests
from soterion.play.state.devices import Device
from soterion.play.state.maps import Token
from soterion.play.state.scenes import Cast, Mentions, Places, PreparedScene, Scenes, SceneTreasure, Writing
from soterion.play.state.table import Table
from soterion.rules.characters.roster import Recruit, expand_recruits
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Model, Name, Text, locating


class SceneInAFile(Model):
    """A scene that the Narrator has prepared."""

    name: Name
    open: bool = False
    """Its people and devices are the file's own, on the table."""
    read_aloud: Text = ""
    notes: Text = ""
    treasure: SceneTreasure = SceneTreasure()
    map: Name | None = None
    """The name of one of the file's maps."""
    light: Light = Light.BRIGHT
    """For whatever has no place on a map."""
    catalogue: bool = True
    """Players may trade with the general catalogue."""
    characters: tuple[Recruit, ...] = Field(default=(), max_length=limits.CHARACTERS)
    """Those who are put away in it."""
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    chests: TypedChests = ()
    places: tuple[Places, ...] = Field(default=(), max_length=limits.MAPS)
    """Where they are on each map, as saving writes it."""

    def _places(self, names: Sequence[str], table: Table) -> tuple[Places, ...]:
        """Return the saved places, plus those given by the characters' and chests' own `at` fields."""
        groups = [each for each in self.characters for _ in range(each.count or 1)]
        tokens = {name: Token(at=it.at, facing=it.facing) for name, it in zip(names, groups, strict=True) if it.at}
        chests = {each.name: each.at for each in self.chests if each.at}
        if not (tokens or chests):
            return self.places
        if not (ground := next((each for each in table.maps if each.name == self.map), None)):
            raise BadInput(f"{next(iter(tokens or chests))}: has a place, but the scene has no map")
        if off := next(
            (at for at in (*(it.at for it in tokens.values()), *chests.values()) if not ground.holds(at)), None
        ):
            raise BadInput(ground.off(off))
        return (*self.places, Places(map=ground.name, width_ft=ground.width_ft, tokens=tokens, chests=chests))

    def prepared(self, table: Table, book: Book) -> PreparedScene:
        maps, characters = [each.name for each in table.maps], expand_recruits(self.characters)
        if unknown := next((it for it in (self.map, *(at.map for at in self.places)) if it and it not in maps), None):
            raise BadInput(f"unknown map {unknown!r}{Index.of('map', maps).hint(unknown)}")
        if self.open and (characters or self.devices or self.chests):
            raise BadInput("is open, so its characters and devices belong in the file's own lists")
        if player := next((who for who in characters if who.in_party), None):
            raise BadInput(f"{player.name}: needs a side, or bystander = true; the party is no part of a scene")
        free = tuple(who.having(grip=None) for who in characters)
        own = link_traps(Table(devices=self.devices, chests=read_chests(self.chests, book)))
        devices, chests = tuple(it.but(map=None) for it in own.devices), tuple(it.but(map=None) for it in own.chests)
        cast = Cast(
            characters=free, devices=devices, chests=chests, places=self._places([who.name for who in free], table)
        )
        writing = Writing(read_aloud=self.read_aloud, notes=self.notes, treasure=self.treasure)
        scene = PreparedScene(name=self.name, map=self.map, light=self.light, catalogue=self.catalogue)
        return scene.with_writing(writing).with_cast(cast)


def read_prepared(
    typed: Sequence[SceneInAFile], unattached: Mentions, companions: Mentions, table: Table, book: Book
) -> Scenes:
    """Read the prepared scenes for a table that still has names in place of ids."""
    scenes = []
    for number, each in enumerate(typed, 1):
        with locating(f"scenes[{number}]"):
            scenes.append(each.prepared(table, book))
    opened = [each.name for each in typed if each.open]
    if len(opened) > 1:
        raise BadInput("scenes: only one can be open")
    if len({spelling(each.name) for each in typed}) < len(typed):
        raise BadInput("scenes: two have the same name")
    return Scenes(open=next(iter(opened), None), unattached=unattached, companions=companions).listing(tuple(scenes))


def dump_prepared(scenes: Scenes) -> dict[str, Any]:
    """Return the file's fields for scenes whose ids have been replaced with names."""

    def written(scene: PreparedScene) -> dict[str, Any]:
        fields = {"name": scene.name, "open": scene.name == scenes.open, "map": scene.map}
        fields |= _dump_light(scene.light)
        people = {"characters": [who.written() for who in scene.cast.characters]}
        fields |= scene.writing.stored() | scene.cast.stored() | people
        closed = {} if scene.catalogue else {"catalogue": False}
        return {key: value for key, value in fields.items() if value} | closed

    lists = {"scenes": [*map(written, scenes.listed)], "unattached": scenes.unattached, "companions": scenes.companions}
    return {key: list(value) for key, value in lists.items() if value} | _dump_light(scenes.light)


def _dump_light(light: Light) -> dict[str, Any]:
    return {} if light is Light.BRIGHT else {"light": light.value}
