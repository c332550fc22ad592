"""`Lockable`, a common interface to doors and chests, and looking them up as the viewer knows them."""

from dataclasses import dataclass, replace

from soterion.errors import BadInput, Refusal
from soterion.names import Index
from soterion.play.draft.draft import Draft
from soterion.play.map.known_layout import change_lock
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.play.state.ids import is_id
from soterion.play.state.layouts import Door
from soterion.play.state.locks import NO_LOCK, Lock
from soterion.play.state.maps import Map
from soterion.play.state.table import Table
from soterion.play.views.chests import is_here, recall_chests, view_chest
from soterion.space.points import Point, Segment, between, length, nearest_on
from soterion.space.walls import Walls

_ALONG_A_DOOR = (0.5, 0.1, 0.9)
_AT_THE_DOOR = 0.25  # feet; a line to a closed door stops just short of it


@dataclass(frozen=True, slots=True)
class Site:
    """Where a door, chest or trap is. For all but a door, the two ends are one point."""

    ends: Segment

    @staticmethod
    def at(point: Point | None) -> "Site | None":
        return Site((point, point)) if point else None

    @property
    def is_point(self) -> bool:
        return self.ends[0] == self.ends[1]

    def nearest_to(self, point: Point) -> Point:
        return self.ends[0] if self.is_point else nearest_on(self.ends, point)

    def is_in_line(self, point: Point, walls: Walls) -> bool:
        if self.is_point:
            return not walls.blocks(point, self.ends[0])
        marks = (between(*self.ends, share) for share in _ALONG_A_DOOR)
        return any(length(walls.stop(point, mark), mark) <= _AT_THE_DOOR for mark in marks)


@dataclass(frozen=True, slots=True)
class Lockable:
    """A snapshot of a door or a chest. For a door, `map_id` is the id of its map."""

    thing: Door | Chest
    lock: Lock
    open: bool
    site: Site | None
    map_id: str = ""
    gone: bool = False
    """The player remembers it at this site, but it has since been moved or removed."""

    @staticmethod
    def of_door(door: Door, ground: Map) -> "Lockable":
        lock = ground.locks.get(door.id, NO_LOCK)
        return Lockable(door, lock, door.id in ground.open_doors, Site(door.segment), ground.id)

    @staticmethod
    def of_chest(chest: Chest, table: Table) -> "Lockable":
        site = Site.at(table.map.chests.get(chest.id) if table.map else None)
        return Lockable(chest, chest.to_lock(), chest.open, site)

    @property
    def name(self) -> str:
        """Its name within a sentence."""
        return self.thing.name or "a door"

    @property
    def subject(self) -> str:
        """Its name at the start of a sentence."""
        return self.thing.name or "That door"

    def seems_open(self, draft: Draft) -> bool:
        """Return whether it is open, as far as the draft's viewer knows."""
        if not draft.seat or self.gone:
            return self.open
        if isinstance(self.thing, Chest):
            seen = view_chest(self.thing, draft.table, draft.rules, narrator=False)
            return bool(seen and seen.open)
        ground = draft.map(self.map_id)
        return ground.doors_seen.get(self.thing.id, False) if ground.fog else self.open

    def store(self, draft: Draft, *, is_open: bool | None = None, **changes: object) -> "Lockable":
        """Store changes to its lock, and return the new snapshot. Opening it also unlocks and reveals it."""
        lock = self.lock.but(**changes)
        if is_open:
            lock = lock.but(unlocked=lock.lock is not None, secret=None)
        is_open = self.open if is_open is None else is_open
        if isinstance(self.thing, Chest):
            now = next(each for each in draft.table.chests if each.id == self.thing.id)
            return replace(self, thing=put_chest(draft, now.but(**dict(lock), open=is_open)), lock=lock, open=is_open)
        ground, key = draft.map(self.map_id), self.thing.id
        ground = change_lock(ground, self.thing, lock) if lock != self.lock else ground
        if is_open != (key in ground.open_doors):
            others = tuple(each for each in ground.open_doors if each != key)
            ground = ground.but(open_doors=(*others, key) if is_open else others)
        draft.put_map(ground)
        return replace(self, lock=lock, open=is_open)


