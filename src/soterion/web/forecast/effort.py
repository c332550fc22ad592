"""How many threads and seconds a forecast may take, given the server's load."""

import gc
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from django.http import HttpRequest

from soterion.forecast.advice import Advice, advise
from soterion.forecast.runner import compiled_loop, is_compiling, loader
from soterion.forecast.turning_point import Course, trace_course
from soterion.web.server.scheduling import find_load
from soterion.web.storage.log_rows import read_past
from soterion.web.storage.tables import LoadedTable

SEED = 1  # the same table gives the same figures, so they move only when something has changed
_SECONDS_UNCOMPILED = 0.3  # plain Python holds up every other thread
_SECONDS_WHEN_BUSY = 0.5
_SECONDS_FOR_A_COURSE = 2.5
# Exempts Numba's objects from garbage collection. With them, a full collection stalls play for about 0.2 s.
_freeze_numba_once = cache(gc.freeze)


class Effort(NamedTuple):
    threads: int
    seconds: float
    quiet: bool
    compiling: bool
    """The fast forecast is still being compiled or loaded, so better figures will follow."""


def allot_effort(request: HttpRequest, seconds: float, *, at_once: bool = False) -> Effort:
    """Decide what a forecast that wants `seconds` may take. This loads Numba, so call it only when one is needed.

    With `at_once` it does not wait for the loading, which suits a panel that asks again while its figures are rough.
    """
    quiet = find_load(request) == "quiet"
    # Loading would take turns with this forecast and its page, and so make them twice as slow.
    loader(2 * seconds if at_once else 0).join(0 if at_once else None)
    if (loading := loader().is_alive()) or not compiled_loop():
        return Effort(1, min(seconds, _SECONDS_UNCOMPILED), quiet, compiling=loading or is_compiling())
    _freeze_numba_once()
    return Effort(2 if quiet else 1, seconds if quiet else min(seconds, _SECONDS_WHEN_BUSY), quiet, compiling=False)


def compute_advice(loaded: LoadedTable, allowed: Effort, seed: int | None, fights: int | None = None) -> Advice:
    return advise(loaded.table, loaded.book, seed=seed, fights=fights, threads=allowed.threads, seconds=allowed.seconds)


def compute_course(request: HttpRequest, loaded: LoadedTable) -> Course | None:
    allowed, campaign = allot_effort(request, _SECONDS_FOR_A_COURSE), loaded.campaign
    table = replace(loaded.table, past=read_past(campaign, campaign.played + 1))
    return trace_course(table, loaded.book, seed=SEED, threads=allowed.threads, seconds=allowed.seconds)
