"""Writing, showing and deleting pages. Call all but the `prepare` functions with the table locked."""

import json
import secrets
from dataclasses import dataclass
from hashlib import sha256
from time import time
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.stored.tables import dump_compact_json
from soterion.formats.text.markdown import find_linked_names, find_picture_ids, page_named
from soterion.formats.text.merge import merge_page_texts, merge_texts
from soterion.formats.text.page_columns import derive_columns
from soterion.play.text.narrator_parts import escape_markers, find_true_names, for_players
from soterion.play.text.player_edits import restore_narrator_parts
from soterion.rules.schema.fields import Line, Model, Name, checked_text
from soterion.web.auth.seats import announce
from soterion.web.journal import pages, versions
from soterion.web.journal.pages import EVERYONE, NARRATOR, PARTY
from soterion.web.models import JournalPage, PagePicture, PageVersion, Showing
from soterion.web.storage.tables import LoadedTable
from soterion.web.storage.viewer import Viewer

# A player's writing and the Narrator's parts each have the limit to themselves, so a stored page can pass it.
PageText = Annotated[
    str,
    StringConstraints(max_length=8 * limits.PAGE_LENGTH),
    AfterValidator(lambda text: checked_text(text).replace("\r", "\n")),
]


class Edit(Model):
    """A page's new title and text, and those that the writer began from, for a three-way merge."""

    title: Name | None = None
    text: PageText | None = None
    old_title: Line | None = None
    old_text: PageText | None = None


@dataclass(frozen=True)
class Saved:
    id: str
    overlapped: bool
    """Someone else changed the same words meanwhile, and the page now has both versions."""


@dataclass(frozen=True)
class Prepared:
    """An edit, or a version to restore, with its merging and parsing done."""

    edit: Edit | PageVersion
    stored: tuple[str, str]
    """The page's title and text when this was made."""
    columns: dict[str, str]
    overlapped: bool
    names: set[str]
    open_names: set[str]
    """The normalized name of each link, in the whole text and in the players'."""
    pictures: set[str]
    new_pictures: set[str]
    """Those that the players' text shows, and those of them that it did not show before."""


def require_short(text: str) -> str:
    if len(text) > limits.PAGE_LENGTH:
        raise BadInput(f"A page has at most {limits.PAGE_LENGTH:,} characters, and this would have {len(text):,}")
    return text


def get_searchable_title(key: str, title: str) -> str:
    return "" if key == PARTY else title  # or a search would tell whether that page is stored yet


def _resolve_links(earlier: str, names: set[str], targets: dict[str, str]) -> str:
    meant = targets | json.loads(earlier)
    return dump_compact_json({name: meant[name] for name in sorted(names) if name in meant})


def _merge_title(current: str, edit: Edit) -> str:
    if edit.title in (None, edit.old_title, current):
        return current
    both = current and edit.old_title not in (None, current)
    return f"{current} / {edit.title}"[: limits.NAME_LENGTH].strip() if both else edit.title or current


def _merge_text(row: JournalPage, viewer: Viewer, old: str, new: str) -> tuple[str, bool]:
    """Merge an edit into the page. A player's is merged with the players' text alone, so no secret affects it."""
    require_short(new)
    if viewer.narrator:
        text, overlapped = merge_page_texts(old, row.text, new)
        return require_short(text), overlapped
    share, overlapped = merge_texts(old, row.open_text, escape_markers(new))
    return restore_narrator_parts(row.text, require_short(escape_markers(share))), overlapped


def _apply_edit(viewer: Viewer, row: JournalPage, edit: Edit | PageVersion) -> tuple[str, str, bool]:
    """Return the new title and text, and whether two writers overlapped. A player restores only the players' text."""
    if isinstance(edit, PageVersion):
        if viewer.narrator:
            return edit.title, edit.text, False
        return edit.title, restore_narrator_parts(row.text, for_players(edit.text)), False
    title = row.title if row.key == PARTY else _merge_title(row.title, edit)
    if edit.text is None:
        return title, row.text, False
    return title, *_merge_text(row, viewer, edit.old_text or "", edit.text)


def _prepare(viewer: Viewer, row: JournalPage, edit: Edit | PageVersion) -> Prepared:
    title, text, overlapped = _apply_edit(viewer, row, edit)
    columns = {"title": title, "text": text} | derive_columns(get_searchable_title(row.key, title), text)
    meant = {name for names in find_true_names(text).values() for name in names}
    names = set(map(pages.normalize_link, find_linked_names(text)))
    open_names = set(map(pages.normalize_link, {*meant, *map(page_named, meant)}))
    pictures = find_picture_ids(columns["open_text"])
    new = pictures and pictures - find_picture_ids(row.open_text)
    return Prepared(edit, (row.title, row.text), columns, overlapped, names, open_names, pictures, new)


