"""What all actions share. An action is declared once: the scene reader, the API and the forms derive from its class."""

from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from soterion import limits
from soterion.dice.notation import read_faces
from soterion.errors import Forbidden, Refusal
from soterion.play import grips
from soterion.play.draft import Draft
from soterion.rules.character import Character
from soterion.rules.fields import Line, Model, Name, Whole
from soterion.rules.health import is_awake, status
from soterion.rules.lookups import Names


def _faces(value: Any) -> Any:
    return read_faces(value) if isinstance(value, str) else value


Who = Annotated[Name, Names("character")]
Several = Annotated[tuple[Name, ...], Field(max_length=limits.CHARACTERS), Names("characters")]
Face = Annotated[int, Field(ge=-limits.QUANTITY, le=limits.QUANTITY), Whole]


class Action(Model):
    """Anything that can happen at a table."""

    do: str
    id: Line | None = None
    """Sent again with the same id, an action is applied once."""
    dice: Annotated[tuple[Face, ...], Field(max_length=limits.DICE), BeforeValidator(_faces)] | None = None
    """Faces from real dice, for everything that the action rolls, in order."""
    roll_others: bool = False
    """Where the typed dice run out, the program rolls for everyone but the actor."""
    force: bool = False
    """The Narrator's override of a refusal that comes from a game rule."""

    for_players: ClassVar[bool] = False

    @property
    def doer(self) -> str | None:
        """The character whose action it is."""
        actor: str | None = getattr(self, "actor", None)
        return actor

    def permit(self, draft: Draft) -> None:
        """Raise `Forbidden` unless the draft's player may take this action."""
        if not self.for_players or self.force:
            raise Forbidden(f"Only the Narrator can {'force an action' if self.for_players else f'use {self.do!r}'}")
        if not self.doer or draft.who(self.doer).name != draft.player:
            raise Forbidden(f"You act only for {draft.player}")

    def play(self, draft: Draft) -> None:
        raise NotImplementedError


class Move(Action):
    """Something that a conscious character does."""

    actor: Who

    for_players: ClassVar[bool] = True
    is_attack: ClassVar[bool] = False
    keeps_grip: ClassVar[bool] = False

    def play(self, draft: Draft) -> None:
        who = draft.who(self.actor)
        draft.require(is_awake(who, draft.rules), f"{who.name} is {status(who, draft.rules)} and cannot act")
        if self.is_attack:
            draft.require(not who.state.grip, f"{who.name} is held, and can only escape or pass")
        if not self.keeps_grip:
            grips.let_go(draft, who.name)
        self.perform(draft, who)

    def perform(self, draft: Draft, who: Character) -> None:
        raise NotImplementedError


def other(draft: Draft, who: Character, name: str, field: str = "target") -> Character:
    """The target of something that nobody can do to themselves."""
    target = draft.who(name, field)
    if target.name == who.name:
        raise Refusal(f"{who.name} cannot do that to themselves; name another target")
    draft.require(not target.state.away, f"{target.name} has left the scene; name another target")
    return target
