"""The Narrator's work on doors and chests: placing, locking, hiding, trapping and removing them."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from soterion.errors import Refusal
from soterion.names import listed, spelling
from soterion.play.actions.base import Action, Offered
from soterion.play.actions.locks.opening import is_in_view, shut
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects import fittings
from soterion.play.effects.fog import remember_trap
from soterion.play.effects.scene_cast import remove_from_table
from soterion.play.map.known_layout import change_layout
from soterion.play.map.lockables import Lockable, collect_fitted_traps, find_chest, find_door, put_chest
from soterion.play.state.chests import Chest, ChestFields
from soterion.play.state.devices import TargetNumber
from soterion.play.state.layouts import Door
from soterion.play.state.locks import Lock
from soterion.play.views.chests import remember_chest
from soterion.rules.characters.belongings import Items, Weapons
from soterion.rules.schema.fields import Line, Name, locating
from soterion.rules.schema.lookups import ChestName, DeviceName, MapName
from soterion.rules.schema.money import Money
from soterion.rules.schema.places import AsList, Spot

_Unoffered = Offered(to="nobody")


def _fit_trap(draft: Draft, name: str, map_id: str | None, *, instead_of: str | None = None) -> str | None:
    """Take a device off the ground so that it can go on a door or chest of this map, and return its id."""
    device = draft.device(name)
    if device.id != instead_of and device.id in collect_fitted_traps(draft.table):
        raise Refusal(f"{device.name} is already on another door or chest")
    remember_trap(draft, device)
    return fittings.link_trap(draft, Lock(trap=device.id), map_id).trap


def _describe_lock(lock: Lock) -> dict[str, Any]:
    """Return each of a lock's settings as its wording for the log, with its value."""
    return {
        "locked" if lock.locked else "unlocked": lock.locked,
        "no lock" if lock.lock is None else f"lock {lock.lock}": lock.lock,
        f"key: {lock.key}" if lock.key else "no key": lock.key,
        f"sturdiness {'by ruling' if lock.sturdiness is None else lock.sturdiness}": lock.sturdiness,
        "trapped" if lock.trap else "no trap": lock.trap,
        f"secret ({lock.secret} to find)" if lock.hidden else "not secret": lock.secret,
        f"numbers {'shown' if lock.open_numbers else 'not shown'}": lock.open_numbers,
    }


class _EditLock(Action):
    """The fields that editing a door and editing a chest share. Only those that are given change."""

    locked: bool | None = None
    """Locking it shuts it, and gives it the table's usual lock if it has none."""
    hidden: bool | None = None
    """Hiding it shuts it, and gives it the table's usual `secret` number. False reveals it."""
    lock: TargetNumber | None = None
    """The target number for picking it. A first lock starts locked."""
    key: Name | None = None
    sturdiness: TargetNumber | None = None
    trap: DeviceName | None = None
    """A device on the table. An earlier trap is removed."""
    secret: TargetNumber | None = None
    """The target number for finding it. Giving one hides it."""
    open_numbers: bool | None = None
    """Players who have found it locked may see the numbers for picking and breaking it."""
    reset: Annotated[tuple[Literal["lock", "key", "sturdiness", "trap"], ...], Field(max_length=4), AsList] = ()
    """The fields to empty."""

    has_form = False
    prepares = True

    def _make_lock(self, draft: Draft, old: Lock, map_id: str | None) -> Lock:
        rulings, fields = draft.rules.rulings, ("lock", "key", "sturdiness", "secret", "open_numbers")
        new = old.but(**dict.fromkeys(self.reset)).but(**{"key": None} if "lock" in self.reset else {})
        new = new.but(**{field: value for field in fields if (value := getattr(self, field)) is not None})
        if new.lock is None and (self.locked or new.key):
            new = new.but(lock=rulings.usual_lock)
        if self.hidden is not None and self.hidden != new.hidden:
            new = new.but(secret=rulings.usual_secret if self.hidden else None)
        locked = (old.locked or old.lock is None) if self.locked is None else self.locked
        return new.but(
            unlocked=new.lock is not None and not locked,
            failed_picks=old.failed_picks if new.lock == old.lock else {},
            trap=_fit_trap(draft, self.trap, map_id, instead_of=old.trap) if self.trap else new.trap,
        )

    def change_lock(self, draft: Draft, it: Lockable, map_id: str | None) -> list[str]:
        """Change the lock, and return the changes in words."""
        old, new = it.lock, self._make_lock(draft, it.lock, map_id)
        if old.trap and new.hidden and not old.hidden:
            remember_trap(draft, draft.device(old.trap))
        if it.open and (new.locked or new.hidden):
            it = shut(draft, None, it)
        it = it.store(draft, **dict(new))
        if old.hidden and not new.hidden and is_in_view(draft, it):
            draft.say(f"{it.thing.name or 'A secret door'} is revealed")
        pairs = zip(_describe_lock(new).items(), _describe_lock(old).values(), strict=True)
        return [words for (words, now), was in pairs if now != was]


