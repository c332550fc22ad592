"""The actions that the search box and a character's card offer. They come from the actions' own classes."""

from typing import NamedTuple

from soterion.play.actions import ACTIONS
from soterion.play.actions.base import Action, Offered
from soterion.play.views.figures import Figure
from soterion.rules.schema.enums import Status
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import Offer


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


def _may_name(visit: Visit, action: type[Action], field: str, figure: Figure) -> bool:
    """Tell whether the form's field would list a character: only the fallen are looted, for example."""
    among = next((it.among for it in action.model_fields[field].metadata if isinstance(it, Offered)), "all")
    return among == "all" or figure.id in dict(Offer(visit.seen, visit.loaded.book).characters(among))


def _fill_in(visit: Visit, field: str, figure: Figure) -> list[Deed]:
    values: dict[str, object] = {field: figure.id, f"{field}s": [figure.id]}
    return [
        Deed(action, {"do": action.word, name: values[name]})
        for action in list_allowed(visit)
        if (name := next((each for each in values if each in action.model_fields), None))
        if _may_name(visit, action, name, figure)
    ]


def list_done_by(visit: Visit, figure: Figure) -> list[Deed]:
    """List what the viewer may have a character do."""
    return _fill_in(visit, "actor", figure) if visit.viewer.seat in (None, figure.id) else []


def list_done_to(visit: Visit, figure: Figure) -> list[Deed]:
    """List what the viewer may do to a character other than their own."""
    return _fill_in(visit, "target", figure) if visit.viewer.seat != figure.id else []
