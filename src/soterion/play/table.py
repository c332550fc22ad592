"""Everything that is true at one table at one moment."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from soterion import limits
from soterion.rules.character import Character
from soterion.rules.fields import Model, Name, Whole
from soterion.rules.rulings import Rulings

if TYPE_CHECKING:
    from soterion.play.events import Event

TargetNumber = Annotated[int, Field(ge=-limits.NEEDED, le=limits.NEEDED // 2), Whole]


class Device(Model):
    name: Name
    disable: TargetNumber
    """The target number for disabling it."""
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
