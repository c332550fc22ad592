"""`Table`, the whole state of a game at one moment. Its parts refer to each other by id."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

from soterion.play.state.checks import Asked
from soterion.play.state.chests import Chest
from soterion.play.state.clock import Clock
from soterion.play.state.devices import Device, RememberedTrap
from soterion.play.state.events import Event
from soterion.play.state.fight import Due, Fight
from soterion.play.state.maps import Map
from soterion.play.state.packs import Packs
from soterion.play.state.scenes import Scenes
from soterion.rules.characters.character import Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.rulings import Rulings
from soterion.space.points import Point, Segment


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Past:
    """An entry on the undo or redo stack, linked to the one below it."""

    events: tuple[Event, ...]
    below: "Past | Callable[[], Past | None] | None" = None
    """Storage gives a function, so that only the entries that are wanted are read."""
    number: int = 0

    @property
    def earlier(self) -> "Past | None":
        return self.below() if callable(self.below) else self.below

    def __iter__(self) -> Iterator["Past"]:
        each: Past | None = self
        while each:
            yield each
            each = each.earlier


@dataclass(frozen=True, slots=True)
class Table:
    characters: tuple[Character, ...] = ()
    clock: Clock = field(default_factory=Clock, kw_only=True)
    common: Common = field(default_factory=Common, kw_only=True)
    rulings: Rulings = field(default_factory=Rulings)
    devices: tuple[Device, ...] = ()
    chests: tuple[Chest, ...] = field(default=(), kw_only=True)
    fight: Fight | None = None
    asks: tuple[Asked, ...] = ()
    scenes: Scenes = field(default_factory=Scenes)
    packs: Packs = field(default_factory=Packs)
    map: Map | None = None
    """The map in play."""
    other_maps: tuple[Map, ...] = ()
    past: Past | None = field(default=None, compare=False, repr=False)
    """The undo stack: the actions in effect, newest first."""
    undone: Past | None = field(default=None, compare=False, repr=False)
    """The redo stack."""
    entries: int = field(default=0, compare=False, repr=False)
    """The number of entries in the log."""

    def __hash__(self) -> int:
        return hash(self.characters)

    def find(self, character_id: str | None) -> Character | None:
        for who in self.characters:
            if who.id == character_id:
                return who
        return None

    def __getitem__(self, character_id: str) -> Character:
        who = self.find(character_id)
        if who is None:
            raise KeyError(character_id)
        return who

    @property
    def party(self) -> tuple[Character, ...]:
        return tuple(who for who in self.characters if who.in_party and not who.hidden and not who.state.away)

    @property
    def living_party(self) -> list[Character]:
        return [who for who in self.party if not who.state.dead]

    def without_past(self) -> "Table":
        """Return the table with empty undo and redo stacks."""
        return replace(self, past=None, undone=None)

    @property
    def maps(self) -> tuple[Map, ...]:
        return (self.map, *self.other_maps) if self.map else self.other_maps

    def at(self, who: Character) -> Point | None:
        """Return the character's place on the map in play, if it has one."""
        return self.map.at(who.id) if self.map and not who.state.away else None

    def is_in_play(self, thing: Chest | Device) -> bool:
        """Return whether a chest or device is in play, and does not belong to a map that is put away."""
        return not thing.map or bool(self.map and self.map.id == thing.map)

    def is_known(self, device: Device) -> bool:
        """Return whether the players know of a device."""
        return not device.hidden and self.is_in_play(device) and not self._is_left_in_fog(device)

    def _is_left_in_fog(self, device: Device) -> bool:
        """Return whether a device is only on fogged maps that are put away, where nobody sees what becomes of it."""

        def holds(ground: Map) -> bool:
            return self.find_trap_site(ground, device.id) is not None

        return any(it.fog and holds(it) for it in self.other_maps) and not (self.map and holds(self.map))

    def find_trap_site(self, ground: Map, key: str) -> Segment | None:
        """Return the ends of the door that a trap is on, or else twice its own place or its chest's."""
        places = (ground.traps.get(key), *(ground.chests.get(each.id) for each in self.chests if each.trap == key))
        if at := next(filter(None, places), None):
            return at, at
        doors = (door for door, lock in ground.locks.items() if lock.trap == key)
        return next((ground.whole_layout.doors_by_id[door].segment for door in doors), None)

    def recall_trap(self, key: str) -> RememberedTrap | None:
        """Return what the party remembers of a device, if it has changed out of their sight."""
        return next((each for each in self.map.traps_seen if each.trap == key), None) if self.map else None

    def list_known_devices(self) -> list[Device]:
        """List the devices that the players know of or remember. Sorting hides which are only remembered."""
        known = {each.id: each for each in self.devices if self.is_known(each)}
        if not (self.map and self.map.fog):
            return [*known.values()]
        known |= {each.trap: each.device.but(id=each.trap) for each in self.map.traps_seen}
        missing = {each.trap for each in self.map.traps_seen if not each.site}
        return sorted((each for each in known.values() if each.id not in missing), key=lambda each: each.name)

    def is_elsewhere(self, who: Character) -> bool:
        """Return whether a character outside the party was left behind on another map."""
        left = self.map and not (who.in_party or self.map.at(who.id))
        return bool(left) and any(each.at(who.id) for each in self.other_maps)

    def must_resist(self, who: Character) -> bool:
        """Return whether the character has to roll to resist before doing anything else (E4)."""
        return any(each.resisting and each.actor == who.id for each in self.asks)

    def due(self, *, narrator: bool) -> Due | None:
        """Return the slot that the fight waits for. For players, slots of fighters they cannot see are skipped."""
        waiting = self.fight.waiting if self.fight else ()
        return next((each for each in waiting if narrator or not self[each.slot.actor].unseen), None)

    def awaited(self, *, narrator: bool) -> dict[str, Any] | None:
        """Return the fight's round, slot and actor's name, or None. The actor is None while nobody can act."""
        if not self.fight:
            return None
        due = self.due(narrator=narrator)
        return {
            "round": due.round if due and narrator else self.fight.round,
            "actor": due and self[due.slot.actor].name,
            "slot": due and due.slot.kind.value,
        }


PARTS: dict[str, Any] = {each.name: each.type for each in fields(Table) if each.compare and each.name != "characters"}
"""The type of each field that a `PartChanged` can replace. A new field is logged and undone with no further code."""
