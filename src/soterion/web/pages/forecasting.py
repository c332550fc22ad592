"""The forecast: a panel that follows play, a page with every figure, and the balance."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from threading import Semaphore
from time import monotonic
from typing import TYPE_CHECKING, Any

from django.http import HttpResponse, QueryDict

from soterion.errors import BadInput, Refusal
from soterion.forecast.tactics import Tactic
from soterion.play.table import Table
from soterion.web.options import encounters
from soterion.web.pages.access import Visit, at_table

if TYPE_CHECKING:
    from soterion.forecast.results import Forecast

_STARTS = {"": "Ready", "at-risk": "Checks against surprise", "surprised": "Surprised"}
_FIGHTS = 100_000
_SECONDS = 1.5
_SEED = 1  # the same table gives the same figures, so they move only when something has changed
# Forecasts hold no lock on a table and only two of the server's threads, so the others are always free for play.
_running = Semaphore(2)


class _Busy(Refusal):
    pass


@contextmanager
def _a_turn() -> Iterator[None]:
    if not _running.acquire(blocking=False):
        raise _Busy("Other forecasts are running; this one follows in a moment")
    try:
        yield
    finally:
        _running.release()


def _cast(table: Table, encounter: str | None) -> Table:
    """For a prepared encounter, a new fight between it and the party."""
    if encounter is None:
        return table
    foes = (who.but(hidden=False) for who in table.characters if who.hidden and who.encounter == encounter)
    return replace(table, characters=tuple(who.having(grip=None) for who in (*table.party, *foes)), fight=None)


def _tactics(given: QueryDict, sides: set[str]) -> dict[str, str]:
    return {side: tactic for side in sides if (tactic := given.get(f"tactic.{side}"))}


def _forecast(table: Table, visit: Visit) -> "Forecast":
    from soterion.forecast.simulation import Simulation

    given, deadline = visit.request.GET, monotonic() + _SECONDS
    fighting = {who.side for who in table.characters if not (who.hidden or who.state.away)}
    caught = {how: [s for s in fighting if given.get(f"start.{s}") == how and not table.fight] for how in _STARTS}
    with _a_turn():
        simulation = Simulation(
            table,
            visit.sitting.book,
            tactics=_tactics(given, fighting),
            surprised=caught["surprised"],
            at_risk=caught["at-risk"],
        )
        with closing(simulation.progress(_FIGHTS, _SEED, threads=2)) as batches:
            for forecast in batches:
                if forecast.fights == _FIGHTS or monotonic() > deadline:
                    break
    return forecast


def _results(visit: Visit) -> dict[str, Any]:
    table = _cast(visit.sitting.table, visit.request.GET.get("encounter"))
    again = {"address": visit.request.get_full_path(), "query": visit.request.GET.urlencode(), "fighting": table.fight}
    try:
        return again | {"forecast": _forecast(table, visit)}
    except _Busy:
        return again | {"busy": True}
    except BadInput as fault:
        return again | {"message": str(fault).partition(";")[0].capitalize()}


@at_table
def panel(visit: Visit) -> HttpResponse:
    return visit.render("parts/forecast_panel.html", **_results(visit))


@at_table
def results(visit: Visit) -> HttpResponse:
    return visit.render("parts/forecast_results.html", **_results(visit))


@at_table
def page(visit: Visit) -> HttpResponse:
    encounter, book = visit.request.GET.get("encounter"), visit.sitting.book
    table = _cast(visit.sitting.table, encounter)
    return visit.render(
        "forecast.html",
        page="forecast",
        encounter=encounter,
        encounters=encounters(visit.seen),
        sides=dict.fromkeys(who.side for who in table.characters if not (who.hidden or who.state.away)),
        tactics=list(Tactic),
        starts=None if table.fight else _STARTS.items(),
        kinds=[*book.tiers.values(), *book.creatures.values()],
    )


@at_table
def balance(visit: Visit) -> HttpResponse:
    from soterion.forecast.balance import balance, read_percent

    given, sitting = visit.request.GET, visit.sitting
    with _a_turn():
        chance = read_percent(given.get("chance", "90"))
        found = balance(sitting.table, sitting.book, given.get("foe", ""), chance, seed=_SEED, tactics={})
    return visit.render("parts/balance.html", found=found)
