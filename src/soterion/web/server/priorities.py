"""Who goes first on a busy server: actions, then views, then forecasts.

Python runs one request at a time, so without lanes an action would share its time with every page that is catching up.
A page that waits here misses nothing: it asks once, and gets the table as it is by then.
"""

import asyncio
import re
from contextlib import suppress
from time import monotonic

from soterion.web.server.request_limits import Application, Message, Receive, Send

_ACTION = re.compile(r".*/(act|actions)")
_VIEW = re.compile(r".*/live|/api/v1/tables/\w+(/log|/choices)?")
_FORECAST = re.compile(r".*/(forecast/\w+|balance)")
_VIEW_WAITS, _FORECAST_WAITS = 1.0, 15.0  # the most seconds that each gives way for
_LONGEST_REST = 2.0


class Priorities:
    def __init__(self, inner: Application, writers: int) -> None:
        """SQLite takes one writer at a time, and keeps no queue of its own for the others."""
        self.inner, self.acting, self.writing = inner, 0, asyncio.Semaphore(writers)
        self.no_actions, self.views, self.forecasts = asyncio.Event(), asyncio.Lock(), asyncio.Lock()
        self.no_actions.set()
        self.last_forecast = 0.0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        # An answer is sent once its lane is free again, so that a slow phone holds up nobody.
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        if _ACTION.fullmatch(scope["path"]):
            await self._act(scope, receive, keep)
        elif _VIEW.fullmatch(scope["path"]):
            async with self.views:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.no_actions.wait(), _VIEW_WAITS)
                await self.inner(scope, receive, keep)
        elif _FORECAST.fullmatch(scope["path"]):
            await self._forecast(scope, receive, keep)
        else:
            await self.inner(scope, receive, send)
        for message in answer:
            await send(message)

    async def _act(self, scope: Message, receive: Receive, send: Send) -> None:
        self.acting += 1
        self.no_actions.clear()
        try:
            async with self.writing:
                await self.inner(scope, receive, send)
        finally:
            self.acting -= 1
            if not self.acting:
                self.no_actions.set()

    async def _forecast(self, scope: Message, receive: Receive, send: Send) -> None:
        """One that had to queue first rests twice as long as the last one took, which leaves the cores to play."""
        queued = self.forecasts.locked()
        async with self.forecasts:
            await asyncio.sleep(min(2 * self.last_forecast, _LONGEST_REST) * queued)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._lull(), _FORECAST_WAITS)
            start = monotonic()
            await self.inner(scope, receive, send)
            self.last_forecast = monotonic() - start

    async def _lull(self) -> None:
        while self.acting or self.views.locked():
            await asyncio.sleep(0.01)
