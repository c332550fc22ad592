"""The table's page, and the fragments of it that follow play."""

from functools import lru_cache, partial

from django.http import HttpResponse

from soterion.formats.reports.sheet import summary
from soterion.rules.characters.character import PARTY, Character
from soterion.rules.schema.book import Ruleset
from soterion.web.actions.abilities import render_abilities
from soterion.web.actions.turn import render_asks, render_call, render_turn
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.characters.cards import draw_own_card
from soterion.web.days.work import draw_due_jobs
from soterion.web.forecast.views import foresee_panel
from soterion.web.forms.options import is_able, is_hidden, map_encounter_ids
from soterion.web.goods.party import draw_level_notice, draw_party_bar
from soterion.web.journal.views import draw_handout_mark
from soterion.web.links import RELATIVE
from soterion.web.live.fragments import draw, draw_cached, fill
from soterion.web.live.screens import Screen, live, make_table_stamp, open_page_stream, read_whole_number
from soterion.web.log.chat import draw_hearers
from soterion.web.log.views import draw_entries, draw_undo
from soterion.web.maps.board import draw_board, draw_tokens
from soterion.web.scenes.open_scene import draw_open_scene
from soterion.web.seats.requests import draw_requests
from soterion.web.storage.numbering import last_number
from soterion.web.table.roster import draw_roster
from soterion.web.table.tools import draw_tools
from soterion.web.things.panels import draw_exploring, draw_things


def _draw_hidden(visit: Visit) -> str:
    """Draw the Narrator's list of unrevealed encounters, and of hidden and fled characters."""
    everyone = visit.seen.characters.values()
    hidden = filter(is_hidden, everyone)
    waiting = {
        "encounters": tuple(map_encounter_ids(visit.seen).items()),
        "hidden": tuple((it.id, it.name) for it in hidden if it.numbers and not it.numbers.sheet.encounter),
        "gone": tuple((it.id, it.name) for it in everyone if it.side != PARTY and it.away and not is_hidden(it)),
    }
    return draw_cached("table/templates/hidden.html", urls=visit.urls, **waiting) if any(waiting.values()) else ""


def _draw_for_narrator(visit: Visit) -> dict[str, str]:
    return {
        **draw_tools(visit),
        "undo": draw_undo(visit),
        "off-stage": _draw_hidden(visit),
        "seat-requests": draw_requests(visit),
    }


@lru_cache(maxsize=320)  # Without it, an action and its six screens take three times as long.
def _draw_sheet(who: Character, rules: Ruleset, able: bool) -> dict[str, str]:
    sheet = summary(who, rules)
    context = {"sheet": sheet, "player": who.name, "urls": RELATIVE, "rollable": able, "beside_card": True}
    return {
        "sheet": draw("table/templates/own_sheet.html", **context),
        "quick-rolls": draw("table/templates/quick_rolls.html", **context),
    }


def _draw_for_seat(visit: Visit) -> dict[str, str]:
    seen, me = visit.seen, visit.figure(None)
    able = is_able(me)
    own = {
        "me": draw_own_card(me),
        "call": render_call(visit),
        "level-due": draw_level_notice(visit),
        "handout": draw_handout_mark(visit),
        "exploring": draw_exploring(visit),
        # The card shows the health, so that a wound does not mean drawing and sending the whole sheet.
        **_draw_sheet(visit.own_sheet(None).having(wounds=0, nonlethal=0, core_wounds=0), visit.loaded.rules, able),
    }
    if not seen.next or seen.next["actor"] != me.name:
        own["abilities"] = render_abilities(visit, me)
    if seen.next:
        own["quick-rolls"] = ""
        if seen.next["actor"] != me.name:
            own["waiting"] = fill("table/templates/waiting.html", acting=seen.next["actor"] or "")
    return own


def _draw_screen(visit: Visit) -> Screen:
    seen, narrator = visit.seen, visit.viewer.narrator
    fragments = draw_roster(visit) | (_draw_for_narrator(visit) if narrator else _draw_for_seat(visit))
    fragments |= render_turn(visit)
    fragments |= {"party-bar": draw_party_bar(visit), "hearers": draw_hearers(visit), "things": draw_things(visit)}
    if seen.asks:
        fragments["asks"] = render_asks(visit)
    fragments["due-jobs"] = draw_due_jobs(visit)
    fragments |= draw_open_scene(visit)
    if seen.map:
        fragments["mapped"] = draw_cached("table/templates/mapped.html", fighting=bool(seen.next))
        fragments |= draw_board(visit)
    last = last_number(visit.loaded.campaign, visit.viewer)
    stamp, perishable = make_table_stamp(visit) if narrator else "", bool(fragments.get("seat-requests"))
    return Screen(fragments, stamp, last, partial(draw_entries, visit, up_to=last), perishable)


@at_table
@live(_draw_screen, early=draw_tokens)
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    log = draw_entries(visit, 0, screen.last)
    return visit.render("table/templates/page.html", page="table", screen=screen, log=log, **foresee_panel(visit))


@at_table
def send_stream(visit: Visit) -> HttpResponse:
    """Open the page's stream, for a client that sends no Accept header."""
    return open_page_stream(visit, _draw_screen)


@at_table
def send_call(visit: Visit) -> HttpResponse:
    """Send a player's call to act and latest handout, for pages that have no stream of the table."""
    return HttpResponse(render_call(visit) + draw_handout_mark(visit))


@at_table
def send_log(visit: Visit) -> HttpResponse:
    request, last = visit.request, last_number(visit.loaded.campaign, visit.viewer)
    after, up_to = read_whole_number(request, "after"), read_whole_number(request, "up_to", last)
    return HttpResponse(draw_entries(visit, after, min(last, up_to)))
