"""The search box's results, the dialog of a rule that it found, and the list of all actions."""

from django.http import HttpResponse

from soterion import limits
from soterion.errors import BadInput
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.search import actions, places
from soterion.web.search.results import Query, Result, rank

_MOST = 20


def _read_query(visit: Visit) -> Query:
    typed = visit.request.GET.get("q", "")
    if len(typed) > limits.SEARCH_LENGTH:
        raise BadInput(f"A search has at most {limits.SEARCH_LENGTH} characters")
    return Query(typed)


def _search(visit: Visit, query: Query) -> list[Result]:
    """Find what matches. If nothing does, try once more with the spelling corrected."""
    known = places.list_characters(visit) + actions.list_actions(visit) + places.list_screens(visit)
    known += places.list_scenes(visit) + places.list_journal(visit) + actions.list_rolls(visit)

    def find(words: Query) -> list[Result]:
        # The rules also match within words, so "orc" finds a torch. Such matches are only a last resort.
        rules = places.search_rules(visit, words)
        every = known + actions.list_for_named(visit, words) + rules
        return rank(words, every, places.search_journal(visit, words)) or rules

    if (found := find(query)) or not query.words:
        return found
    respelt = query.respell(known)
    return find(respelt) if respelt.words != query.words and len(respelt.text) <= limits.SEARCH_LENGTH else []


@at_table
def show_results(visit: Visit) -> HttpResponse:
    query, urls = _read_query(visit), visit.urls
    found = _search(visit, query) if query.text else actions.suggest_actions(visit)
    further = []
    if query.words:
        label = f"Look for “{query.text}” in the journal and the log"
        further.append(Result(label, "", urls.to("journal-search", q=query.text), how="page"))
    if not (query.text and found):
        further.append(Result("All actions", "", urls.to("menu", scene=visit.request.GET.get("scene") or None)))
    return visit.render(
        "search/templates/results.html", typed=query.text, count=len(found), most=_MOST, results=found[:_MOST] + further
    )


@at_table
def show_rule(visit: Visit) -> HttpResponse:
    """Show the chosen record, above the others that the same words found."""
    query, given = _read_query(visit), visit.request.GET
    chosen = given.get("kind"), given.get("id")
    records = sorted(places.find_records(visit, query), key=lambda each: (each.kind, each.id) != chosen)
    return visit.render("search/templates/rule.html", records=records, unfolded=1, typed=query.text)


@at_table
def show_all_actions(visit: Visit) -> HttpResponse:
    return visit.render("search/templates/all_actions.html", groups=actions.group_actions(visit).items())
