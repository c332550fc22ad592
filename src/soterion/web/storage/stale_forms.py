"""A form acts on what it showed.

Its `shown.*` fields say what it was drawn for, and are compared with the table while that is locked for the action.
Each is worked out from the viewer's own view, so neither the field nor the refusal tells a seat anything new.
"""

from collections.abc import Mapping

from soterion.errors import Refusal
from soterion.names import listed
from soterion.play.actions.base import Action
from soterion.play.actions.characters.presence import Dismiss
from soterion.play.actions.checks.ask import Answer
from soterion.play.actions.maps.edit import EditMap
from soterion.play.actions.time import SetClock
from soterion.play.views.table import View
from soterion.rules.characters.health import is_awake
from soterion.web.storage import tables
from soterion.web.storage.log_rows import last_standing, last_undone
from soterion.web.storage.viewer import Viewer


class Stale(Refusal):
    """What a form showed has changed. The page draws it again."""


def slot(seen: View) -> str:
    """Tells the present slot from all others of its fight, even from the same fighter's next of the same kind."""
    if not seen.next:
        return "none"
    actor = seen.characters.get(seen.next["actor"])
    own = [turn for turn in seen.countdown if actor and turn.actor == actor.name and turn.when != "to come"]
    parts = (seen.next["round"], actor and actor.id, seen.next["slot"], own[-1].count if own else None, len(own))
    return ".".join(str(part) for part in parts if part is not None)


def require(sent: Mapping[str, object], what: str, now: object, otherwise: str) -> None:
    """A request without the field has shown nothing, and is taken as it comes."""
    if sent.get(f"shown.{what}", str(now)) != str(now):
        raise Stale(otherwise)


def check(sent: Mapping[str, object], action: Action, loaded: tables.LoadedTable, viewer: Viewer) -> None:
    """What any action may have been drawn for: a slot, a check, the fallen, the time, a map, a scene or an entry."""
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
    if isinstance(action, EditMap) and viewer.narrator:
        for ground in (each for each in loaded.table.maps if each.id == action.map):
            require(sent, "name", ground.name, f"The map was renamed {ground.name} meanwhile, so nothing was done.")
            require(sent, "width", ground.width_ft, "The map's scale has changed meanwhile, so nothing was done.")
    if "shown.scene" in sent and viewer.narrator and sent["shown.scene"] != (loaded.table.scenes.open or ""):
        raise Refusal("The scene has changed since this was shown, so nothing was done. Look again.")
    if "shown.entry" in sent and viewer.narrator:
        last = last_standing(loaded.campaign)
        require(sent, "entry", last and last.number, "That is no longer the last action, so nothing was done.")
    if "shown.undone" in sent and viewer.narrator:
        last = last_undone(loaded.campaign)
        require(sent, "undone", last and last.number, "That is no longer the last one undone, so nothing was done.")
