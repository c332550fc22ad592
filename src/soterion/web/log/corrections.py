"""Correcting an entry of the log: its form as it was filled in, and a preview of what would change."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.dice.sources import SeededDice
from soterion.errors import Refusal
from soterion.formats.stored.tables import dump_compact_json
from soterion.play.actions import ACTIONS, read_action
from soterion.play.actions.base import Action, Move
from soterion.play.actions.combat.use_ability import Use
from soterion.play.actions.corrections import Amend
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.engine.corrections.amend import plan_amendment, rewind_to
from soterion.play.engine.corrections.summary import list_consequences
from soterion.play.state.events import Acted
from soterion.play.views.log import summarize_entry
from soterion.play.views.table import view
from soterion.web.actions.views import build_inputs, build_offer
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.inputs import Input, Options, read_answers
from soterion.web.forms.options import Offer
from soterion.web.links import query_string
from soterion.web.live.screens import read_whole_number
from soterion.web.storage import tables
from soterion.web.storage.log_rows import find_undoable
from soterion.web.storage.slow_work import pause_for_actions

_NOT_FIELDS = ("entry", "drop", "pass")


def _flatten(name: str, value: Any) -> Iterator[tuple[str, str]]:
    """Yield a value as the fields that a form would send. This is the reverse of `answers`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _flatten(f"{name}.{key}", inner)
    elif isinstance(value, list) and value and all(isinstance(each, int | float) for each in value):
        yield name, ", ".join(map(str, value))
    elif isinstance(value, list):
        numbered = any(isinstance(each, dict | list) for each in value)
        for at, inner in enumerate(value):
            yield from _flatten(f"{name}.{at}" if numbered else f"{name}[]", inner)
    elif value is not None:
        yield name, str(value).lower() if isinstance(value, bool) else str(value)


def _rebuild_form(script: Acted) -> QueryDict:
    sent, request = QueryDict(mutable=True), dict(script.request or {})
    if ACTIONS[script.do].ticks_targets and (target := request.pop("target", None)):
        request["targets"] = [target, *request.get("targets", ())]
    for field, value in (request | {"dice": [die.face for die in script.dice]}).items():
        for name, text in _flatten(field, value):
            sent.appendlist(name, text)
    return sent


class _Correction:
    """An entry, and a visit to the table as it was just before it."""

    def __init__(self, visit: Visit) -> None:
        self.books = pause_for_actions(tables.books_of(visit.loaded.campaign))
        self.table = tables.attach_past(Amend(of=1, drop=True), visit.loaded)
        asked = read_whole_number(visit.request, "entry")
        self.number, self.script, then = rewind_to(self.table, asked, self.books, SeededDice(0))
        self.action: type[Action] = ACTIONS[self.script.do]
        self.then, book = Visit(visit.request, visit.viewer), self.books(then.packs)
        then = sync_with_book(then, book)
        self.then.loaded, self.then.seen = replace(visit.loaded, table=then, book=book), view(then, book)

    def inputs(self, given: QueryDict) -> list[Input]:
        """Return the inputs of the action's own form, and a plain one for each field that the form lacks."""
        offer = build_offer(self.then, self.action, given)
        own = build_inputs(self.then, offer, given)
        if not self.action.has_form:
            own = [each for each in own if each.names and each.values]
        for each in own:
            if each.names in ("scene", "map"):
                each.widget = "hidden"
            elif each.name == "targets[]" and self.action is Use:  # it may be aimed at a place, or be on its user
                each.required, each.label = False, "On whom"
        left_out = {*_NOT_FIELDS, "do", "id", "roll_rest", "roll_others", "needs-a-tick", *(each.name for each in own)}
        plain = (
            Input(name, _make_label(name), "", _choose_widget(name, value), required=False, values=[value])
            for name, values in given.lists()
            for value in values
            if name not in left_out
        )
        shown = [*own, *plain]
        for each in shown:
            if each.widget in ("text", "suggest") and (options := _find_options(each.value, offer, given)):
                each.widget, each.options = "select", options
        return shown

    def changes(self, sent: QueryDict) -> dict[str, Any]:
        """Return the fields that were changed in the form. One that was emptied is None."""
        drawn = QueryDict(mutable=True)
        for each in self.inputs(_rebuild_form(self.script)):
            drawn.setlist(each.name, [*drawn.getlist(each.name), *each.sent])
        old = read_answers(drawn)
        new = {key: value for key, value in read_answers(sent).items() if key not in (*_NOT_FIELDS, "do")}
        if "to[]" in drawn:  # a whisper to nobody is the Narrator's own, and does not become public
            new.setdefault("to", [] if "to" in old else None)
        changed = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
        return changed | ({"target": None} if "targets" in changed and self.action.ticks_targets else {})


