"""Limits on a request's rate, size and slowness, checked before it takes one of the server's threads."""

import asyncio
import json
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, MutableMapping
from time import monotonic
from typing import Any

from soterion import limits

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

IMPORT = "/import"
TABLE = re.compile(r"/(?:api/v1/tables|tables|play|room|join|build)/([0-9a-f]{12})\b")
# Of a picture or a map.
UPLOAD = re.compile(r"/(tables|play)/([0-9a-f]{12})(?:/prepare/\w+)?/(?:portrait|picture|journal/upload|maps/upload)")
API_UPLOAD = re.compile(r"/api/v1/tables/[0-9a-f]{12}/pictures")
_CALLERS_REMEMBERED = 10_000


class Rejected(Exception):
    """Turns a request away, if raised before any of its response is sent."""

    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Rates:
    """A bucket for each caller, which every request draws on and time refills."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def admit(self, caller: object, now: float) -> bool:
        left, then = self._buckets.pop(caller, (limits.REQUEST_BURST, now))
        left = min(limits.REQUEST_BURST, left + (now - then) * limits.REQUESTS_A_SECOND)
        self._buckets[caller] = (left - (left >= 1), now)
        if len(self._buckets) > _CALLERS_REMEMBERED:
            self._buckets.popitem(last=False)
        return left >= 1


def _too_large(most: int) -> Rejected:
    return Rejected(413, f"A request can be at most {most:,} bytes")


async def _whole_body(receive: Receive) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limits.REQUEST_BYTES:
                    raise _too_large(limits.REQUEST_BYTES)
                if not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        pass
    raise Rejected(408, f"A request has {limits.REQUEST_SECONDS} seconds to arrive")


class RequestLimits:
    def __init__(self, inner: Application) -> None:
        self.inner, self.rates = inner, Rates()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            await self.inner(scope, await self._admitted(scope, receive), send)
        except Rejected as refusal:
            as_json = scope["path"].startswith("/api/")
            headers = [(b"content-type", b"application/json" if as_json else b"text/plain")]
            headers += [(b"retry-after", b"1")] * (refusal.status == 429)
            body = json.dumps({"error": refusal.message}) if as_json else refusal.message
            await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
            await send({"type": "http.response.body", "body": body.encode()})

    async def _admitted(self, scope: Message, receive: Receive) -> Receive:
        table = TABLE.match(scope["path"])
        if not self.rates.admit(((scope.get("client") or "?")[0], table and table[1]), monotonic()):
            raise Rejected(429, f"Too many requests; the limit is {limits.REQUESTS_A_SECOND} a second")
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        # A program may send its picture with no length, and then it has to be read here.
        upload = UPLOAD.fullmatch(scope["path"]) or (size and API_UPLOAD.fullmatch(scope["path"]))
        if upload and size > limits.MAP_FILE_BYTES + limits.FORM_BYTES:
            picture, map_file = limits.PICTURE_BYTES // 10**6, limits.MAP_FILE_BYTES // 10**6
            raise Rejected(413, f"A picture can be at most {picture} MB, and a map file {map_file} MB")
        most = limits.EXPORT_BYTES if scope["path"] == IMPORT else limits.REQUEST_BYTES
        if not upload and size > most:
            raise _too_large(most)
        if upload or scope["path"] == IMPORT:  # too large to hold; it is read only if its sender may send it
            return receive
        waiting = [{"type": "http.request", "body": (body := await _whole_body(receive))}]
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*others, (b"content-length", str(len(body)).encode())]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return replay
