"""Gaining a level."""

from contextlib import suppress

from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput
from soterion.play.effects.player_edits import count_missing_experience, explain_hindrance
from soterion.rules.characters.character import Character
from soterion.rules.characters.creation import cautions, points_left
from soterion.rules.characters.experience import level_is_due
from soterion.rules.validation import beyond, breaches
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters.skill_list import describe_progress
from soterion.web.replies import go_to, report_played
from soterion.web.seats import level_requests
from soterion.web.seats.level_requests import apply_level, read_level
from soterion.web.storage.stale_forms import require


def _must_ask(visit: Visit, who: Character) -> bool:
    return bool(visit.viewer.seat) and not level_is_due(who, visit.loaded.table.rulings)


def _gain(visit: Visit) -> HttpResponse:
    sent = visit.request.POST
    who = visit.own_sheet(sent.get("name"))
    changes = read_level(who, sent, visit.loaded.rules)
    stale = f"{who.name} is now level {who.level}, so no level was gained. This page is now for the next."
    require(sent, "level", who.level + 1, stale)
    if _must_ask(visit, who):
        level_requests.ask(visit, who, changes)
    else:
        visit.act({"do": "edit", "target": who.id, "set": changes})
    return go_to(visit.request, visit.urls.to("table"))


def _choose_form(visit: Visit, who: Character) -> QueryDict:
    """Return the choices to show. A fresh page starts with the player's last request, if that is still valid."""
    if "shown.level" not in visit.request.GET and (asked := level_requests.find_own(visit)):
        with suppress(BadInput):
            read_level(who, kept := QueryDict(asked.form), visit.loaded.rules)
            return kept
    return visit.request.GET


@at_table
def show_page(visit: Visit) -> HttpResponse:
    request, rules = visit.request, visit.loaded.rules
    if "withdraw" in request.POST:
        level_requests.withdraw(visit)
        return report_played()
    if request.method == "POST":
        return _gain(visit)
    who = visit.own_sheet(request.GET.get("name"))
    form = _choose_form(visit, who)
    after = apply_level(who, read_level(who, form, rules), rules)
    shown = describe_progress(after, rules, form, points_left(after, rules), cautions(after, rules), before=who)
    shown["not_allowed"] = beyond(breaches(after, rules), breaches(who, rules))
    shown["hindrance"] = visit.viewer.seat and explain_hindrance(visit.loaded.table, who, rules)
    shown["points_short"] = count_missing_experience(visit.loaded.table, who)
    if "shown.level" in request.GET:
        return visit.render("characters/templates/level/reply.html", **shown)
    return visit.render("characters/templates/level/page.html", page="level", must_ask=_must_ask(visit, who), **shown)