def prepare(viewer: Viewer, key: str, edit: Edit) -> Prepared:
    """Merge and parse an edit. This is slow, so do it before the table is locked. A new page has no `key`."""
    if not key and not edit.title:
        raise BadInput("title: should be given")
    row = pages.find_writable_row(viewer, key) if key else JournalPage()
    if key and edit.text is not None and edit.old_text is None:
        raise BadInput("old_text: should be the text that you began from, so that nobody's writing is lost")
    return _prepare(viewer, row, edit)


def prepare_restoring(viewer: Viewer, key: str, version: str) -> Prepared:
    return _prepare(viewer, pages.find_writable_row(viewer, key), versions.find_version(viewer, key, version))


def _save(viewer: Viewer, loaded: LoadedTable, row: JournalPage, ready: Prepared) -> Saved:
    """Store a page with its links' targets and the pictures that players may fetch, of those the writer may see."""
    if ready.stored != (row.title, row.text):
        ready = _prepare(viewer, row, ready.edit)
    (title_before, text_before), open_before = ready.stored, row.open_text
    restored = ready.edit if isinstance(ready.edit, PageVersion) else None
    targets = pages.list_link_targets(viewer, loaded) if ready.names or ready.open_names else {}
    row.links = _resolve_links(row.links, ready.names, targets)
    if ready.columns["open_text"] != row.open_text:
        row.open_links = _resolve_links(row.open_links, ready.open_names, targets)
        added = restored.open_pictures.split() if restored else pages.filter_fetchable(viewer, ready.new_pictures)
        row.open_pictures = " ".join(sorted(ready.pictures & {*row.open_pictures.split(), *added}))
    for column, value in ready.columns.items():
        setattr(row, column, value)
    row.deleted = False  # it may have been deleted while this was being typed
    row.save()
    if (row.title, row.text) != (title_before, text_before):
        versions.record(viewer, row, title_before, open_before, restored=bool(restored))
    announce(viewer.campaign_id)
    return Saved(row.key, ready.overlapped)


def add(viewer: Viewer, loaded: LoadedTable, ready: Prepared, draft: str = "") -> Saved:
    """Add a private page. One writer's `draft` makes one page, however often it is sent."""
    author = viewer.seat or NARRATOR
    key = "p" + sha256(ascii([viewer.campaign_id, author, draft or secrets.token_hex()]).encode()).hexdigest()[:12]
    own = JournalPage.objects.filter(campaign=viewer.campaign_id, author=author)
    row, most = own.filter(key=key).first(), limits.PAGES if viewer.narrator else limits.PLAYERS_PAGES
    if not row and own.count() >= most:
        raise Refusal(f"You can have at most {most:,} pages, with the deleted ones. Bring one back and write over it")
    return _save(viewer, loaded, row or JournalPage(campaign_id=viewer.campaign_id, key=key, author=author), ready)


def change(viewer: Viewer, loaded: LoadedTable, key: str, ready: Prepared) -> Saved:
    return _save(viewer, loaded, pages.find_writable_row(viewer, key), ready)


def _require_managed(viewer: Viewer, key: str) -> JournalPage:
    row = pages.find_row(viewer, key)
    if row.key == PARTY:
        raise Refusal("The party's page is always there for everyone")
    if not pages.may_manage(viewer, row.author):
        raise Forbidden("Only its writer and the Narrator can show or delete this page")
    return row


def show(viewer: Viewer, loaded: LoadedTable, key: str, names: list[str] | None) -> None:
    """Show a page to these players, or with None to everyone. Those who had it already keep it."""
    row, seen = _require_managed(viewer, key), loaded.seen_by(viewer)
    if row.deleted:
        raise Refusal("That page is deleted. Bring it back first")
    if names == []:
        raise BadInput("Choose at least one player")
    chosen = [loaded.table[seen.figure(name).id] for name in names or ()]
    if other := next((who for who in chosen if who.hidden or not who.in_party), None):
        raise Refusal(f"{other.name} is not in the party")
    for seat in {who.id for who in chosen} or {EVERYONE}:
        Showing.objects.update_or_create(page=row, seat=seat, defaults={"time": int(time() * 1000)})
    announce(viewer.campaign_id)


def make_private(viewer: Viewer, key: str) -> None:
    Showing.objects.filter(page=_require_managed(viewer, key)).delete()
    announce(viewer.campaign_id)


def set_deleted(viewer: Viewer, key: str, deleted: bool) -> None:
    JournalPage.objects.filter(pk=_require_managed(viewer, key).pk).update(deleted=deleted)
    announce(viewer.campaign_id)


def add_picture(viewer: Viewer, loaded: LoadedTable, content: bytes) -> str:
    """Store a picture, and return its id."""
    author, most = viewer.seat or NARRATOR, limits.PAGE_PICTURES if viewer.narrator else limits.PLAYERS_PICTURES
    if PagePicture.objects.filter(campaign=loaded.campaign, author=author).count() >= most:
        raise Refusal(f"You can have at most {most:,} pictures in the journal")
    key = secrets.token_hex(8)
    PagePicture.objects.create(campaign=loaded.campaign, key=key, author=author, content=content)
    announce(viewer.campaign_id)
    return key
