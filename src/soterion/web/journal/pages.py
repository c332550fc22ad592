"""Reading the journal. A seat is given only the pages that it may read, and only their `open_` fields."""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from soterion.errors import Forbidden
from soterion.formats.text.word_search import extract_words
from soterion.play.state.audience import ONLOOKER
from soterion.play.text.narrator_parts import find_true_names
from soterion.play.views.people import list_people
from soterion.web.models import Campaign, JournalPage, PagePicture, Showing
from soterion.web.storage.tables import LoadedTable
from soterion.web.storage.viewer import Viewer

NARRATOR, EVERYONE = "", ""
"""As an author, and as the seat of a showing."""
PARTY = "party"
"""The id and the author of the page that all write. Every table has it, stored or not."""
PARTY_TITLE = "The party's page"


class NoSuchPage(Http404):
    """The page does not exist, or this viewer may not know of it."""


@dataclass(frozen=True)
class Listed:
    id: str
    title: str
    author: str


@dataclass(frozen=True)
class Page(Listed):
    """A page as one viewer may read it."""

    text: str
    links: dict[str, str]
    pictures: frozenset[str] | None
    """The pictures that it may show, or None for any."""
    deleted: bool = False
    meant: dict[str, list[str]] = field(default_factory=dict)
    """For a seat, the names behind each link's visible text. They say where links lead, and are never sent."""


@dataclass(frozen=True)
class Handout:
    """A page's id, and when it was shown."""

    id: str
    time: int
    digest: str
    """A hash of the players' text."""


def may_write(viewer: Viewer, author: str) -> bool:
    return viewer.narrator or author in (viewer.seat, PARTY)


def may_manage(viewer: Viewer, author: str) -> bool:
    """Tell whether the viewer may show and delete this author's pages."""
    return author != PARTY and may_write(viewer, author)


def query_readable(viewer: Viewer, *, deleted: bool = False) -> QuerySet[JournalPage]:
    """Query the pages that the viewer may read. A deleted page is found only by those who can bring it back."""
    pages = JournalPage.objects.filter(campaign=viewer.campaign_id, deleted=deleted)
    if viewer.narrator:
        return pages
    shown = Q(Exists(Showing.objects.filter(page=OuterRef("pk"), seat__in=(viewer.seat, EVERYONE))))
    if viewer.seat == ONLOOKER:
        return pages.filter(shown)
    own = Q(author__in=(viewer.seat, PARTY))
    return pages.filter(own if deleted else own | shown)


def list_pages(viewer: Viewer, *, deleted: bool = False) -> list[Listed]:
    """List the party's page, and then the others by title."""
    rows = query_readable(viewer, deleted=deleted).exclude(key=PARTY).values_list("key", "title", "author")
    pages = sorted((Listed(*row) for row in rows), key=lambda page: (page.title.casefold(), page.id))
    return pages if deleted else [Listed(PARTY, PARTY_TITLE, PARTY), *pages]


def find_row(viewer: Viewer, key: str) -> JournalPage:
    """Return the whole row of a page that the viewer may read. It holds secrets, so keep it within this package."""
    wanted = key if key.isascii() and key.isalnum() else ""
    row = (
        query_readable(viewer).filter(key=wanted).first()
        or query_readable(viewer, deleted=True).filter(key=wanted).first()
    )
    if not row and key != PARTY:
        raise NoSuchPage
    return row or JournalPage(campaign_id=viewer.campaign_id, key=PARTY, author=PARTY, title=PARTY_TITLE)


def find_writable_row(viewer: Viewer, key: str) -> JournalPage:
    row = find_row(viewer, key)
    if not may_write(viewer, row.author):
        raise Forbidden("Only its writer and the Narrator can change this page, or see its history")
    return row


def read_row(row: JournalPage, viewer: Viewer) -> Page:
    if viewer.narrator:
        return Page(row.key, row.title, row.author, row.text, json.loads(row.links), None, row.deleted)
    pictures = frozenset(row.open_pictures.split())
    links, meant = json.loads(row.open_links), find_true_names(row.text) if "[[" in row.open_text else {}
    return Page(row.key, row.title, row.author, row.open_text, links, pictures, row.deleted, meant)


