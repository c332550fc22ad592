"""Opening stored tables and playing actions on them, each decided and written in one transaction.

The state is stored beside the log, so that neither gets slower as the log grows.
"""

import secrets
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from time import time
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.http import Http404

from soterion.dice.sources import SystemDice
from soterion.documents import FORMAT
from soterion.errors import Forbidden
from soterion.formats.files.sheet import choose_book
from soterion.formats.stored.tables import dump_compact_json, dump_table
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.actions.evening import EndEvening
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.engine.apply import Books
from soterion.play.engine.corrections.history import find_amended
from soterion.play.engine.decide import decide
from soterion.play.state.audience import ONLOOKER
from soterion.play.state.events import CharacterChanged, Event, PartChanged, Redone, Undone
from soterion.play.state.replay import replay
from soterion.play.state.table import Past, Table
from soterion.play.views.known_content import filter_book_for_players
from soterion.play.views.log import Entry, entry, find_audience
from soterion.play.views.table import View, view, view_from_seat
from soterion.rules.schema.book import Book, Ruleset
from soterion.web.models import ARRIVING, DELETED, Campaign, Key, LogEntry, PrivateEntry
from soterion.web.storage import blobs, cache, evenings, log_rows, pack_copies, pictures, sql
from soterion.web.storage.numbering import number_for_seats
from soterion.web.storage.slow_work import SlowWork, pause_for_actions
from soterion.web.storage.viewer import Viewer


@dataclass(frozen=True)
class LoadedTable:
    """A stored table, opened."""

    campaign: Campaign
    table: Table
    """With the names and figures that the book now gives, which an older format's stored state may lack."""
    book: Book
    """For a seat, it holds only what the players know of."""

    @property
    def stored(self) -> Table:
        """The state that the log leads to."""
        return cache.table(self.campaign.state, self.campaign.format)

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.book, self.table.rulings)

    def common_view(self, *, narrator: bool) -> View:
        """Return the Narrator's view, or the one that all seats share."""
        return build_view(self.make_view_key(narrator=narrator))

    def make_view_key(self, *, narrator: bool) -> "ViewKey":
        return ViewKey(self.campaign.id, self.campaign.state, self.campaign.format, narrator)

    def seen_by(self, viewer: Viewer) -> View:
        common = self.common_view(narrator=viewer.narrator)
        if not viewer.seat or viewer.onlooker:
            return common
        return view_from_seat(common, self.table, self.book, viewer.seat)


class ViewKey(NamedTuple):
    """All that a common view depends on. What is drawn from a view is cached by this, since a view has no hash."""

    campaign_id: str
    state: str
    version: int
    narrator: bool


@lru_cache(maxsize=16)  # Every screen at a table needs one of two views after each action.
def build_view(key: ViewKey) -> View:
    table = cache.table(key.state, key.version)
    book = pack_copies.book(key.campaign_id, table.packs.digests)
    return view(sync_with_book(table, book), book, None if key.narrator else ONLOOKER)


class Deleted(Http404):
    pass


def load_campaign(campaign: Campaign) -> LoadedTable:
    with log_rows.reading(f"The table “{campaign.name}” ({campaign.id})", campaign.format):
        table = cache.table(campaign.state, campaign.format)
        book = pack_copies.book(campaign.id, table.packs.digests)
        return LoadedTable(campaign, sync_with_book(table, book), book)


def find_campaign(campaign_id: str, *, lock: bool = False) -> Campaign:
    """Return an open or deleted table's row, or raise `Http404`."""
    locking = " FOR UPDATE" if lock and connection.features.has_select_for_update else ""
    wanted = campaign_id if campaign_id.isalnum() else ""
    campaign = sql.row(Campaign, f"id = %s AND standing != %s{locking}", wanted, ARRIVING, without=("start", "created"))
    if not campaign:
        raise Http404
    return campaign


def open_table(campaign_id: str, *, lock: bool = False) -> LoadedTable:
    campaign = find_campaign(campaign_id, lock=lock)
    if campaign.standing == DELETED:
        raise Deleted(campaign.name)
    return load_campaign(campaign)


def open_for(viewer: Viewer, *, lock: bool = False) -> LoadedTable:
    return admit_viewer(viewer, open_table(viewer.campaign_id, lock=lock))


def admit_viewer(viewer: Viewer, loaded: LoadedTable) -> LoadedTable:
    """Return the table with the book that this viewer knows. Refuse a seat whose character is not in the party."""
    who = loaded.table.find(viewer.seat)
    if viewer.seat and not viewer.onlooker and not (who and who.in_party and not who.hidden):
        advice = "Ask the Narrator, or scan the code for another seat."
        raise Forbidden(f"Your character is not in the party just now. {advice}")
    return loaded if viewer.narrator else replace(loaded, book=filter_book_for_players(loaded.table, loaded.book))


