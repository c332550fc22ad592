"""Turning an action into events."""

from contextlib import suppress

from soterion import limits
from soterion.dice.sources import Dice, TypedDice
from soterion.errors import BadInput, Refusal
from soterion.play import turns
from soterion.play.actions.base import Action
from soterion.play.actions.undo import Undo
from soterion.play.draft import Draft, Paused, Prospect
from soterion.play.events import Acted, Awaiting, Change, CharacterChanged, Event, apply, changes
from soterion.play.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

_MARKED = ("dice", "difficulty", "steps", "modifier", "aware", "motion", "wind", "no_tools", "damage", "price", "free")


def decide(table: Table, action: Action, book: Book, dice: Dice, player: str | None = None) -> tuple[Event, ...]:
    """The events of an action taken by a player, or by the Narrator. Raises `Refusal`, `Forbidden` or `BadInput`."""
    draft = _open(table, action, book, dice, player)
    if isinstance(action, Undo):
        undone = action.reversal(table)
        return (*_awaiting(apply(table, undone)), undone)
    if action.dice is not None:
        draft.typed = TypedDice(action.dice, dice if action.roll_rest else None)
        if (action.roll_others or player) and action.doer:
            draft.typed_only_for = draft.who(action.doer).name
    action.play(draft)
    turns.settle(draft)
    if draft.typed is not None:
        draft.typed.finish()
    made = tuple(changes(table, draft.table))
    _hold_to_limits(draft.table, made)
    given = action.model_dump(include=set(_MARKED), exclude_defaults=True) if player else {}
    return (Acted(action.do, player, tuple(given), draft.forced), *draft.told, *made, *_awaiting(draft.table))


def preview(table: Table, action: Action, book: Book, player: str | None = None) -> list[Prospect]:
    """The rolls that an action would open with. It runs up to the first die, so it refuses as `decide` does."""
    draft = _open(table, action, book, None, player)
    if isinstance(action, Undo):
        action.reversal(table)
        return []
    with suppress(Paused):
        action.play(draft)
    return draft.prospects


def _awaiting(table: Table) -> list[Awaiting]:
    truth, told = table.awaited(narrator=True), table.awaited(narrator=False)
    return [Awaiting(truth, told)] if truth and told else []


def _open(table: Table, action: Action, book: Book, dice: Dice | None, player: str | None) -> Draft:
    draft = Draft(table, book, dice, player=player, force=action.force)
    if player:
        action.permit(draft)
    return draft


def _hold_to_limits(table: Table, made: tuple[Change, ...]) -> None:
    """Play must never build a table that could not be read back."""
    if len(table.devices) > limits.DEVICES:
        raise Refusal(f"A table holds at most {limits.DEVICES} devices")
    for change in made:
        if isinstance(change, CharacterChanged) and (who := change.after):
            try:
                located(lambda: Character.model_validate(who.written()))
            except BadInput as fault:
                raise Refusal(f"That would take {who.name} past a limit: {fault}") from None
