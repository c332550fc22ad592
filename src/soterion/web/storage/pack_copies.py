"""A table's copies of its packs, each stored once under its hash. None is erased, so undo can return to any."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from django.db.models import Q

from soterion.formats.stored.packs import hash_text
from soterion.formats.stored.tables import dump_compact_json
from soterion.packs.editing import read_former_entry
from soterion.packs.loading import Pack, book_with, built_in, read_pack
from soterion.rules.schema.book import Book
from soterion.rules.schema.entries import Entry
from soterion.web.models import PackCopy


def keep(campaign_id: str, contents: Iterable[dict[str, Any]]) -> None:
    texts = map(dump_compact_json, contents)
    copies = (PackCopy(campaign_id=campaign_id, digest=hash_text(text), content=text) for text in texts)
    PackCopy.objects.bulk_create(copies, ignore_conflicts=True)


def content(campaign_id: str, digest: str) -> dict[str, Any]:
    """Return a stored pack's fields. Raise `LookupError` if the copy is lost or damaged."""
    copy = PackCopy.objects.filter(campaign=campaign_id, digest=digest).first()
    if not copy or hash_text(copy.content) != digest:
        raise LookupError(digest)
    fields: dict[str, Any] = json.loads(copy.content)
    return fields


def pack(campaign_id: str, digest: str) -> Pack:
    fields = content(campaign_id, digest)
    return read_pack(fields, fields["name"])


def book(campaign_id: str, digests: tuple[str, ...]) -> Book:
    return _build_book(campaign_id, digests) if digests else built_in()


@lru_cache(maxsize=64)  # Every request needs its table's book, and building one validates all its packs.
def _build_book(campaign_id: str, digests: tuple[str, ...]) -> Book:
    made = book_with(pack(campaign_id, digest) for digest in digests)
    return made.changed(former_entries=lambda: (*made.former, *_find_former_entries(campaign_id, made)))


def _find_former_entries(campaign_id: str, now: Book) -> Iterator[Entry]:
    """Yield the weapons and conditions in every version of the table's packs, without building each book."""
    mentioning = Q(content__contains='"weapons":{') | Q(content__contains='"conditions":{')
    rows: dict[tuple[str, str, str], Any] = {}
    for text in PackCopy.objects.filter(mentioning, campaign=campaign_id).values_list("content", flat=True).iterator():
        with suppress(ValueError):
            fields = json.loads(text)
            for section in ("weapons", "conditions"):
                rows |= {(section, key, dump_compact_json(row)): row for key, row in fields.get(section, {}).items()}
    for (section, key, _), row in rows.items():
        with suppress(ValueError):
            if entry := read_former_entry(now, section, key, row):
                yield entry
