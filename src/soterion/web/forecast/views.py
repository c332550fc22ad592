"""The forecast: a panel that follows play, and a page with every figure."""

from typing import Any, NamedTuple

from django.http import HttpResponse

from soterion.errors import BadInput
from soterion.forecast.encounters import list_standing_foes, on_reveal
from soterion.forecast.results import Estimate, Forecast
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.names import listed
from soterion.play.simulator.building.build import taking_part
from soterion.play.state.table import Table
from soterion.rules.characters.character import PARTY
from soterion.rules.characters.health import is_awake
from soterion.web.auth.guards import at_table
from soterion.web.auth.visit import Visit
from soterion.web.errors import reword_error
from soterion.web.forecast.effort import SEED, allot_effort
from soterion.web.forms.options import map_encounter_ids
from soterion.web.live.screens import Screen, live, make_table_stamp
from soterion.web.server.scheduling import find_load
from soterion.web.storage.log_rows import has_fought_lately

_STARTS = {"": "Ready", "at-risk": "Checks against surprise", "surprised": "Surprised"}
_FIGHTS_WHEN_BUSY = 2_000


class _Size(NamedTuple):
    fights: int
    seconds: float


class _Row(NamedTuple):
    label: str
    chance: Estimate
    bar: str


_ON_THE_PANEL = _Size(20_000, 0.12)  # within a point, and on the screen within half a second
_ON_THE_PAGE = _Size(100_000, 1.5)


def _reveal_encounter(visit: Visit, encounter: str | None) -> Table:
    table = visit.loaded.table
    return table if encounter is None else on_reveal(table, encounter, visit.loaded.rules)


def _list_sides(table: Table) -> list[str]:
    return list(dict.fromkeys(who.side for who in taking_part(table)))


def _is_contested(table: Table, visit: Visit) -> bool:
    return len({who.side for who in taking_part(table) if is_awake(who, visit.loaded.rules)}) > 1


def _run_forecast(table: Table, visit: Visit, size: _Size) -> dict[str, Any]:
    given, book, fighting = visit.request.GET, visit.loaded.book, _list_sides(table)
    caught = {how: [s for s in fighting if given.get(f"start.{s}") == how and not table.fight] for how in _STARTS}
    tactics = {side: given.get(f"tactic.{side}") or Tactic.BEST for side in fighting}
    simulation = Simulation(table, book, tactics=tactics, surprised=caught["surprised"], at_risk=caught["at-risk"])
    allowed = allot_effort(visit.request, size.seconds, at_once=size is _ON_THE_PANEL)
    fights = size.fights if allowed.quiet else _FIGHTS_WHEN_BUSY
    forecast = simulation.run(fights, SEED, threads=allowed.threads, seconds=allowed.seconds)
    return {"forecast": forecast, "compiling": allowed.compiling and forecast.fights < fights}


def _describe_results(visit: Visit, size: _Size) -> dict[str, Any]:
    encounter, loaded = visit.request.GET.get("encounter"), visit.loaded
    table, foes = _reveal_encounter(visit, encounter), list_standing_foes(loaded.table, loaded.rules)
    again = {
        "settings": visit.request.GET.dict(),
        "fighting": table.fight,
        "no_party": not any(who.in_party for who in table.characters),
        "also": encounter is not None and foes and listed(who.name for who in foes),
        "all_hidden": not foes and any(who.hidden and not (who.in_party or who.bystander) for who in table.characters),
    }
    try:
        return again | (_run_forecast(table, visit, size) if _is_contested(table, visit) else {})
    except BadInput as fault:
        return again | {"message": reword_error(fault)}


def _list_rows(forecast: Forecast) -> list[_Row]:
    """Return the panel's two or three chances. What is at stake comes first, and alone has a bar."""
    if PARTY in forecast.wins:
        rows = {
            "wins": _Row("The party wins", forecast.wins[PARTY], "wins"),
            "party_death": _Row("A death in the party", forecast.party_death, "badly-hurt"),
        }
    else:
        likeliest = sorted(forecast.wins.items(), key=lambda pair: -pair[1].value)
        first, second = (_Row(f"Victory for {side}", chance, "badly-hurt") for side, chance in likeliest[:2])
        rows = {"wins": first, "second": second}
    if forecast.draws_matter:
        rows["draws"] = _Row("Nobody wins", forecast.draws, "plain")
    return [rows.pop(forecast.stake), *(each._replace(bar="") for each in rows.values())]


def foresee_panel(visit: Visit) -> dict[str, bool]:
    """Say what the panel will hold, so that the table's page can keep its place."""
    awaited = visit.viewer.narrator and _is_contested(visit.loaded.table, visit)
    fought = visit.viewer.narrator and not awaited and has_fought_lately(visit.loaded.campaign)
    return {"forecast_awaited": awaited, "fought": fought}


@at_table
def show_panel(visit: Visit) -> HttpResponse:
    if find_load(visit.request) == "full":
        return visit.render("forecast/templates/busy.html", settings=visit.request.GET.dict())
    found, at_the_table = _describe_results(visit, _ON_THE_PANEL), not (visit.request.GET or visit.scene)
    over = at_the_table and not (found["fighting"] and "forecast" in found)
    fought = over and has_fought_lately(visit.loaded.campaign)
    rows = _list_rows(found["forecast"]) if "forecast" in found else []
    return visit.render("forecast/templates/panel.html", fought=fought, rows=rows, **found)


@at_table
def show_results(visit: Visit) -> HttpResponse:
    return visit.render("forecast/templates/results.html", **_describe_results(visit, _ON_THE_PAGE))


@at_table
@live(lambda visit: Screen(stamp=make_table_stamp(visit)))
def show_page(visit: Visit, screen: Screen) -> HttpResponse:
    encounter, book = visit.request.GET.get("encounter"), visit.loaded.book
    if encounter is None and "now" not in visit.request.GET and not _is_contested(visit.loaded.table, visit):
        encounter = next(iter(map_encounter_ids(visit.seen).values()), None)
    table = _reveal_encounter(visit, encounter)
    return visit.render(
        "forecast/templates/page.html",
        page="forecast",
        encounter=encounter,
        encounters=map_encounter_ids(visit.seen).items(),
        screen=screen,
        sides=_list_sides(table),
        tactics=list(Tactic),
        fought=visit.loaded.table.fight or has_fought_lately(visit.loaded.campaign),
        starts=None if table.fight else _STARTS.items(),
        kinds=[*book.tiers.values(), *book.creatures.values()],
    )
