"""Limits on a request's rate, size and slowness, checked before it takes one of the server's threads."""

import asyncio
import json
import re
from collections import OrderedDict
from collections.abc import Awaitable, Callable, MutableMapping
from time import monotonic
from typing import Any

from soterion import limits
from soterion.web.server.routes import Upload, find_handling

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

TABLE = re.compile(r"/(?:api/v1/tables|tables|play|room|join|build)/([0-9a-f]{12})\b")
_CALLERS_REMEMBERED = 10_000


def find_table_id(path: str) -> str:
    found = TABLE.match(path)
    return found[1] if found else ""


class Rejected(Exception):
    """An HTTP error for the client. Raise it before any of the response is sent."""

    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


class Rates:
    """A token bucket for each caller: every request takes a token, and time refills them."""

    def __init__(self) -> None:
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def admit(self, caller: object, now: float) -> bool:
        left, then = self._buckets.pop(caller, (limits.REQUEST_BURST, now))
        left = min(limits.REQUEST_BURST, left + (now - then) * limits.REQUESTS_A_SECOND)
        self._buckets[caller] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _CALLERS_REMEMBERED:
            self._buckets.popitem(last=False)
        return left >= 1


def _make_size_error(most: int) -> Rejected:
    return Rejected(413, f"A request can be at most {most:,} bytes")


async def _read_body(receive: Receive) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            while (message := await receive())["type"] == "http.request":
                body += message.get("body", b"")
                if len(body) > limits.REQUEST_BYTES:
                    raise _make_size_error(limits.REQUEST_BYTES)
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
            await self.inner(scope, await self._admit(scope, receive), send)
        except Rejected as refusal:
            as_json = scope["path"].startswith("/api/")
            headers = [(b"content-type", b"application/json" if as_json else b"text/plain")]
            if refusal.status == 429:
                headers.append((b"retry-after", b"1"))
            body = json.dumps({"error": refusal.message}) if as_json else refusal.message
            await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
            await send({"type": "http.response.body", "body": body.encode()})

    async def _admit(self, scope: Message, receive: Receive) -> Receive:
        """Raise `Rejected` past a limit. Read any body but an upload here, so that a slow sender takes no thread."""
        if not self.rates.admit(((scope.get("client") or "?")[0], find_table_id(scope["path"])), monotonic()):
            raise Rejected(429, f"Too many requests; the limit is {limits.REQUESTS_A_SECOND} a second")
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        upload = find_handling(scope["path"]).upload
        if upload is Upload.PICTURE_OR_MAP and size > limits.MAP_FILE_BYTES + limits.FORM_BYTES:
            picture, map_file = limits.PICTURE_BYTES // 10**6, limits.MAP_FILE_BYTES // 10**6
            raise Rejected(413, f"A picture can be at most {picture} MB, and a map file {map_file} MB")
        most = limits.EXPORT_BYTES if upload is Upload.TABLE else limits.REQUEST_BYTES
        if upload is not Upload.PICTURE_OR_MAP and size > most:
            raise _make_size_error(most)
        # An upload is too large for memory, and is read after its sender is checked. One with no length is read here.
        if upload and size:
            return receive
        waiting = [{"type": "http.request", "body": (body := await _read_body(receive))}]
        others = [header for header in scope["headers"] if header[0] != b"content-length"]
        scope["headers"] = [*others, (b"content-length", str(len(body)).encode())]

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return replay
