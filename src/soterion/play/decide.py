"""Turning an action into events."""

from contextlib import suppress
from dataclasses import replace

from soterion import limits
from soterion.dice.sources import Dice, TypedDice, check_face
from soterion.errors import BadInput, Refusal
from soterion.play import turns
from soterion.play.actions.base import Action
from soterion.play.actions.undo import Undo
from soterion.play.draft import Draft, Paused, Prospect
from soterion.play.events import Acted, Awaiting, Change, CharacterChanged, Event
from soterion.play.fog import look_around
from soterion.play.placing import tidied
from soterion.play.replay import apply, changes
from soterion.play.rolling import ActionDice
from soterion.play.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

_MARKED = (
    "dice",
    "difficulty",
    "steps",
    "modifier",
    "aware",
    "motion",
    "wind",
    "distance_ft",
    "no_tools",
    "damage",
    "price",
    "free",
)


def decide(
    table: Table,
    action: Action,
    book: Book,
    dice: Dice,
    seat: str | None = None,
    *,
    salt: str = "",
    careful: bool = False,
) -> tuple[Event, ...]:
    """The events of an action taken from a seat, or by the Narrator. Raises `Refusal`, `Forbidden` or `BadInput`.

    Whatever it brings to the table gets an id made from `salt`, so each action needs a salt of its own. If `careful`, a
    loss that is easily overlooked is refused until it is forced.
    """
    draft = _open(table, action, book, seat, salt)
    if isinstance(action, Undo):
        undone = action.reversal(table)
        return (*_awaiting(apply(table, undone)), undone)
    rehearsed = bool(seat and table.map and action.dice is not None)
    if rehearsed:
        # Whether a player's dice fit must not depend on an unseen trap or foe, so they are tried without any first.
        trial = _open(table, action, book, seat, salt)
        _play(trial, action, _dice(trial, action, dice), careful=careful, blind=True)
    used = _dice(draft, action, dice, lenient=rehearsed)
    spare = _play(draft, action, used, careful=careful, blind=False)
    draft.identify()
    made = tuple(changes(table, draft.table))
    _hold_to_limits(draft.table, made)
    acted = Acted(
        action.do,
        player=seat and table[seat].name,
        typed=tuple(action.model_dump(include=set(_MARKED), exclude_defaults=True)) if seat else (),
        forced=draft.forced,
        seat=seat,
        request=action.request(draft),
        dice=tuple(used.rolled),
        salt=salt,
        spare_dice=spare,
    )
    return (acted, *draft.told, *made, *_awaiting(draft.table))


def _play(draft: Draft, action: Action, dice: ActionDice, *, careful: bool, blind: bool) -> int:
    """Gives the number of typed dice that were left out."""
    before = draft.table
    draft.dice, draft.careful, draft.blind = dice, careful, blind
    action.play(draft)
    draft.table = tidied(draft.table)
    look_around(draft, before)
    turns.settle(draft)
    draft.table = tidied(draft.table)
    return dice.finish()


def preview(table: Table, action: Action, book: Book, seat: str | None = None, *, odds: bool = True) -> list[Prospect]:
    """The rolls that an action would open with. It runs up to the first die, so it refuses as `decide` does."""
    draft = _open(table, action, book, seat)
    draft.wants_odds = odds
    if isinstance(action, Undo):
        action.reversal(table)
        return []
    with suppress(Paused):
        action.play(draft)
    return [replace(each, walk_ft=draft.walk_ft) for each in draft.prospects] if draft.walk_ft else draft.prospects


def _dice(draft: Draft, action: Action, program: Dice, *, lenient: bool = False) -> ActionDice:
    if action.dice is None:
        return ActionDice(program)
    if draft.seat and not (draft.table.fight and draft.table.rulings.initiative_each_round):
        # Checked before anything is rolled: whether a later die is reached depends on how the first ones went.
        for face in action.dice:
            check_face(face, draft.book.largest_die, "each die")
    only_for = draft.seat or (draft.who(action.doer).id if action.roll_others and action.doer else None)
    typed = TypedDice(action.dice, program if action.roll_rest else None)
    return ActionDice(program, typed, only_for=only_for, player=bool(draft.seat), lenient=lenient)


def _awaiting(table: Table) -> list[Awaiting]:
    truth, told = table.awaited(narrator=True), table.awaited(narrator=False)
    return [Awaiting(truth, told)] if truth and told else []


def _open(table: Table, action: Action, book: Book, seat: str | None, salt: str = "") -> Draft:
    draft = Draft(table, book, None, seat=seat, force=action.force, salt=salt)
    if seat:
        action.permit(draft)
    return draft


def _hold_to_limits(table: Table, made: tuple[Change, ...]) -> None:
    """Play must never build a table that could not be read back."""
    if len(table.devices) > limits.DEVICES:
        raise Refusal(f"A table holds at most {limits.DEVICES} devices")
    if len(table.asks) > limits.CHARACTERS:
        raise Refusal(f"At most {limits.CHARACTERS} checks can wait for an answer")
    for change in made:
        if isinstance(change, CharacterChanged) and (who := change.after):
            try:
                located(lambda: Character.model_validate(who.stored()))
            except BadInput as fault:
                raise Refusal(f"That would take {who.name} past a limit: {fault}") from None
