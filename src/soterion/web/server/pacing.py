"""A table's requests for its journal take turns, so that long pages cannot take all the threads or the processor."""

import asyncio
import re
from time import process_time
from weakref import WeakValueDictionary

from soterion.web.server.request_limits import TABLE, Application, Message, Receive, Send

_ROUTES = r"pages(?:/.*)?|journal(?:/(?:save|preview|handout|history|restore))?"
_PAGES = re.compile(rf"{TABLE.pattern}(?:/prepare/\w+)?/(?:{_ROUTES})")
_QUICK = 0.02  # seconds of the processor, which earn no rest
_REST_FOR_A_SECOND, _LONGEST_REST = 4, 3.0


class JournalTurns:
    def __init__(self, inner: Application) -> None:
        self.inner = inner
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if not (table := _PAGES.fullmatch(scope["path"])):
            return await self.inner(scope, receive, send)
        # The answer is sent after its turn, so that a slow phone holds up nobody.
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        turn = self.turns.setdefault(table[1], asyncio.Lock())
        await turn.acquire()
        start = process_time()
        try:
            await self.inner(scope, receive, keep)
        finally:
            rest = min(_LONGEST_REST, _REST_FOR_A_SECOND * (process_time() - start - _QUICK))
            asyncio.get_running_loop().call_later(max(0, rest), turn.release)
        for message in answer:
            await send(message)
        return None
