"""Putting a lock or trap on a door or chest, setting a trap on the ground, and locking up with a key (T4)."""

from typing import Annotated, Literal

from soterion import limits
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action, Approach, Menu, Offered
from soterion.play.actions.goods import parcels
from soterion.play.actions.locks.reaching import reach, reach_site
from soterion.play.draft.draft import Draft
from soterion.play.effects.fittings import link_trap
from soterion.play.effects.traps import set_off_trap
from soterion.play.effects.unique_names import find_free_name, free_device_name
from soterion.play.map.lockables import Lockable, Site, find_to_use, list_lockables
from soterion.play.state.audience import has_open_numbers
from soterion.play.state.chests import Chest
from soterion.play.state.devices import Device
from soterion.rules.characters.belongings import Item
from soterion.rules.characters.character import Character
from soterion.rules.equipment import crafting, inventory
from soterion.rules.schema.content import Gear
from soterion.rules.schema.fields import Name
from soterion.rules.schema.lookups import ChestName, Names, Who
from soterion.rules.schema.places import Spot


class _HandleLock(Action):
    """The base of actions in which a character works on a door or chest within reach."""

    actor: Who
    door: Annotated[Name | None, Offered(to="nobody")] = None
    chest: Annotated[ChestName | None, Offered(to="nobody")] = None
    approach: Approach = False
    """On a map, walk within reach first."""

    for_players = True
    meets_hidden_traps = True

    def find_actor(self, draft: Draft) -> Character:
        who = draft.who(self.actor)
        draft.require_able(who)
        draft.require_free(who, "acting")
        return who


class Fit(_HandleLock):
    """Put a lock or trap on a door or chest. With neither named, set a trap on the ground."""

    do: Literal["fit"] = "fit"
    item: Annotated[Name, Names("carried trap")]
    """A lock or trap that the actor carries."""
    at: Annotated[Spot | None, Offered(to="nobody")] = None
    """Where on the map a trap is set. By default, where the actor stands."""

    label = "Set a trap"
    menu = Menu.GOODS

    def play(self, draft: Draft) -> None:
        who = self.find_actor(draft)
        draft.require(not draft.fighter(who), "That takes too long in a fight; end it first")
        _, item, kind = self._take(draft, who)
        if not (self.door or self.chest):
            self._set_on_ground(draft, who, kind)
            return
        if self.at:
            raise BadInput("at: is for a trap on the ground; leave it out for a door or chest")
        it = find_to_use(draft, self.door, self.chest)
        _require_no_known_obstacle(draft, who, it, kind)
        if not reach(draft, who, it, approach=self.approach) or (draft.seat and draft.blind):
            return
        if _meet_obstacle(draft, who := draft.table[who.id], it, kind):
            return
        who = draft.put(self._take(draft, who)[0])
        if kind.device == "lock":
            _fit_lock(draft, who, it, _find_target_number(draft, item))
            return
        trap = _add_trap(draft, who, item, kind)
        link_trap(draft, it.lock.but(trap=trap.id), it.thing.map if isinstance(it.thing, Chest) else it.map_id)
        it.store(draft, trap=trap.id)
        draft.say(f"{who.name} fits {trap.name} to {it.name}", who)

    def _take(self, draft: Draft, who: Character) -> tuple[Character, Item, Gear]:
        """Return the character without the lock or trap, that item, and its entry."""
        left, (item, *_), quantity = parcels.remove_goods(draft, who, self.item, 1)
        if not (isinstance(item, Item) and (kind := crafting.find_device(item, draft.book))):
            raise Refusal(f"{inventory.title(item, draft.book)} is neither a lock nor a trap")
        if quantity != 1:
            raise BadInput("item: only one is fitted at a time")
        return left, item, kind

    def _set_on_ground(self, draft: Draft, who: Character, kind: Gear) -> None:
        if kind.device == "lock":
            raise BadInput("A lock goes on a door or a chest; name one")
        if self.at:
            draft.find_map_holding(self.at)
            most = draft.rules.rulings.touch_reach_ft
            if not reach_site(draft, who, "That place", Site.at(self.at), most, approach=self.approach):
                return
        left, item, _ = self._take(draft, draft.table[who.id])
        trap = _add_trap(draft, draft.put(left), item, kind)
        if (ground := draft.table.map) and (at := self.at or draft.table.at(who)):
            draft.put_device(trap.but(map=ground.id))
            draft.put_map(ground.but(traps=ground.traps | {trap.id: at}))
        draft.say(f"{who.name} sets {trap.name}", who)


