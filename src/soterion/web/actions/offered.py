"""The actions that the search box and a character's card offer. They come from the actions' own classes."""

from typing import NamedTuple

from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action
from soterion.play.views.table import Figure
from soterion.rules.schema.enums import Status
from soterion.web.auth.visit import Visit


class Deed(NamedTuple):
    """An action, with the fields that its form starts with."""

    action: type[Action]
    fields: dict[str, object]

    @property
    def label(self) -> str:
        return self.action.label


def list_allowed(visit: Visit) -> list[type[Action]]:
    """List the actions that have a menu and that the viewer may take now, by label."""
    narrator = visit.viewer.narrator
    awake = narrator or visit.figure(None).status is Status.STANDING
    return [
        action
        for action in sorted(ACTIONS.values(), key=lambda each: each.label)
        if action.menu and (visit.seen.next or not action.fight_only)
        if narrator or (action.for_players and (awake or action.while_down))
    ]


def _fill_in(actions: list[type[Action]], field: str, figure: Figure) -> list[Deed]:
    values: dict[str, object] = {field: figure.id, f"{field}s": [figure.id]}
    return [
        Deed(action, {"do": action.word, name: values[name]})
        for action in actions
        if (name := next((each for each in values if each in action.model_fields), None))
    ]


def list_done_by(visit: Visit, figure: Figure) -> list[Deed]:
    """List what the viewer may have a character do."""
    return _fill_in(list_allowed(visit), "actor", figure) if visit.viewer.seat in (None, figure.id) else []


def list_done_to(visit: Visit, figure: Figure) -> list[Deed]:
    """List what the viewer may do to a character other than their own."""
    return _fill_in(list_allowed(visit), "target", figure) if visit.viewer.seat != figure.id else []
