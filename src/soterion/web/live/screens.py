"""Live pages. A browser that asks a page's own address for an event stream is sent whatever changes in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial, wraps
from hashlib import sha256

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from soterion.errors import BadInput
from soterion.web.auth import tokens
from soterion.web.auth.guards import Page
from soterion.web.auth.visit import Visit
from soterion.web.live.fragments import add_key
from soterion.web.live.listeners import Listener, format_event
from soterion.web.live.streams import EVENT_STREAM, open_stream
from soterion.web.storage.prepared import show_scene_cast
from soterion.web.storage.tables import LoadedTable, admit_viewer

DrawEarly = Callable[[Visit, Mapping[str, str]], dict[str, str]]
"""Draws the fragments that should not wait for the rest of a screen. It is given those that the page now shows."""


def make_stamp(*shown: object) -> str:
    """Return a short hash of the values' `str`, which is the same in every process."""
    return sha256("\0".join(map(str, shown)).encode(errors="replace")).hexdigest()[:16]


def make_table_stamp(visit: Visit) -> str:
    """Return a hash of the whole table. It changes with secrets too, so it is for the Narrator's pages alone."""
    assert visit.viewer.narrator
    return make_stamp(visit.loaded.campaign.state)


@dataclass(frozen=True)
class Screen:
    """The live parts of one viewer's page. Build it only from what that viewer may see."""

    fragments: dict[str, str] = field(default_factory=dict)
    """By key. Those that differ are sent."""
    stamp: str = ""
    """For what is too costly to draw unasked. When it differs, the page fetches its `data-refetch` regions anew."""
    last: int = 0
    """The number of the newest entry, on a page with a log."""
    entries_after: Callable[[int], str] | None = None
    perishable: bool = False
    """It is redrawn every few seconds, because requests expire and networks change while the table does not."""

    @property
    def version(self) -> str:
        """A hash of the content. Unlike a counter, it reveals no secret change, and any worker can check it."""
        return make_stamp(self.stamp, self.last, "\0".join(self.fragments.values()))


class PageFeed:
    """The updates for one open page. It remembers what the page has been sent."""

    more = perishable = False

    def __init__(self, request: HttpRequest, screen: Callable[[LoadedTable], Screen]) -> None:
        self.screen = screen
        self.version, self.last = request.GET.get("version", ""), read_whole_number(request, "after")
        self.sent: dict[str, str] | None = None
        # A stream's first event shows the page that it is connected. A page that is already polling knows that.
        self.greets = request.GET.get("poll") != "next"

    def next_event(self, loaded: LoadedTable) -> bytes:
        now = self.screen(loaded)
        self.perishable, version = now.perishable, now.version
        if version != self.version:
            had = self.sent or {}  # after a gap, everything is sent
        elif self.sent is None and self.greets:
            had = now.fragments
        else:
            self.sent = now.fragments
            return b""
        fragments = dict.fromkeys(had, "") | now.fragments
        update = {
            "since": self.version,
            "version": version,
            "fragments": {key: add_key(key, html) for key, html in fragments.items() if html != had.get(key)},
            "stamp": now.stamp,
            "last": now.last,
            "entries": now.entries_after(self.last) if now.entries_after and now.last > self.last else "",
        }
        self.sent, self.version, self.last = now.fragments, version, now.last
        return format_event("update", update)

    def make_early_event(
        self, draw: Callable[[LoadedTable, Mapping[str, str]], dict[str, str]], loaded: LoadedTable
    ) -> bytes:
        """Return an event with a few fragments, if any of them has changed.

        Its version is that of no whole screen, so an update always follows, even on a new stream.
        """
        if not (had := self.sent):
            return b""
        changed = {key: html for key, html in draw(loaded, had).items() if html != had.get(key)}
        if not changed:
            return b""
        since, self.version, self.sent = self.version, make_stamp(self.version, *changed.values()), had | changed
        fragments = {key: add_key(key, html) for key, html in changed.items()}
        return format_event("early", {"since": since, "version": self.version, "fragments": fragments})


def read_whole_number(request: HttpRequest, name: str, default: int = 0) -> int:
    text = request.GET.get(name, str(default))
    if not text.isdecimal() or len(text) > 9:
        raise BadInput(f"{name}: should be a whole number")
    return int(text)


def wants_stream(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == EVENT_STREAM


def open_page_stream(visit: Visit, screen: Callable[[Visit], Screen], early: DrawEarly | None = None) -> HttpResponse:
    request, viewer = visit.request, visit.viewer

    def revisit(loaded: LoadedTable) -> Visit:
        later = Visit(request, viewer)
        later.loaded = show_scene_cast(admit_viewer(viewer, loaded), later.scene)
        return later

    table = visit.loaded.campaign.id
    cookies = (tokens.HOST_COOKIE, tokens.cookie_name(visit.urls.area, table))
    held = (token for name in cookies for token in tokens.list_held(request.COOKIES, name))
    token = next((each for each in held if tokens.find_viewer(table, each) == viewer), "")
    feed = PageFeed(request, lambda loaded: screen(revisit(loaded)))
    listener = Listener(table, tokens.digest(token), viewer.narrator, feed)
    if early and "early" in request.GET:
        listener.early = partial(feed.make_early_event, lambda loaded, shown: early(revisit(loaded), shown))
    return open_stream(request, listener)


def live(screen: Callable[[Visit], Screen], early: DrawEarly | None = None) -> Callable[[Page], Page]:
    """Make a view's page live. Put it under `@at_table`, and pass the view's `Screen` to its template as `screen`."""

    def decorate(page: Page) -> Page:
        @wraps(page)
        def either(visit: Visit) -> HttpResponseBase:
            return open_page_stream(visit, screen, early) if wants_stream(visit.request) else page(visit, screen(visit))

        return either

    return decorate
