"""Every slot that the fighters may have, and the slots left in the current round."""

from collections.abc import Iterable

from soterion.limits import HEALTH
from soterion.play.simulator import codes
from soterion.play.simulator.arena import Slot
from soterion.play.simulator.building.kits import Kits
from soterion.play.simulator.codes import NONE
from soterion.play.simulator.records import Span
from soterion.play.state import fight as fights
from soterion.rules.combat.slots import SlotKind, delay
from soterion.rules.schema.book import Ruleset

_KINDS = {
    SlotKind.ACTION: codes.ACTION_SLOT,
    SlotKind.SECOND_SHOT: codes.SECOND_SHOT_SLOT,
    SlotKind.LOOSE: codes.LOOSE_SLOT,
}


class LineUp:
    """The slots in the order that breaks ties from the next round on, with Critical Shots last."""

    def __init__(self, fighters: Iterable[tuple[fights.Fighter, int, int, Kits]], rules: Ruleset) -> None:
        """List the slots of `fighters`, each given with its index, its side and its kits."""
        self.rules, self.spans = rules, dict[str, Span]()
        self.records: list[Slot] = []
        self.slots: list[fights.Slot] = []
        """The same, as the engine knows them."""
        ordered = sorted(fighters, key=lambda each: each[0].next_place or 0)
        for state, place, side, kits in ordered:
            first, later = len(self.slots), sorted(kits.columns, key=lambda each: (each[0].step, each[1]))
            for kind, number in [(SlotKind.ACTION, 0), *later, *[(SlotKind.SECOND_SHOT, 0)] * kits.shoots]:
                slot = fights.Slot(actor=state.actor, kind=kind, number=number)
                self._add(slot, place, side, kits.columns.get((kind, number), NONE))
            self.spans[state.actor] = Span(first, len(self.slots))
        for state, place, side, kits in ordered:
            if kits.aims:
                self._add(fights.Slot(actor=state.actor, kind=SlotKind.LOOSE), place, side, NONE)

    def _add(self, slot: fights.Slot, place: int, side: int, column: int) -> None:
        kind, is_action = _KINDS.get(slot.kind, codes.LATER_SLOT), -(slot.kind is SlotKind.ACTION)
        # Ties are broken as listed, and a Critical Shot comes after any count.
        later = delay(slot.kind, self.rules) + 3 * HEALTH * (slot.kind is SlotKind.LOOSE)
        key = later * codes.MOST + len(self.slots)
        self.slots.append(slot)
        self.records.append(Slot(place, side, kind, column, key, is_action))

    def rest_of_the_round(self, fight: fights.Fight) -> list[int]:
        """Return the indexes of the round's remaining slots. A postponed slot comes first."""
        position = {slot: fight.position(slot, self.rules) for slot in self.slots}
        now = fight.position(fight.slot, self.rules) if fight.slot else min(position.values())
        owed = {due.slot.actor: position[due.slot] for due in reversed(fight.postponed) if due.slot in position}
        first = next((due.slot for due in fight.waiting if due.slot in position), None)
        coming = (at for at, slot in enumerate(self.slots) if position[slot] >= min(now, owed.get(slot.actor, now)))
        return sorted(coming, key=lambda at: (self.slots[at] != first, position[self.slots[at]]))
