"""Playing one action on a draft, and recording what came of it."""

from collections.abc import Callable

from soterion import limits
from soterion.dice.notation import parse
from soterion.dice.sources import Dice, TypedDice, check_face
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.dice import ActionDice, EarlierDice
from soterion.play.draft.draft import Draft
from soterion.play.effects.content_updates import followed, with_new_book
from soterion.play.effects.fog import settle_and_look
from soterion.play.map.placing import tidied
from soterion.play.state.events import Acted, Awaiting, Change, CharacterChanged, Event
from soterion.play.state.packs import Packs
from soterion.play.state.replay import changes
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

Books = Callable[[Packs], Book]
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


def act(
    table: Table,
    action: Action,
    book: Book,
    dice: Dice,
    seat: str | None,
    *,
    salt: str,
    careful: bool,
    scripted: bool = False,
    earlier: EarlierDice | None = None,
    books: Books | None = None,
) -> tuple[Event, ...]:
    """As `decide`, for all but corrections. The `earlier` dice take the place of any others."""
    draft = open_draft(table, action, book, seat, salt)
    draft.keeps_foe_numbers = draft.dismisses_at_once = scripted
    rehearsed = bool(seat and table.map and action.dice is not None and not earlier)
    if rehearsed:
        # Whether a player's dice fit must not depend on an unseen trap or foe, so they are tried without any first.
        trial = open_draft(table, action, book, seat, salt)
        _play(trial, action, _dice(trial, action, dice), careful=careful, blind=True)
    used = earlier or _dice(draft, action, dice, lenient=rehearsed)
    spare = _play(draft, action, used, careful=careful, blind=False)
    if books and draft.table.packs.digests != table.packs.digests:
        draft.table = with_new_book(draft.table, book, books(draft.table.packs))
    else:
        draft.table = followed(draft.table, book)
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
        careful=careful,
        scripted=scripted,
    )
    return (acted, *draft.told, *made, *awaiting(draft.table))


def _play(draft: Draft, action: Action, dice: ActionDice, *, careful: bool, blind: bool) -> int:
    """Gives the number of typed dice that were left out."""
    before = draft.table
    draft.dice, draft.blind = dice, blind
    draft.confirms_losses = draft.players_roll_to_resist = careful
    action.play(draft)
    draft.table = tidied(draft.table)
    settle_and_look(draft, before)
    draft.table = tidied(draft.table)
    return dice.finish()


def _dice(draft: Draft, action: Action, program: Dice, *, lenient: bool = False) -> ActionDice:
    if action.dice is None:
        return ActionDice(program)
    if draft.seat and not (draft.table.fight and draft.table.rulings.initiative_each_round):
        # Checked before anything is rolled: whether a later die is reached depends on how the first ones went.
        traps = (parse(str(each.damage)).largest_die for each in draft.table.devices if each.open and not each.hidden)
        largest = max(draft.known_book.largest_die, action.largest_die, *traps)
        for face in action.dice:
            check_face(face, largest, "each die")
    only_for = draft.seat or (draft.who(action.doer).id if action.roll_others and action.doer else None)
    typed = TypedDice(action.dice, program if action.roll_rest else None)
    return ActionDice(program, typed, only_for=only_for, player=bool(draft.seat), lenient=lenient)


def awaiting(table: Table) -> list[Awaiting]:
    truth, told = table.awaited(narrator=True), table.awaited(narrator=False)
    return [Awaiting(truth, told)] if truth and told else []


def open_draft(table: Table, action: Action, book: Book, seat: str | None, salt: str = "") -> Draft:
    draft = Draft(followed(table, book), book, None, seat=seat, force=action.force, salt=salt)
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
        if change.kind == "common":
            try:
                located(lambda: Common.model_validate(table.common.stored()))
            except BadInput as fault:
                raise Refusal(f"That would take the common purse and pack past a limit: {fault}") from None
        if isinstance(change, CharacterChanged) and (who := change.after):
            try:
                located(lambda: Character.model_validate(who.stored()))
            except BadInput as fault:
                raise Refusal(f"That would take {who.name} past a limit: {fault}") from None
