"""Refusals that several actions share, such as for acting out of turn."""

from soterion.play.draft.draft import Draft
from soterion.play.map.reach import require_reach
from soterion.rules.characters.character import Character
from soterion.rules.characters.health import is_awake


def require_resisted(draft: Draft, who: Character) -> None:
    """Refuse while the character has yet to roll to resist something (E4)."""
    draft.require(not draft.table.must_resist(who), f"{who.name} has yet to roll to resist; do that first")


def require_own_slot(draft: Draft, who: Character, to: str) -> None:
    """In a fight, refuse outside the character's own slot. This is for actions that do not use the slot up."""
    if draft.table.fight:
        due = draft.table.due(narrator=not draft.seat)
        draft.require(due and due.slot.actor == who.id, f"In a fight, {who.name} can {to} only in their own slot")


def require_handover(draft: Draft, giver: Character, taker: Character) -> None:
    """Refuse a handover unless the two can touch and, in a fight, it is the giver's slot (G16).

    The fallen have no slot, so what they carry is taken in the taker's.
    """
    draft.require(not giver.state.away, f"{giver.name} has left the scene, and must join it again")
    require_reach(draft, giver, taker, draft.rules.rulings.touch_reach_ft, "handing over")
    if draft.fighter(giver) or draft.fighter(taker):
        if is_awake(giver, draft.rules):
            require_own_slot(draft, giver, "hand things over")
        else:
            require_own_slot(draft, taker, "take things from the fallen")
    if is_awake(giver, draft.rules):
        require_resisted(draft, giver)
