"""What a map has besides its walls: floors, ground, lights, props, labels and pins. It is stored by its hash."""

from collections.abc import Callable
from typing import Annotated, Self

from pydantic import Field, model_validator

from soterion import limits
from soterion.errors import BadInput
from soterion.play.state.blobs import KeptRecord
from soterion.rules.schema.enums import Ground
from soterion.rules.schema.fields import Line, Model, Name, Text, Whole, Word
from soterion.rules.schema.places import AsList, Spot
from soterion.space.points import Point

_USUAL_DEPTH_FT = 10
Outline = Annotated[tuple[Spot, ...], Field(min_length=3, max_length=limits.AREA_CORNERS), AsList]


class Patch(Model):
    """An area of bad ground, or a pit (G12). Where two overlap, the later one counts."""

    kind: Ground
    corners: Outline
    depth_ft: Annotated[int, Field(ge=0, le=limits.MAP_FEET), Whole] = 0
    """Of a pit. By default it is 10."""

    @model_validator(mode="after")
    def _refuse_depth(self) -> Self:
        if self.depth_ft and self.kind is not Ground.PIT:
            raise BadInput("depth_ft: only a pit has a depth")
        return self

    @property
    def depth(self) -> int:
        """The feet that one falls into it, which is 0 unless it is a pit."""
        return (self.depth_ft or _USUAL_DEPTH_FT) if self.kind is Ground.PIT else 0


class Lamp(Model):
    """A source of light that stays in its place (G10)."""

    name: Line = ""
    at: Spot
    light_ft: Annotated[int, Field(ge=1, le=limits.LIGHT_FEET), Whole] = 20
    """It is bright this far, and dim twice as far."""
    lit: bool = True


class PropKind(Word):
    ALTAR = "altar"
    BARREL = "barrel"
    BED = "bed"
    BONES = "bones"
    BOOKS = "books"
    COLUMN = "column"
    CRATE = "crate"
    RUBBLE = "rubble"
    STAIRS = "stairs"
    STATUE = "statue"
    TABLE = "table"
    TREE = "tree"


class Prop(Model):
    """Something to look at. It stops nothing."""

    kind: PropKind
    at: Spot


class Label(Model):
    """Words on the map, which players read too."""

    text: Name
    at: Spot


class Pin(Model):
    """The Narrator's numbered note on a place. Players never learn of it."""

    number: Annotated[int, Field(ge=1, le=limits.MAP_MARKS), Whole]
    name: Line = ""
    note: Text = ""
    at: Spot


class SceneryFields(Model):
    """The scenery's fields, which a map in a file and the action that adds a map have too."""

    floors: Annotated[tuple[Outline, ...], Field(max_length=limits.AREAS), AsList] = ()
    """The corners of each room and corridor. They may overlap. On a map that has any, all else is rock."""
    ground: Annotated[tuple[Patch, ...], Field(max_length=limits.AREAS), AsList] = ()
    lights: Annotated[tuple[Lamp, ...], Field(max_length=limits.LIGHTS), AsList] = ()
    props: Annotated[tuple[Prop, ...], Field(max_length=limits.MAP_MARKS), AsList] = ()
    labels: Annotated[tuple[Label, ...], Field(max_length=limits.MAP_MARKS), AsList] = ()
    pins: Annotated[tuple[Pin, ...], Field(max_length=limits.MAP_MARKS), AsList] = ()

    def to_scenery(self) -> "Scenery":
        return Scenery(**{field: getattr(self, field) for field in SceneryFields.model_fields})


class Scenery(KeptRecord, SceneryFields):
    def with_places(self, move: Callable[[Point], Point]) -> "Scenery":
        """Return the scenery with every place in it moved, as when the map is scaled."""
        marks = ("lights", "props", "labels", "pins")
        return self.but(
            floors=tuple(tuple(map(move, each)) for each in self.floors),
            ground=tuple(each.but(corners=tuple(map(move, each.corners))) for each in self.ground),
            **{field: tuple(each.but(at=move(each.at)) for each in getattr(self, field)) for field in marks},
        )


NO_SCENERY = Scenery()


class RememberedPatch(Model):
    """An area as the party last saw it."""

    kind: Ground | None = None
    """None for firm ground."""
    corners: Outline
    depth: Annotated[int, Field(ge=0, le=limits.MAP_FEET), Whole] = 0


class RememberedScenery(KeptRecord):
    """Scenery as the party last saw it. Only what is on explored ground counts, and of two areas the later one."""

    floors: tuple[Outline, ...] = ()
    ground: tuple[RememberedPatch, ...] = ()
    lights: tuple[Lamp, ...] = ()
    props: tuple[Prop, ...] = ()
    labels: tuple[Label, ...] = ()

    @classmethod
    def of(cls, scenery: Scenery) -> Self:
        ground = tuple(RememberedPatch(kind=it.kind, corners=it.corners, depth=it.depth) for it in scenery.ground)
        return cls(
            floors=scenery.floors, ground=ground, lights=scenery.lights, props=scenery.props, labels=scenery.labels
        )
