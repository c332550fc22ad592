"""Declaring, beside a route, how its requests are scheduled and what they may upload."""

from collections.abc import Callable
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from django.urls import Resolver404, URLPattern, path, resolve

View = TypeVar("View", bound=Callable[..., Any])


class Lane(Enum):
    """The queue that a request waits in. `scheduling.py` says what each does."""

    PAGE = auto()
    ACTION = auto()
    CORRECTION_PREVIEW = auto()
    FORECAST = auto()
    FORECAST_PANEL = auto()
    ADVICE_PANEL = auto()
    JOURNAL = auto()
    TRANSFER = auto()
    PDF = auto()


class Upload(Enum):
    """A file that may be larger than an ordinary request."""

    PICTURE_OR_MAP = auto()
    TABLE = auto()


class Handling(NamedTuple):
    lane: Lane = Lane.PAGE
    upload: Upload | None = None


_BY_ROUTE_NAME: dict[str, Handling] = {}


def route(pattern: str, view: View, name: str, lane: Lane = Lane.PAGE, upload: Upload | None = None) -> URLPattern:
    """Return Django's `path` for a page, and record its lane and what it may upload."""
    _BY_ROUTE_NAME[name] = Handling(lane, upload)
    return path(pattern, view, name=name)


def in_lane(lane: Lane, upload: Upload | None = None) -> Callable[[View], View]:
    """Record an API view's lane and what it may upload. Django Ninja names its route after the function."""

    def record(view: View) -> View:
        _BY_ROUTE_NAME[f"api:{view.__name__}"] = Handling(lane, upload)
        return view

    return record


@lru_cache(maxsize=512)  # Each request asks three times, which would be 2% of an action and its six screens.
def find_handling(address: str) -> Handling:
    try:
        match = resolve(address)
    except Resolver404:
        return Handling()
    return _BY_ROUTE_NAME.get(f"api:{match.url_name}" if match.namespace else match.url_name or "", Handling())
