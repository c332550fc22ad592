"""The forecast: a panel that follows play, a page with every figure, and the balance."""

from typing import Any

from django.http import HttpResponse

from soterion.errors import BadInput
from soterion.forecast.balance import balance, read_percent
from soterion.forecast.encounters import on_reveal, standing_foes
from soterion.forecast.results import Forecast
from soterion.forecast.simulation import Simulation
from soterion.forecast.tactics import Tactic
from soterion.names import listed
from soterion.play.simulator.building import taking_part
from soterion.play.table import Table
from soterion.rules.characters.health import is_awake
from soterion.web.auth.access import Visit, at_table
from soterion.web.errors import in_words
from soterion.web.forms.options import encounter_ids
from soterion.web.live.screens import Screen, live, table_stamp
from soterion.web.server.queues import load_of

_STARTS = {"": "Ready", "at-risk": "Checks against surprise", "surprised": "Surprised"}
_FIGHTS = 100_000
_FIGHTS_WHEN_BUSY = 2_000
_SECONDS = 1.5
_SEED = 1  # the same table gives the same figures, so they move only when something has changed


def _cast(visit: Visit, encounter: str | None) -> Table:
    table = visit.loaded.table
    return table if encounter is None else on_reveal(table, encounter, visit.loaded.rules)


def _sides(table: Table) -> list[str]:
    return list(dict.fromkeys(who.side for who in taking_part(table)))


def _contested(table: Table, visit: Visit) -> bool:
    return len({who.side for who in taking_part(table) if is_awake(who, visit.loaded.rules)}) > 1


def _forecast(table: Table, visit: Visit) -> Forecast:
    given = visit.request.GET
    fighting = _sides(table)
    caught = {how: [s for s in fighting if given.get(f"start.{s}") == how and not table.fight] for how in _STARTS}
    tactics = {side: tactic for side in fighting if (tactic := given.get(f"tactic.{side}"))}
    simulation = Simulation(
        table,
        visit.loaded.book,
        tactics=tactics,
        surprised=caught["surprised"],
        at_risk=caught["at-risk"],
    )
    if load_of(visit.request) != "quiet":
        return simulation.run(_FIGHTS_WHEN_BUSY, _SEED, threads=1, seconds=_SECONDS)
    return simulation.run(_FIGHTS, _SEED, threads=2, seconds=_SECONDS)


def _results(visit: Visit) -> dict[str, Any]:
    encounter, loaded = visit.request.GET.get("encounter"), visit.loaded
    table, foes = _cast(visit, encounter), standing_foes(loaded.table, loaded.rules)
    again = {
        "settings": visit.request.GET.dict(),
        "fighting": table.fight,
        "also": encounter is not None and foes and listed(who.name for who in foes),
        "all_hidden": not foes and any(who.hidden and not (who.in_party or who.bystander) for who in table.characters),
    }
    try:
        return again | {"forecast": _contested(table, visit) and _forecast(table, visit)}
    except BadInput as fault:
        return again | {"message": in_words(fault)}


@at_table
def panel(visit: Visit) -> HttpResponse:
    if load_of(visit.request) == "full":
        return visit.render("forecast/busy.html", settings=visit.request.GET.dict())
    return visit.render("forecast/panel.html", **_results(visit))


@at_table
def results(visit: Visit) -> HttpResponse:
    return visit.render("forecast/results.html", **_results(visit))


@at_table
@live(lambda visit: Screen(stamp=table_stamp(visit)))
def page(visit: Visit, screen: Screen) -> HttpResponse:
    encounter, book = visit.request.GET.get("encounter"), visit.loaded.book
    if encounter is None and "now" not in visit.request.GET and not _contested(visit.loaded.table, visit):
        encounter = next(iter(encounter_ids(visit.seen).values()), None)
    table = _cast(visit, encounter)
    return visit.render(
        "forecast/page.html",
        page="forecast",
        encounter=encounter,
        encounters=encounter_ids(visit.seen).items(),
        screen=screen,
        sides=_sides(table),
        tactics=list(Tactic),
        starts=None if table.fight else _STARTS.items(),
        kinds=[*book.tiers.values(), *book.creatures.values()],
    )


@at_table
def how_many(visit: Visit) -> HttpResponse:
    given, loaded = visit.request.GET, visit.loaded
    foe, chance = given.get("foe", ""), read_percent(given.get("chance", "90"))
    found = balance(loaded.table, loaded.book, foe, chance, seed=_SEED, tactics={}, seconds=_SECONDS / 3)
    return visit.render("forecast/balance.html", found=found)