class LockUp(_HandleLock):
    """Lock a closed door or chest with its key."""

    do: Literal["lock-up"] = "lock-up"

    has_form = False

    def play(self, draft: Draft) -> None:
        who, it = self.find_actor(draft), find_to_use(draft, self.door, self.chest)
        if it.seems_open(draft):
            raise Refusal(f"{it.subject} is open; close it first")
        if not reach(draft, who, it, approach=self.approach) or (draft.seat and draft.blind):
            return
        # Logged and not refused, since a refusal would let a player try keys unnoticed.
        if it.open or not it.lock.opens_for(who, draft.book):
            draft.say(f"{who.name} cannot lock {it.name}", who, locked=False)
            return
        it.store(draft, unlocked=False, seems_locked=it.lock.seems_locked or not draft.is_unseen(who))
        draft.say(f"{who.name} locks {it.name}", who, locked=True)


def _find_target_number(draft: Draft, item: Item) -> int:
    """Return the target number of a lock or trap. One that was bought or found has the table's default."""
    return draft.rules.rulings.usual_lock if item.number is None else item.number


def _find_trap_in_the_way(draft: Draft, who: Character, it: Lockable, kind: Gear) -> Device | None:
    """Return the trap on a door or chest. Its maker, or whoever has the key, can fit a lock without meeting it."""
    trap = next((each for each in draft.table.devices if each.id == it.lock.trap), None)
    passes = trap and kind.device == "lock" and (trap.maker == who.id or it.lock.opens_for(who, draft.book))
    return None if passes else trap


def _require_no_known_obstacle(draft: Draft, who: Character, it: Lockable, kind: Gear) -> None:
    locked = it.lock.seems_locked if draft.seat else it.lock.locked
    draft.require(not locked, f"{it.subject} is locked; open it first")
    trap = _find_trap_in_the_way(draft, who, it, kind)
    if trap and not trap.hidden:
        disabled = (trap.as_last_seen() if draft.seat else trap).disabled
        draft.require(disabled, f"{it.subject} has {trap.name} on it; disable that first")


def _meet_obstacle(draft: Draft, who: Character, it: Lockable, kind: Gear) -> bool:
    """Find the thing locked, or set off its hidden trap. Return whether either of those stopped the character."""
    if draft.seat and it.lock.locked:
        it.store(draft, seems_locked=True)
        draft.say(f"{who.name} tries {it.name}, and it is locked", who, locked=True)
        return True
    trap = _find_trap_in_the_way(draft, who, it, kind)
    if trap and trap.hidden and not trap.disabled:
        set_off_trap(draft, trap, who, triggered=True)
        return True
    return False


def _fit_lock(draft: Draft, who: Character, it: Lockable, number: int) -> None:
    """Fit a lock, which is locked at once unless the thing stands open, and give the fitter its key."""
    keys = [each.lock.key for each in list_lockables(draft.table) if each.lock.key and each.lock.open_numbers]
    held = [item.name for owner in (who, *draft.table.party, draft.table.common.holder) for item in owner.gear]
    key = find_free_name(f"{who.name}'s key to {it.name}"[: limits.NAME_LENGTH].strip(), [*keys, *held])
    lock = it.lock.with_lock(number, key).but(unlocked=it.open, open_numbers=has_open_numbers(who))
    it.store(draft, **dict(lock if draft.is_unseen(who) else lock.but(seems_locked=lock.locked)))
    draft.put(inventory.stow_goods(who, [Item(name=key)], draft.book))
    draft.say(f"{who.name} fits a lock to {it.name}, and keeps its key", who)


def _add_trap(draft: Draft, who: Character, item: Item, kind: Gear) -> Device:
    unseen = draft.is_unseen(who)
    name = f"{who.name}'s {kind.name.lower()}"[: limits.NAME_LENGTH].strip()
    name = find_free_name(name, (each.name for each in draft.table.devices if unseen or not each.hidden))
    free_device_name(draft, name)
    trap = Device(name=name, disable=_find_target_number(draft, item), damage=kind.trap_damage, once=True, maker=who.id)
    draft.put_device(trap.but(hidden=unseen, open=has_open_numbers(who) and not unseen))
    draft.identify()
    return draft.table.devices[-1]
