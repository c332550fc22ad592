"""The saved versions of a page. Old ones are dropped writer by writer, so nobody's saving pushes out another's."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from time import time

from django.db.models import QuerySet

from soterion import limits
from soterion.formats.text.word_search import extract_words
from soterion.play.text.narrator_parts import for_players
from soterion.web.journal import pages
from soterion.web.models import JournalPage, PageVersion
from soterion.web.storage.viewer import Viewer

_DAY = 86_400


@dataclass(frozen=True)
class ListedVersion:
    id: str
    writer: str
    time: int | None
    title: str


def _query_versions(row: JournalPage) -> QuerySet[PageVersion]:
    """Query a page's versions, newest first. The party's page may not be stored yet."""
    return PageVersion.objects.filter(page=row.pk or 0).order_by("-pk")


def _query_readable(viewer: Viewer, key: str) -> QuerySet[PageVersion]:
    """Query the versions for one who may write the page. A seat gets only those that changed the players' text."""
    versions = _query_versions(pages.find_writable_row(viewer, key))
    return versions if viewer.narrator else versions.filter(open=True)


def list_versions(viewer: Viewer, key: str) -> list[ListedVersion]:
    return [ListedVersion(*each) for each in _query_readable(viewer, key).values_list("key", "writer", "time", "title")]


def find_version(viewer: Viewer, key: str, version: str) -> PageVersion:
    """Return a version's whole row. It holds secrets, so keep it within this package."""
    found = _query_readable(viewer, key).filter(key=version if version.isascii() and version.isalnum() else "").first()
    if not found:
        raise pages.NoSuchPage
    return found


def read_version(viewer: Viewer, key: str, version: str) -> pages.Page:
    """Return the page as this viewer could read it then, but with only the pictures that they may fetch now."""
    found, now = find_version(viewer, key, version), pages.read_page(viewer, key)
    text = found.text if viewer.narrator else for_players(found.text)
    return pages.Page(key, found.title, now.author, text, now.links, now.pictures)


def add_version(row: JournalPage, writer: str, seconds: int | None, *, open_to_seats: bool) -> None:
    PageVersion.objects.create(
        page=row,
        key=secrets.token_hex(8),
        writer=writer,
        time=seconds,
        open=open_to_seats,
        open_pictures=row.open_pictures,
        title=row.title,
        text=row.text,
    )


def _withdraw(row: JournalPage, before: str) -> None:
    """Hide from seats the versions that hold a line or a word which the Narrator has just deleted or hidden."""
    now = f"{row.title}\n{row.open_text}"
    lines = {each for each in before.split("\n") if each not in now}
    words = set(extract_words(before)) - set(extract_words(now))
    for each in _query_versions(row).filter(open=True) if lines or words else ():
        then = f"{each.title}\n{for_players(each.text)}"
        if lines.intersection(then.split("\n")) or words.intersection(extract_words(then)):
            _query_versions(row).filter(pk=each.pk).update(open=False)


def _choose_kept(versions: list[PageVersion]) -> list[PageVersion]:
    """Choose among one writer's versions: the newest, each day's last, and a day's first few that were wiped."""
    days = [list(some) for _, some in groupby(versions, lambda each: (each.time or 0) // _DAY)]
    kept = versions[: limits.PAGE_VERSIONS] + [day[0] for day in days[: limits.PAGE_VERSIONS]]
    wiped = [some for day in days if (some := [each for each in day if each.wiped][-limits.PAGE_VERSIONS // 2 :])]
    return kept + [each for day in wiped[:2] for each in day]


def _drop_old(row: JournalPage) -> None:
    """Delete old versions. Those that seats cannot see are counted apart, or a secret save would shorten a list."""
    groups: defaultdict[tuple[str, bool], list[PageVersion]] = defaultdict(list)
    for each in _query_versions(row).only("writer", "open", "time", "wiped"):
        groups[each.writer, each.open].append(each)
    kept = [each.pk for versions in groups.values() for each in _choose_kept(versions)]
    _query_versions(row).exclude(pk__in=kept).delete()


def record(viewer: Viewer, row: JournalPage, title_before: str, open_before: str, *, restored: bool) -> None:
    """Store a version of a page that has just changed, given its title and its players' text from before."""
    gone = set(open_before.split("\n")) - {"", *row.open_text.split("\n")}
    wiped = 2 * sum(map(len, gone)) > len(open_before)
    if wiped and (last := _query_versions(row).filter(open=True).only("pk").first()):
        _query_versions(row).filter(pk=last.pk).update(wiped=True)
    if viewer.narrator and not restored:
        _withdraw(row, f"{title_before}\n{open_before}")
    changed = (row.title, row.open_text) != (title_before, open_before)
    add_version(row, viewer.seat or pages.NARRATOR, int(time()), open_to_seats=changed)
    _drop_old(row)
