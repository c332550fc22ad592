"""Imports, exports and pictures are too large to hold, so each keeps a thread for as long as its other end takes.

They have threads of their own, and lose them if they stall.
"""

import asyncio
import re

from soterion import limits
from soterion.web.server.request_limits import IMPORT, TABLE, UPLOAD, Application, Message, Receive, Send

_TRANSFER = re.compile(rf"{IMPORT}|{TABLE.pattern}/export|{UPLOAD.pattern}")


class Transfers:
    def __init__(self, usual: Application, apart: Application) -> None:
        self.usual, self.apart = usual, apart

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not _TRANSFER.fullmatch(scope["path"]):
            return await self.usual(scope, receive, send)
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
