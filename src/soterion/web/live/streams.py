"""ASGI middleware that holds event streams open. A view checks each and hands it over, so none costs a thread.

A long poll is a stream that ends after its first event, so it has the same checks and limits.
"""

import asyncio
from contextlib import suppress

from django.http import HttpRequest, HttpResponse

from soterion import limits
from soterion.web.live.listeners import Listener, Listeners, format_event
from soterion.web.server.request_limits import TABLE, Application, Message, Receive, Rejected, Send
from soterion.web.server.scheduling import OPEN_TABLES

EVENT_STREAM = "text/event-stream"
_LISTENER = "soterion.listener"
_HEARTBEAT = 15


def open_stream(request: HttpRequest, listener: Listener) -> HttpResponse:
    """Return a response whose body will be the listener's events."""
    listener.once = "poll" in request.GET
    if request.method == "GET":
        request.META["asgi.scope"][_LISTENER] = listener
    return HttpResponse(content_type=EVENT_STREAM, headers={"X-Accel-Buffering": "no"})


class Streams:
    def __init__(self, inner: Application, no_actions: asyncio.Event) -> None:
        self.inner, self.listeners = inner, Listeners(no_actions)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        held: list[Message] = []
        scope[OPEN_TABLES] = self.listeners.open_tables

        async def send_or_hold(message: Message) -> None:
            if _LISTENER in scope:
                held.append(message)
            else:
                await send(message)

        try:
            await self.inner(scope, receive, send_or_hold)
        finally:
            if scope["method"] == "POST" and (table := TABLE.match(scope["path"])):
                self.listeners.wake(table[1])
        if held:
            await self._stream(scope[_LISTENER], held[0], receive, send)

    def _make_room(self, new: Listener) -> None:
        """Enforce the limits on streams. A token's oldest is closed: most likely its phone lost the network."""
        own = [each for each in self.listeners.at(new.table) if each.key == new.key]
        if len(own) >= limits.STREAMS_A_TOKEN:
            self.listeners.end(own[0])
        at_table = len(self.listeners.at(new.table))
        kept_for_the_narrator = 0 if new.narrator else limits.STREAMS_A_TOKEN
        if len(self.listeners) >= limits.STREAMS or at_table + kept_for_the_narrator >= limits.STREAMS_A_TABLE:
            raise Rejected(429, "Too many streams are open")

    async def _stream(self, listener: Listener, start: Message, receive: Receive, send: Send) -> None:
        self._make_room(listener)
        self.listeners.add(listener)
        jobs = (self._send_events(listener, start, send), _wait_for_disconnect(receive), listener.ended.wait())
        tasks = [asyncio.create_task(job) for job in jobs]
        # Stopping the server cancels open streams, which is no error.
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        self.listeners.end(listener)
        for task in tasks:
            task.cancel()
        await send({"type": "http.response.body", "body": listener.farewell})

    async def _send_events(self, listener: Listener, start: Message, send: Send) -> None:
        await send(start)
        while True:
            try:
                async with asyncio.timeout(_HEARTBEAT):
                    await listener.ready.wait()
            except TimeoutError:
                await send({"type": "http.response.body", "body": format_event("alive", {}), "more_body": True})
            else:
                listener.ready.clear()
                await send({"type": "http.response.body", "body": listener.waiting, "more_body": True})
                self.listeners.sent(listener)
            if listener.once:
                return


async def _wait_for_disconnect(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
