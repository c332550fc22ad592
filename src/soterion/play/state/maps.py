"""Maps, with their tokens and explored ground. They refer to characters and devices by id, or in a file by name.

Places are kept on the map and not on the characters, so a move changes no sheet and each map has its own.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.play.state.blobs import Kept
from soterion.play.state.chests import TypedChests
from soterion.play.state.devices import RememberedTraps
from soterion.play.state.layouts import Door, DoorLocks, Layout, RememberedLayout, TypedDoor
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.state.scenery import NO_SCENERY, RememberedScenery, Scenery
from soterion.rules.schema.enums import Light
from soterion.rules.schema.fields import Digest, Id, Model, Name, Whole
from soterion.rules.schema.places import Facing, Length, Spot, round_point
from soterion.space.explored import Explored
from soterion.space.points import Point
from soterion.space.walls import Walls


class Token(Model):
    at: Spot
    facing: Facing | None = None
    when_seen: bool = False
    """Its hidden character appears as soon as the party sees it."""
    climb_ft: Annotated[int, Field(ge=0, le=limits.MAP_FEET), Whole] = 0
    """The feet that it must still climb to leave the pit that it is in."""


class Dropped(Model):
    """Where a character's weapon lies."""

    owner: Name
    weapon: Name
    at: Spot


class Plan(Model):
    """The fields that a map has both in a file and at a table."""

    name: Name = "Map"
    width_ft: Length
    height_ft: Length
    fog: bool = False
    """Players are shown only what the party has seen."""
    light: Light = Light.BRIGHT
    """How well it is lit away from any source of light."""
    grid: Spot = (0, 0)
    """A corner of one of its 5 ft squares."""
    tokens: dict[Name, Token] = Field(default={}, max_length=limits.CHARACTERS)
    traps: dict[Name, Spot] = Field(default={}, max_length=limits.DEVICES)
    chests: dict[Name, Spot] = Field(default={}, max_length=limits.CHESTS)
    dropped: tuple[Dropped, ...] = Field(default=(), max_length=limits.CHARACTERS * limits.ITEMS)

    @property
    def size(self) -> Point:
        return self.width_ft, self.height_ft

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width_ft and 0 <= point[1] <= self.height_ft

    def off(self, point: Point) -> str:
        """Return the message for a point that is off the map."""
        return f"{list(round_point(point))} is off the map, which is {self.width_ft} by {self.height_ft} ft"


