"""Turning an action into events."""

from contextlib import suppress
from dataclasses import replace

from soterion.dice.sources import Dice
from soterion.play.actions.base import Action
from soterion.play.actions.corrections import Amend, Redo, Undo
from soterion.play.draft.draft import Paused, Prospect
from soterion.play.engine.apply import Books, act, awaiting, open_draft
from soterion.play.engine.corrections.amend import amendment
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
    """The events of an action taken from a seat, or by the Narrator. Raises `Refusal`, `Forbidden` or `BadInput`.

    Whatever it brings to the table gets an id made from `salt`, so each action needs a salt of its own. If `careful`, a
    loss that is easily overlooked is refused until it is forced. Where a table's packs can change, a correction needs
    `books`. If `scripted`, there are no seats to keep secrets from, and a foe that comes into sight keeps its number.
    """
    if not isinstance(action, Undo | Redo | Amend):
        return act(table, action, book, dice, seat, salt=salt, careful=careful, scripted=scripted, books=books)
    open_draft(table, action, book, seat)
    if isinstance(action, Amend):
        return amendment(table, action, books or (lambda _: book), dice).events
    event = action.event(table)
    return (*awaiting(apply(table, event)), event)


def preview(table: Table, action: Action, book: Book, seat: str | None = None, *, odds: bool = True) -> list[Prospect]:
    """The rolls that an action would open with. It runs up to the first die, so it refuses as `decide` does."""
    draft = open_draft(table, action, book, seat)
    draft.wants_odds = odds
    if isinstance(action, Undo | Redo):
        action.event(table)
    elif not isinstance(action, Amend):
        with suppress(Paused):
            action.play(draft)
    return [replace(each, walk_ft=draft.walk_ft) for each in draft.prospects] if draft.walk_ft else draft.prospects
