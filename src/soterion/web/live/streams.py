"""Telling open pages that their table has changed. A stream says only that; the page then fetches its own view.

Streams bypass Django, so that hundreds can stay open without a thread each. One query watches all their tables, which
also notices what other processes write.
"""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from django.db import DatabaseError, connection
from django.http import parse_cookie

from soterion import limits
from soterion.web.auth.tokens import viewer_from_cookies
from soterion.web.models import OPEN
from soterion.web.server.request_limits import Message, Receive, Send
from soterion.web.storage.viewer import Viewer

T = TypeVar("T")

ADDRESS = re.compile(r"/(?P<area>tables|play)/(?P<table>\w{1,32})/stream")
_WATCH_EVERY = 0.05
_HEARTBEAT = 15
_HEADERS = [(b"content-type", b"text/event-stream"), (b"cache-control", b"no-store"), (b"x-accel-buffering", b"no")]


@dataclass(eq=False)
class _Listener:
    viewer: Viewer
    changed: asyncio.Event = field(default_factory=asyncio.Event)
    version: tuple[int, int] | None = None


_listeners: set[_Listener] = set()
_watchers: set[asyncio.Task[None]] = set()
_database = ThreadPoolExecutor(1, "streams")


async def _query(ask: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return ask()
        except DatabaseError:
            connection.close()  # the next query connects afresh
            raise

    return await asyncio.get_running_loop().run_in_executor(_database, run)


def _versions(tables: set[str]) -> dict[str, tuple[int, int]]:
    with connection.cursor() as cursor:
        among = ", ".join(["%s"] * len(tables))
        cursor.execute(
            f"SELECT id, played, pulse FROM web_campaign WHERE standing = %s AND id IN ({among})", [OPEN, *tables]
        )
        return {table: (played, pulse) for table, played, pulse in cursor.fetchall()}


async def _watch() -> None:
    while _listeners:
        with suppress(DatabaseError):
            listening = list(_listeners)
            versions = await _query(partial(_versions, {each.viewer.campaign_id for each in listening}))
            for each in listening:
                played, pulse = versions.get(each.viewer.campaign_id, (-1, -1))
                # Players are not told even that something happened, unless they can see it.
                version = (played if each.viewer.narrator else 0, pulse)
                if version != each.version:
                    each.version = version
                    each.changed.set()
        await asyncio.sleep(_WATCH_EVERY)
    _watchers.clear()


async def stream(scope: Message, receive: Receive, send: Send, *, area: str, table: str) -> None:
    cookies = parse_cookie("; ".join(value.decode("latin-1") for name, value in scope["headers"] if name == b"cookie"))

    def admitted() -> Viewer | None:
        return viewer_from_cookies(area, table, cookies)

    viewer = await _query(admitted)
    at_table = sum(each.viewer.campaign_id == table for each in _listeners)
    crowded = len(_listeners) >= limits.STREAMS or at_table >= limits.STREAMS_A_TABLE
    await send(
        {"type": "http.response.start", "status": 401 if not viewer else 429 if crowded else 200, "headers": _HEADERS}
    )
    if viewer and not crowded:
        listener = _Listener(viewer)
        _listeners.add(listener)
        if not _watchers:
            _watchers.add(asyncio.create_task(_watch()))
        tasks = [asyncio.create_task(_tell(listener, send, admitted)), asyncio.create_task(_hung_up(receive))]
        # Stopping the server cancels open streams, which is no error.
        with suppress(asyncio.CancelledError):
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        _listeners.discard(listener)
        for task in tasks:
            task.cancel()
    await send({"type": "http.response.body"})


async def _tell(listener: _Listener, send: Send, admitted: Callable[[], Viewer | None]) -> None:
    loop = asyncio.get_running_loop()
    while True:
        # The token is looked at again at each heartbeat, so a revoked seat stops hearing.
        with suppress(TimeoutError):
            async with asyncio.timeout_at(loop.time() + _HEARTBEAT):
                while await listener.changed.wait():
                    listener.changed.clear()
                    await send({"type": "http.response.body", "body": b"data: changed\n\n", "more_body": True})
        if not await _query(admitted):
            return
        await send({"type": "http.response.body", "body": b"data: alive\n\n", "more_body": True})


async def _hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
