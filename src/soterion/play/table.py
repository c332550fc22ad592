"""Everything that is true at one table at one moment."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from soterion import limits
from soterion.play.fight import Fight
from soterion.play.trial import Asked
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import Condition
from soterion.rules.checks.difficulty import Difficulty
from soterion.rules.schema.fields import Model, Name, Points, Whole
from soterion.rules.schema.rulings import Rulings

if TYPE_CHECKING:
    from soterion.play.events import Event

TargetNumber = Annotated[int, Field(ge=-limits.NEEDED, le=limits.NEEDED // 2), Whole]


class Device(Model):
    """A lock, a trap or any other mechanism."""

    name: Name
    disable: TargetNumber
    """The target number for disabling it."""
    find: TargetNumber = 15
    """The target number for finding it."""
    damage: Points = 0
    poison: Condition | None = None
    resist: Difficulty = "average"
    """The difficulty of the Health check against its poison."""
    once: bool = False
    """It is spent once it has gone off."""
    hidden: bool = False
    """Players do not know that it is there."""
    open: bool = False
    """Players may see its numbers."""
    disabled: bool = False


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Past:
    """The events of the last action that still stands, and a link to those before it."""

    events: tuple["Event", ...]
    earlier: "Past | None" = None


@dataclass(frozen=True, slots=True)
class Table:
    characters: tuple[Character, ...] = ()
    rulings: Rulings = field(default_factory=Rulings)
    devices: tuple[Device, ...] = ()
    fight: Fight | None = None
    asks: tuple[Asked, ...] = ()
    past: Past | None = field(default=None, compare=False, repr=False)

    def find(self, name: str | None) -> Character | None:
        return next((who for who in self.characters if who.name == name), None)

    def __getitem__(self, name: str) -> Character:
        who = self.find(name)
        if who is None:
            raise KeyError(name)
        return who

    @property
    def party(self) -> tuple[Character, ...]:
        return tuple(who for who in self.characters if who.in_party and not who.hidden and not who.state.away)

    def awaited(self, *, narrator: bool) -> dict[str, Any] | None:
        """Whose slot it is in a fight. No actor is named while nobody can act, nor to players if it is hidden."""
        if not self.fight:
            return None
        slot = self.fight.slot
        if not slot or (self[slot.actor].hidden and not narrator):
            return {"round": self.fight.round, "actor": None, "slot": None}
        return {"round": self.fight.round, "actor": slot.actor, "slot": slot.kind.value}

    def renamed(self, old: str, new: str) -> "Table":
        """With every mention of a character changed to its new name."""

        def swap(model: Any, field: str) -> Any:
            return model.but(**{field: new}) if model and getattr(model, field) == old else model

        fight = self.fight
        if fight:
            fighters = tuple(swap(each, "name").but(aim=swap(each.aim, "target")) for each in fight.fighters)
            fight = fight.but(fighters=fighters, slot=swap(fight.slot, "actor"))
        return replace(
            self,
            characters=tuple(swap(who, "name").having(grip=swap(who.state.grip, "by")) for who in self.characters),
            fight=fight,
            asks=tuple(swap(each, "actor").but(check=swap(each.check, "target")) for each in self.asks),
        )

    def device_renamed(self, old: str, new: str) -> "Table":
        asks = (each.but(check=each.check.but(device=new)) if each.check.device == old else each for each in self.asks)
        devices = (each.but(name=new) if each.name == old else each for each in self.devices)
        return replace(self, devices=tuple(devices), asks=tuple(asks))
