"""Maps, with their tokens and explored ground. They refer to characters and devices by id, or in a file by name.

Places are kept on the map and not on the characters, so a move changes no sheet and each map has its own.
"""

from collections.abc import Callable, Mapping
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
from soterion.space.points import Point, Segment, between, length, nearest_on
from soterion.space.regions import list_explored_parts
from soterion.space.walls import Walls

_IN_A_DOORWAY = 0.4  # feet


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

    def as_it_is(self) -> "Map":
        """Return the map with the party remembering no earlier scenery, chests, traps, walls, doors or windows."""
        return self.with_layout_seen(lambda _: True).but(scenery_seen=None, chests_seen=(), traps_seen=())

    @property
    def known_doors(self) -> dict[str, Door]:
        """The doors by their ids, with those that the party remembers and that are gone."""
        doors = self.layout.value.doors_by_id
        return self.layout_seen.value.doors_by_id | doors if self.layout_seen else doors

    def get_known_lock(self, key: str) -> Lock:
        """Return the lock of one of `known_doors`."""
        if self.layout_seen and key not in self.layout.value.doors_by_id:
            return self.layout_seen.value.locks.get(key, NO_LOCK)
        return self.locks.get(key, NO_LOCK)

    def with_layout_seen(self, is_seen: Callable[[Point], bool]) -> "Map":
        """Return the map with the party knowing what has become of the walls, doors and windows at places they see."""
        if not self.layout_seen:
            return self

        def is_any_seen(segment: Segment) -> bool:
            feet = max(1, round(length(*segment)))
            return any(is_seen(between(*segment, (foot + 0.5) / feet)) for foot in range(feet))

        known, layout = self.layout_seen.value, self.layout.value
        explored = self.seen_ground.correcting(layout.walls, is_seen)
        gone = {
            key: door
            for key, door in known.doors_by_id.items()
            if key in self.doors_seen and key not in layout.doors_by_id and not is_any_seen(door.segment)
        }
        differing = {*known.windows} ^ {*layout.windows}
        unseen = {it for it in differing if list_explored_parts(it, explored) and not is_any_seen(it)}
        windows = (*(it for it in layout.windows if it not in unseen), *(it for it in known.windows if it in unseen))
        locks = {key: lock for key, lock in known.locks.items() if key in gone}
        left = RememberedLayout(doors=tuple(gone.values()), locks=locks, windows=windows[: limits.WALLS])
        return self.but(
            explored=self.explored if explored is self.seen_ground else self.explored and Kept.of(explored),
            doors_seen={key: it for key, it in self.doors_seen.items() if key in gone or key in layout.doors_by_id},
            layout_seen=Kept.of(left) if gone or unseen or any(explored.list_erased(layout.walls)) else None,
        )

    @property
    def locks(self) -> dict[str, Lock]:
        """By the id of each door that is more than a plain one."""
        return self.kept_locks.value.locks if self.kept_locks else {}

    @property
    def secret_doors(self) -> tuple[Door, ...]:
        return self.kept_locks.value.secret if self.kept_locks else ()

    @property
    def whole_layout(self) -> Layout:
        """The layout with the secret doors among its doors. It is for editing, and `with_layout` takes it back."""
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

    def with_layout(self, whole: Layout, locks: Mapping[str, Lock] | None = None) -> "Map":
        """Return the map with other walls and doors, secret ones included, and with their ends joined.

        A door keeps its lock unless `locks` has another for its id. Under fog the party goes on knowing what is erased
        until they see the place, but a new door cuts its gap in the walls that they remember.
        """
        new = self._replace_layout(whole, locks)
        if not (self.fog and self.explored):
            return new
        layout, known = new.layout.value, self.known_doors
        doorways = [door.segment for key, door in layout.doors_by_id.items() if key not in known]
        explored = self.seen_ground.correcting(
            layout.walls, lambda at: any(length(at, nearest_on(it, at)) < _IN_A_DOORWAY for it in doorways)
        )
        gone = [key for key in self.doors_seen if key not in layout.doors_by_id][: limits.DOORS - len(layout.doors)]
        remembered = RememberedLayout(
            doors=tuple(known[key] for key in gone),
            locks={
                key: lock.but(trap=None, failed_picks={})
                for key in gone
                if (lock := self.get_known_lock(key)) != NO_LOCK
            },
            windows=(self.layout_seen or self.layout).value.windows,
        )
        new = new.but(explored=Kept.of(explored), doors_seen=self.doors_seen, layout_seen=Kept.of(remembered))
        return new.with_layout_seen(lambda _: False)

    def _replace_layout(self, whole: Layout, locks: Mapping[str, Lock] | None) -> "Map":
        """Change the layout, and drop what the party knew of things now gone."""
        locks = {**self.locks, **(locks or {})}
        layout = whole.hiding(locks).joined(self.size, self.layout.value)
        return self.but(
            layout=Kept.of(layout),
            kept_locks=DoorLocks.keep(whole.doors, locks),
            open_doors=tuple(key for key in self.open_doors if key in layout.doors_by_id),
            layout_seen=None,
            explored=self.explored and Kept.of(self.seen_ground.keeping(layout.walls)),
            doors_seen={key: was_open for key, was_open in self.doors_seen.items() if key in layout.doors_by_id},
        )

    def with_lock(self, door: Door, lock: Lock) -> "Map":
        """Give a door another lock. If that hides or reveals it, so it is in the party's memory of the place too."""
        if lock.hidden == self.locks.get(door.id, NO_LOCK).hidden:
            return self.but(kept_locks=DoorLocks.keep(self.whole_layout.doors, self.locks | {door.id: lock}))
        if self.layout_seen and self.explored:
            new = self.with_layout_seen(lambda _: True).with_lock(door, lock)
            erased = self.seen_ground.list_erased(self.layout.value.walls)
            gone = self.layout_seen.value.doors_by_id
            states = {key: it for key, it in self.doors_seen.items() if key in gone or key in new.doors_seen}
            return new.but(
                explored=Kept.of(new.seen_ground.with_stretches(erased)),
                doors_seen=states | new.doors_seen,
                layout_seen=self.layout_seen,
            ).with_layout_seen(lambda _: False)
        new = self._replace_layout(self.whole_layout, {door.id: lock})
        if lock.hidden and door.id in self.doors_seen:
            walled = new.seen_ground.revealing((0, 0), self.size, [door.segment]).keeping(new.layout.value.walls)
            return new.but(explored=Kept.of(replace(new.seen_ground, stretches=walled.stretches)))
        was_seen_as_wall = not lock.hidden and new.explored != self.explored
        return new.but(doors_seen=new.doors_seen | {door.id: False}) if was_seen_as_wall else new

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