class Map(Plan):
    id: Id = ""
    picture: Digest = ""
    layout: Kept[Layout]
    kept_scenery: Kept[Scenery] | None = None
    kept_locks: Kept[DoorLocks] | None = None
    open_doors: tuple[Id, ...] = Field(default=(), max_length=limits.DOORS)
    explored: Kept[Explored] | None = None
    """What the party has seen of it under fog."""
    doors_seen: dict[Id, bool] = Field(default={}, max_length=limits.DOORS)
    """Whether each door that the party knows of was open when they last saw it."""
    scenery_seen: Kept[RememberedScenery] | None = None
    """The scenery as the party last saw it, while it has changed in a place that they have not seen again."""
    layout_seen: Kept[RememberedLayout] | None = None
    """It is set while a wall, door or window has changed in a place that the party has not seen again."""
    chests_seen: TypedChests = ()
    """The chests that were moved, renamed, hidden or removed since the party last saw them, as they were then."""
    traps_seen: RememberedTraps = ()
    """Likewise the traps that the party knew of."""

    def __hash__(self) -> int:
        return hash((self.id, self.layout, self.explored))

    @property
    def barriers(self) -> Walls:
        """The walls and the closed doors."""
        return _index_walls(self.layout, self.open_doors)[0]

    @property
    def obstacles(self) -> Walls:
        """All that stops a move or a hand: the barriers, and the windows (G13)."""
        return _index_walls(self.layout, self.open_doors)[1]

    @property
    def seen_ground(self) -> Explored:
        return self.explored.value if self.explored else Explored.nothing(self.width_ft, self.height_ft)

    @property
    def kept(self) -> tuple[Kept[Any], ...]:
        remembered = self.scenery_seen, self.layout_seen
        return tuple(filter(None, (self.layout, self.explored, self.kept_scenery, self.kept_locks, *remembered)))

    @property
    def scenery(self) -> Scenery:
        return self.kept_scenery.value if self.kept_scenery else NO_SCENERY

    def with_scenery(self, scenery: Scenery) -> "Map":
        """Return the map with other scenery. Under fog the party goes on knowing the old, until they see the new."""
        kept, seen = Kept.of(scenery) if scenery != NO_SCENERY else None, self.scenery_seen
        if kept != self.kept_scenery and self.fog and self.explored:
            seen = seen or Kept.of(RememberedScenery.of(self.scenery))
        return self.but(kept_scenery=kept, scenery_seen=seen)

    @property
    def known_traps(self) -> dict[str, Point]:
        """The places of the traps, with those that have changed out of sight where the party last saw them."""
        if not self.traps_seen:
            return self.traps
        return {key: at for key, at in (self.traps | {it.trap: it.at for it in self.traps_seen}).items() if at}

    @property
    def known_doors(self) -> dict[str, Door]:
        """The doors by their ids, with those that have changed out of sight as the party last saw them."""
        doors = self.layout.value.doors_by_id
        return doors | self.layout_seen.value.doors_by_id if self.layout_seen else doors

    def get_known_lock(self, key: str) -> Lock:
        """Return the lock of one of `known_doors`."""
        if self.layout_seen and key in self.layout_seen.value.doors_by_id:
            return self.layout_seen.value.locks.get(key, NO_LOCK)
        return self.locks.get(key, NO_LOCK)

    @property
    def locks(self) -> dict[str, Lock]:
        """By the id of each door that is more than a plain one."""
        return self.kept_locks.value.locks if self.kept_locks else {}

    @property
    def secret_doors(self) -> tuple[Door, ...]:
        return self.kept_locks.value.secret if self.kept_locks else ()

    @property
    def whole_layout(self) -> Layout:
        """The layout with the secret doors among its doors. It is for editing, and `change_layout` takes it back."""
        return _add_doors(self.layout, self.secret_doors) if self.secret_doors else self.layout.value

    @property
    def typed_doors(self) -> tuple[TypedDoor, ...]:
        """Every door as a file has it, secret ones too."""
        return tuple(
            TypedDoor.model_construct(
                **dict(self.locks.get(key, NO_LOCK)), **door._asdict(), open=key in self.open_doors
            )
            for key, door in self.whole_layout.doors_by_id.items()
        )

    def with_each_lock(self, change: Callable[[Lock], Lock]) -> "Map":
        """Change every door's lock, in a way that hides and reveals none."""
        locks = {key: change(lock) for key, lock in self.locks.items()}
        return self.but(kept_locks=DoorLocks.keep(self.whole_layout.doors, locks)) if locks != self.locks else self

    def at(self, character_id: str) -> Point | None:
        token = self.tokens.get(character_id)
        return token.at if token else None

    def beside_walls(self, point: Point) -> Point:
        """Return the point, or one next to it if it is on a wall, a window or a closed door."""
        return round_point(self.obstacles.clear_of(point, self.size))

    def with_token(self, character_id: str, **changes: Any) -> "Map":
        return self.with_tokens({character_id: changes})

    def with_tokens(self, changes: dict[str, dict[str, Any]]) -> "Map":
        old = self.tokens
        new = {key: old[key].but(**fields) if key in old else Token(**fields) for key, fields in changes.items()}
        return self.but(tokens=old | new)


@lru_cache(maxsize=64)  # Every move makes a new Map, whose walls must not be indexed again.
def _index_walls(layout: Kept[Layout], open_doors: tuple[str, ...]) -> tuple[Walls, Walls]:
    """Return the walls and closed doors, without the windows and with them."""
    closed = [door.segment for key, door in layout.value.doors_by_id.items() if key not in open_doors]
    barriers = layout.value.indexed.plus(closed)
    return barriers, barriers.plus(layout.value.windows)


@lru_cache(maxsize=16)  # Each look at a door would hash the place of every door again.
def _add_doors(layout: Kept[Layout], doors: tuple[Door, ...]) -> Layout:
    return replace(layout.value, doors=(*layout.value.doors, *doors))
