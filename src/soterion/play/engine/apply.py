"""Playing one action on a draft, and recording what came of it."""

from collections.abc import Callable

from soterion import limits
from soterion.dice.notation import parse
from soterion.dice.sources import Dice, TypedDice, check_face
from soterion.errors import BadInput, Refusal
from soterion.play.actions.base import Action
from soterion.play.draft.dice import ActionDice, EarlierDice
from soterion.play.draft.draft import Draft
from soterion.play.effects.content_updates import switch_book, sync_with_book
from soterion.play.effects.fittings import drop_loose_traps
from soterion.play.effects.fog import settle_and_look
from soterion.play.map.known_traps import keep_trap
from soterion.play.map.placing import prune_maps
from soterion.play.state.chests import Chest
from soterion.play.state.events import Acted, Awaiting, Change, CharacterChanged, Event, PartChanged
from soterion.play.state.packs import Packs
from soterion.play.state.replay import diff_tables
from soterion.play.state.table import Table
from soterion.rules.characters.character import Character
from soterion.rules.equipment.common import Common
from soterion.rules.schema.book import Book
from soterion.rules.schema.fields import located

Books = Callable[[Packs], Book]
# The log notes when a player typed one of these fields, since they affect the outcome.
_CIRCUMSTANCES = {"difficulty", "steps", "modifier", "aware", "motion", "wind", "distance_ft", "no_tools", "damage"}
_SHOWN_IF_TYPED = {"dice", "price", "free", *_CIRCUMSTANCES}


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
    """Return the events of any action but a correction; see `decide`. `earlier` dice replace all others."""
    synced = sync_with_book(table, book)
    draft = open_draft(synced, action, book, seat, salt)
    draft.keeps_foe_numbers = draft.dismisses_at_once = scripted
    rehearsed = bool(seat and (table.map or action.meets_hidden_traps) and action.dice is not None and not earlier)
    if rehearsed:
        # Whether a player's dice fit must not depend on an unseen trap or foe, so they are tried without any first.
        trial = open_draft(synced, action, book, seat, salt)
        _play(trial, action, _choose_dice(trial, action, dice), careful=careful, blind=True)
    used = earlier or _choose_dice(draft, action, dice, lenient=rehearsed)
    spare = _play(draft, action, used, careful=careful, blind=False)
    if books and draft.table.packs.digests != table.packs.digests:
        draft.table = switch_book(draft.table, book, books(draft.table.packs))
    else:
        draft.table = sync_with_book(draft.table, book)
    draft.identify()
    made = tuple(diff_tables(table, draft.table))
    _check_limits(draft.table, made)
    acted = Acted(
        action.do,
        player=seat and table[seat].name,
        typed=tuple(action.model_dump(include=_SHOWN_IF_TYPED, exclude_defaults=True)) if seat else (),
        forced=draft.forced,
        seat=seat,
        request=action.request(draft),
        dice=tuple(used.rolled),
        salt=salt,
        spare_dice=spare,
        careful=careful,
        scripted=scripted,
        layout=action.entry_layout,
    )
    return (acted, *draft.told, *made, *make_awaiting_events(draft.table))


def _play(draft: Draft, action: Action, dice: ActionDice, *, careful: bool, blind: bool) -> int:
    """Play the action and its after-effects on the draft. Return the number of typed dice that were not needed."""
    before = draft.table
    draft.dice, draft.blind = dice, blind
    draft.confirms_losses = draft.players_roll_to_resist = careful
    action.play(draft)
    table = drop_loose_traps(before, draft.table)
    if len(table.devices) < len(draft.table.devices):
        for device in (each for each in draft.table.devices if each not in table.devices):
            table = keep_trap(table, device, before)
    draft.table = prune_maps(table)
    settle_and_look(draft, before)
    draft.table = prune_maps(draft.table)
    return dice.finish()


def _choose_dice(draft: Draft, action: Action, program: Dice, *, lenient: bool = False) -> ActionDice:
    if action.dice is None:
        return ActionDice(program)
    if draft.seat and not (draft.table.fight and draft.table.rulings.initiative_each_round):
        # Checked before anything is rolled: whether a later die is reached depends on how the first ones went.
        traps = (parse(str(each.damage)).largest_die for each in draft.table.list_known_devices() if each.open)
        fall = parse(draft.table.rulings.fall_dice).largest_die
        largest = max(draft.known_book.largest_die, action.largest_die, fall, *traps)
        for face in action.dice:
            check_face(face, largest, "each die")
    only_for = draft.seat or (draft.who(action.doer).id if action.roll_others and action.doer else None)
    typed = TypedDice(action.dice, program if action.roll_rest else None)
    return ActionDice(program, typed, only_for=only_for, player=bool(draft.seat), lenient=lenient)


def make_awaiting_events(table: Table) -> list[Awaiting]:
    """Return the event that says whose slot it is, if there is a fight."""
    truth, told = table.awaited(narrator=True), table.awaited(narrator=False)
    return [Awaiting(truth, told)] if truth and told else []


def open_draft(table: Table, action: Action, book: Book, seat: str | None, salt: str = "") -> Draft:
    """Start a draft on a table that is in sync with the book. Raise `Forbidden` if the seat may not take the action."""
    draft = Draft(table, book, None, seat=seat, force=action.force, salt=salt)
    if seat:
        action.permit(draft)
    return draft


def _check_chest(chest: Chest) -> None:
    try:
        located(lambda: Chest.model_validate(chest.stored()))
    except BadInput as fault:
        raise Refusal(f"That would take {chest.name} past a limit: {fault}") from None


def _check_limits(table: Table, made: tuple[Change, ...]) -> None:
    """Refuse changes past a limit, since the stored table could not be read back."""
    if len(table.devices) > limits.DEVICES:
        raise Refusal(f"A table holds at most {limits.DEVICES} devices")
    if len(table.chests) > limits.CHESTS:
        raise Refusal(f"A table holds at most {limits.CHESTS} chests")
    if len(table.asks) > limits.CHARACTERS:
        raise Refusal(f"At most {limits.CHARACTERS} checks can wait for an answer")
    for change in made:
        if change.kind == "common":
            try:
                located(lambda: Common.model_validate(table.common.stored()))
            except BadInput as fault:
                raise Refusal(f"That would take the common purse and stash past a limit: {fault}") from None
        if isinstance(change, PartChanged) and change.kind == "chests":
            for chest in (each for each in table.chests if each not in change.before):
                _check_chest(chest)
        if isinstance(change, CharacterChanged) and (who := change.after):
            try:
                located(lambda: Character.model_validate(who.stored()))
            except BadInput as fault:
                raise Refusal(f"That would take {who.name} past a limit: {fault}") from None
