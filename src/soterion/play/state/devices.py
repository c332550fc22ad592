"""Locks, traps and other mechanisms."""

from typing import Annotated

from pydantic import Field

from soterion import limits
from soterion.rules.characters.state import PlainCondition
from soterion.rules.checks.difficulty import Difficulty
from soterion.rules.schema.amounts import PointsOrDice
from soterion.rules.schema.fields import Id, Model, Name, Whole
from soterion.rules.schema.places import AsList, Spot

TargetNumber = Annotated[int, Field(ge=-limits.NEEDED, le=limits.NEEDED // 2), Whole]


class Mechanism(Model):
    """What the Narrator says of a device."""

    name: Name
    disable: TargetNumber
    """The target number for disabling it."""
    find: TargetNumber = 15
    """The target number for finding it."""
    damage: PointsOrDice = 0
    """A number, or dice such as 2d8+3."""
    poison: PlainCondition | None = None
    resist: Difficulty = "average"
    """The difficulty of the Health check against its poison."""
    once: bool = False
    """It is spent once it has gone off."""
    hidden: bool = False
    """Players do not know that it is there."""
    open: bool = False
    """Players may see its numbers."""
    disabled: bool = False


class Device(Mechanism):
    """A lock, a trap or any other mechanism."""

    id: Id = ""
    maker: Name | None = None
    """The character who crafted it, and may make it anew."""
    map: Name | None = None
    """The map that it belongs to, whichever scene is open. With none, it belongs to its scene."""
    disabled_unseen: bool = False
    """It was disabled or spent out of sight, so the players believe it to be live until they see its place (G8)."""

    def as_last_seen(self) -> "Device":
        return self.but(disabled=False, disabled_unseen=False) if self.disabled_unseen else self

    def with_disabled(self, disabled: bool, *, unseen: bool) -> "Device":
        """Return the device disabled or live. If the change is `unseen`, the players still believe it live."""
        believed_live = unseen and not (self.hidden or self.as_last_seen().disabled)
        return self.but(disabled=disabled, disabled_unseen=disabled and believed_live)


class RememberedTrap(Model):
    """A trap that has changed out of the party's sight, as they last saw it."""

    trap: Name
    """The device that it stands for, which may be gone."""
    device: Device
    at: Spot | None = None
    """Its own place, if it had one."""
    site: tuple[Spot, Spot] | None = None
    """The ends of its door, or else twice its place or its chest's. None if they have seen that it is not there."""


RememberedTraps = Annotated[tuple[RememberedTrap, ...], Field(max_length=limits.DEVICES)]


class MapDevice(Mechanism):
    """A device that comes with a map. One with no place may be the `trap` of a door or chest."""

    hidden: bool = True
    """Players do not know that it is there."""
    at: Spot | None = None
    """Its place, where it goes off on whoever passes."""

    def device(self) -> Device:
        return Device(**{field: getattr(self, field) for field in Mechanism.model_fields})


MapDevices = Annotated[tuple[MapDevice, ...], Field(max_length=limits.DEVICES), AsList]
