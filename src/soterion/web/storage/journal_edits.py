"""Writing, showing and deleting pages. Call each in a transaction that has locked the table."""

import json
import secrets
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from time import time
from typing import Annotated

from django.db.models import F
from pydantic import AfterValidator, StringConstraints

from soterion import limits
from soterion.errors import BadInput, Forbidden, Refusal
from soterion.formats.markdown import plain, references
from soterion.formats.merging import merged
from soterion.formats.narrator_parts import for_players, merged_pages, with_parts_of, without_markers
from soterion.formats.stored import compact
from soterion.formats.words import searchable
from soterion.rules.schema.fields import Line, Model, Name, checked_text
from soterion.web.models import Campaign, JournalPage, PagePicture, Showing
from soterion.web.storage import journal
from soterion.web.storage.campaigns import LoadedTable
from soterion.web.storage.journal import EVERYONE, NARRATOR, PARTY
from soterion.web.storage.viewer import Viewer

# A player's writing and the Narrator's parts each have the limit to themselves, so a stored page can pass it.
PageText = Annotated[
    str,
    StringConstraints(max_length=8 * limits.PAGE_LENGTH),
    AfterValidator(lambda text: checked_text(text).replace("\r", "\n")),
]


class Edit(Model):
    """A page as its writer left it, and as they found it. With those, no version need be kept or numbered."""

    title: Name | None = None
    text: PageText | None = None
    old_title: Line | None = None
    old_text: PageText | None = None


@dataclass(frozen=True)
class Saved:
    id: str
    overlapped: bool
    """Someone else changed the same words meanwhile, and the page now has both versions."""


def _announce(viewer: Viewer) -> None:
    Campaign.objects.filter(pk=viewer.campaign_id).update(pulse=F("pulse") + 1)


def require_short(text: str) -> str:
    if len(text) > limits.PAGE_LENGTH:
        raise BadInput(f"A page has at most {limits.PAGE_LENGTH:,} characters, and this would have {len(text):,}")
    return text


def derive(row: JournalPage) -> None:
    """Fills in what follows from its title and text."""
    title = "" if row.key == PARTY else row.title  # or a search would tell whether that page is stored yet
    row.open_text = for_players(row.text)
    row.words, row.open_words = (searchable(f"{title}\n{plain(each)}") for each in (row.text, row.open_text))
    row.open_digest = sha256(f"{title}\n{row.open_text}".encode()).hexdigest()


def _links(earlier: str, names: set[str], targets: dict[str, str]) -> str:
    meant = targets | json.loads(earlier)
    return compact({name: meant[name] for name in sorted(map(journal.link_name, names)) if name in meant})


def _refer(row: JournalPage, open_before: str, viewer: Viewer, loaded: LoadedTable) -> None:
    """Notes what the links mean, and which pictures players may fetch. A writer can add only one that they may see."""
    read = cache(references)
    names, (open_names, pictures) = read(row.text)[0], read(row.open_text)
    targets = journal.link_targets(viewer, loaded.seen_by(viewer)) if names or open_names else {}
    row.links = _links(row.links, names, targets)
    if row.open_text != open_before:
        row.open_links = _links(row.open_links, open_names, targets)
        added = journal.fetchable(viewer, pictures and pictures - read(open_before)[1])
        row.open_pictures = " ".join(sorted(pictures & {*row.open_pictures.split(), *added}))


def _title(current: str, edit: Edit) -> str:
    if edit.title in (None, edit.old_title, current):
        return current
    both = current and edit.old_title not in (None, current)
    return f"{current} / {edit.title}"[: limits.NAME_LENGTH].strip() if both else edit.title or current


def _text(row: JournalPage, viewer: Viewer, old: str, new: str) -> tuple[str, bool]:
    """A player's edit is merged with the players' share alone, so that nothing in the result depends on the rest."""
    require_short(new)
    if viewer.narrator:
        text, overlapped = merged_pages(old, row.text, new)
        return require_short(text), overlapped
    share, overlapped = merged(old, row.open_text, without_markers(new))
    share = require_short(without_markers(share))
    return row.text if share == row.open_text else with_parts_of(row.text, share), overlapped


