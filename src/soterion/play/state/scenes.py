"""The scenes that a Narrator prepares. The state holds only a hash of their list, and says which one is open.

Whoever is on the table outside the party belongs to the open scene. The others' people and devices are put away.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.play.state.blobs import Kept, KeptRecord
from soterion.play.state.devices import Device
from soterion.play.state.maps import Dropped, Token
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.schema.fields import Digest, Id, Model, Name, Text
from soterion.rules.schema.money import Money
from soterion.rules.schema.places import Length, Spot

Mentions = Annotated[tuple[Name, ...], Field(max_length=limits.CHARACTERS + limits.DEVICES)]


class SceneTreasure(Model):
    money: Money = Money(0)
    goods: tuple[Item, ...] = Field(default=(), max_length=limits.ITEMS)

    def __bool__(self) -> bool:
        return bool(self.money or self.goods)


class Writing(KeptRecord):
    """What the Narrator has written of a scene."""

    read_aloud: Text = ""
    notes: Text = ""
    treasure: SceneTreasure = SceneTreasure()


class Places(Model):
    """Where those who are put away were on one map. It mentions them by name, which cannot change meanwhile."""

    map: Name
    width_ft: Length
    """The map's at that time, since it may be given another scale."""
    tokens: dict[Name, Token] = Field(default={}, max_length=limits.CHARACTERS)
    traps: dict[Name, Spot] = Field(default={}, max_length=limits.DEVICES)
    dropped: tuple[Dropped, ...] = Field(default=(), max_length=limits.CHARACTERS * limits.ITEMS)


class Cast(KeptRecord):
    """The people and devices of a scene that is not open."""

    characters: tuple[Character, ...] = Field(default=(), max_length=limits.CHARACTERS)
    devices: tuple[Device, ...] = Field(default=(), max_length=limits.DEVICES)
    places: tuple[Places, ...] = Field(default=(), max_length=limits.MAPS)

    def __bool__(self) -> bool:
        return bool(self.characters or self.devices)


class PreparedScene(Model):
    id: Id = ""
    name: Name
    picture: Digest = ""
    map: Name | None = None
    """One that has been removed counts as none."""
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

    @cached_property
    def by_id(self) -> dict[str, PreparedScene]:
        return {each.id: each for each in self.scenes}


class Scenes(Model):
    kept_list: Kept[SceneList] | None = None
    open: Name | None = None
    unattached: Mentions = ()
    """What was hidden while no scene was open. It stays on the table for as long as it is hidden."""
    companions: Mentions = ()
    """Those who came along to the open scene."""

    @property
    def listed(self) -> tuple[PreparedScene, ...]:
        return self.kept_list.value.scenes if self.kept_list else ()

    def find(self, scene_id: str | None) -> PreparedScene | None:
        return self.kept_list.value.by_id.get(scene_id) if self.kept_list and scene_id else None

    @property
    def present(self) -> PreparedScene | None:
        return self.find(self.open)

    def listing(self, scenes: tuple[PreparedScene, ...]) -> "Scenes":
        return self.but(kept_list=Kept.of(SceneList(scenes=scenes)) if scenes else None)

    def with_scene(self, scene: PreparedScene) -> "Scenes":
        return self.listing(tuple(scene if each.id == scene.id else each for each in self.listed))

    @property
    def kept(self) -> Iterator[Kept[Any]]:
        parts = (part for each in self.listed for part in (each.kept_writing, each.kept_cast))
        return filter(None, (self.kept_list, *parts))
