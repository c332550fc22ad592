"""One search over the journal and the log, within what the viewer may read."""

from dataclasses import dataclass

from soterion.formats.text.markdown import plain
from soterion.formats.text.word_search import excerpt, make_searchable, parse_search_query
from soterion.play.text.narrator_parts import split_into_parts
from soterion.web.journal import log_words
from soterion.web.journal.pages import query_readable
from soterion.web.models import Campaign
from soterion.web.storage.log import find_seat_number
from soterion.web.storage.viewer import Viewer

AT_A_TIME = 20


@dataclass(frozen=True)
class FoundPage:
    id: str
    title: str
    excerpt: list[tuple[str, bool]]
    """Its words, each with whether it matches the search."""


@dataclass(frozen=True)
class Found:
    pages: list[FoundPage]
    entries: list[int]
    """Newest first, as the viewer numbers them."""
    more: bool


def find_pages(viewer: Viewer, wanted: list[str]) -> list[tuple[str, str]]:
    """Return the matching pages' ids and titles. Those with more of the words in their title come first."""
    pages, field = query_readable(viewer), "words" if viewer.narrator else "open_words"
    for word in wanted:
        pages = pages.filter(**{f"{field}__contains": word})

    def order(page: tuple[str, str]) -> tuple[int, str, str]:
        title = make_searchable(page[1])
        return -sum(word in title for word in wanted), title, page[0]

    return sorted(pages.values_list("key", "title"), key=order)


def _strip_markup(text: str) -> str:
    return plain("\n".join(part.text for part in split_into_parts(text)) if ":::" in text else text)


def search(campaign: Campaign, viewer: Viewer, query: str, skip: int = 0) -> Found:
    """Find the pages and entries that have all the words, leaving out the first `skip` of each."""
    if not (wanted := parse_search_query(query)):
        return Found([], [], more=False)
    end = skip + AT_A_TIME
    pages, entries = find_pages(viewer, wanted), log_words.find(campaign, viewer, wanted, end + 1)
    titles, numbers = dict(pages[skip:end]), entries[skip:end]
    rows = query_readable(viewer).filter(key__in=titles)
    texts = dict(rows.values_list("key", "text" if viewer.narrator else "open_text"))
    if viewer.seat:
        numbers = [own for number in numbers if (own := find_seat_number(campaign, viewer.seat, number))]
    found = [FoundPage(key, title, excerpt(_strip_markup(texts.get(key, "")), wanted)) for key, title in titles.items()]
    return Found(found, numbers, more=max(len(pages), len(entries)) > end)
