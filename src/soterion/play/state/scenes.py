"""Prepared scenes: their text, treasure, characters and devices.

The table holds only a hash of their list, so a hundred scenes cost an action nothing. Characters outside the party who
are on the table belong to the open scene. A closed scene stores its own in a `Cast`.
"""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from soterion import limits
from soterion.play.state.blobs import Kept, KeptRecord
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.play.state.maps import Dropped, Token
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Digest, Id, Model, Name, Text
from soterion.rules.schema.money import Money
from soterion.rules.schema.places import Length, Spot

Mentions = Annotated[tuple[Name, ...], Field(max_length=limits.CHARACTERS + limits.DEVICES + limits.CHESTS)]


class SceneTreasure(Model):
    money: Money = Money(0)
    goods: tuple[Item, ...] = Field(default=(), max_length=limits.ITEMS)

    def __bool__(self) -> bool:
        return bool(self.money or self.goods)


class Writing(KeptRecord):
    """A scene's text and treasure."""

    read_aloud: Text = ""
    notes: Text = ""
    treasure: SceneTreasure = SceneTreasure()


class Places(Model):
    """Where a closed scene's characters and devices were on one map, by name."""

    map: Name
    width_ft: Length
    """The map's width when the scene was closed, since the map may be rescaled."""
    tokens: dict[Name, Token] = Field(default={}, max_length=limits.CHARACTERS)
    traps: dict[Name, Spot] = Field(default={}, max_length=limits.DEVICES)
    chests: dict[Name, Spot] = Field(default={}, max_length=limits.CHESTS)
    dropped: tuple[Dropped, ...] = Field(default=(), max_length=limits.CHARACTERS * limits.ITEMS)


class Cast(KeptRecord):
    """The characters, devices and chests of a closed scene."""

    characters: tuple[Character, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    chests: tuple[Chest, ...] = Field(default=(), max_length=limits.CHESTS)
    places: tuple[Places, ...] = Field(default=(), max_length=limits.MAPS)

    def __bool__(self) -> bool:
        return bool(self.characters or self.devices or self.chests)


class PreparedScene(Model):
    id: Id = ""
    name: Name
    picture: Digest = ""
    map: Name | None = None
    """The scene's map. It is ignored if that map has been removed."""
    light: Light = Light.BRIGHT
    """How well it is lit, for whatever has no place on a map."""
    catalogue: bool = True
    """Players may trade with the general catalogue. `add-scene` starts it closed."""
    kept_writing: Kept[Writing] | None = None
    kept_cast: Kept[Cast] | None = None

    @property
    def writing(self) -> Writing:
        return self.kept_writing.value if self.kept_writing else Writing()

    @property
    def cast(self) -> Cast:
        return self.kept_cast.value if self.kept_cast else Cast()

    def with_writing(self, writing: Writing) -> "PreparedScene":
        return self.but(kept_writing=Kept.of(writing) if writing != Writing() else None)

    def with_cast(self, cast: Cast) -> "PreparedScene":
        return self.but(kept_cast=Kept.of(cast) if cast else None)


class SceneList(KeptRecord):
    scenes: tuple[PreparedScene, ...] = Field(max_length=limits.SCENES)


class Acquaintance(Model):
    """A person as the players last saw them."""

    id: Id
    name: Name
    description: Text = ""
    portrait: Digest = ""
    scene: Name | Literal[""] = ""
    """The name that the scene had then."""


class Acquaintances(KeptRecord):
    people: tuple[Acquaintance, ...] = Field(max_length=limits.SCENES * limits.CHARACTERS)


class Scenes(Model):
    kept_list: Kept[SceneList] | None = None
    open: Name | None = None
    unattached: Mentions = ()
    """Characters and devices hidden while no scene was open. They stay on the table while they are hidden."""
    companions: Mentions = ()
    """Characters who came with the party from an earlier scene."""
    light: Light = Light.BRIGHT
    """The light while no scene is open."""
    kept_met: Kept[Acquaintances] | None = None
    """Those whom the party has met. They are apart from the casts, so that preparing a scene tells players nothing."""

    @property
    def met(self) -> tuple[Acquaintance, ...]:
        return self.kept_met.value.people if self.kept_met else ()

    @property
    def listed(self) -> tuple[PreparedScene, ...]:
        return self.kept_list.value.scenes if self.kept_list else ()

    def find(self, scene_id: str | None) -> PreparedScene | None:
        return next((each for each in self.listed if each.id == scene_id), None) if scene_id else None

    @property
    def present(self) -> PreparedScene | None:
        return self.find(self.open)

    @property
    def present_light(self) -> Light:
        return scene.light if (scene := self.present) else self.light

    @property
    def has_catalogue(self) -> bool:
        """Whether players may trade with the general catalogue now."""
        return scene.catalogue if (scene := self.present) else True

    def listing(self, scenes: tuple[PreparedScene, ...]) -> "Scenes":
        """Replace the list of scenes."""
        return self.but(kept_list=Kept.of(SceneList(scenes=scenes)) if scenes else None)

    def with_scene(self, scene: PreparedScene) -> "Scenes":
        return self.listing(tuple(scene if each.id == scene.id else each for each in self.listed))

    @property
    def kept(self) -> Iterator[Kept[Any]]:
        parts = (part for each in self.listed for part in (each.kept_writing, each.kept_cast))
        return filter(None, (self.kept_list, self.kept_met, *parts))
