"""The queues that requests wait in before they take a thread, so that no table can hold up another.

Each route names its lane (see `routes.py`).
"""

import asyncio
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from time import monotonic, process_time
from typing import Literal
from weakref import WeakValueDictionary

from django.db import connection
from django.http import HttpRequest

from soterion import limits
from soterion.web.server.request_limits import Application, Message, Receive, Send, find_table_id
from soterion.web.server.routes import Lane, find_handling
from soterion.web.storage.slow_work import IN_SCOPE, NO_ACTIONS, SlowWork

Load = Literal["quiet", "busy", "full"]

_LOAD = "soterion.load"
OPEN_TABLES = "soterion.open_tables"  # in a request's scope: how many tables have listeners
_CROWDED_TABLES = 10  # the server is crowded once this many tables have listeners
_BUSY_TABLES = 5  # and busy once this many have played in the last two seconds
_PANEL_REST_SECONDS = 1.0  # between the panel's forecasts on a busy server
_FORECAST_WAIT_SECONDS = 15.0
_SLOW_WORK_TRIES = 3  # the work is wasted if another process changes the table meanwhile
# After a slow journal request, the table's next one waits four times the processor time used beyond a quick one's.
_QUICK_SECONDS, _REST_FACTOR, _LONGEST_REST_SECONDS = 0.02, 4, 3.0


def find_load(request: HttpRequest) -> Load:
    """Return how much a forecast may take: all that it needs ("quiet"), a little ("busy") or nothing ("full")."""
    load: Load = request.META["asgi.scope"].get(_LOAD, "quiet")
    return load


def _run_slow_work(work: Callable[[], object]) -> object:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0001)  # so that other tables' actions get the GIL back quickly (benchmarks/stalls.py)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)
        connection.close()


async def _collect_response(application: Application, scope: Message, receive: Receive) -> list[Message]:
    """Run a request and buffer its response, to send once its lock is released, so that a slow phone delays nobody."""
    response: list[Message] = []

    async def keep(message: Message) -> None:
        response.append(message)

    await application(scope, receive, keep)
    return response


