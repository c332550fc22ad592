"""Keeping tables: each action is decided and written in one transaction."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal

from django.db import connection, transaction
from django.http import Http404

from soterion.dice.sources import SystemDice
from soterion.documents import FORMAT
from soterion.errors import Forbidden, Unavailable
from soterion.formats.sheets import book_for
from soterion.formats.stored import compact, table_fields
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.actions.corrections import Undo
from soterion.play.audience import ONLOOKER
from soterion.play.decide import decide
from soterion.play.events import CharacterChanged, Event, PacksChanged, Undone
from soterion.play.log import Entry, audience_of, entry
from soterion.play.replay import replay
from soterion.play.table import Past, Table
from soterion.play.view import View, from_seat, view
from soterion.rules.schema.book import Book, Ruleset
from soterion.web.models import ARRIVING, DELETED, Campaign, Key, LogEntry, PrivateEntry
from soterion.web.storage import kept, pack_copies, parsed, pictures, queries
from soterion.web.storage.numbering import number_for_seats
from soterion.web.storage.viewer import Viewer


@dataclass(frozen=True)
class LoadedTable:
    """A stored table, opened."""

    campaign: Campaign
    table: Table
    book: Book

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.book, self.table.rulings)

    def common_view(self, *, narrator: bool) -> View:
        """The Narrator's, or what all the seats see."""
        return _view(self.campaign.id, self.campaign.state, self.campaign.format, narrator)

    def seen_by(self, viewer: Viewer) -> View:
        common = self.common_view(narrator=viewer.narrator)
        return from_seat(common, self.table, self.book, viewer.seat) if viewer.seat else common


@lru_cache(maxsize=128)
def _view(campaign_id: str, state: str, version: int, narrator: bool) -> View:
    table = parsed.table(state, version)
    return view(table, pack_copies.book(campaign_id, table.packs.digests), None if narrator else ONLOOKER)


class Deleted(Http404):
    pass


@contextmanager
def reading(what: str, version: int) -> Iterator[None]:
    """Turns stored data that cannot be read into a message that names it."""
    if version > FORMAT:
        raise Unavailable(f"{what} was written by a newer Soterion (format {version}); upgrade Soterion to open it")
    try:
        yield
    except (ValueError, LookupError, TypeError):
        raise Unavailable(f"{what} is damaged. “Hosting and backups” in the manual says how to get it back") from None


def events_of(row: LogEntry) -> tuple[Event, ...]:
    with reading(f"Entry {row.number} of the log", row.format):
        return parsed.events(row.events, row.format)


def opened(campaign: Campaign) -> LoadedTable:
    with reading(f"The table “{campaign.name}” ({campaign.id})", campaign.format):
        table = parsed.table(campaign.state, campaign.format)
        return LoadedTable(campaign, table, pack_copies.book(campaign.id, table.packs.digests))


def find_campaign(campaign_id: str, *, lock: bool = False) -> Campaign:
    """An open or a deleted one."""
    locking = " FOR UPDATE" * (lock and connection.features.has_select_for_update)
    wanted = campaign_id if campaign_id.isalnum() else ""
    campaign = queries.row(
        Campaign, f"id = %s AND standing != %s{locking}", wanted, ARRIVING, without=("start", "created")
    )
    if not campaign:
        raise Http404
    return campaign


def open_table(campaign_id: str, *, lock: bool = False) -> LoadedTable:
    campaign = find_campaign(campaign_id, lock=lock)
    if campaign.standing == DELETED:
        raise Deleted(campaign.name)
    return opened(campaign)


def open_for(viewer: Viewer, *, lock: bool = False) -> LoadedTable:
    return admitted(viewer, open_table(viewer.campaign_id, lock=lock))


def admitted(viewer: Viewer, loaded: LoadedTable) -> LoadedTable:
    """A seat is good only while its character is in the party."""
    who = loaded.table.find(viewer.seat)
    if viewer.seat and not (who and who.in_party and not who.hidden):
        raise Forbidden(
            "Your character is not in the party just now. Ask the Narrator, or scan the code for another seat."
        )
    return loaded


