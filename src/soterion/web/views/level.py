"""Gaining a level."""

from typing import Any

from django.http import HttpResponse, QueryDict

from soterion.formats.sheets import book_for, packs_gone
from soterion.play.own_sheet import hindrance, points_short
from soterion.rules.characters.character import Character, overlaid, read_character
from soterion.rules.characters.creation import Blueprint, cautions, next_level, points_left
from soterion.rules.schema.fields import located
from soterion.rules.validation import beyond, breaches
from soterion.web.auth.access import Visit, at_table, go_to
from soterion.web.forms.inputs import answers
from soterion.web.forms.skill_list import progress, with_learned
from soterion.web.storage.shown import require

_CHOICES = ("ranks", "health_pool", "learn", "class", "profession")


def _level_up(visit: Visit, sent: QueryDict) -> tuple[Character, dict[str, object]]:
    who, rules, typed = visit.own_sheet(sent.get("name")), visit.loaded.rules, answers(sent)
    chosen: dict[str, Any] = {field: typed[field] for field in _CHOICES if field in typed}
    plan = located(
        lambda: Blueprint.model_validate(
            with_learned(chosen), context=book_for(packs_gone([who], rules.book), rules.book)
        )
    )
    return who, next_level(who, plan, rules)


@at_table
def page(visit: Visit) -> HttpResponse:
    request, rules = visit.request, visit.loaded.rules
    if request.method == "POST":
        who, changes = _level_up(visit, request.POST)
        stale = f"{who.name} is now level {who.level}, so no level was gained. This page is now for the next."
        require(request.POST, "level", who.level + 1, stale)
        visit.act({"do": "edit", "target": who.id, "set": changes})
        return go_to(request, visit.urls.to("table"))
    who, changes = _level_up(visit, request.GET)
    after = read_character(overlaid(who.written(), changes, rules.book), rules.book.but(lenient=True))
    shown = progress(after, rules, request.GET, points_left(after, rules), cautions(after, rules), before=who)
    shown["not_allowed"] = beyond(breaches(after, rules), breaches(who, rules))
    shown["hindrance"] = visit.viewer.seat and hindrance(visit.loaded.table, who, rules)
    shown["points_short"] = points_short(visit.loaded.table, who)
    if "shown.level" in request.GET:
        return visit.render("level/reply.html", **shown)
    return visit.render("level/page.html", page="level", **shown)
