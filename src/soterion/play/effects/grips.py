"""Ending wrestling grips (F12)."""

from soterion.play.draft.draft import Draft
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import can_act, is_awake


def list_held_by(draft: Draft, wrestler: Character) -> list[Character]:
    return [who for who in draft.table.characters if who.state.grip and who.state.grip.by == wrestler.id]


def release(draft: Draft, held: Character) -> None:
    draft.put(held.having(grip=None))
    draft.say(f"{held.name} is no longer held", held)


def let_go(draft: Draft, wrestler: Character) -> None:
    """Release those whom the wrestler holds, if the rulings say that doing something else ends a grip."""
    if draft.rules.rulings.grip_needs_keeping:
        for held in list_held_by(draft, wrestler):
            release(draft, held)


def end_broken_grips(draft: Draft) -> None:
    """End each grip in which one of the two has dropped or gone, or whose wrestler is held too or cannot act."""
    for held in draft.table.characters:
        if held.state.grip:
            wrestler = draft.table.find(held.state.grip.by)
            both_up = all(who and is_awake(who, draft.rules) and not who.state.away for who in (held, wrestler))
            if not both_up or (wrestler and (wrestler.state.grip or not can_act(wrestler, draft.rules))):
                release(draft, held)
