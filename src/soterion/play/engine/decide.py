"""Turning an action into events."""

from contextlib import suppress
from dataclasses import replace

from soterion.dice.sources import Dice
from soterion.play.actions.base import Action
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.draft.draft import Paused, Prospect
from soterion.play.effects.content_updates import sync_with_book
from soterion.play.engine.apply import Books, act, make_awaiting_events, open_draft
from soterion.play.engine.corrections.amend import plan_amendment
from soterion.play.state.events import Event
from soterion.play.state.replay import apply
from soterion.play.state.table import Table
from soterion.rules.schema.book import Book


def decide(
    table: Table,
    action: Action,
    book: Book,
    dice: Dice,
    seat: str | None = None,
    *,
    salt: str = "",
    careful: bool = False,
    scripted: bool = False,
    books: Books | None = None,
) -> tuple[Event, ...]:
    """Return the events of an action, or raise `Refusal`, `Forbidden` or `BadInput`. The table is not changed.

    Args:
        table: The state to act on. It carries the rulings, so that changing one is an event like any other.
        action: What to do.
        book: The content of the book and the table's packs.
        dice: The source of any dice that the action does not bring.
        seat: The id of the acting player's character, or None for the Narrator.
        salt: Random text from which new ids are made. Give each action its own.
        careful: Refuse an easily overlooked loss until it is forced, and let players roll to resist for themselves.
        scripted: There are no seats to keep secrets from, so a foe that comes into sight keeps its number.
        books: Returns the book for a set of packs. It is needed where the table's packs can change.
    """
    if not isinstance(action, Undo | Redo | Amend):
        return act(table, action, book, dice, seat, salt=salt, careful=careful, scripted=scripted, books=books)
    open_draft(sync_with_book(table, book), action, book, seat)
    if isinstance(action, Amend):
        return plan_amendment(table, action, books or (lambda _: book), dice).events
    event = action.event(table)
    return (*make_awaiting_events(apply(table, event)), event)


def preview(table: Table, action: Action, book: Book, seat: str | None = None, *, odds: bool = True) -> list[Prospect]:
    """Return the rolls that an action would start with. It is played up to its first die, and refused as usual."""
    if isinstance(action, Undo | Redo):
        open_draft(sync_with_book(table, book), action, book, seat)
        action.event(table)
        return []
    return preview_synced(sync_with_book(table, book), action, book, seat, odds=odds)


def preview_synced(table: Table, action: Action, book: Book, seat: str | None, *, odds: bool) -> list[Prospect]:
    """Do as `preview` does, for a caller that tries many actions on a table that it has synced with the book."""
    draft = open_draft(table, action, book, seat)
    draft.wants_odds = odds
    if not isinstance(action, Amend):
        with suppress(Paused):
            action.play(draft)
    return [replace(each, walk_ft=draft.walk_ft) for each in draft.prospects] if draft.walk_ft else draft.prospects
