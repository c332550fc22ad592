"""Imports, exports and pictures are too large to hold, so each keeps a thread for as long as its other end takes.

They have threads of their own, and lose them if they stall. PDFs are slow to make, so they use those threads too.
"""

import asyncio
import re
from weakref import WeakValueDictionary

from soterion import limits
from soterion.web.server.request_limits import API_UPLOAD, IMPORT, TABLE, UPLOAD, Application, Message, Receive, Send

_TRANSFER = re.compile(rf"{IMPORT}|{TABLE.pattern}/export|{UPLOAD.pattern}|{API_UPLOAD.pattern}")
_PDF = re.compile(rf"{TABLE.pattern}.*(?:\.pdf|/evenings/file)")


class Transfers:
    def __init__(self, usual: Application, apart: Application) -> None:
        self.usual, self.apart = usual, apart
        self.printing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if pdf := _PDF.fullmatch(scope["path"]):
            # One at a time for each table, so that it cannot take every thread.
            async with self.printing.setdefault(pdf[1], asyncio.Lock()):
                await self._transfer(scope, receive, send)
        elif _TRANSFER.fullmatch(scope["path"]):
            await self._transfer(scope, receive, send)
        else:
            await self.usual(scope, receive, send)

    async def _transfer(self, scope: Message, receive: Receive, send: Send) -> None:
        stalled = False

        async def receive_in_time() -> Message:
            async with asyncio.timeout(limits.REQUEST_SECONDS):
                return await receive()

        async def send_in_time(message: Message) -> None:
            """The rest of a stalled answer is dropped, so that its thread can finish."""
            nonlocal stalled
            try:
                async with asyncio.timeout(limits.REQUEST_SECONDS):
                    if not stalled:
                        await send(message)
            except TimeoutError:
                stalled = True

        return await self.apart(scope, receive_in_time, send_in_time)
