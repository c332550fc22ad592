"""The Narrator's dialog for passing time. Its preview is the real action, played with the jobs' rolls left waiting."""

from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.dice.sources import DiceWanted, SeededDice
from soterion.errors import BadInput, Refusal, RuleRefusal
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.engine.decide import decide
from soterion.play.state.events import Acted, Event
from soterion.play.state.replay import apply_changes
from soterion.play.views.log import SeenLine, entry
from soterion.rules.schema.spans import count_seconds
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.days.work import list_due_jobs
from soterion.web.errors import reword_error
from soterion.web.forms.inputs import read_answers

_USUAL = "8 hours"
_SPANS = ("1 round", "10 min", "1 hour", _USUAL, "1 day", "7 days", "30 days")
_FIELDS = ("span", "rest", "travel", "ask")


def _play_unsaved(visit: Visit, action: Action) -> tuple[Event, ...]:
    return decide(visit.loaded.table, action, visit.loaded.book, SeededDice(0), careful=True)


def _find_first_die(visit: Visit, action: Action) -> DiceWanted | None:
    try:
        _play_unsaved(visit, action.but(dice=()))
    except DiceWanted as wanted:
        return wanted
    return None


def _describe_outcome(visit: Visit, action: Action) -> dict[str, Any]:
    table, events = visit.loaded.table, _play_unsaved(visit, action.but(ask=True))
    told, after = entry(events), apply_changes(table, events)
    waiting = {each.who.id for each in list_due_jobs(table, visit.loaded.book)}
    return {
        "lines": [each.text for each in told.lines if isinstance(each, SeenLine)],
        "hungry": told.facts.get("hungry", ()),
        "clock": after.clock,
        "jobs": [each for each in list_due_jobs(after, visit.loaded.book) if each.who.id not in waiting],
        "by_chance": isinstance(events[0], Acted) and bool(events[0].dice),
        "first_die": _find_first_die(visit, action),
    }


def _preview(visit: Visit, sent: QueryDict) -> dict[str, Any]:
    try:
        fields = {key: value for key, value in read_answers(sent).items() if key in _FIELDS}
        count_seconds(str(fields.get("span", "")))  # checked first, for a message with no field's name in it
        action = read_action(fields | {"do": "pass-time"}, visit.loaded.book)
        try:
            return _describe_outcome(visit, action)
        except RuleRefusal as refusal:
            return _describe_outcome(visit, action.but(force=True)) | {"warning": str(refusal), "overruled": True}
    except (Refusal, BadInput) as fault:
        return {"warning": reword_error(fault)}


@at_table
def show_dialog(visit: Visit) -> HttpResponse:
    return visit.render(
        "days/templates/time.html",
        usual=_USUAL,
        spans=_SPANS,
        now=visit.seen.clock,
        party=visit.loaded.table.living_party,
        preview=_preview(visit, QueryDict(f"span={_USUAL}")),
    )


@at_table
def show_preview(visit: Visit) -> HttpResponse:
    return visit.render("days/templates/preview.html", preview=_preview(visit, visit.request.GET))
