"""Placing, springing and disabling devices (S6)."""

from typing import Annotated, Literal

from soterion.errors import Forbidden
from soterion.play.actions.base import Action, Approach, Menu, Move, Offered
from soterion.play.actions.locks.reaching import logging_refusals_on_arrival, reach_site
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects.fog import remember_trap
from soterion.play.effects.traps import set_off_trap, spring_trap
from soterion.play.map.lockables import Site, collect_fitted_traps, list_holders
from soterion.play.state.devices import Device, Mechanism, RememberedTrap
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.checks.difficulty import read_base
from soterion.rules.schema.enums import Category, Origin
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import DeviceName, Who
from soterion.rules.schema.places import Spot
from soterion.rules.terms import Term
from soterion.space.points import length


class PlaceDevice(Action, Mechanism):
    """Place a trap that nobody in the scene made, or rewrite the device of exactly that name."""

    do: Literal["place-device"] = "place-device"
    hidden: bool = True
    """Players do not know that it is there."""
    disabled: Annotated[bool, Offered(to="nobody")] = False
    at: Annotated[Spot | None, Offered(to="nobody")] = None
    """Its place on the map in play, where it goes off on whoever passes."""

    label = "Place a trap"
    menu = Menu.SCENE
    preparable = True
    prepares = True

    def play(self, draft: Draft) -> None:
        located(lambda: read_base(self.resist, {}), "resist")
        earlier, home = next(((it.id, it.map) for it in draft.table.devices if it.name == self.name), ("", None))
        unseen = bool(earlier) and remember_trap(draft, draft.device(earlier))
        draft.put_device(
            Device(id=earlier, map=home, **{field: getattr(self, field) for field in Mechanism.model_fields})
        )
        if self.at:
            draft.identify()
            ground = draft.find_map_holding(self.at)
            draft.put_map(ground.but(traps=ground.traps | {earlier or draft.table.devices[-1].id: self.at}))
        replacing = ", instead of the earlier one" if earlier else ""
        draft.say(f"{self.name} is in place{replacing}", audience=players_if(not (self.hidden or unseen)))


class Spring(Action):
    """A device goes off on a character."""

    do: Literal["spring"] = "spring"
    device: DeviceName
    target: Who

    label = "Spring a trap"
    menu = Menu.SCENE

    def play(self, draft: Draft) -> None:
        device, victim = draft.device(self.device), draft.who(self.target, "target")
        draft.require(not device.disabled, f"{device.name} is disabled")
        set_off_trap(draft, device, victim, Readers.EVERYONE)


class Disable(Move, Challenge):
    """Disable a device. A failure sets it off."""

    do: Literal["disable"] = "disable"
    device: DeviceName | None = None
    """One made or placed earlier. Without it, give a difficulty."""
    approach: Approach = False
    """On a map, walk within reach first."""

    menu = Menu.CHECKS

    @property
    def may_be_eased(self) -> bool:
        return not self.device

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if self.device and self.difficulty is not None:
            raise Forbidden("A device has its own number, which only the Narrator can replace")

    def _reach_remembered(self, draft: Draft, who: Character, old: RememberedTrap) -> bool:
        """Get within reach of where the party last saw a trap. Return whether the action goes on."""
        name, most = old.device.name, draft.rules.rulings.touch_reach_ft
        assert old.site, "a player cannot name a trap that was found missing"
        if not reach_site(draft, who, name, Site(old.site), most, approach=self.approach):
            return False
        is_there = draft.table.find_trap_site(draft.map(), old.trap) == old.site
        device = draft.device(old.trap)
        is_hidden = device.hidden or any(each.lock.hidden for each in list_holders(draft.table, device))
        if draft.blind or draft.dice is None or (is_there and not is_hidden):
            return True
        draft.due = None
        draft.say(f"{name} is no longer there", who)
        return False

    def _reach(self, draft: Draft, who: Character, device: Device) -> bool:
        """Get within reach of a device, or of the door or chest that it is on. Return whether the action goes on."""
        if draft.seat and (old := draft.table.recall_trap(device.id)):
            return self._reach_remembered(draft, who, old)
        table, here = draft.table, draft.table.at(who)
        holders = list_holders(table, device)
        known = [each for each in holders if not (draft.seat and each.lock.hidden)]
        draft.require(known or device.id not in collect_fitted_traps(table), f"{device.name} is out of reach")
        if not (table.map and here and (holders or draft.seat or self.approach)):
            return True
        sites = filter(None, [each.site for each in known] or [Site.at(table.map.traps.get(device.id))])
        site = min(sites, key=lambda each: length(here, each.nearest_to(here)), default=None)
        return reach_site(draft, who, device.name, site, draft.rules.rulings.touch_reach_ft, approach=self.approach)

    def perform(self, draft: Draft, who: Character) -> None:
        rules, skill = draft.rules, draft.book.skills["disable-device"]
        device = draft.device(self.device) if self.device else None
        if device:
            done = f"{device.name} is already disabled"
            old = draft.table.recall_trap(device.id)
            believed = old.device if old else device.as_last_seen()
            draft.require(not (believed if draft.seat else device).disabled, done)
            if not self._reach(draft, who, device):
                return
            who, device = draft.table[who.id], draft.device(device.id)
            if not (draft.seat and draft.blind and draft.walk_ft):
                with logging_refusals_on_arrival(draft, who):
                    draft.require(not device.disabled, done)
                if device.disabled and draft.seat:
                    return
        own = device and Term(device.name, device.disable, Origin.BOOK, "S6")
        base = own or self.base(Category.AVERAGE, skill, rules)
        attempt = draft.contest(who, skill, self.target_number(base, rules))
        roll = draft.roll(attempt, veiled=bool(device and not device.open))
        success = attempt.won_by(roll)
        triggered = roll.fumble if rules.rulings.device_triggers_on == "fumble" else not success
        verdict = "disables" if success else "sets off" if triggered else "fails to disable"
        draft.say(f"{who.name} {verdict} {device.name if device else 'the device'}", who, triggered=triggered)
        if device and success:
            unseen = draft.is_unseen(who)
            draft.put_device(device.with_disabled(True, unseen=unseen).but(hidden=device.hidden and unseen))
        elif device and triggered:
            spring_trap(draft, device, who)
