"""Work that is too slow to do under a lock, such as playing the log again for a correction.

The request hands the work over and ends, which frees its lock and its thread. The server does the work elsewhere, and
runs the request again. If nothing has changed meanwhile, the request now finds the result.
"""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from threading import Event
from typing import Any, TypeVar

from django.http import HttpRequest

from soterion.errors import Refusal
from soterion.play.engine.apply import Books
from soterion.play.state.packs import Packs
from soterion.rules.schema.book import Book

IN_SCOPE = "soterion.slow_work"
T = TypeVar("T")
NO_ACTIONS = Event()
"""Set while this process is answering no action."""
NO_ACTIONS.set()
_LONGEST_PAUSE = 0.05  # so that a correction still ends on a server that is never idle


class SlowWork:
    def __init__(self) -> None:
        self.wanted: Callable[[], Any] | None = None
        self.done: Future[Any] | None = None
        self.last_try = False
        self._version: Hashable = None

    def fetch(self, version: Hashable, work: Callable[[], T]) -> T:
        """Return the result of `work` for this version of the table, or hand the work over and end the request."""
        if self.done and version == self._version:
            result: T = self.done.result()
            return result
        if self.last_try:  # other workers keep changing the table, so only the lock can get the work through
            return work()
        self._version, self.wanted, self.done = version, work, None
        raise Refusal("That is still being worked out")


def pause_for_actions(books: Books, slow: SlowWork | None = None) -> Books:
    """Make a replay wait for other tables' actions before each entry, since Python's threads share one core."""

    def find_book(packs: Packs) -> Book:
        if not (slow and slow.last_try):
            NO_ACTIONS.wait(_LONGEST_PAUSE)
        return books(packs)

    return find_book


def find_slow_work(request: HttpRequest) -> SlowWork | None:
    found: SlowWork | None = request.META.get("asgi.scope", {}).get(IN_SCOPE)
    return found
