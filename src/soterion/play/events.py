"""Events hold results, not requests, so applying them needs neither rules nor dice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from soterion.dice.rolls import Roll
from soterion.play.fight import Fight
from soterion.play.table import Device, Past, Table
from soterion.play.trial import Asked
from soterion.rules.characters.character import Character
from soterion.rules.characters.state import State
from soterion.rules.checks.contests import Contest
from soterion.rules.schema.rulings import Rulings
from soterion.rules.terms import Breakdown

Facts = dict[str, bool | int | str | None]


class Sight(StrEnum):
    """How much of a roll the players were allowed to see when it was made."""

    ALL = "all"
    OWN = "own"  # the dice, the bonus and the outcome, but nothing of the target number
    OUTCOME = "outcome"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Acted:
    """Opens the events of one action."""

    do: str
    player: str | None = None
    typed: tuple[str, ...] = ()
    """The fields, such as dice, that a player typed."""
    forced: bool = False
    kind: Literal["acted"] = "acted"


@dataclass(frozen=True, slots=True)
class Rolled:
    contest: Contest
    roll: Roll
    chance: Annotated[str, Field(pattern=r"^[0-9]+(/[1-9][0-9]*)?$")]
    sight: Sight
    opponent_seen: bool = True
    kind: Literal["rolled"] = "rolled"


@dataclass(frozen=True, slots=True)
class Said:
    """A line of the log, and fields for the action's result."""

    text: str
    public: str | None
    """What players read instead. They get the terms and facts only if it is the same text."""
    facts: Facts = field(default_factory=dict)
    terms: Breakdown | None = None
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
class RulingsChanged:
    before: Rulings
    after: Rulings
    kind: Literal["rulings"] = "rulings"


@dataclass(frozen=True, slots=True)
class DevicesChanged:
    before: tuple[Device, ...]
    after: tuple[Device, ...]
    kind: Literal["devices"] = "devices"


@dataclass(frozen=True, slots=True)
class FightChanged:
    before: Fight | None
    after: Fight | None
    kind: Literal["fight"] = "fight"


@dataclass(frozen=True, slots=True)
class AsksChanged:
    before: tuple[Asked, ...]
    after: tuple[Asked, ...]
    kind: Literal["asks"] = "asks"


# Each of these replaces the field of the table that its kind names.
_SWAPS = (RulingsChanged, DevicesChanged, FightChanged, AsksChanged)
Change = CharacterChanged | StateChanged | RulingsChanged | DevicesChanged | FightChanged | AsksChanged


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the last action that still stands. It carries the changes that do so."""

    changes: tuple[Annotated[Change, Field(discriminator="kind")], ...]
    text: str
    public: str | None
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True, slots=True)
class Awaiting:
    """Whose slot it is after an action in a fight: in truth, and as players are told."""

    next: Facts
    public: Facts
    kind: Literal["awaiting"] = "awaiting"


Event = Acted | Rolled | Said | Awaiting | Change | Undone


def apply(table: Table, event: Event) -> Table:
    past = table.past
    if isinstance(event, Undone):
        for change in event.changes:
            table = _changed(table, change)
        return replace(table, past=past and past.earlier)
    if isinstance(event, Acted):
        return replace(table, past=Past((event,), past))
    if isinstance(event, Change):
        table = _changed(table, event)
    return replace(table, past=past and Past((*past.events, event), past.earlier))


def replay(table: Table, events: Iterable[Event]) -> Table:
    for event in events:
        table = apply(table, event)
    return table


def _changed(table: Table, change: Change) -> Table:
    characters = list(table.characters)
    if isinstance(change, StateChanged):
        characters[change.at] = characters[change.at].but(state=change.after)
    elif isinstance(change, CharacterChanged):
        characters[change.at : change.at + bool(change.before)] = [change.after] if change.after else []
    else:
        return replace(table, **{change.kind: change.after})  # type: ignore[arg-type]
    return replace(table, characters=tuple(characters))


def changes(before: Table, after: Table) -> Iterator[Change]:
    """What turns one table into the other. One action adds characters at the end or removes some, never both."""
    old = list(before.characters)
    if len(after.characters) < len(old):
        for at in reversed(range(len(old))):
            if not after.find(old[at].name):
                yield CharacterChanged(at, old.pop(at), None)
    for at, new in enumerate(after.characters):
        if at >= len(old):
            yield CharacterChanged(at, None, new)
        elif new is not old[at] and new != old[at]:
            same_sheet = old[at].but(state=new.state) == new
            yield StateChanged(at, old[at].state, new.state) if same_sheet else CharacterChanged(at, old[at], new)
    for swap in _SWAPS:
        part = swap.__dataclass_fields__["kind"].default
        was, now = getattr(before, str(part)), getattr(after, str(part))
        if was is not now and was != now:
            yield swap(was, now)


def reversed_changes(events: Iterable[Event]) -> tuple[Change, ...]:
    made = [event for event in events if isinstance(event, Change)]
    return tuple(replace(each, before=each.after, after=each.before) for each in reversed(made))  # type: ignore[arg-type]
