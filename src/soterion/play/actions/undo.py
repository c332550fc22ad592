"""Taking an action back."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.events import Undone, reversed_changes
from soterion.play.log import headline
from soterion.play.table import Table


class Undo(Action):
    """Take back the last action that was not refused or undone."""

    do: Literal["undo"] = "undo"

    def reversal(self, table: Table) -> Undone:
        if not table.past:
            raise Refusal("There is nothing to undo")
        events = table.past.events
        public = headline(events, narrator=False)
        return Undone(
            reversed_changes(events), f"Undone: {headline(events, narrator=True)}", public and f"Undone: {public}"
        )
