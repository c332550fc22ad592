"""A table's journal as lines of its export: one for each page, version of a page and picture."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from django.db import IntegrityError, transaction
from pydantic import Field, StringConstraints

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.stored.tables import dump_compact_json
from soterion.formats.text.markdown import find_picture_ids
from soterion.formats.text.page_columns import derive_columns
from soterion.rules.schema.fields import Id, Model, Name, locating
from soterion.web.files.blob_lines import Lines
from soterion.web.imaging.decoding import is_whole, open_picture
from soterion.web.journal.edits import PageText, get_searchable_title
from soterion.web.journal.pages import NARRATOR, PARTY, PARTY_TITLE
from soterion.web.journal.versions import add_version
from soterion.web.models import Campaign, JournalPage, PagePicture, PageVersion, Showing
from soterion.web.storage.log_rows import reading

_PageId = Annotated[str, StringConstraints(pattern=f"^({PARTY}|[a-z][0-9a-f]{{12}})$")]
_PictureId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
_MOST = {
    "page": (limits.PAGES, limits.PLAYERS_PAGES),
    "page_picture": (limits.PAGE_PICTURES, limits.PLAYERS_PICTURES),
    "page_version": (limits.PAGES, 6 * limits.PAGE_VERSIONS),
}


class _PageLine(Model):
    page: _PageId
    author: Id
    title: Name
    text: PageText
    deleted: bool
    links: dict[PageText, _PageId]
    open_links: dict[PageText, _PageId]
    open_pictures: set[_PictureId]
    shown: dict[Id, Annotated[int, Field(ge=0, le=10**14)]]


class _Version(Model):
    page: _PageId
    id: _PictureId
    writer: Id | Literal["party"]
    time: Annotated[int, Field(ge=0, le=10**11)] | None
    open: bool
    wiped: bool
    open_pictures: set[_PictureId]
    title: Name
    text: PageText


class _VersionLine(Model):
    page_version: _Version | None
    """None for one that was dropped while the export was being written."""


class _PictureLine(Model):
    page_picture: _PictureId
    author: Id
    content: str


def _export_page(row: JournalPage) -> dict[str, Any]:
    return {
        "page": row.key,
        "author": NARRATOR if row.key == PARTY else row.author,
        "title": row.title,
        "text": row.text,
        "deleted": row.deleted,
        "links": json.loads(row.links),
        "open_links": json.loads(row.open_links),
        "open_pictures": row.open_pictures.split(),
        "shown": dict(Showing.objects.filter(page=row).order_by("seat").values_list("seat", "time")),
    }


def _export_version(pk: int) -> dict[str, Any] | None:
    columns = ("page__key", "key", "writer", "time", "open", "wiped", "open_pictures", "title", "text")
    found = PageVersion.objects.filter(pk=pk).values_list(*columns).first()
    if not found:
        return None
    fields = dict(zip(_Version.model_fields, found, strict=True))
    return fields | {"open_pictures": fields["open_pictures"].split()}


def export_journal(campaign: Campaign) -> tuple[int, Iterator[bytes]]:
    """Return how many lines there are, and the lines. The count stays right if the journal changes meanwhile."""
    # Versions are listed first, so that the page of each is among the pages.
    versions = list(PageVersion.objects.filter(page__campaign=campaign).order_by("pk").values_list("pk", flat=True))
    pages, pictures = (
        list(model.objects.filter(campaign=campaign).order_by("pk").values_list("pk", flat=True))
        for model in (JournalPage, PagePicture)
    )

    def lines() -> Iterator[dict[str, Any]]:
        for row in (JournalPage.objects.get(pk=pk) for pk in pages):
            with reading(f"The page “{row.title}”", campaign.format):
                yield _export_page(row)
        yield from ({"page_version": _export_version(pk)} for pk in versions)
        for each in (PagePicture.objects.get(pk=pk) for pk in pictures):
            yield {"page_picture": each.key, "author": each.author, "content": b64encode(each.content).decode()}

    return len(pages) + len(versions) + len(pictures), (f"{dump_compact_json(fields)}\n".encode() for fields in lines())


def _import_page(campaign: Campaign, fields: dict[str, Any]) -> str:
    """Store a page and return its author. What players may read is worked out afresh from the text."""
    line = _PageLine.model_validate(fields)
    row = JournalPage(campaign=campaign, key=line.page, author=line.author, title=line.title, deleted=line.deleted)
    if line.page == PARTY:
        row.author, row.title, row.deleted = PARTY, PARTY_TITLE, False
    row.text, row.links, row.open_links = line.text, dump_compact_json(line.links), dump_compact_json(line.open_links)
    for column, value in derive_columns(get_searchable_title(row.key, row.title), row.text).items():
        setattr(row, column, value)
    if line.open_pictures:
        row.open_pictures = " ".join(sorted(line.open_pictures & find_picture_ids(row.open_text)))
    with transaction.atomic():
        row.save()
        Showing.objects.bulk_create(Showing(page=row, seat=seat, time=time) for seat, time in line.shown.items())
    return row.author


def _import_version(campaign: Campaign, fields: dict[str, Any]) -> str:
    """Store a version, and return its page and writer, by which versions are counted."""
    line = _VersionLine.model_validate(fields).page_version
    if not line:
        return ""
    page = JournalPage.objects.filter(campaign=campaign, key=line.page).only("pk").first()
    if not page:
        raise BadInput("is a version of a page that the file lacks")
    columns = line.model_dump(include={"writer", "time", "open", "wiped", "title", "text"})
    PageVersion.objects.create(page=page, key=line.id, open_pictures=" ".join(sorted(line.open_pictures)), **columns)
    return f"{line.page} {line.writer}"


def _import_picture(campaign: Campaign, fields: dict[str, Any]) -> str:
    line = _PictureLine.model_validate(fields)
    try:
        content = b64decode(line.content, validate=True)
        size = open_picture(content).size
    except (ValueError, BadInput):
        content, size = b"", (0, 0)
    if max(size) > limits.PAGE_PICTURE_SIDE or not is_whole(content, "WEBP", size, ("RGB", "RGBA")):
        raise BadInput("holds a picture that is damaged")
    PagePicture.objects.create(campaign=campaign, key=line.page_picture, author=line.author, content=content)
    return line.author


def import_journal(campaign: Campaign, lines: Lines, count: int) -> None:
    """Store the next `count` lines."""
    importers = {"page_picture": _import_picture, "page_version": _import_version, "page": _import_page}
    taken: Counter[tuple[str, str]] = Counter()
    for _, (place, _version, fields) in zip(range(count), lines, strict=False):
        kind = next((each for each in importers if each in fields), "page")
        with locating(place), locating():
            try:
                author = importers[kind](campaign, fields)
            except IntegrityError:
                raise BadInput("repeats a page, version or picture") from None
            taken[kind, author] += 1
            if taken[kind, author] > (most := _MOST[kind][author != NARRATOR]):
                raise BadInput(f"is past the limit of {most:,} for one writer")
    if taken.total() < count:
        raise BadInput(f"has {taken.total():,} of its {count:,} pages and pictures; it may have been cut short")
    # An older export has no versions.
    for row in JournalPage.objects.filter(campaign=campaign, pageversion=None).exclude(text=""):
        add_version(row, row.author, None, open_to_seats=bool(row.open_text))
