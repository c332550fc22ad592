"""The replies of the journal's API."""

from typing import Literal, NotRequired

from soterion.play.views.replies import Logged, Reply


class ListedPage(Reply):
    id: str
    title: str
    author: str
    """A character's id, "narrator", or "party" for the page that everyone may edit."""
    shown_to: NotRequired[Literal["everyone"] | list[str]]
    """The ids of the characters who were shown it. Only its writer and the Narrator get this key."""


class Pages(Reply):
    pages: list[ListedPage]


class Page(ListedPage):
    text: str
    """Markdown. For a seat, the Narrator's parts are left out."""
    deleted: bool
    overlapped: NotRequired[bool]
    """After a change: true if someone else had changed the same words, and the text now has both versions."""


class ListedVersion(Reply):
    id: str
    writer: str
    """A character's id, or "narrator". It is "party" for what that page said before versions were kept."""
    time: int | None
    """In seconds since 1970."""
    title: str


class Versions(Reply):
    versions: list[ListedVersion]
    """Newest first."""


class Version(Reply):
    id: str
    title: str
    text: str
    """For a seat, the Narrator's parts are left out."""


class PagePicture(Reply):
    id: str
    address: str
    """Use it in a page as `![words](address)`."""


class FoundPage(Reply):
    id: str
    title: str
    excerpt: str


class Found(Reply):
    pages: list[FoundPage]
    entries: list[Logged]
    """Newest first."""
    more: bool