def read_page(viewer: Viewer, key: str) -> Page:
    return read_row(find_row(viewer, key), viewer)


def list_audiences(viewer: Viewer) -> dict[str, list[str]]:
    """Return the seats that each page is shown to, for the pages that the viewer manages."""
    showings = Showing.objects.filter(page__campaign=viewer.campaign_id)
    found: dict[str, list[str]] = {}
    own = showings if viewer.narrator else showings.filter(page__author=viewer.seat)
    for key, seat in own.order_by("seat").values_list("page__key", "seat"):
        found.setdefault(key, []).append(seat)
    return found


def normalize_link(name: str) -> str:
    return " ".join(extract_words(name)) or name


def list_link_targets(viewer: Viewer, loaded: LoadedTable) -> dict[str, str]:
    """Return the id of each page, character and person that the viewer knows, by that id and by its normalized name.

    Of those with one name, a page goes first, and the Narrator's before a player's. Then comes whoever is on the table.
    """
    pages = sorted(list_pages(viewer), key=lambda each: each.author == NARRATOR)
    names = [(each.name, each.id) for each in list_people(loaded.table, narrator=viewer.narrator)]
    names += [(each.name, each.id) for each in loaded.seen_by(viewer).characters.values()]
    names += [(each.title, each.id) for each in pages]
    return {normalize_link(name): key for name, key in names} | {key: key for _, key in names}


@lru_cache(maxsize=512)  # Without it, an action and its six screens take 50% longer.
def _query_last_handout(campaign_id: str, pulse: int, seat: str) -> Handout | None:
    showings = Showing.objects.filter(page__campaign=campaign_id, page__deleted=False, seat__in=(seat, EVERYONE))
    last = showings.exclude(page__author=seat).order_by("-time", "page__key")
    found = last.values_list("page__key", "time", "page__open_digest").first()
    return Handout(*found) if found else None


def find_last_handout(campaign: Campaign, seat: str) -> Handout | None:
    """Return the page last shown to a seat. It is cached by the table's pulse, which each journal change raises."""
    return _query_last_handout(campaign.id, campaign.pulse, seat)


def find_public_handout(campaign: Campaign) -> Page | None:
    """Return the page last shown to everyone, as players may read it."""
    last, viewer = find_last_handout(campaign, ONLOOKER), Viewer(campaign.id, ONLOOKER)
    row = last and query_readable(viewer).filter(key=last.id).first()
    return read_row(row, viewer) if row else None


@lru_cache(maxsize=128)  # Each open journal would add 10% to an action and its six screens.
def stamp_journal(viewer: Viewer, pulse: int) -> str:
    """Return a text that changes when this viewer's journal does. For a seat it changes only then."""
    if viewer.narrator:
        return str(pulse)
    pages = sorted(query_readable(viewer).exclude(key=PARTY, open_text="").values_list("key", "open_digest"))
    return sha256(repr((pages, sorted(list_audiences(viewer).items()))).encode()).hexdigest()


def filter_fetchable(viewer: Viewer, keys: set[str]) -> set[str]:
    """Keep the pictures that the viewer uploaded, or that are shown in text which they may read."""
    if not keys:
        return set()
    pictures = PagePicture.objects.filter(campaign=viewer.campaign_id)
    if viewer.narrator:
        return keys & {*pictures.values_list("key", flat=True)}
    shown = " ".join(query_readable(viewer).exclude(open_pictures="").values_list("open_pictures", flat=True))
    return keys & {*shown.split(), *pictures.filter(author=viewer.seat).values_list("key", flat=True)}


def read_picture(viewer: Viewer, key: str) -> bytes:
    """Return a picture as WebP. For the room's screen, the viewer's seat is `ONLOOKER`."""
    found = PagePicture.objects.filter(campaign=viewer.campaign_id, key__in=filter_fetchable(viewer, {key})).first()
    if not found:
        raise NoSuchPage
    return bytes(found.content)
