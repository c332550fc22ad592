"""Refusing a form if what it showed has changed since it was drawn.

Its `shown.*` fields say what it was drawn for, and are compared with the table while that is locked for the action.
Each is worked out from the viewer's own view, so neither the field nor the refusal tells a seat anything new.
"""

from collections.abc import Mapping

from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.characters.presence import Dismiss
from soterion.play.actions.checks.ask import Answer
from soterion.play.actions.days.passing import PassTime
from soterion.play.actions.maps.edit import EditMap
from soterion.play.actions.time import SetClock
from soterion.play.views.table import View
from soterion.rules.characters.health import is_awake
from soterion.web.storage import tables
from soterion.web.storage.log_rows import find_redoable, find_undoable
from soterion.web.storage.viewer import Viewer


class Stale(Refusal):
    """What a form showed has changed. The page draws it again."""


def slot(seen: View) -> str:
    """Return a text that identifies the present slot among all those of its fight."""
    if not seen.next:
        return "none"
    actor = seen.characters.get(seen.next["actor"])
    own = [turn for turn in seen.countdown if actor and turn.actor == actor.name and turn.when != "to come"]
    parts = (seen.next["round"], actor and actor.id, seen.next["slot"], own[-1].count if own else None, len(own))
    return ".".join(str(part) for part in parts if part is not None)


def require(sent: Mapping[str, object], what: str, now: object, otherwise: str) -> None:
    """Raise `Stale` with `otherwise` if the form showed something other than `now`. A missing field passes."""
    if sent.get(f"shown.{what}", str(now)) != str(now):
        raise Stale(otherwise)


def check(sent: Mapping[str, object], action: Action, loaded: tables.LoadedTable, viewer: Viewer) -> None:
    """Refuse an action if the slot, check, time, map, scene or entry that its form showed has changed."""
    if "shown.slot" in sent and getattr(action, "takes_slot", True):
        now = slot(loaded.seen_by(viewer))
        require(sent, "slot", now, "Play has moved on since this was shown, so nothing was done. Look again.")
    if isinstance(action, Answer) and action.check not in (None, *(each.id for each in loaded.seen_by(viewer).asks)):
        raise Stale("That check is no longer waiting, so nothing was rolled.")
    if "shown.fallen" in sent and isinstance(action, Dismiss) and viewer.narrator:
        up = [who.name for who in loaded.table.characters if who.id in action.targets and is_awake(who, loaded.rules)]
        if up:
            raise Stale(f"{listed(up)} got up since this was shown, so nobody was cleared away. Look again.")
    if isinstance(action, SetClock):
        clock = loaded.table.clock
        require(sent, "clock", clock, f"The time has moved on to {clock}, so the clock was not set. Look again.")
    if isinstance(action, PassTime):
        clock = loaded.table.clock
        require(sent, "clock", clock, f"The time has moved on to {clock}, so no more has passed. Look again.")
    if isinstance(action, EditMap) and viewer.narrator:
        for ground in (each for each in loaded.table.maps if each.id == action.map):
            require(sent, "name", ground.name, f"The map was renamed {ground.name} meanwhile, so nothing was done.")
            require(sent, "width", ground.width_ft, "The map's scale has changed meanwhile, so nothing was done.")
    if "shown.scene" in sent and viewer.narrator and sent["shown.scene"] != (loaded.table.scenes.open or ""):
        raise Refusal("The scene has changed since this was shown, so nothing was done. Look again.")
    if "shown.entry" in sent and viewer.narrator:
        last = find_undoable(loaded.campaign)
        require(sent, "entry", last and last.number, "That is no longer the last action, so nothing was done.")
    if "shown.undone" in sent and viewer.narrator:
        last = find_redoable(loaded.campaign)
        require(sent, "undone", last and last.number, "That is no longer the last one undone, so nothing was done.")