class Scheduler:
    """ASGI middleware that passes each request, in its turn, to the threads for pages, actions or transfers."""

    def __init__(self, *, pages: Application, actions: Application, transfers: Application) -> None:
        self.pages, self.actions, self.transfers = pages, actions, transfers
        self.acting, self.no_actions = 0, asyncio.Event()
        self.no_actions.set()
        self.played: deque[tuple[float, str]] = deque(maxlen=200)
        self.locks: WeakValueDictionary[tuple[Lane, str], asyncio.Lock] = WeakValueDictionary()
        self.slow_thread = ThreadPoolExecutor(1)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        lane, table = find_handling(scope["path"]).lane, find_table_id(scope["path"])
        response: list[Message] = []
        match lane:
            case Lane.PAGE:
                await self.pages(scope, receive, send)
            case Lane.ACTION:
                self.played.append((monotonic(), table))
                async with self._find_lock(lane, table):
                    response = await self._act_with_slow_work(scope, await receive())
            case Lane.CORRECTION_PREVIEW:
                async with self._find_lock(lane):
                    response = await _collect_response(self.pages, scope, receive)
            case Lane.ADVICE_PANEL if not self._can_afford_advice(scope):
                scope[_LOAD] = "full"
                await self.pages(scope, receive, send)
            case Lane.FORECAST | Lane.FORECAST_PANEL | Lane.ADVICE_PANEL:
                response = await self._forecast(scope, receive, for_panel=lane is Lane.FORECAST_PANEL)
            case Lane.JOURNAL:
                response = await self._pace(self._find_lock(lane, table), scope, receive)
            case Lane.PDF:
                async with self._find_lock(lane, table):  # so that one table cannot take every thread
                    await self._transfer(scope, receive, send)
            case Lane.TRANSFER:
                await self._transfer(scope, receive, send)
        for message in response:
            await send(message)

    def _find_lock(self, lane: Lane, table: str = "") -> asyncio.Lock:
        """Return a lane's lock for one table, or with no table for the whole process."""
        return self.locks.setdefault((lane, table), asyncio.Lock())

    async def _act_with_slow_work(self, scope: Message, body: Message) -> list[Message]:
        """Run an action. If it hands over slow work, do that on another thread and run the action again."""
        slow = scope[IN_SCOPE] = SlowWork()
        response = await self._act(scope, body)
        for tries_left in reversed(range(_SLOW_WORK_TRIES)):
            if not slow.wanted:
                break
            slow.done, slow.wanted = self.slow_thread.submit(_run_slow_work, slow.wanted), None
            with suppress(Exception):  # the request raises it again, and reports it
                await asyncio.wrap_future(slow.done)
            slow.last_try = not tries_left
            response = await self._act(scope, body)
        return response

    async def _act(self, scope: Message, body: Message) -> list[Message]:
        """Run an action once. Live updates wait meanwhile, which loses nothing, since each sends the latest state."""

        async def receive() -> Message:
            return body

        self.acting += 1
        self.no_actions.clear()
        NO_ACTIONS.clear()
        try:
            return await _collect_response(self.actions, scope, receive)
        finally:
            self.acting -= 1
            if not self.acting:
                self.no_actions.set()
                NO_ACTIONS.set()

    def _is_busy(self) -> bool:
        since = monotonic() - 2
        return len({table for when, table in self.played if when > since}) >= _BUSY_TABLES

    def _can_afford_advice(self, scope: Message) -> bool:
        """Advice costs several forecasts, so a crowded or busy server gives it only when the Narrator asks."""
        return b"asked=true" in scope["query_string"] or not (scope[OPEN_TABLES] >= _CROWDED_TABLES or self._is_busy())

    async def _forecast(self, scope: Message, receive: Receive, *, for_panel: bool) -> list[Message]:
        """Run one forecast at a time. The panel's are small on a crowded server, and spaced out on a busy one."""
        async with AsyncExitStack() as turn:
            scope[_LOAD] = "full"
            with suppress(TimeoutError):
                async with asyncio.timeout(_FORECAST_WAIT_SECONDS):
                    if for_panel:
                        await turn.enter_async_context(self._find_lock(Lane.FORECAST_PANEL))
                        await asyncio.sleep(_PANEL_REST_SECONDS if self._is_busy() else 0)
                    await turn.enter_async_context(self._find_lock(Lane.FORECAST))
                crowded = for_panel and scope[OPEN_TABLES] >= _CROWDED_TABLES
                scope[_LOAD] = "busy" if crowded or self._is_busy() else "quiet"
            return await _collect_response(self.pages, scope, receive)

    async def _pace(self, lock: asyncio.Lock, scope: Message, receive: Receive) -> list[Message]:
        """Run a request, and keep the lock for a while if it was slow, so that long pages cannot take the processor."""
        await lock.acquire()
        start = process_time()
        try:
            return await _collect_response(self.pages, scope, receive)
        finally:
            rest = min(_LONGEST_REST_SECONDS, _REST_FACTOR * (process_time() - start - _QUICK_SECONDS))
            asyncio.get_running_loop().call_later(max(0, rest), lock.release)

    async def _transfer(self, scope: Message, receive: Receive, send: Send) -> None:
        """Run a request that is too large to hold in memory. It keeps its thread until it ends or the client stalls."""
        stalled = False

        async def receive_in_time() -> Message:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                return await receive()

        async def send_in_time(message: Message) -> None:
            nonlocal stalled
            try:
                async with asyncio.timeout(limits.REQUEST_SECONDS):
                    if not stalled:  # the rest of a stalled response is dropped, so that its thread can finish
                        await send(message)
            except TimeoutError:
                stalled = True

        await self.transfers(scope, receive_in_time, send_in_time)