def _save(viewer: Viewer, loaded: LoadedTable, row: JournalPage, edit: Edit) -> Saved:
    open_before, overlapped = row.open_text, False
    if edit.text is not None:
        row.text, overlapped = _text(row, viewer, edit.old_text or "", edit.text)
    if row.key != PARTY:
        row.title = _title(row.title, edit)
    row.deleted = False  # it may have been deleted while this was being typed
    derive(row)
    _refer(row, open_before, viewer, loaded)
    row.save()
    _announce(viewer)
    return Saved(row.key, overlapped)


def add(viewer: Viewer, loaded: LoadedTable, edit: Edit, draft: str = "") -> Saved:
    """A new, private page. One writer's `draft` makes one page, however often it is sent."""
    if not edit.title:
        raise BadInput("title: should be given")
    author = viewer.seat or NARRATOR
    key = "p" + sha256(ascii([viewer.campaign_id, author, draft or secrets.token_hex()]).encode()).hexdigest()[:12]
    own = JournalPage.objects.filter(campaign=viewer.campaign_id, author=author)
    row, most = own.filter(key=key).first(), limits.PAGES if viewer.narrator else limits.PLAYERS_PAGES
    if not row and own.count() >= most:
        raise Refusal(f"You can have at most {most:,} pages, with the deleted ones. Bring one back and write over it")
    return _save(viewer, loaded, row or JournalPage(campaign_id=viewer.campaign_id, key=key, author=author), edit)


def change(viewer: Viewer, loaded: LoadedTable, key: str, edit: Edit) -> Saved:
    row = journal.stored(viewer, key)
    if not journal.may_write(viewer, row.author):
        raise Forbidden("Only its writer and the Narrator can change this page")
    if edit.text is not None and edit.old_text is None:
        raise BadInput("old_text: should be the text that you began from, so that nobody's writing is lost")
    return _save(viewer, loaded, row, edit)


def _managed(viewer: Viewer, key: str) -> JournalPage:
    row = journal.stored(viewer, key)
    if row.key == PARTY:
        raise Refusal("The party's page is always there for everyone")
    if not journal.may_manage(viewer, row.author):
        raise Forbidden("Only its writer and the Narrator can show or delete this page")
    return row


def show(viewer: Viewer, loaded: LoadedTable, key: str, names: list[str] | None) -> None:
    """To these players, or with None to everyone. Those who had it already keep it."""
    row, seen = _managed(viewer, key), loaded.seen_by(viewer)
    if row.deleted:
        raise Refusal("That page is deleted. Bring it back first")
    if names == []:
        raise BadInput("Choose at least one player")
    chosen = [loaded.table[seen.figure(name).id] for name in names or ()]
    if other := next((who for who in chosen if who.hidden or not who.in_party), None):
        raise Refusal(f"{other.name} is not in the party")
    for seat in {who.id for who in chosen} or {EVERYONE}:
        Showing.objects.update_or_create(page=row, seat=seat, defaults={"time": int(time() * 1000)})
    _announce(viewer)


def make_private(viewer: Viewer, key: str) -> None:
    Showing.objects.filter(page=_managed(viewer, key)).delete()
    _announce(viewer)


def set_deleted(viewer: Viewer, key: str, deleted: bool) -> None:
    JournalPage.objects.filter(pk=_managed(viewer, key).pk).update(deleted=deleted)
    _announce(viewer)


def add_picture(viewer: Viewer, loaded: LoadedTable, content: bytes) -> str:
    """Gives its id."""
    author, most = viewer.seat or NARRATOR, limits.PAGE_PICTURES if viewer.narrator else limits.PLAYERS_PICTURES
    if PagePicture.objects.filter(campaign=loaded.campaign, author=author).count() >= most:
        raise Refusal(f"You can have at most {most:,} pictures in the journal")
    key = secrets.token_hex(8)
    PagePicture.objects.create(campaign=loaded.campaign, key=key, author=author, content=content)
    _announce(viewer)
    return key
