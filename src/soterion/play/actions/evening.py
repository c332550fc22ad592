"""Ending an evening. It is an ordinary log entry, so undo, corrections and exports need no special case."""

from typing import Literal

from soterion.play.actions.base import Action
from soterion.play.draft.draft import Draft
from soterion.rules.schema.fields import Line, Text


class EndEvening(Action):
    """Close a chapter of the log. Nothing at the table changes, so a fight can go on next time."""

    do: Literal["end-evening"] = "end-evening"
    title: Line = ""
    recap: Text | None = None
    """In Markdown, for the players to read next time. Without one, a web table drafts it."""

    indexed = True

    def play(self, draft: Draft) -> None:
        title = self.title.strip()
        draft.say(f"The evening ends: {title}" if title else "The evening ends", evening=title)
