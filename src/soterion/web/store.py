"""Keeping tables: each action is decided and written in one transaction."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.http import Http404

from soterion.dice.sources import SystemDice
from soterion.errors import Forbidden
from soterion.formats.sheets import book_for
from soterion.formats.stored import compact, event_fields, read_events, read_table, table_fields
from soterion.packs.loading import Pack, book_with, read_pack
from soterion.play.actions import read_action
from soterion.play.actions.base import Action
from soterion.play.actions.undo import Undo
from soterion.play.decide import decide
from soterion.play.events import CharacterChanged, Event, Undone, replay
from soterion.play.log import Entry, entry
from soterion.play.table import Past, Table
from soterion.play.view import View, view
from soterion.rules.book import Book, Ruleset
from soterion.web.keys import Viewer
from soterion.web.models import Campaign, Key, LogEntry


@dataclass(frozen=True)
class Sitting:
    """A stored table, opened."""

    campaign: Campaign
    table: Table
    book: Book

    @property
    def rules(self) -> Ruleset:
        return Ruleset(self.book, self.table.rulings)


@lru_cache(maxsize=128)
def _table(state: str) -> Table:
    return read_table(json.loads(state))


@lru_cache(maxsize=64)
def _book(packs: str) -> Book:
    return book_with(read_packs(packs))


def read_packs(stored: str) -> list[Pack]:
    return [read_pack(fields, fields["name"]) for fields in json.loads(stored)]


def stored_packs(packs: Iterable[Pack]) -> str:
    return compact([pack.fields() for pack in packs])


def events_of(row: LogEntry) -> tuple[Event, ...]:
    return read_events(json.loads(row.events))


def open_table(campaign_id: str, *, lock: bool = False) -> Sitting:
    campaigns = Campaign.objects.select_for_update() if lock else Campaign.objects.all()
    try:
        campaign = campaigns.get(pk=campaign_id)
    except Campaign.DoesNotExist:
        raise Http404 from None
    return Sitting(campaign, _table(campaign.state), _book(campaign.packs))


def open_for(viewer: Viewer, *, lock: bool = False) -> Sitting:
    """A seat is good only while its character is in the party."""
    sitting = open_table(viewer.campaign_id, lock=lock)
    who = sitting.table.find(viewer.player)
    if viewer.player and not (who and who.in_party and not who.hidden):
        raise Forbidden(
            f"{viewer.player} is not in the party just now. Ask the Narrator, or scan the code for another seat."
        )
    return sitting


def create_table(name: str, table: Table, packs: Iterable[Pack] = ()) -> Campaign:
    state = compact(table_fields(table))
    return Campaign.objects.create(
        id=secrets.token_hex(6), name=name, start=state, state=state, packs=stored_packs(packs)
    )


def _row(campaign: Campaign, number: int) -> LogEntry | None:
    return LogEntry.objects.filter(campaign=campaign, number=number).first() if number else None


def _undoable_after(campaign: Campaign, number: int) -> int:
    row = _row(campaign, number)
    return row.undoable if row else 0


def last_standing(campaign: Campaign) -> LogEntry | None:
    """The entry that undo would take back."""
    return _row(campaign, _undoable_after(campaign, campaign.played))


@transaction.atomic
def act(viewer: Viewer, typed: Action | dict[str, Any], packs: tuple[str, ...] = ()) -> Entry:
    """Play one action for a viewer, and give its result as that viewer sees it. `packs`: those its file named."""
    sitting = open_for(viewer, lock=True)
    campaign, table = sitting.campaign, sitting.table
    action = read_action(typed, book_for(packs, sitting.book))
    sent_as = compact([viewer.player, action.id]) if action.id else None
    if sent_as and (earlier := LogEntry.objects.filter(campaign=campaign, sent_as=sent_as).first()):
        return entry(events_of(earlier), narrator=viewer.narrator)
    row = LogEntry(campaign=campaign, number=campaign.played + 1, undoable=campaign.played + 1, sent_as=sent_as)
    if isinstance(action, Undo) and (last := last_standing(campaign)):
        table = replace(table, past=Past(events_of(last)))
        row.undoes, row.undoable = last.number, _undoable_after(campaign, last.number - 1)
        LogEntry.objects.filter(pk=last.pk).update(undone=True)
    events = decide(table, action, sitting.book, SystemDice(), viewer.player)
    after = replay(table, events)
    if entry(events, narrator=False).lines:
        row.shown = campaign.shown = campaign.shown + 1
    if row.shown or _players_see(table, sitting.book) != _players_see(after, sitting.book):
        campaign.pulse += 1
    row.events = compact(event_fields(events))
    row.save()
    campaign.played, campaign.state = row.number, compact(table_fields(after))
    campaign.save(update_fields=["played", "shown", "pulse", "state"])
    _move_seats(campaign, events)
    return entry(events, narrator=viewer.narrator)


def _players_see(table: Table, book: Book) -> View:
    return view(table, book, player="any")


def _move_seats(campaign: Campaign, events: tuple[Event, ...]) -> None:
    """A seat follows its character through a change of name, and through undoing one."""
    for event in events:
        for change in event.changes if isinstance(event, Undone) else (event,):
            if isinstance(change, CharacterChanged) and change.before and change.after:
                old, new = change.before.name, change.after.name
                if old != new:
                    Key.objects.filter(campaign=campaign, character=new).delete()
                    Key.objects.filter(campaign=campaign, character=old).update(character=new)
