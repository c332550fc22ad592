"""A fast path, twice as quick, for "steady" rounds that have only plain attacks.

It avoids branches, which the processor cannot predict here: a fighter who has just fallen still attacks, for no damage.
All dice come from the first fighter's stream, since only advice needs separate streams.
"""

from soterion.play.simulator.arena import Arena, Slot
from soterion.play.simulator.codes import FOES, NONE, RANDOM, ROUNDS, WEAKEST_FIRST
from soterion.play.simulator.kernel.dice import next_luck, share_of, unchained_total
from soterion.play.simulator.kernel.rolls import dealt, size_bonus
from soterion.play.simulator.kernel.sides import is_contested, weakest_foe
from soterion.play.simulator.kernel.weapons import shots
from soterion.play.simulator.kernel.wounds import bleed, hurt

_SHOTS_A_ROUND = 2


def is_steady(arena: Arena) -> bool:
    """Return whether the round that is beginning can take the fast path."""
    if not arena.may_be_steady or (arena.round == 1 and arena.opening_count != NONE) or arena.entangled:
        return False
    steady = True
    for at in range(arena.headcount):
        who = arena.fighters[at]
        steady &= not (who.up & ((who.conditions > 0) | who.surprised | who.lost_attack | (who.core < 0)) | who.poison)
    return steady and _shots_last(arena)


def _shots_last(arena: Arena) -> bool:
    for at in range(arena.slot_count if arena.counts_shots else 0):
        slot = arena.slots[at]
        who = arena.fighters[slot.fighter]
        if slot.follows_an_attack and shots(arena, who, arena.moves[slot.move]) <= _SHOTS_A_ROUND:
            return False
    return True


def _aim(arena: Arena, at: int) -> None:
    """Choose a side's target. It stays the first or weakest foe until it falls, since there is no third side."""
    side = arena.sides[at]
    side.target = arena.foes[at * FOES + (weakest_foe(arena, at) if side.tactic == WEAKEST_FIRST else 0)]


def _still_to_come(arena: Arena) -> int:
    """List the slots of the standing fighters, and return their number."""
    left = 0
    for at in range(arena.first_loose):
        slot = arena.slots[arena.order[at]]
        arena.due[left] = arena.order[at]
        left += slot.follows_an_attack & arena.fighters[slot.fighter].up
    return left


def total_for(arena: Arena, slot: Slot, luck: int) -> int:
    return unchained_total(arena, luck, slot.extra)


def target_for(arena: Arena, slot: Slot, luck: int) -> int:
    return arena.foes[slot.side * FOES + share_of(luck, arena.sides[slot.side].foes)]


def _play_round(arena: Arena, luck: int) -> int:
    for at in range(_still_to_come(arena)):
        slot, luck = arena.slots[arena.due[at]], next_luck(luck)
        who, side = arena.fighters[slot.fighter], arena.sides[slot.side]
        total, place = total_for(arena, slot, luck), side.target
        if side.tactic == RANDOM:
            luck = next_luck(luck)
            place = target_for(arena, slot, luck)
        target = arena.fighters[place]
        margin = total + slot.bonus - target.guard - size_bonus(arena, who, target)
        amount = dealt(arena, slot.damage - target.soak, margin) & -(who.up & (margin >= 0))
        if arena.counts_shots and arena.moves[slot.move].ammunition != NONE:
            arena.supplies[who.supplies.first + arena.moves[slot.move].ammunition] -= who.up
        if amount < target.health:
            target.health -= amount  # its cell is for `best` alone
        elif amount:
            hurt(arena, target, amount, arena.moves[slot.move].nonlethal, False)
            target.fell_in = arena.round
            if not side.foes:
                break
            for each in range(arena.side_count):
                _aim(arena, each)
    return luck


def play_steady_rounds(arena: Arena) -> None:
    """Play this round and all following steady rounds. Bleeding is applied once, at the end."""
    luck = arena.fighters[0].luck
    for at in range(arena.ailing_count):
        arena.fighters[arena.ailing[at]].fell_in = arena.round
    for at in range(arena.side_count):
        _aim(arena, at)
    same_order = not arena.settings.initiative_each_round
    while True:
        luck = _play_round(arena, luck)
        if not (same_order and arena.round < ROUNDS and is_contested(arena) and _shots_last(arena)):
            break
        arena.round += 1
    for at in range(arena.ailing_count):
        who = arena.fighters[arena.ailing[at]]
        bleed(arena, who, arena.round + 1 - who.fell_in)
    arena.fighters[0].luck = luck
