"""An entry of the log: an action's request, its dice and its results. Applying it needs neither rules nor dice."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from soterion.dice.rolls import Roll
from soterion.play.state.audience import Audience, Sight
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import State
from soterion.rules.checks.contests import Contest
from soterion.rules.terms import Breakdown

Fact = bool | int | str | list[str] | list[int | float] | None
Facts = dict[str, Fact]
Topic = Literal["fight", "fight's end", "fall"]


class Die(NamedTuple):
    roller: str
    sides: int
    face: int


@dataclass(frozen=True, slots=True)
class Acted:
    """Opens the events of one action."""

    do: str
    player: str | None = None
    """The name that the player's character had then."""
    typed: tuple[str, ...] = ()
    """The fields, such as dice, that a player typed."""
    forced: bool = False
    seat: str | None = None
    request: dict[str, Any] | None = None
    """The action's fields, with ids for names. Format 1 did not keep it."""
    dice: tuple[Die, ...] = ()
    salt: str = ""
    """What the ids of all that it brought to the table were made from."""
    spare_dice: int = 0
    """How many typed dice were left out."""
    careful: bool = False
    """It came from a page, which asks before a loss and lets players resist for themselves."""
    scripted: bool = False
    """It was played with no seats, so a foe that came into sight kept its number."""
    kind: Literal["acted"] = "acted"


@dataclass(frozen=True, slots=True)
class Rolled:
    contest: Contest
    roll: Roll
    chance: Annotated[str, Field(pattern=r"^[0-9]+(/[1-9][0-9]*)?$")]
    sight: Sight
    opponent_seen: bool = True
    audience: Audience = None
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Said:
    """A line of the log, and fields for the action's result."""

    text: str
    public: str | None
    """What players read instead. They get the terms and facts only if it is the same text."""
    facts: Facts = field(default_factory=dict)
    terms: Breakdown | None = None
    audience: Audience = None
    """The players who read anything of it."""
    aside: bool = False
    """It tells of a side effect, such as a hidden foe's new name."""
    heading: bool = False
    """It says what a long entry is about."""
    topic: Topic | None = None
    """What it is recalled as in an evening's recap."""
    kind: Literal["said"] = "said"


@dataclass(frozen=True, slots=True)
class CharacterChanged:
    """A character arrives at this place in the list, is rewritten, or goes."""

    at: int
    before: Character | None
    after: Character | None
    kind: Literal["character"] = "character"


@dataclass(frozen=True, slots=True)
class StateChanged:
    at: int
    before: State
    after: State
    kind: Literal["state"] = "state"


@dataclass(frozen=True, slots=True)
class PartChanged:
    """One of the table's `PARTS`, such as the fight or the clock, was replaced."""

    kind: str
    """The name of that field of `Table`."""
    before: Any
    after: Any


Change = CharacterChanged | StateChanged | PartChanged


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the last action that still stands. It carries the changes that do so."""

    changes: tuple[Change, ...]
    text: str
    public: str | None
    audience: Audience = None
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Redone:
    """Brings back the action that was last undone. It carries that action's changes."""

    changes: tuple[Change, ...]
    text: str
    public: str | None
    audience: Audience = None
    kind: Literal["redone"] = "redone"


@dataclass(frozen=True, slots=True)
class Retelling:
    """Entries are mentioned by their numbers in the Narrator's log."""

    struck: tuple[int, ...] = ()
    """Those whose lines no longer hold."""
    retold: tuple[int, ...] = ()
    """The actions whose lines are now in this entry."""


@dataclass(frozen=True, slots=True)
class Amended:
    """What a later correction needs to know of this one. The difference that it made follows as changes."""

    of: int
    since: int
    """The first entry that was played again."""
    instead: tuple[tuple[int, Acted | None], ...]
    """The entries whose request or dice are now others, or that are dropped."""
    narrator: Retelling
    players: Retelling
    kind: Literal["amended"] = "amended"


@dataclass(frozen=True, slots=True)
class Awaiting:
    """Whose slot it is after an action in a fight: in truth, and as players are told."""

    next: Facts
    public: Facts
    kind: Literal["awaiting"] = "awaiting"


Event = Acted | Rolled | Said | Awaiting | Change | Undone | Redone | Amended
Told = Rolled | Said | Undone | Redone
