"""Disabling devices (S6)."""

from typing import Annotated, Literal

from soterion.play.actions.base import Move
from soterion.play.draft import Draft
from soterion.rules.character import Character
from soterion.rules.contest import Challenge, contest
from soterion.rules.fields import Name
from soterion.rules.lookups import Names
from soterion.rules.terms import Term
from soterion.rules.words import Category, Origin

DeviceName = Annotated[Name, Names("device")]


class Disable(Move, Challenge):
    """Disable a device. A failure sets it off."""

    do: Literal["disable"] = "disable"
    device: DeviceName | None = None
    """One made or placed earlier. Without it, give a difficulty."""

    def perform(self, draft: Draft, who: Character) -> None:
        rules, skill = draft.rules, draft.book.skills["disable-device"]
        device = draft.device(self.device) if self.device else None
        if device:
            draft.require(not device.disabled, f"{device.name} is already disabled")
        base = (
            Term(device.name, device.disable, Origin.BOOK, "S6")
            if device
            else self.base(Category.AVERAGE, skill, rules)
        )
        attempt = contest(who, skill, self.target_number(base, rules), rules)
        roll = draft.roll(attempt, veiled=bool(device and not device.open))
        success = attempt.won_by(roll)
        triggered = roll.fumble if rules.rulings.device_triggers_on == "fumble" else not success
        verdict = "disables" if success else "sets off" if triggered else "fails to disable"
        draft.say(f"{who.name} {verdict} {device.name if device else 'the device'}", who, triggered=triggered)
        if device and success:
            draft.put_device(device.but(disabled=True))
