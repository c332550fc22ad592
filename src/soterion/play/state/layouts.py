"""A map's walls, doors and windows, and the locks of its doors."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter

from soterion import limits
from soterion.errors import BadInput
from soterion.play.state.blobs import Kept, KeptRecord
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.rules.schema.fields import Id, Line
from soterion.rules.schema.places import AsList, Runs, Spot, round_point
from soterion.space import stretches
from soterion.space.points import Point, Segment
from soterion.space.stretches import LinePart
from soterion.space.wall_gaps import with_doorways, without_gaps
from soterion.space.wall_patches import without_doorways
from soterion.space.walls import Walls, exact


def split_into_segments(runs: Iterable[Iterable[Point]]) -> tuple[Segment, ...]:
    return tuple(dict.fromkeys((one, two) for run in runs for one, two in pairwise(run) if one != two))


def fence_traps(places: Iterable[Point], clear: float) -> tuple[Segment, ...]:
    """Return a square of walls around each place, `clear` feet from it, so that routes go round."""
    corners = ((-clear, -clear), (clear, -clear), (clear, clear), (-clear, clear), (-clear, -clear))
    return split_into_segments([round_point((x + east, y + south)) for east, south in corners] for x, y in places)


class Door(NamedTuple):
    start: Spot
    end: Spot
    name: Line = ""

    @property
    def id(self) -> str:
        """A hash of the door's place, which tells players nothing that they cannot see."""
        return "o" + sha256(f"{round_point(self.start)}{round_point(self.end)}".encode()).hexdigest()[:12]

    @property
    def segment(self) -> Segment:
        return self.start, self.end


class TypedDoor(Lock):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)
    other_spellings: ClassVar[dict[str, str]] = {"from": "start", "to": "end"}

    name: Line = ""
    start: Spot = Field(validation_alias="from", serialization_alias="from")
    end: Spot = Field(validation_alias="to", serialization_alias="to")
    open: bool = False

    @property
    def door(self) -> Door:
        return Door(self.start, self.end, self.name)

    def to_lock(self) -> Lock:
        return super().to_lock().but(unlocked=self.unlocked or (self.open and self.lock is not None))


TypedDoors = Annotated[tuple[TypedDoor, ...], Field(max_length=limits.DOORS), AsList]


_Segments = Annotated[tuple[tuple[Spot, Spot], ...], Field(max_length=limits.WALLS)]
_LAYOUT: TypeAdapter[tuple[tuple[Segment, ...], tuple[Door, ...], tuple[Segment, ...]]] = TypeAdapter(
    tuple[_Segments, Annotated[tuple[Door, ...], Field(max_length=limits.DOORS)], _Segments],
    config=ConfigDict(defer_build=True),
)


@dataclass(frozen=True)
class Layout:
    """Where a map's walls, doors and windows are."""

    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    windows: tuple[Segment, ...] = ()
    """Bars and railings too. They stop movement and melee, but not sight (G13)."""

    def text(self) -> str:
        """A layout with no windows is written as format 2 wrote it, so that its hash stays the same."""
        return json.dumps([self.walls, self.doors, self.windows][: 3 if self.windows else 2], separators=(",", ":"))

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(*_LAYOUT.validate_python([*json.loads(text), []][:3]))

    @property
    def openings(self) -> list[Segment]:
        return [*(door.segment for door in self.doors), *self.windows]

    def list_window_parts(self) -> tuple[LinePart, ...]:
        """List the windows, with those that meet in a straight line as one."""
        return tuple(stretches.each(stretches.of_walls(map(exact, self.windows))))

    def joined(self, size: Point, earlier: "Layout | None" = None) -> "Layout":
        """Cut a gap for each door and window, and join loose ends (G5). Walls that `earlier` had stay as they are."""
        settled = {*earlier.walls, *earlier.openings} if earlier else set()
        walls = without_gaps(with_doorways(self.walls, self.openings), self.openings, size, settled)
        if len(walls) > limits.WALLS:
            raise BadInput(f"walls: with their ends joined they are {len(walls):,}, past the limit of {limits.WALLS:,}")
        return replace(self, walls=split_into_segments(map(round_point, wall) for wall in walls))

    def hiding(self, locks: Mapping[str, Lock]) -> "Layout":
        """Return the layout with an unbroken wall in place of each door that its lock says is secret (G15)."""
        secret = [door for key, door in self.doors_by_id.items() if locks.get(key, NO_LOCK).hidden]
        if not secret:
            return self
        walls = without_doorways(self.walls, (door.segment for door in secret))
        return replace(self, walls=tuple(walls), doors=tuple(door for door in self.doors if door not in secret))

    @cached_property  # A door that opens or shuts must not have all the walls indexed again.
    def indexed(self) -> Walls:
        return Walls(self.walls)

    @cached_property  # A door's id is a hash of its place, and every view of the map asks for all of them.
    def doors_by_id(self) -> dict[str, Door]:
        return {each.id: each for each in self.doors}