def _log_changes(draft: Draft, it: Lockable, changes: list[str]) -> None:
    if not changes:
        raise Refusal(f"That would change nothing about {it.thing.name or 'that door'}")
    draft.say(f"{it.thing.name or 'A door'}: {listed(changes)}", audience=Readers.NARRATOR)


class EditDoor(_EditLock):
    """Lock, unlock, hide, reveal, rename or trap a door. Players are told only of what they see."""

    do: Literal["edit-door"] = "edit-door"
    door: Name
    map: MapName | None = None
    """By default, the one in play."""
    name: Line | None = None

    def play(self, draft: Draft) -> None:
        it = find_door(draft, self.door, draft.map(self.map))
        assert isinstance(it.thing, Door)
        changes = self.change_lock(draft, it, it.map_id)
        if self.name is not None and self.name != it.thing.name:
            ground, key = draft.map(it.map_id), it.thing.id
            whole = ground.whole_layout
            if self.name and any(spelling(d.name) == spelling(self.name) for d in whole.doors if d.id != key):
                raise Refusal(f"Another door is called {self.name}")
            doors = tuple(door._replace(name=self.name) if door.id == key else door for door in whole.doors)
            draft.put_map(change_layout(ground, replace(whole, doors=doors)))
            changes.append(f"now called {self.name}" if self.name else "no name")
        _log_changes(draft, it, changes)


def _put_on_map(draft: Draft, chest: Chest, at: Spot | None, map_name: str | None) -> Chest:
    """Store a chest at a place, or off the map if `at` is None. The party learns of the place when they see it."""
    ground = draft.find_map_holding(at, map_name) if at else None
    if ground and at and ground.barriers.touches(at):
        raise Refusal(f"{list(at)} is on a wall or a closed door; choose a place beside it")
    if ground:
        chest = chest.but(map=ground.id if map_name or chest.map or not draft.table.scenes.open else None)
    elif map_name:
        chest = chest.but(map=draft.map(map_name).id)
    chest = put_chest(draft, fittings.link_trap(draft, chest.but(seen_open=None), chest.map))
    for each in draft.table.maps:
        others = {key: place for key, place in each.chests.items() if key != chest.id}
        draft.put_map(each.but(chests=others | {chest.id: at} if ground and each.id == ground.id else others))
    return chest


class PlaceChest(Action, ChestFields):
    """Add a chest, or any other container, with or without a place on a map."""

    do: Literal["place-chest"] = "place-chest"
    name: Name = "Chest"
    """If the name is taken, a number is added to it."""
    trap: DeviceName | None = None
    """A device on the table, which goes off on whoever forces the chest."""
    at: Annotated[Spot | None, _Unoffered] = None
    map: Annotated[MapName | None, _Unoffered] = None
    """The map that it belongs to. By default it belongs to the open scene, and `at` is on the map in play."""

    has_form = False
    prepares = True
    preparable = True

    def play(self, draft: Draft) -> None:
        with locating():
            chest = Chest.model_construct(**{it: getattr(self, it) for it in ChestFields.model_fields}).tidied(
                draft.book
            )
        chest = chest.but(trap=self.trap and _fit_trap(draft, self.trap, None))
        chest = fittings.name_chest(draft, _put_on_map(draft, chest, self.at, self.map))
        seen = is_in_view(draft, Lockable.of_chest(put_chest(draft, chest), draft.table))
        draft.say(f"{chest.name} is here", audience=players_if(seen), chest=chest.id)


