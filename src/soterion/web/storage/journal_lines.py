"""A table's journal as lines of its export: one for each page, and one for each picture."""

import json
from base64 import b64decode, b64encode
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

from django.db import IntegrityError, transaction
from pydantic import Field, StringConstraints

from soterion import limits
from soterion.errors import BadInput
from soterion.formats.markdown import pictures_in
from soterion.formats.page_columns import derive_columns
from soterion.formats.stored import compact
from soterion.rules.schema.fields import Id, Model, Name, locating
from soterion.web.models import Campaign, JournalPage, PagePicture, Showing
from soterion.web.storage.blob_lines import Lines
from soterion.web.storage.decoding import is_whole, opened
from soterion.web.storage.entries import reading
from soterion.web.storage.journal import NARRATOR, PARTY, PARTY_TITLE
from soterion.web.storage.journal_edits import PageText, searched_title

_PageId = Annotated[str, StringConstraints(pattern=f"^({PARTY}|[a-z][0-9a-f]{{12}})$")]
_PictureId = Annotated[str, StringConstraints(pattern="^[0-9a-f]{16}$")]
_MOST = {
    "page": (limits.PAGES, limits.PLAYERS_PAGES),
    "page_picture": (limits.PAGE_PICTURES, limits.PLAYERS_PICTURES),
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


class _PictureLine(Model):
    page_picture: _PictureId
    author: Id
    content: str


def _page_fields(row: JournalPage) -> dict[str, Any]:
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


def exported(campaign: Campaign) -> tuple[int, Iterator[bytes]]:
    """How many lines there are, and the lines. No row is ever removed, so the count holds while they are read."""
    pages, pictures = (
        list(model.objects.filter(campaign=campaign).order_by("pk").values_list("pk", flat=True))
        for model in (JournalPage, PagePicture)
    )

    def lines() -> Iterator[dict[str, Any]]:
        for row in (JournalPage.objects.get(pk=pk) for pk in pages):
            with reading(f"The page “{row.title}”", campaign.format):
                yield _page_fields(row)
        for each in (PagePicture.objects.get(pk=pk) for pk in pictures):
            yield {"page_picture": each.key, "author": each.author, "content": b64encode(each.content).decode()}

    return len(pages) + len(pictures), (f"{compact(fields)}\n".encode() for fields in lines())


def _take_page(campaign: Campaign, fields: dict[str, Any]) -> str:
    """What players may read is worked out afresh from the text."""
    line = _PageLine.model_validate(fields)
    row = JournalPage(campaign=campaign, key=line.page, author=line.author, title=line.title, deleted=line.deleted)
    if line.page == PARTY:
        row.author, row.title, row.deleted = PARTY, PARTY_TITLE, False
    row.text, row.links, row.open_links = line.text, compact(line.links), compact(line.open_links)
    for column, value in derive_columns(searched_title(row.key, row.title), row.text).items():
        setattr(row, column, value)
    if line.open_pictures:
        row.open_pictures = " ".join(sorted(line.open_pictures & pictures_in(row.open_text)))
    with transaction.atomic():
        row.save()
        Showing.objects.bulk_create(Showing(page=row, seat=seat, time=time) for seat, time in line.shown.items())
    return row.author


def _take_picture(campaign: Campaign, fields: dict[str, Any]) -> str:
    line = _PictureLine.model_validate(fields)
    try:
        content = b64decode(line.content, validate=True)
        size = opened(content).size
    except (ValueError, BadInput):
        content, size = b"", (0, 0)
    if max(size) > limits.PAGE_PICTURE_SIDE or not is_whole(content, "WEBP", size, ("RGB", "RGBA")):
        raise BadInput("holds a picture that is damaged")
    PagePicture.objects.create(campaign=campaign, key=line.page_picture, author=line.author, content=content)
    return line.author


def take(campaign: Campaign, lines: Lines, count: int) -> None:
    """Stores the next `count` lines."""
    taken: Counter[tuple[str, str]] = Counter()
    for _, (place, _version, fields) in zip(range(count), lines, strict=False):
        kind = "page_picture" if "page_picture" in fields else "page"
        with locating(place), locating():
            try:
                author = (_take_page if kind == "page" else _take_picture)(campaign, fields)
            except IntegrityError:
                raise BadInput("repeats a page or picture") from None
            taken[kind, author] += 1
            if taken[kind, author] > (most := _MOST[kind][author != NARRATOR]):
                raise BadInput(f"is past the limit of {most:,} for one writer")
    if taken.total() < count:
        raise BadInput(f"has {taken.total():,} of its {count:,} pages and pictures; it may have been cut short")
