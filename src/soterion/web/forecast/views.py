"""The forecast: a panel that follows play, a page with every figure, and the balance."""

from typing import Any, NamedTuple

from django.http import HttpResponse

from soterion.errors import BadInput
from soterion.forecast.balance import balance, read_percent
from soterion.forecast.encounters import on_reveal, standing_foes
from soterion.forecast.runner import compiled_loop
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.names import listed
from soterion.play.simulator.building import taking_part
from soterion.play.state.table import Table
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
_SECONDS_A_TRIAL = 0.5
_TRIALS = 5  # about as many as a balance takes


class _Size(NamedTuple):
    fights: int
    seconds: float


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
    table, foes = _reveal_encounter(visit, encounter), standing_foes(loaded.table, loaded.rules)
    again = {
        "settings": visit.request.GET.dict(),
        "fighting": table.fight,
        "also": encounter is not None and foes and listed(who.name for who in foes),
        "all_hidden": not foes and any(who.hidden and not (who.in_party or who.bystander) for who in table.characters),
    }
    try:
        return again | (_run_forecast(table, visit, size) if _is_contested(table, visit) else {})
    except BadInput as fault:
        return again | {"message": reword_error(fault)}


@at_table
def show_panel(visit: Visit) -> HttpResponse:
    if find_load(visit.request) == "full":
        return visit.render("forecast/templates/busy.html", settings=visit.request.GET.dict())
    found, at_the_table = _describe_results(visit, _ON_THE_PANEL), not (visit.request.GET or visit.scene)
    over = at_the_table and not (found["fighting"] and "forecast" in found)
    fought = over and has_fought_lately(visit.loaded.campaign)
    return visit.render("forecast/templates/panel.html", fought=fought, **found)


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


@at_table
def show_balance(visit: Visit) -> HttpResponse:
    given, loaded = visit.request.GET, visit.loaded
    foe, chance = given.get("foe", ""), read_percent(given.get("chance", "90"))
    allowed = allot_effort(visit.request, _SECONDS_A_TRIAL)
    seconds = allowed.seconds if compiled_loop() else allowed.seconds / _TRIALS
    found = balance(loaded.table, loaded.book, foe, chance, seed=SEED, tactics=Tactic.BEST, seconds=seconds)
    return visit.render("forecast/templates/balance.html", found=found, compiling=allowed.compiling)
