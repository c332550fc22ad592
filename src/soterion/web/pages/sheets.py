"""A sheet's ways in and out, and gaining a level."""

from typing import Any

from django.http import HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from soterion.formats.sheets import Sheet, book_for, packs_gone, read_sheet
from soterion.rules.character import Character, overlaid, read_character
from soterion.rules.creation import Blueprint, cautions, next_level, points_left
from soterion.rules.fields import located
from soterion.web import store
from soterion.web.forms import answers
from soterion.web.pages.access import Visit, at_table, go_to, played
from soterion.web.pages.files import document_download, pdf_download, uploaded
from soterion.web.pages.skill_list import progress, with_learned


@at_table
def ways_out(visit: Visit) -> HttpResponse:
    return visit.render("dialogs/sheet_out.html", who=visit.own_sheet(visit.request.GET.get("name")))


def _as_seen(visit: Visit) -> Character:
    """A grip belongs to the scene, and its margin may be a foe's secret."""
    return visit.own_sheet(visit.request.GET.get("name")).having(grip=None)


@at_table
def pdf(visit: Visit) -> HttpResponse:
    from soterion.formats.printing import sheet_pdf

    given = visit.request.GET
    who = None if given.get("blank") else _as_seen(visit)
    return pdf_download(
        who.name if who else "blank sheet", sheet_pdf(who, visit.sitting.rules, given.get("paper", "A4"))
    )


@at_table
def export(visit: Visit) -> HttpResponse:
    who, book = _as_seen(visit), visit.sitting.book
    return document_download(visit.request, who.name, Sheet(who, packs_gone([who], book)).fields(book))


@require_POST
@at_table
def bring_in(visit: Visit) -> HttpResponse:
    _, sheet = uploaded(visit.request, lambda fields: read_sheet(fields, visit.sitting.book))
    store.act(visit.viewer, {"do": "join", "characters": [sheet.who.written()]}, sheet.packs)
    return played()


def _level_up(visit: Visit, sent: QueryDict) -> tuple[Character, dict[str, object]]:
    who, rules, typed = visit.own_sheet(sent.get("name")), visit.sitting.rules, answers(sent)
    chosen: dict[str, Any] = {field: typed[field] for field in ("ranks", "health_pool", "learn") if field in typed}
    plan = located(
        lambda: Blueprint.model_validate(
            with_learned(chosen), context=book_for(packs_gone([who], rules.book), rules.book)
        )
    )
    return who, next_level(who, plan.ranks, rules) | ({"health_pool": plan.health_pool} if plan.health_pool else {})


@at_table
def level(visit: Visit) -> HttpResponse:
    request, rules = visit.request, visit.sitting.rules
    if request.method == "POST":
        who, changes = _level_up(visit, request.POST)
        store.act(visit.viewer, {"do": "edit", "target": who.name, "set": changes, "id": request.POST.get("id")})
        return go_to(request, visit.base)
    who, changes = _level_up(visit, request.GET)
    after = read_character(overlaid(who.written(), changes, rules.book), rules.book.but(lenient=True))
    shown = progress(after, rules, request.GET, points_left(after, rules), cautions(after, rules), known=who.skills)
    if "HX-Request" in request.headers:
        return visit.render("parts/derived.html", **shown)
    return visit.render("level.html", page="level", **shown)
