"""Running simulated fights in batches: compiled on several cores, or in plain Python until compiling is done."""

import os
import secrets
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from importlib import import_module
from math import inf
from random import Random
from threading import Lock, Thread, Timer
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import BATCH, NONE
from soterion.play.simulator.kernel.dice import SEEDS, seed_after
from soterion.play.simulator.kernel.fights import play_fights
from soterion.play.simulator.orders import Order

T = TypeVar("T")
# Work is counted in fights × slots × fighters. The ambush has about 100 to a fight.
_WORK_A_BATCH = 1_200_000
_LATER_BATCHES = 5  # later batches are this many times larger; the first are small, for a quick first result
_SECONDS_OF_SMALL_BATCHES = 0.2
_ON_A_MAP = 8  # the same work takes this many times longer, and deadlines are checked only between batches
_SLOWER = 100  # how many times slower plain Python is than the compiled loop
_WORTH_LOADING = 100_000  # less work than this is done in plain Python sooner than Numba loads
_COMPILED = "soterion.forecast.compiled"
_LOADING, _STARTING = Lock(), Lock()


class Batch(NamedTuple):
    first: int
    """The number of its first fight. A fight's dice depend on its number, not on its batch."""
    fights: int
    order: Order = Order()
    """The move that is forced in the first slot, if any."""
    advised: int = NONE
    """The side whose wins and deaths are noted fight by fight."""


@cache  # Python would try a failed import again for every forecast.
def _compiler() -> Any:
    """Import the compiled module, or return None if Numba is missing or has no folder to write to."""
    try:
        return import_module(_COMPILED)
    except (ImportError, RuntimeError):
        return None


def compiled_loop() -> Any:
    """Return the compiled simulator, or None if it is unavailable or still compiling."""
    with _LOADING:
        return _compiler().play_packed if _compiler() and _compiler().load() else None


_LOADER = Timer(0, compiled_loop)


def loader(delay: float = 0) -> Thread:
    """Return the thread that loads the compiled simulator. The first call starts it, after `delay` seconds."""
    with _STARTING:
        if _LOADER.ident is None:
            _LOADER.interval = delay
            _LOADER.start()
    return _LOADER


def is_compiling() -> bool:
    return bool(_compiler() and _compiler().is_compiling())


def is_known_to_be_compiling() -> bool:
    """Return `is_compiling()` if a forecast has already imported Numba, and otherwise False without importing it."""
    return bool(_compiler.cache_info().currsize) and is_compiling()


def choose_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


class Runner:
    def __init__(self, arena: Arena, seed: int, fights: int, threads: int | None = None) -> None:
        """Prepare to play about `fights` fights in all."""
        self.arena, self.threads = arena, threads or min(4, os.cpu_count() or 1)
        self._seed, self._copies = Random(str(seed)).randrange(1, SEEDS), list[Arena]()
        self._work = arena.slot_count * (arena.headcount + 2)
        self._wants_speed = fights * self._work > _WORTH_LOADING or _COMPILED in sys.modules
        self._compiled: Any = None
        self._load_compiled_if_wanted()  # load now, so that it does not count against a deadline

    def _load_compiled_if_wanted(self) -> None:
        if self._wants_speed and not self._compiled and not _LOADER.is_alive():
            self._compiled = compiled_loop()

    @property
    def batch_size(self) -> int:
        self._load_compiled_if_wanted()
        work = self._work * (_ON_A_MAP if self.arena.mapped else 1)
        return max(1, min(BATCH, _WORK_A_BATCH // work) // (1 if self._compiled else _SLOWER))

    def plan_batches(self, fights: int, deadline: float = inf) -> Iterator[Batch]:
        """Yield the batches. They are small near the deadline, since one that has begun is waited for."""
        first = 0
        while first < fights:
            has_time = monotonic() + _SECONDS_OF_SMALL_BATCHES < deadline
            large = self._compiled and has_time and first > 2 * self.batch_size
            size = self.batch_size * (_LATER_BATCHES if large else 1)
            yield (batch := Batch(first, min(size, BATCH, fights - first)))
            first += batch.fights

    def play(self, batches: Iterator[Batch], read: Callable[[Arena, int], T]) -> Generator[tuple[Batch, T], None, None]:
        """Play the batches, and yield each in order with the result of `read` on the arena and its fights."""
        return Runner.play_together(((self, batch) for batch in batches), read, self.threads)

    @staticmethod
    def play_together(
        batches: Iterator[tuple["Runner", Batch]], read: Callable[[Arena, int], T], threads: int
    ) -> Generator[tuple[Batch, T], None, None]:
        """Like `play`, but for batches of several runners, so that no thread waits for one runner to finish."""
        pool, waiting = ThreadPoolExecutor(threads), deque[tuple[Batch, Future[T]]]()
        try:
            for runner, batch in batches:
                if runner._compiled:
                    waiting.append((batch, pool.submit(runner._play_in_thread, batch, read)))
                while len(waiting) > (threads if runner._compiled else 0):
                    yield waiting[0][0], waiting.popleft()[1].result()
                if not runner._compiled:
                    yield batch, read(runner._play_batch(play_fights, runner.arena, batch), batch.fights)
            yield from ((batch, future.result()) for batch, future in waiting)
        finally:
            pool.shutdown(cancel_futures=True)

    def _play_in_thread(self, batch: Batch, read: Callable[[Arena, int], T]) -> T:
        try:
            arena = self._copies.pop()  # the last used, whose lines and routes are the likeliest to be known
        except IndexError:
            arena = import_module("soterion.forecast.numpy_arena").packed(self.arena)
        try:
            return read(self._play_batch(self._compiled, arena, batch), batch.fights)
        finally:
            self._copies.append(arena)

    def _play_batch(self, play: Callable[[Arena, int, int], None], arena: Arena, batch: Batch) -> Arena:
        arena.forced_move, arena.forced_target, arena.forced_goal, arena.forced_aim = batch.order
        arena.advised = batch.advised
        play(arena, batch.fights, seed_after(self._seed, batch.first * self.arena.headcount))
        return arena
