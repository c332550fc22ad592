"""The open event streams of each table, and working out what each should be sent.

A request that changes a table wakes its listeners at once. Changes by other processes are found by polling ten times a
second, which needs no broker. One thread does all the reading and drawing, so all streams need one database connection.
"""

import asyncio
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
from soterion.formats.stored.tables import dump_compact_json
from soterion.web.live import revisions
from soterion.web.live.revisions import Revision
from soterion.web.storage import sql, tables
from soterion.web.storage.errors import is_our_mistake

T = TypeVar("T")

_POLL_EVERY = 0.1
_POLL_CAN_WAIT = 0.4  # seconds, while there are pushes to make
_REDRAW_PERISHABLE_EVERY = 2  # seconds
_WAIT_FOR_ACTIONS = 0.03  # the most seconds that a push waits; less when other pushes are behind it
_SLOW = 0.008  # seconds of processor time for one screen


def format_event(name: str, data: object, number: int | None = None) -> bytes:
    """Return a server-sent event that holds JSON."""
    numbered = "" if number is None else f"id: {number}\n"
    return f"event: {name}\n{numbered}data: {dump_compact_json(data)}\n\n".encode()


class Feed(Protocol):
    more: bool
    """The last event was full, and more is waiting."""
    perishable: bool
    """What it last sent can go out of date with no change to the table."""

    def next_event(self, loaded: tables.LoadedTable) -> bytes:
        """Return what has changed for this reader since the last call, or nothing if they may see none of it."""


@dataclass(frozen=True)
class Update:
    body: bytes
    final: bool = False


def _make_last_update(reason: str) -> Update:
    return Update(format_event("closed", {"error": reason}), final=True)


@dataclass(eq=False)
class Listener:
    """One open stream. It holds at most one event: a slow reader is skipped, and later sent all it missed as one."""

    table: str
    key: str | None
    """Its token's digest. The join page has none."""
    narrator: bool
    feed: Feed
    early: Callable[[tables.LoadedTable], bytes] | None = None
    """Returns an event with what is too urgent to wait for the feed's next one, if anything is."""
    once: bool = False
    """It is a long poll, which ends after one event, because a proxy on the way holds back an unfinished answer."""
    waiting: bytes = b""
    behind: bool = False
    slow: bool = False
    """Its last screen took long to draw, as one with the moves on a crowded map does."""
    ready: asyncio.Event = field(default_factory=asyncio.Event)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    farewell: bytes = b""


@dataclass
class _WatchedTable:
    listeners: list[Listener] = field(default_factory=list)
    revision: Revision | None = None
    drawn: float = 0

    def needs_redraw(self) -> bool:
        perishable = any(each.feed.perishable for each in self.listeners)
        return monotonic() > self.drawn + _REDRAW_PERISHABLE_EVERY and perishable


def _make_update(make_event: Callable[[tables.LoadedTable], bytes], loaded: tables.LoadedTable) -> Update:
    try:
        return Update(make_event(loaded))
    except (Forbidden, BadInput, Unavailable) as reason:
        return _make_last_update(str(reason))
    except (DatabaseError, InterfaceError):
        raise
    except Exception:
        logging.getLogger("soterion").exception("A live page could not be drawn")
        return Update(b"", final=True)


@sql.cache_rows()
def _make_updates(
    table: str, listeners: Collection[Listener], *, early: bool = False
) -> tuple[Revision | None, dict[Listener, Update]]:
    try:
        loaded = tables.open_table(table)
    except Http404:
        return None, dict.fromkeys(listeners, _make_last_update("This table is deleted"))
    except Unavailable as fault:
        return None, dict.fromkeys(listeners, _make_last_update(str(fault)))
    # The keys are read after the table, so nothing that happened after a seat was freed can reach it.
    revision = revisions.read_revision(loaded.campaign)
    updates = {}
    for each in listeners:
        if each.key and each.key not in revision.keys:
            updates[each] = _make_last_update("This token is no longer good")
        elif each.behind:
            continue
        elif early and each.early:
            updates[each] = _make_update(each.early, loaded)
        else:
            began = thread_time()
            updates[each] = _make_update(each.feed.next_event, loaded)
            each.slow = thread_time() - began > _SLOW
    return revision, updates


