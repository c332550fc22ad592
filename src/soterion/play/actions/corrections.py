"""Taking an action back, bringing it back, and correcting an earlier one."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictInt, model_validator

from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.state.events import Change, Redone, Undone
from soterion.play.state.replay import reverse_changes
from soterion.play.state.table import Table
from soterion.play.views.log import mention
from soterion.rules.schema.fields import Line
from soterion.rules.schema.places import from_json


class Undo(Action):
    """Take back the last action that was not refused or undone."""

    do: Literal["undo"] = "undo"

    def event(self, table: Table) -> Undone:
        if not table.past:
            raise Refusal("There is nothing to undo")
        return Undone(reverse_changes(table.past.events), *mention(table.past.events, "Undone"))


class Redo(Action):
    """Bring back the action last undone, with the same dice. This is no longer possible after a new action."""

    do: Literal["redo"] = "redo"

    def event(self, table: Table) -> Redone:
        if not table.undone:
            raise Refusal("There is nothing to redo")
        events = table.undone.events
        return Redone(tuple(each for each in events if isinstance(each, Change)), *mention(events, "Redone"))


class Amend(Action):
    """Change or drop an earlier action, and play all the later ones again with the dice that they had.

    With `force`, those that would now be refused are dropped, and missing dice are rolled.
    """

    do: Literal["amend"] = "amend"
    of: Annotated[StrictInt, Field(ge=1, le=10**9)] | Line
    """The action's `id`, or its number in the Narrator's log."""
    set: Annotated[dict[str, Any], BeforeValidator(from_json)] = Field(default={})
    """The fields to change. In JSON, null puts one back to its default."""
    drop: bool = False

    has_form = False
    indexed = True

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if bool(self.set) == self.drop:
            raise BadInput("amend takes either set or drop = true")
        if self.dice is not None:
            raise BadInput("dice: belong in set")
        return self