def put_chest(draft: Draft, chest: Chest) -> Chest:
    """Store a chest, or add it if it has no id yet. Return it as it is stored."""
    if chest.id:
        draft.change(chests=tuple(chest if each.id == chest.id else each for each in draft.table.chests))
        return chest
    draft.change(chests=(*draft.table.chests, chest))
    draft.identify()
    return draft.table.chests[-1]


def find_door(draft: Draft, name: str, ground: Map) -> Lockable:
    """Find a door by id or name. A door that a player has not seen gives the same error as one that does not exist."""
    doors, fogged = (ground.layout.value if draft.seat else ground.whole_layout).doors_by_id, draft.seat and ground.fog
    remembered = ground.known_doors
    known = {key: remembered[key] for key in ground.doors_seen} if fogged else doors
    named = Index("door", {door.name: door for door in known.values() if door.name})
    if not (door := known.get(name) or named.get(name)):
        raise Refusal(f"There is no door called {name!r}{named.hint(name)}")
    is_preview = draft.blind or draft.dice is None  # a preview shows what the player expects, not what is there
    is_outdated = fogged and ground.layout_seen and door.id in ground.layout_seen.value.doors_by_id
    if door.id in doors and not (is_outdated and is_preview):
        return Lockable.of_door(door, ground)
    lock, was_open = ground.get_known_lock(door.id), ground.doors_seen[door.id]
    return Lockable(door, lock, was_open, Site(door.segment), ground.id, gone=not is_preview)


def find_chest(draft: Draft, name: str) -> Lockable:
    """Find a chest by id or typed name, as `find_door` does. A player names it as the party remembers it."""
    table = recall_chests(draft.table) if draft.seat else draft.table
    known = [each for each in table.chests if view_chest(each, table, draft.rules, narrator=not draft.seat)]
    named = Index("chest", {each.name: each for each in sorted(known, key=lambda each: each.name)})
    chest = next((each for each in known if each.id == name), None) or named.get(name)
    if not chest:
        raise Refusal(
            "That chest is no longer here" if is_id(name) else f"There is no chest called {name!r}{named.hint(name)}"
        )
    draft.resolved["chest", name] = chest.id
    found = Lockable.of_chest(chest, table)
    if draft.blind or draft.dice is None:
        draft.table = table  # a preview is never saved, so it can use the chests as the player remembers them
    elif chest not in draft.table.chests:
        real = next((each for each in draft.table.chests if each.id == chest.id and each.seen_open is not None), None)
        return Lockable.of_chest(real, draft.table) if real else replace(found, gone=True)
    return found


def find_to_use(draft: Draft, door: str | None, chest: str | None) -> Lockable:
    """Find the door or chest that a character acts on. It has to be in play, and to have been found."""
    if bool(door) == bool(chest):
        raise BadInput("Name either a door or a chest")
    found = find_door(draft, door, draft.map()) if door else find_chest(draft, str(chest))
    if isinstance(found.thing, Chest) and not found.gone:
        draft.require(is_here(found.thing, draft.table), f"{found.subject} is on another map")
    draft.require(not found.lock.hidden, f"{found.subject} is secret, and has not been found")
    return found


def list_lockables(table: Table) -> list[Lockable]:
    """List the chests in play, and the doors on the map in play that have a lock, trap or other setting."""
    ground = table.map
    doors = ground.whole_layout.doors_by_id if ground and ground.kept_locks else {}
    return [
        *(Lockable.of_door(door, ground) for key, door in doors.items() if ground and key in ground.locks),
        *(Lockable.of_chest(each, table) for each in table.chests if is_here(each, table)),
    ]


def list_holders(table: Table, device: Device) -> list[Lockable]:
    """List the doors and chests in play that have this trap."""
    return [each for each in list_lockables(table) if each.lock.trap == device.id]


def collect_fitted_traps(table: Table) -> set[str]:
    """Return the ids of the devices that are on a door or chest, in play or not."""
    locks = (*table.chests, *(lock for ground in table.maps for lock in ground.locks.values()))
    return {each.trap for each in locks if each.trap}