async def _wait_at_most(seconds: float, awaited: asyncio.Event) -> None:
    if awaited.is_set():
        return
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await awaited.wait()


class Listeners:
    """All the open streams of this process. Only the event loop's thread may use it."""

    def __init__(self, no_actions: asyncio.Event) -> None:
        self._no_actions = no_actions
        self._tables: dict[str, _WatchedTable] = {}
        self._stale: dict[str, None] = {}  # in the order in which they changed
        self._woken = asyncio.Event()
        self._thread = ThreadPoolExecutor(1, "live")
        self._watching: asyncio.Task[None] | None = None

    def __len__(self) -> int:
        return sum(len(each.listeners) for each in self._tables.values())

    @property
    def open_tables(self) -> int:
        return len(self._tables)

    def at(self, table: str) -> list[Listener]:
        """Return a table's listeners, oldest first."""
        return list(self._tables[table].listeners) if table in self._tables else []

    def add(self, listener: Listener) -> None:
        self._tables.setdefault(listener.table, _WatchedTable()).listeners.append(listener)
        self.wake(listener.table)
        if not self._watching or self._watching.done():
            self._watching = asyncio.create_task(self._watch())

    def end(self, listener: Listener, farewell: bytes = b"") -> None:
        if listener.ended.is_set():
            return
        listener.farewell = farewell
        listener.ended.set()
        self._tables[listener.table].listeners.remove(listener)
        if not self._tables[listener.table].listeners:
            del self._tables[listener.table]

    def wake(self, table: str) -> None:
        if table in self._tables:
            self._stale[table] = None
            self._woken.set()

    def sent(self, listener: Listener) -> None:
        """Note that the listener's reader has taken the waiting event."""
        listener.waiting = b""
        if listener.behind or listener.feed.more:
            self.wake(listener.table)

    async def _watch(self) -> None:
        next_poll = 0.0
        while self._tables:
            if monotonic() >= next_poll + (_POLL_CAN_WAIT if self._stale else 0):
                await self._poll()
                next_poll = monotonic() + _POLL_EVERY
            if self._stale:
                await _wait_at_most(_WAIT_FOR_ACTIONS / len(self._stale), self._no_actions)
                table = next(iter(self._stale))
                del self._stale[table]
                await self._push(table)
            else:
                self._woken.clear()
                await _wait_at_most(next_poll - monotonic(), self._woken)

    async def _poll(self) -> None:
        tables_now = dict(self._tables)
        with suppress(DatabaseError, InterfaceError):
            found = await self._read(lambda: revisions.read_revisions(tables_now.keys()))
            for table, watched in tables_now.items():
                if found.get(table) != watched.revision or watched.needs_redraw():
                    self.wake(table)

    async def _push(self, table: str) -> None:
        """Send a table's updates. Unless another table is waiting, early events go first, and slow screens last."""
        for narrator in (False, True):  # the Narrator's needs the players' view as well as its own
            urgent = [each for each in self.at(table) if each.early and each.narrator == narrator]
            if urgent and not self._stale:
                await self._push_to(table, urgent, early=True)
                await asyncio.sleep(0)  # lets the streams send them
        watched, listeners = self._tables.get(table), self.at(table)
        later = [each for each in listeners if each.slow and not self._stale]
        groups = filter(None, ([each for each in listeners if each not in later], later))
        read = [await self._push_to(table, group) for group in groups]
        if watched and read:
            watched.revision = read[0]  # the older, so that a change in between is noticed
            watched.drawn = monotonic()

    async def _push_to(self, table: str, listeners: list[Listener], *, early: bool = False) -> Revision | None:
        revision = None
        for each in listeners:
            each.behind = bool(each.waiting)
        try:
            revision, updates = await self._read(lambda: _make_updates(table, listeners, early=early))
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
