"""Placing, springing and disabling devices (S6)."""

from typing import Annotated, Literal

from soterion.errors import Forbidden
from soterion.play.actions.base import Action, Menu, Move, Offered
from soterion.play.draft.draft import Draft, Readers, players_if
from soterion.play.effects.traps import spring_trap
from soterion.play.state.devices import Device, Mechanism
from soterion.rules.characters.character import Character
from soterion.rules.checks.contests import Challenge
from soterion.rules.checks.difficulty import read_base
from soterion.rules.combat.distances import margin
from soterion.rules.schema.enums import Category, Origin
from soterion.rules.schema.fields import located
from soterion.rules.schema.lookups import DeviceName, Who
from soterion.rules.schema.places import Spot
from soterion.rules.terms import Term
from soterion.space.points import gap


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

    def play(self, draft: Draft) -> None:
        located(lambda: read_base(self.resist, {}), "resist")
        earlier = next((each.id for each in draft.table.devices if each.name == self.name), "")
        draft.put_device(Device(id=earlier, **{field: getattr(self, field) for field in Mechanism.model_fields}))
        if self.at:
            draft.identify()
            ground = draft.find_map_holding(self.at)
            draft.put_map(ground.but(traps=ground.traps | {earlier or draft.table.devices[-1].id: self.at}))
        replacing = ", instead of the earlier one" if earlier else ""
        draft.say(f"{self.name} is in place{replacing}", audience=players_if(not self.hidden))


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
        draft.say(f"{victim.name} sets off {device.name}", victim, audience=Readers.EVERYONE)
        spring_trap(draft, device, victim)


class Disable(Move, Challenge):
    """Disable a device. A failure sets it off."""

    do: Literal["disable"] = "disable"
    device: DeviceName | None = None
    """One made or placed earlier. Without it, give a difficulty."""

    menu = Menu.CHECKS

    @property
    def may_be_eased(self) -> bool:
        return not self.device

    def permit(self, draft: Draft) -> None:
        super().permit(draft)
        if not self.device:
            return
        if self.difficulty is not None:
            raise Forbidden("A device has its own number, which only the Narrator can replace")
        who, device, ground = draft.who(self.actor), draft.device(self.device), draft.table.map
        if ground and (here := draft.table.at(who)) and (there := ground.traps.get(device.id)):
            feet, most = gap(here, there, margin(who, draft.rules)), draft.rules.rulings.touch_reach_ft
            draft.require(feet <= most, f"{device.name} is {feet} ft away; move within {most} ft first")
            draft.require(not ground.barriers.blocks(here, there), f"{device.name} is behind a wall or door")
            draft.require(not ground.obstacles.blocks(here, there), f"{device.name} is behind a window")

    def perform(self, draft: Draft, who: Character) -> None:
        rules, skill = draft.rules, draft.book.skills["disable-device"]
        device = draft.device(self.device) if self.device else None
        if device:
            draft.require(not device.disabled, f"{device.name} is already disabled")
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