def _find_options(value: str, offer: Offer, given: QueryDict) -> Options:
    """If a value is the id of a character, a chest or a ware, return the list that it was chosen from."""
    shops = (
        [(ware.id, f"{ware.name} ({ware.remark})" if ware.remark else ware.name) for ware in each.shop or ()]
        for each in offer.seen.characters.values()
        if each.id == given.get("from_")
    )
    return next((each for each in (offer.of("character"), offer.of("chest"), *shops) if value in dict(each)), [])


def _choose_widget(name: str, value: str) -> str:
    """Use a textarea for several lines, since a browser strips line breaks from a one-line field."""
    return "hidden" if name == "force" else "textarea" if "\n" in value else "text"


def _make_label(name: str) -> str:
    words = (str(int(part) + 1) if part.isdecimal() else part for part in name.removesuffix("[]").split("."))
    return " ".join(words).removeprefix("set ").replace("_", " ").capitalize()


@at_table
def show_form(visit: Visit) -> HttpResponse:
    """Show an entry's form. When it is drawn again, it keeps what was typed."""
    correction, sent = _Correction(visit), visit.request.GET
    first = _rebuild_form(correction.script)
    shown = correction.inputs(sent if "do" in sent else first)
    filled = [each for each in shown if each.required or each.name in first]
    return visit.render(
        "log/templates/corrections/form.html",
        number=correction.number,
        do=correction.script.do,
        heading=correction.action.label,
        inputs=filled,
        tucked=[each for each in shown if each not in filled],
    )


@at_table
def preview_correction(visit: Visit) -> HttpResponse:
    """Preview a correction without saving it."""
    correction, sent, loaded = _Correction(visit), visit.request.GET, visit.loaded
    fields: dict[str, Any] = {"drop": True}
    if "drop" not in sent:
        if not (changes := {"do": "pass", "dice": None} if "pass" in sent else correction.changes(sent)):
            raise Refusal("Nothing is changed yet")
        fields = {"set": dump_compact_json(changes)}
    fields |= {"do": "amend", "of": correction.number}
    amend = read_action(fields | {"force": True}, loaded.book)
    assert isinstance(amend, Amend)
    found = plan_amendment(correction.table, amend, correction.books, SeededDice(0))
    last = find_undoable(loaded.campaign)
    book = correction.books(found.after.packs)
    takes_a_slot = issubclass(correction.action, Move) and correction.then.seen.next
    confirm = fields | {"force": "true" if found.misfits else None, "shown.entry": last and last.number}
    return visit.render(
        "log/templates/corrections/outcome.html",
        number=correction.number,
        dropping="drop" in sent,
        heading=summarize_entry(found.events),
        reads=summarize_entry([each for each in found.events if not getattr(each, "heading", False)]),
        misfits=found.misfits,
        by_chance=any(not each.dropped for each in found.misfits),
        consequences=list(list_consequences(loaded.table, loaded.book, sync_with_book(found.after, book), book)),
        confirm=query_string(confirm),
        may_pass="drop" in sent and found.misfits and takes_a_slot,
        back=sent.urlencode() if "do" in sent else "",
    )