class DoorLocks(KeptRecord):
    """The locks of a map's doors by their ids, and the secret doors, which are no part of its layout."""

    locks: dict[Id, Lock] = Field(default={}, max_length=limits.DOORS)
    secret: tuple[Door, ...] = Field(default=(), max_length=limits.DOORS)

    @staticmethod
    def keep(doors: Iterable[Door], locks: Mapping[str, Lock]) -> "Kept[DoorLocks] | None":
        fitted = {door: lock for door in doors if (lock := locks.get(door.id, NO_LOCK)) != NO_LOCK}
        by_id = dict(sorted((door.id, lock) for door, lock in fitted.items()))
        secret = tuple(door for door, lock in fitted.items() if lock.hidden)
        return Kept.of(DoorLocks(locks=by_id, secret=secret)) if fitted else None


def _check_line(line: stretches.Line) -> stretches.Line:
    if line[:2] <= (0, 0):
        raise BadInput("is not a line; leave out layout_seen, and the party will know the map as it is")
    return line


_FAR = 2000 * limits.MAP_FEET  # in hundredths, the distance between the farthest two places that can be typed
_Hundredths = Annotated[int, Field(ge=-_FAR, le=_FAR)]
_Line = Annotated[
    tuple[_Hundredths, _Hundredths, Annotated[int, Field(ge=-(_FAR**2), le=_FAR**2)]], AfterValidator(_check_line)
]


class RememberedLayout(KeptRecord):
    """What the party believes of doors and windows that changed out of sight. Erased walls stay in `Map.explored`."""

    doors: tuple[Door, ...] = Field(default=(), max_length=limits.DOORS)
    """The doors that they know and that are gone or changed."""
    locks: dict[Id, Lock] = Field(default={}, max_length=limits.DOORS)
    """The locks that those doors had."""
    windows: tuple[tuple[_Line, tuple[_Hundredths, _Hundredths]], ...] = Field(default=(), max_length=limits.WALLS)
    """All the windows, each as a line (a, b and c of ax + by = c) and an interval of it, in hundredths of a foot."""

    def list_window_parts(self) -> tuple[LinePart, ...]:
        return self.windows

    @cached_property  # A door's id is a hash of its place, and every view of the map asks for all of them.
    def doors_by_id(self) -> dict[str, Door]:
        return {each.id: each for each in self.doors}


def build_layout(walls: Runs, doors: TypedDoors, windows: Runs = ()) -> Layout:
    layout = Layout(split_into_segments(walls), tuple(each.door for each in doors), split_into_segments(windows))
    names = [each.name for each in doors if each.name]
    if len(layout.doors_by_id) < len(doors) or any(each.start == each.end for each in doors):
        raise BadInput("doors: each needs two ends, and a place of its own")
    if len(set(names)) < len(names):
        raise BadInput(f"doors: two are named {next(name for name in names if names.count(name) > 1)!r}")
    return layout


def build_layout_fields(walls: Runs, doors: TypedDoors, windows: Runs, size: Point) -> dict[str, Any]:
    """Return a map's `layout`, `kept_locks` and `open_doors` fields for typed walls, doors and windows."""
    layout = build_layout(walls, doors, windows).hiding(collect_locks(doors)).joined(size)
    return {"layout": Kept.of(layout), **build_door_fields(doors)}


def build_door_fields(doors: TypedDoors) -> dict[str, Any]:
    return {
        "kept_locks": DoorLocks.keep((each.door for each in doors), collect_locks(doors)),
        "open_doors": tuple(each.door.id for each in doors if each.open),
    }


def collect_locks(doors: Iterable[TypedDoor]) -> dict[str, Lock]:
    return {each.door.id: each.to_lock() for each in doors}
