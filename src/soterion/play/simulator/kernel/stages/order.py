"""Rolling initiative, and putting a round's slots in order (F7)."""

from soterion.limits import HEALTH
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import COGNIZANCE, MOST, NONE
from soterion.play.simulator.kernel.conditions import refresh
from soterion.play.simulator.kernel.dice import plain_total
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.primitives import LANES, count_below, find_lowest_bit

_MASKED = 62  # slots can have a bit each. If there are more, all are visited.
_ANY_BIT = 63


def _roll_initiative(arena: Arena, who: Fighter) -> None:
    who.count = max(-HEALTH, min(HEALTH, plain_total(arena, who, arena.settings.initiative) + who.initiative))


def _clear_order(arena: Arena) -> None:
    """Each fighter's `slot_bits` must be cleared too."""
    arena.standing = -1 << (arena.slot_count if arena.slot_count <= _MASKED else 0)


def _put_in_order(arena: Arena, slot: int, place: int) -> None:
    who, bit = arena.fighters[arena.slots[slot].fighter], (arena.slot_count <= _MASKED) << (place & _ANY_BIT)
    arena.order[place] = slot
    who.slot_bits |= bit
    arena.standing |= bit & -who.up


def _sort(arena: Arena) -> None:
    """Sort the slots by count, with ties as listed and Critical Shots last.

    Each slot's place is the number of lesser keys. That is quicker than moving them about, since it takes no branches.
    """
    _clear_order(arena)
    for at in range(arena.slot_count):
        slot = arena.slots[at]
        arena.slot_keys[at] = slot.key - arena.fighters[slot.fighter].count * MOST
    for at in range(arena.slot_count):
        place, first = count_below(arena.slot_keys, 0, arena.slot_keys[at]), LANES
        while first < arena.slot_count:
            place, first = place + count_below(arena.slot_keys, first, arena.slot_keys[at]), first + LANES
        _put_in_order(arena, at, place)


def _roll_counts(arena: Arena) -> None:
    """Give everybody a count for this round, see who is surprised, and put the slots in order."""
    rolls = arena.settings.initiative_each_round or arena.opening_count == NONE
    for at in range(arena.headcount):
        who = arena.fighters[at]
        who.slot_bits = 0
        if arena.round == 2 and who.has_next_count:
            who.count = who.next_count
        elif rolls:
            _roll_initiative(arena, who)
    for at in range(arena.headcount if arena.may_surprise and arena.round == 1 else 0):
        who = arena.fighters[at]
        if who.at_risk and not passes(arena, who, COGNIZANCE, arena.settings.surprise_number):
            who.surprised = True
            refresh(arena, who)
    _sort(arena)


def begin_round(arena: Arena) -> None:
    arena.round += 1
    under_way = arena.opening_count != NONE
    if under_way and arena.round == 1:
        _clear_order(arena)
        for at in range(arena.headcount):
            arena.fighters[at].slot_bits = 0
        for at in range(arena.opening_count):
            _put_in_order(arena, arena.opening_order[at], at)
    elif arena.settings.initiative_each_round or arena.round == 1 + under_way:
        _roll_counts(arena)


def find_due(arena: Arena, first: int) -> int:
    """Return the next place in the order, from `first` on, that is not known to be a fallen fighter's."""
    return first + find_lowest_bit(arena.standing >> (first & _ANY_BIT))
