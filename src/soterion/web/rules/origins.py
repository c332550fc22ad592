"""The rule behind a number, which a tap on its origin shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from soterion.formats.reports.reference import TOPIC, Record, records
from soterion.packs.loading import built_in
from soterion.rules.schema.book import Book
from soterion.rules.schema.enums import Origin
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit

_TEMPLATE = "rules/templates/rule.html"
_MEANINGS = {
    Origin.BOOK: "The book says so.",
    Origin.FRAGMENT: "The book says so, in a part of which Soterion has only excerpts.",
    Origin.DERIVED: "It is worked out from the book's numbers.",
    Origin.RULING: "The book does not settle this, so Soterion makes a ruling. The Narrator can overrule it.",
    Origin.TABLE: "It was typed in at this table, or comes from one of its packs.",
}


def find_rule(among: list[Record], rule: str) -> list[Record]:
    """Return a rule's topics and then its rulings. With no topic, the book's entries that follow it stand in."""
    found = [each for each in among if rule and rule in (each.rule, *each.related)]
    topics, rulings = ([each for each in found if each.kind == kind] for kind in (TOPIC, "ruling"))
    return topics + rulings + ([] if topics else [each for each in found if each.kind != "ruling"])


def _describe(request: HttpRequest, book: Book) -> dict[str, Any]:
    origin = next((each for each in Origin if each == request.GET.get("origin")), None)
    found = find_rule(records(book), request.GET.get("rule", ""))
    return {"origin": origin or "", "meaning": _MEANINGS[origin] if origin else "", "records": found, "unfolded": 1}


@at_table
def show_rule(visit: Visit) -> HttpResponse:
    book = visit.loaded.book.but(rulings=visit.loaded.table.rulings)
    return visit.render(_TEMPLATE, **_describe(visit.request, book))


def show_usual_rule(request: HttpRequest) -> HttpResponse:
    """Show a rule to someone who is at no table yet."""
    return render(request, _TEMPLATE, _describe(request, built_in()))
