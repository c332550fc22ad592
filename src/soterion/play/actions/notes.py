"""A line in the log."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from soterion.errors import BadInput, Forbidden
from soterion.play.actions.base import Action
from soterion.play.draft import Draft
from soterion.rules.schema.fields import Text
from soterion.rules.schema.lookups import Who


class Note(Action):
    """Write a line in the log."""

    do: Literal["note"] = "note"
    text: Annotated[Text, Field(min_length=1)]
    actor: Who | None = None
    """Who says it."""
    secret: bool = False
    """For the Narrator's eyes only."""

    for_players: ClassVar[bool] = True
    while_down: ClassVar[bool] = True

    def permit(self, draft: Draft) -> None:
        Action.permit(self.but(actor=self.actor or draft.seat), draft)
        if self.secret:
            raise Forbidden("Only the Narrator writes secret notes")

    def play(self, draft: Draft) -> None:
        if not self.text.strip():
            raise BadInput("text: is blank")
        name = self.actor or draft.seat
        speakers = [draft.who(name)] if name else []
        draft.say("".join(f"{who.name}: " for who in speakers) + self.text, *speakers, public=not self.secret)
