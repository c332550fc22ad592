"""The events that make up a log entry: an action's request, its dice, its lines and the changes that it made.

Applying them needs neither rules nor dice, so correcting a rule never rewrites a past evening.
"""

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
Topic = Literal["fight", "fight's end", "fall", "purchase", "sale", "made"]
EntryLayout = Literal["plain", "folded", "line first"]
"""Pages collapse a "folded" entry. A "line first" one is named by its first line, and not by its first roll."""


class Die(NamedTuple):
    roller: str
    sides: int
    face: int


@dataclass(frozen=True, slots=True)
class Acted:
    """The first event of an entry: what was requested, by whom, and the dice that were rolled."""

    do: str
    player: str | None = None
    """The name of the player's character at that time."""
    typed: tuple[str, ...] = ()
    """The fields, such as dice, that a player typed."""
    forced: bool = False
    seat: str | None = None
    request: dict[str, Any] | None = None
    """The action's fields, with ids for names. Format 1 did not keep it."""
    dice: tuple[Die, ...] = ()
    salt: str = ""
    """The random text from which the ids of any new characters, goods and so on were made."""
    spare_dice: int = 0
    """The number of typed dice that were not needed."""
    careful: bool = False
    """It came from a page, which asks before a loss and lets players resist for themselves."""
    scripted: bool = False
    """It was played with no seats, so a foe that came into sight kept its number."""
    layout: EntryLayout = "plain"
    kind: Literal["acted"] = "acted"


@dataclass(frozen=True, slots=True)
class Rolled:
    """A roll against a target number, and how much of it the players may see."""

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
    """The seats that see this line."""
    aside: bool = False
    """The line reports a side effect, such as a hidden foe's new name."""
    heading: bool = False
    """The line is the title of a long entry."""
    topic: Topic | None = None
    """The topic under which an evening's recap lists the line."""
    kind: Literal["said"] = "said"


@dataclass(frozen=True, slots=True)
class CharacterChanged:
    """The character at index `at` was added (no `before`), edited, or removed (no `after`)."""

    at: int
    before: Character | None
    after: Character | None
    kind: Literal["character"] = "character"


@dataclass(frozen=True, slots=True)
class StateChanged:
    """Only the state, such as wounds and conditions, of the character at index `at` changed."""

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
class _UndoOrRedo:
    changes: tuple[Change, ...]
    text: str
    public: str | None
    audience: Audience = None


@dataclass(frozen=True, slots=True)
class Undone(_UndoOrRedo):
    """An undo of the latest action in effect, with the changes that reverse it."""

    kind: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Redone(_UndoOrRedo):
    """A redo of the action that was last undone, with that action's changes."""

    kind: Literal["redone"] = "redone"


@dataclass(frozen=True, slots=True)
class Retelling:
    """How a correction alters the log. Entries are given by their numbers in the Narrator's log."""

    struck: tuple[int, ...] = ()
    """The entries that are struck through."""
    retold: tuple[int, ...] = ()
    """The actions whose new lines are in the correction's entry."""


@dataclass(frozen=True, slots=True)
class Amended:
    """A correction of entry `of`, with what a later correction needs. Its changes follow as separate events."""

    of: int
    since: int
    """The first entry that was played again."""
    instead: tuple[tuple[int, Acted | None], ...]
    """The new request and dice of each entry that changed, or None for one that is dropped."""
    narrator: Retelling
    players: Retelling
    kind: Literal["amended"] = "amended"


@dataclass(frozen=True, slots=True)
class Awaiting:
    """Whose slot it is after an action in a fight: `next` for the Narrator, and `public` for the players."""

    next: Facts
    public: Facts
    kind: Literal["awaiting"] = "awaiting"


Event = Acted | Rolled | Said | Awaiting | Change | Undone | Redone | Amended
Told = Rolled | Said | Undone | Redone
