"""The Odds page: charts of one character's exact odds against another."""

from django.http import HttpResponse

from soterion.forecast.odds_charts import Matchup
from soterion.rules.characters.roster import opponents
from soterion.rules.checks.difficulty import chances_by_bonus
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.forms.options import find_option


@at_table
def show_page(visit: Visit) -> HttpResponse:
    """Show the odds. A player can choose only those whose numbers are open, and the book's tiers."""
    given, rules = visit.request.GET, visit.loaded.rules
    known = {each.id: each.numbers.sheet for each in visit.seen.characters.values() if each.numbers}
    names = [(key, each.name) for key, each in known.items()]
    who = known.get(find_option(given.get("name", ""), names)) or known.get(visit.viewer.seat or next(iter(known), ""))
    others = opponents(who, known.values(), rules.book) if who else {}
    foes = {each.id or key: each for key, each in others.items()}
    offered = [(key, each.name) for key, each in foes.items()]
    usual = next((key for key, foe in foes.items() if key in known and who and foe.side != who.side), "average")
    foe = next((key for key in (find_option(given.get("foe", ""), offered), usual, *foes) if key in foes), "")
    fragment = "HX-Request" in visit.request.headers
    return visit.render(
        "forecast/templates/odds/matchup.html" if fragment else "forecast/templates/odds/page.html",
        page="forecast" if visit.viewer.narrator else "odds",
        names=names,
        who=who,
        foes=offered,
        foe=foe,
        matchup=who and Matchup.of(who, foes[foe], rules),
        ladder=rules.book.ladder.items(),
        chances=chances_by_bonus(rules, range(0, 31, 3)).items(),
    )
