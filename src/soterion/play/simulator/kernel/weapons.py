"""Weapons in hand, what is left to shoot, and the slots that follow from both (F6, F8)."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ACTION_SLOT, BEST, BLOW, LATER_SLOT, NONE, SHOT
from soterion.play.simulator.kernel.conditions import refresh
from soterion.play.simulator.records import Kit, Move
from soterion.rules.combat.archery import RAPID_SHOTS


def shots(arena: Arena, who: Fighter, move: Move) -> int:
    """Return the shots left, counting no more than a whole Rapid Shot."""
    if move.ammunition == NONE:
        return RAPID_SHOTS
    return min(RAPID_SHOTS, arena.supplies[who.supplies.first + move.ammunition])


def first_weapon(arena: Arena, who: Fighter, kit: Kit) -> int:
    """Return the plain attack with the first weapon at hand that has not run out."""
    at = kit.weapons.first
    while not shots(arena, who, arena.moves[at]):
        at += 1
    return at


def _missile(arena: Arena, who: Fighter, kit: Kit) -> int:
    for at in range(kit.weapons.first, kit.weapons.last):
        if not arena.moves[at].melee and shots(arena, who, arena.moves[at]):
            return at
    return NONE


def take_up(arena: Arena, who: Fighter, place: int) -> None:
    """Give the fighter this kit, and each of its slots its plain attack."""
    who.kit, kit, arena.needs_restoring = place, arena.kits[place], True
    for at in range(who.slots.first, who.slots.last):
        slot = arena.slots[at]
        slot.routine = not arena.mapped and (slot.kind != ACTION_SLOT or who.tactic != BEST or kit.one_choice)
        if slot.kind == ACTION_SLOT:
            slot.may_tend, who.has_free_abilities = who.tactic == BEST, kit.free.first < kit.free.last
            slot.move = first_weapon(arena, who, kit)
            who.melee, who.reach = arena.moves[slot.move].melee, arena.moves[slot.move].reach
            slot.opens = BLOW if who.melee else SHOT
        elif slot.kind == LATER_SLOT:
            slot.move = arena.later_moves[kit.later_moves + slot.column]
            slot.earned_by = 0 if slot.move == NONE else arena.moves[slot.move].opening
        else:
            slot.move = _missile(arena, who, kit)
            slot.earned_by = 0 if slot.move == NONE else SHOT
        move = arena.moves[max(0, slot.move)]
        slot.extra, slot.bonus, slot.damage = move.roll.extra, move.roll.bonus, move.damage
        slot.follows_an_attack = slot.earned_by & arena.slots[who.slots.first].opens != 0
    refresh(arena, who)


def spend(arena: Arena, who: Fighter, move: Move) -> None:
    if move.ammunition != NONE:
        arena.supplies[who.supplies.first + move.ammunition] -= 1
        if not shots(arena, who, move):
            take_up(arena, who, who.kit)
