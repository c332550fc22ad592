"""The shapes of the journal's answers."""

from typing import Literal

from soterion.web.api.schemas import Logged, Shape


class ListedPage(Shape):
    id: str
    title: str
    author: str
    """A character's id, "narrator", or "party" for the page that all write."""
    shown_to: Literal["everyone"] | list[str] | None = None
    """Characters' ids. Only its writer and the Narrator are told."""


class Pages(Shape):
    pages: list[ListedPage]


class Page(ListedPage):
    text: str
    """Markdown. A seat's has none of the Narrator's parts."""
    deleted: bool
    overlapped: bool | None = None
    """After a change: someone else had changed the same words, and the text now has both versions."""


class ListedVersion(Shape):
    id: str
    writer: str
    """A character's id, or "narrator". It is "party" for what that page said before versions were kept."""
    time: int | None
    """In seconds since 1970."""
    title: str


class Versions(Shape):
    versions: list[ListedVersion]
    """Newest first."""


class Version(Shape):
    id: str
    title: str
    text: str
    """A seat's has none of the Narrator's parts."""


class PagePicture(Shape):
    id: str
    address: str
    """For a page's `![words](address)`."""


class FoundPage(Shape):
    id: str
    title: str
    excerpt: str


class Found(Shape):
    pages: list[FoundPage]
    entries: list[Logged]
    """Newest first."""
    more: bool
