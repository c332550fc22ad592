"""Actions and forecasts wait their turn here, before they take a thread."""

import asyncio
import re
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, suppress
from time import monotonic
from typing import Literal
from weakref import WeakValueDictionary

from django.db import connection
from django.http import HttpRequest

from soterion.web.server.request_limits import TABLE, Application, Message, Receive, Send
from soterion.web.storage.slow_work import IN_SCOPE, NO_ACTIONS, SlowWork

Load = Literal["quiet", "busy", "full"]

_ACTION = re.compile(r".*/(act|actions)")
_FORECAST = re.compile(r".*/(forecast/\w+|balance)|.*/api/v1/tables/\w+/(advice|course)")
_CORRECTION_PREVIEW = re.compile(r".*/(correct|correction)")
_UNASKED = "/forecast/panel"
_ADVICE, _ASKED = "/forecast/advice", b"asked=true"
_LOAD = "soterion.load"
OPEN_TABLES = "soterion.open_tables"  # in a request's scope: how many tables have listeners
_CROWD = 10  # open tables
_BUSY_TABLES = 5  # playing within two seconds
_REST = 1.0  # between unasked forecasts on a busy server
_LONGEST_WAIT = 15.0
_TRIES = 3  # at slow work, which is wasted if another process changes the table meanwhile


def load_of(request: HttpRequest) -> Load:
    """How much a forecast may take: all that it needs, a little, or nothing."""
    load: Load = request.META["asgi.scope"].get(_LOAD, "quiet")
    return load


def _run_and_disconnect(work: Callable[[], object]) -> object:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0001)  # each query of another table's action waits this long (benchmarks/stalls.py)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)
        connection.close()


class Queues:
    def __init__(self, inner: Application, for_actions: Application) -> None:
        self.inner, self.for_actions = inner, for_actions
        self.acting, self.no_actions = 0, asyncio.Event()
        self.no_actions.set()
        self.forecasting, self.unasked = asyncio.Lock(), asyncio.Lock()
        self.played: deque[tuple[float, str]] = deque(maxlen=200)
        self.tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.slow_thread, self.previewing = ThreadPoolExecutor(1), asyncio.Lock()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # An answer is sent once its turn is over, so that a slow phone holds up nobody.
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        if _ACTION.fullmatch(scope["path"]) and (table := TABLE.match(scope["path"])):
            self.played.append((monotonic(), table[1]))
            async with self.tables.setdefault(table[1], asyncio.Lock()):
                answer = await self._act_with_slow_work(scope, await receive())
        elif _CORRECTION_PREVIEW.fullmatch(scope["path"]):
            async with self.previewing:
                await self.inner(scope, receive, keep)
        elif self._is_unaffordable(scope):
            scope[_LOAD] = "full"
            await self.inner(scope, receive, send)
        elif _FORECAST.fullmatch(scope["path"]):
            await self._forecast(scope, receive, keep)
        else:
            await self.inner(scope, receive, send)
        for message in answer:
            await send(message)

    async def _act_with_slow_work(self, scope: Message, body: Message) -> list[Message]:
        """Only the action's own table waits for its slow work."""
        slow = scope[IN_SCOPE] = SlowWork()
        answer = await self._act(scope, body)
        for tries_left in reversed(range(_TRIES)):
            if not slow.wanted:
                break
            slow.done, slow.wanted = self.slow_thread.submit(_run_and_disconnect, slow.wanted), None
            with suppress(Exception):  # the request raises it again, and answers for it
                await asyncio.wrap_future(slow.done)
            slow.last_try = not tries_left
            answer = await self._act(scope, body)
        return answer

    async def _act(self, scope: Message, body: Message) -> list[Message]:
        answer: list[Message] = []

        async def receive() -> Message:
            return body

        async def send(message: Message) -> None:
            answer.append(message)

        self.acting += 1
        self.no_actions.clear()
        NO_ACTIONS.clear()
        try:
            await self.for_actions(scope, receive, send)
        finally:
            self.acting -= 1
            if not self.acting:
                self.no_actions.set()
                NO_ACTIONS.set()
        return answer

    def _busy(self) -> bool:
        since = monotonic() - 2
        return len({table for when, table in self.played if when > since}) >= _BUSY_TABLES

    def _is_unaffordable(self, scope: Message) -> bool:
        """Advice costs several forecasts, so on a crowded or busy server it waits to be asked for."""
        unasked = scope["path"].endswith(_ADVICE) and _ASKED not in scope["query_string"]
        return bool(unasked and (scope[OPEN_TABLES] >= _CROWD or self._busy()))

    async def _forecast(self, scope: Message, receive: Receive, send: Send) -> None:
        """One runs at a time. Unasked ones are small on a crowded server, and spaced out on a busy one."""
        unasked = scope["path"].endswith(_UNASKED)
        async with AsyncExitStack() as turn:
            scope[_LOAD] = "full"
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    if unasked:
                        await turn.enter_async_context(self.unasked)
                        await asyncio.sleep(_REST * self._busy())
                    await turn.enter_async_context(self.forecasting)
                crowded = unasked and scope[OPEN_TABLES] >= _CROWD
                scope[_LOAD] = "busy" if crowded or self._busy() else "quiet"
            await self.inner(scope, receive, send)
