"""Who is listening to which table, and working out what each should be sent.

A request that changes a table wakes its listeners at once. What other processes write is noticed by looking ten times a
second. One thread does all the reading and drawing, so hundreds of streams need one database connection.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic, thread_time
from typing import Protocol, TypeVar

from django.db import DatabaseError, InterfaceError, connection
from django.http import Http404

from soterion.errors import BadInput, Forbidden, Unavailable
from soterion.web.live import revisions
from soterion.web.live.revisions import Revision
from soterion.web.storage import sql, tables
from soterion.web.storage.errors import is_our_mistake

T = TypeVar("T")

_LOOK_EVERY = 0.1
_LOOK_CAN_WAIT = 0.4  # while there are pushes to make
_PERISHES = 2  # seconds
_GIVES_WAY = 0.03  # the most seconds that a push waits for actions to finish; less when others are behind it
_SLOW = 0.008  # seconds of processor time for one screen
_NO_TOKEN = "This token is no longer good"


def event(name: str, data: object, number: int | None = None) -> bytes:
    """A server-sent event that holds JSON."""
    numbered = "" if number is None else f"id: {number}\n"
    return f"event: {name}\n{numbered}data: {json.dumps(data, separators=(',', ':'))}\n\n".encode()


class Feed(Protocol):
    more: bool
    """The last event could not hold all that there was to tell."""
    perishable: bool
    """What it last told can change while the table does not."""

    def next_event(self, loaded: tables.LoadedTable) -> bytes:
        """What has changed for its reader since the last call; nothing, if nothing that the reader may see."""


@dataclass(frozen=True)
class Update:
    body: bytes
    final: bool = False


def _closed(reason: str) -> Update:
    return Update(event("closed", {"error": reason}), final=True)


@dataclass(eq=False)
class Listener:
    """One open stream. It holds at most one event: a slow reader is skipped, and later sent all it missed as one."""

    table: str
    key: str | None
    """Its token's digest. The join page has none."""
    narrator: bool
    feed: Feed
    waiting: bytes = b""
    behind: bool = False
    slow: bool = False
    """Its last screen took long to draw, as one with the moves on a crowded map does."""
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    farewell: bytes = b""


@dataclass
class _Room:
    listeners: list[Listener] = field(default_factory=list)
    revision: Revision | None = None
    drawn: float = 0

    def has_perished(self) -> bool:
        return monotonic() > self.drawn + _PERISHES and any(each.feed.perishable for each in self.listeners)


def _update_for(listener: Listener, loaded: tables.LoadedTable) -> Update:
    try:
        return Update(listener.feed.next_event(loaded))
    except (Forbidden, BadInput, Unavailable) as reason:
        return _closed(str(reason))
    except (DatabaseError, InterfaceError):
        raise
    except Exception:
        logging.getLogger("soterion").exception("A live page could not be drawn")
        return Update(b"", final=True)


@sql.asking_once()
def _updates(table: str, listeners: Collection[Listener]) -> tuple[Revision | None, dict[Listener, Update]]:
    try:
        loaded = tables.open_table(table)
    except Http404:
        return None, dict.fromkeys(listeners, _closed("This table is deleted"))
    except Unavailable as fault:
        return None, dict.fromkeys(listeners, _closed(str(fault)))
    # The keys are read after the table, so nothing that happened after a seat was freed can reach it.
    revision = revisions.revision_of(loaded.campaign)
    updates = {}
    for each in listeners:
        if each.key and each.key not in revision.keys:
            updates[each] = _closed(_NO_TOKEN)
        elif not each.behind:
            began = thread_time()
            updates[each] = _update_for(each, loaded)
            each.slow = thread_time() - began > _SLOW
    return revision, updates


async def _at_most(seconds: float, awaited: asyncio.Event) -> None:
    if awaited.is_set():
        return
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await awaited.wait()


class Listeners:
    """All the open streams of this process. Only the event loop's thread may use it."""

    def __init__(self, no_actions: asyncio.Event) -> None:
        self._no_actions = no_actions
        self._rooms: dict[str, _Room] = {}
        self._stale: dict[str, None] = {}  # in the order in which they changed
        self._woken = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "live")
        self._watching: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return sum(len(room.listeners) for room in self._rooms.values())

    @property
    def open_tables(self) -> int:
        return len(self._rooms)

    def at(self, table: str) -> list[Listener]:
        """Oldest first."""
        return list(self._rooms[table].listeners) if table in self._rooms else []

    def add(self, listener: Listener) -> None:
        self._rooms.setdefault(listener.table, _Room()).listeners.append(listener)
        self.wake(listener.table)
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())

    def end(self, listener: Listener, farewell: bytes = b"") -> None:
        if listener.ended.is_set():
            return
        listener.farewell = farewell
        listener.ended.set()
        self._rooms[listener.table].listeners.remove(listener)
        if not self._rooms[listener.table].listeners:
            del self._rooms[listener.table]

    def wake(self, table: str) -> None:
        if table in self._rooms:
            self._stale[table] = None
            self._woken.set()

    def sent(self, listener: Listener) -> None:
        """Its reader has taken the waiting event."""
        listener.waiting = b""
        if listener.behind or listener.feed.more:
            self.wake(listener.table)

    async def _watch(self) -> None:
        next_look = 0.0
        while self._rooms:
            if monotonic() >= next_look + _LOOK_CAN_WAIT * bool(self._stale):
                await self._look()
                next_look = monotonic() + _LOOK_EVERY
            if self._stale:
                await _at_most(_GIVES_WAY / len(self._stale), self._no_actions)
                table = next(iter(self._stale))
                del self._stale[table]
                await self._push(table)
            else:
                self._woken.clear()
                await _at_most(next_look - monotonic(), self._woken)

    async def _look(self) -> None:
        rooms = dict(self._rooms)
        with suppress(DatabaseError, InterfaceError):
            found = await self._read(lambda: revisions.revisions(rooms.keys()))
            for table, room in rooms.items():
                if found.get(table) != room.revision or room.has_perished():
                    self.wake(table)

    async def _push(self, table: str) -> None:
        """If no other table is waiting, the quick screens do not wait for the slow ones."""
        room, listeners = self._rooms.get(table), self.at(table)
        later = [each for each in listeners if each.slow and not self._stale]
        groups = filter(None, ([each for each in listeners if each not in later], later))
        read = [await self._push_to(table, group) for group in groups]
        if room:
            room.revision = read[0]  # the older, so that a change in between is noticed
            room.drawn = monotonic()

    async def _push_to(self, table: str, listeners: list[Listener]) -> Revision | None:
        revision = None
        for each in listeners:
            each.behind = bool(each.waiting)
        try:
            revision, updates = await self._read(lambda: _updates(table, listeners))
        except Exception as error:  # whatever is wrong with one table, the others must still be watched
            if not isinstance(error, DatabaseError | InterfaceError) or is_our_mistake(error):
                logging.getLogger("soterion").exception("A live table could not be read")
            # Some feeds may have moved on unsent. Their readers connect again, and say what they have.
            updates = dict.fromkeys(listeners, Update(b"", final=True))
        for each, update in updates.items():
            if update.final:
                self.end(each, update.body)
            elif update.body:
                each.waiting = update.body
                each.ready.set()
        return revision

    async def _read(self, ask: Callable[[], T]) -> T:
        def run() -> T:
            try:
                return ask()
            except (DatabaseError, InterfaceError):
                connection.close()  # the next query connects afresh
                raise

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)