def new_salt() -> str:
    return secrets.token_hex(8)


def create_table(name: str, table: Table, **more: Any) -> Campaign:
    state = compact(table_fields(table))
    return Campaign.objects.create(id=secrets.token_hex(6), name=name, start=state, state=state, **more)


def between(campaign_id: str, count: Literal["number", "shown"], after: int, up_to: int) -> list[LogEntry]:
    within = f"campaign_id = %s AND {count} > %s AND {count} <= %s ORDER BY {count}"
    return queries.rows(LogEntry, within, campaign_id, after, up_to)


def numbered(campaign_id: str, number: int) -> LogEntry | None:
    return next(iter(between(campaign_id, "number", number - 1, number)), None) if number else None


def _undoable_after(campaign: Campaign, number: int) -> int:
    row = numbered(campaign.id, number)
    return row.undoable if row else 0


def last_standing(campaign: Campaign) -> LogEntry | None:
    """The entry that undo would take back."""
    return numbered(campaign.id, _undoable_after(campaign, campaign.played))


def table_for(action: Action, loaded: LoadedTable) -> tuple[Table, LogEntry | None]:
    """Only an undo needs any of the past: the entry that it takes back."""
    last = last_standing(loaded.campaign) if isinstance(action, Undo) else None
    return replace(loaded.table, past=Past(events_of(last))) if last else loaded.table, last


@transaction.atomic
def act(viewer: Viewer, typed: Action | dict[str, Any], packs: tuple[str, ...] = (), *, careful: bool = False) -> Entry:
    """Play one action for a viewer, and give its result as that viewer sees it. `packs`: those its file named."""
    loaded = open_for(viewer, lock=True)
    return play(viewer, loaded, read_action(typed, book_for(packs, loaded.book)), packs, careful=careful)


def play(
    viewer: Viewer, loaded: LoadedTable, action: Action, packs: tuple[str, ...] = (), *, careful: bool = False
) -> Entry:
    """As `act`, for a table that this transaction has locked and an action that is already read."""
    campaign = loaded.campaign
    sent_as = compact([viewer.seat, action.id]) if action.id else None
    if sent_as and (earlier := queries.row(LogEntry, "campaign_id = %s AND sent_as = %s", campaign.id, sent_as)):
        return entry(events_of(earlier), viewer.seat)
    row = LogEntry(campaign=campaign, number=campaign.played + 1, undoable=campaign.played + 1, sent_as=sent_as)
    table, last = table_for(action, loaded)
    if last:
        row.undoes, row.undoable = last.number, _undoable_after(campaign, last.number - 1)
        LogEntry.objects.filter(pk=last.pk).update(undone=True)
    events = decide(table, action, loaded.book, SystemDice(), viewer.seat, salt=new_salt(), careful=careful)
    if packs and not last and (named := table.packs.remembering(packs)) != table.packs:
        events = (*events, PacksChanged(table.packs, named))
    after = replay(table, events)
    kept.store(campaign.id, after, table)
    if not last:
        pictures.require_held(campaign.id, after, table)
    private = number_for_seats(campaign, row, audience_of(events))
    row.events = parsed.events_text(events)
    campaign.played, campaign.state, campaign.format = row.number, parsed.table_text(after), FORMAT
    queries.insert(row)
    queries.update(campaign, "played", "shown", "private", "state", "format")
    PrivateEntry.objects.bulk_create(private)
    _move_seats(campaign, events)
    return entry(events, viewer.seat)


def _move_seats(campaign: Campaign, events: tuple[Event, ...]) -> None:
    """An id from format 1 goes with the name, so undoing a change of name made then must take the seat along."""
    for change in (change for event in events if isinstance(event, Undone) for change in event.changes):
        if isinstance(change, CharacterChanged) and change.before and change.after:
            old, new = change.before.id, change.after.id
            if old != new:
                Key.objects.filter(campaign=campaign, character=new).delete()
                Key.objects.filter(campaign=campaign, character=old).update(character=new)
