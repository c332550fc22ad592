"""Exact odds as pictures."""

from django.http import HttpResponse

from soterion.forecast.analysis import Matchup
from soterion.rules.characters.roster import opponents
from soterion.rules.checks.difficulty import chances_by_bonus
from soterion.web.auth.access import Visit, at_table


@at_table
def page(visit: Visit) -> HttpResponse:
    """A player measures only against those whose numbers are open, and against the book's tiers."""
    given, rules, narrator = visit.request.GET, visit.loaded.rules, visit.viewer.narrator
    known = {name: each.numbers.sheet for name, each in visit.seen.characters.items() if each.numbers}
    named = next((name for name, each in known.items() if each.id == given.get("name")), given.get("name", ""))
    who = known.get(named) or known.get(visit.player or next(iter(known), ""))
    foes = opponents(who, known.values(), rules.book if narrator else rules.book.but(creatures={})) if who else {}
    usual = next((key for key, foe in foes.items() if key in known and who and foe.side != who.side), "average")
    foe = given.get("foe", "") if given.get("foe") in foes else usual
    return visit.render(
        "odds/matchup.html" if "HX-Request" in visit.request.headers else "odds/page.html",
        page="odds",
        names=list(known),
        who=who,
        foes=[(key, each.name) for key, each in foes.items()],
        foe=foe,
        matchup=who and Matchup.of(who, foes[foe], rules),
        ladder=rules.book.ladder.items(),
        chances=chances_by_bonus(rules, range(0, 31, 3)).items(),
    )