def new_salt() -> str:
    return secrets.token_hex(8)


def create_table(name: str, table: Table, **more: Any) -> Campaign:
    state = dump_compact_json(dump_table(table))
    return Campaign.objects.create(id=secrets.token_hex(6), name=name, start=state, state=state, **more)


def books_of(campaign: Campaign) -> Books:
    return lambda packs: pack_copies.book(campaign.id, packs.digests)


def attach_past(action: Action, loaded: LoadedTable) -> Table:
    """Return the table with as much of its past as the action needs, which for most is none."""
    campaign, table = loaded.campaign, loaded.stored
    if isinstance(action, Amend):
        return replace(table, past=log_rows.read_past(campaign, campaign.played + 1))
    if isinstance(action, Undo) and (last := log_rows.find_undoable(campaign)):
        return replace(table, past=Past(log_rows.read_row_events(last), number=last.number))
    if isinstance(action, Redo) and (last := log_rows.find_redoable(campaign)):
        return replace(table, undone=Past(log_rows.read_row_events(last), number=last.number))
    return table


@transaction.atomic
def act(
    viewer: Viewer,
    typed: Action | dict[str, Any],
    packs: tuple[str, ...] = (),
    *,
    careful: bool = False,
    slow: SlowWork | None = None,
) -> Entry:
    """Play one action for a viewer, and return its result as that viewer sees it.

    `packs` are those that the action's file named. With `slow`, a correction is worked out with no lock held.
    """
    loaded = open_for(viewer, lock=True)
    return play(viewer, loaded, read_action(typed, choose_book(packs, loaded.book)), packs, careful=careful, slow=slow)


def play(
    viewer: Viewer,
    loaded: LoadedTable,
    action: Action,
    packs: tuple[str, ...] = (),
    *,
    careful: bool = False,
    slow: SlowWork | None = None,
) -> Entry:
    """As `act`, for a table that this transaction has locked and an action that is already read."""
    campaign = loaded.campaign
    sent_as = dump_compact_json([viewer.seat, action.id]) if action.id else None
    if sent_as and (earlier := sql.row(LogEntry, "campaign_id = %s AND sent_as = %s", campaign.id, sent_as)):
        return entry(log_rows.read_row_events(earlier), viewer.seat)
    if isinstance(action, EndEvening) and viewer.narrator:
        action = evenings.add_recap(campaign, action)
    number, table = campaign.played + 1, attach_past(action, loaded)
    row = LogEntry(campaign=campaign, number=number, undoable=number, sent_as=sent_as, time=int(time()))
    books = pause_for_actions(books_of(campaign), slow) if slow else books_of(campaign)
    book, salt = books_of(campaign)(table.packs), new_salt()
    work = partial(decide, table, action, book, SystemDice(), viewer.seat, salt=salt, careful=careful, books=books)
    events = slow.fetch(campaign.played, work) if slow and viewer.narrator and isinstance(action, Amend) else work()
    if isinstance(action, Undo) and (last := table.past):
        row.undoes, row.undoable = last.number, log_rows.undoable_after(campaign, last.number - 1)
        log_rows.mark(campaign, last.number, find_amended(last.events), stands=False)
    elif isinstance(action, Redo) and (last := table.undone):
        row.redoes = row.undoable = last.number
        log_rows.mark(campaign, last.number, find_amended(last.events), stands=True)
    elif amended := find_amended(events):
        log_rows.mark(campaign, number, amended, stands=True)
    elif packs and (named := table.packs.remember_gone(packs)) != table.packs:
        events = (*events, PartChanged("packs", table.packs, named))
    after = replay(table, events)
    blobs.store_parts(campaign.id, after, table)
    if not isinstance(action, Undo | Redo):
        pictures.require_held(campaign.id, after, table)
    private = number_for_seats(campaign, row, find_audience(events))
    row.events, row.kind = cache.events_text(events), log_rows.kind_of(events)
    campaign.played, campaign.state, campaign.format = row.number, cache.table_text(after), FORMAT
    sql.insert(row)
    sql.update(campaign, "played", "shown", "private", "state", "format")
    PrivateEntry.objects.bulk_create(private)
    _move_seats(campaign, events)
    return entry(events, viewer.seat)


def _move_seats(campaign: Campaign, events: tuple[Event, ...]) -> None:
    """Keep a seat with its character when a rename from format 1, whose ids follow names, is undone or redone."""
    for change in (change for event in events if isinstance(event, Undone | Redone) for change in event.changes):
        if isinstance(change, CharacterChanged) and change.before and change.after:
            old, new = change.before.id, change.after.id
            if old != new:
                Key.objects.filter(campaign=campaign, character=new).delete()
                Key.objects.filter(campaign=campaign, character=old).update(character=new)