class EditChest(_EditLock):
    """Change a chest's name, place, lock or contents, or hide or reveal it. Players are told only of what they see."""

    do: Literal["edit-chest"] = "edit-chest"
    chest: ChestName
    name: Name | None = None
    money: Money | None = None
    goods: Items | None = None
    """Replaces all its goods and weapons. It may name listed weapons."""
    weapons: Weapons | None = None
    """Weapons with figures of their own. Given alone, they replace only its weapons."""
    at: Spot | None = None
    map: MapName | None = None
    """The map that `at` is on, and that the chest then belongs to. By default, its own or the one in play."""
    off: bool = False
    """Take it off its map, so that it has no place."""

    preparable = True

    def _fill(self, draft: Draft, chest: Chest) -> Chest:
        chest = chest if self.money is None else chest.but(money=self.money)
        if self.goods is not None:
            return chest.but(goods=self.goods, weapons=self.weapons or ()).tidied(draft.book)
        return chest if self.weapons is None else chest.but(weapons=self.weapons)

    def play(self, draft: Draft) -> None:
        it = find_chest(draft, self.chest)
        old = it.thing
        assert isinstance(old, Chest)
        if self.at or self.off or self.name not in (None, old.name) or self.hidden or self.secret is not None:
            draft.table = remember_chest(draft.table, old)
            if old.trap:
                remember_trap(draft, draft.device(old.trap))
        new, changes = self._fill(draft, old), []
        if new.contents.without_ids() != old.contents.without_ids():
            changes.append("other contents")
        if self.at or self.off:
            lying_on = next((ground.id for ground in draft.table.other_maps if old.id in ground.chests), None)
            new = _put_on_map(draft, new, None if self.off else self.at, self.map or lying_on)
            changes.append("taken off the map" if self.off else "moved")
        if self.name and self.name != old.name:
            new = fittings.name_chest(draft, new.but(name=self.name))
            changes.append(f"now called {new.name}")
        changes += self.change_lock(draft, Lockable.of_chest(put_chest(draft, new), draft.table), new.map)
        _log_changes(draft, it, changes)


class RemoveChest(Action):
    """Remove a chest, with its contents and its trap."""

    do: Literal["remove-chest"] = "remove-chest"
    chest: ChestName

    has_form = False
    prepares = True
    preparable = True

    def play(self, draft: Draft) -> None:
        it = find_chest(draft, self.chest)
        draft.say(f"{it.name} is gone", audience=players_if(is_in_view(draft, it)))
        assert isinstance(it.thing, Chest)
        if it.thing.trap:
            remember_trap(draft, draft.device(it.thing.trap))
        draft.table = remove_from_table(remember_chest(draft.table, it.thing), {it.thing.id})


class RemoveDevice(Action):
    """Remove a device, also from a door or chest."""

    do: Literal["remove-device"] = "remove-device"
    device: DeviceName

    has_form = False
    prepares = True
    preparable = True

    def play(self, draft: Draft) -> None:
        device = draft.device(self.device)
        known = not remember_trap(draft, device) and draft.table.is_known(device)
        draft.table = remove_from_table(draft.table, {device.id})
        draft.change(chests=tuple(it.but(trap=None) if it.trap == device.id else it for it in draft.table.chests))
        for ground in draft.table.maps:
            draft.put_map(ground.with_each_lock(lambda it: it.but(trap=None) if it.trap == device.id else it))
        draft.say(f"{device.name} is gone", audience=players_if(known))
