"""Taking an action back."""

from typing import Literal

from soterion.errors import Refusal
from soterion.play.actions.base import Action
from soterion.play.audience import ONLOOKER
from soterion.play.events import Undone
from soterion.play.log import audience_of, headline
from soterion.play.replay import reversed_changes
from soterion.play.table import Table


class Undo(Action):
    """Take back the last action that was not refused or undone."""

    do: Literal["undo"] = "undo"

    def reversal(self, table: Table) -> Undone:
        if not table.past:
            raise Refusal("There is nothing to undo")
        events = table.past.events
        audience = audience_of(events)
        public = headline(events, audience[0] if audience else ONLOOKER)
        return Undone(reversed_changes(events), f"Undone: {headline(events)}", public and f"Undone: {public}", audience)
