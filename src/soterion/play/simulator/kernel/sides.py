"""The lists that spare loops over everybody: each side's standing foes, its members, and the ailing."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FINE, FOES, NOTHING, STILL

GROUP = 4
"""A list of foes is padded to a multiple of this with its first, since a loop of changing length is mispredicted."""
_LEAST_MIGHT = 0.05  # so that a weak enemy is still fought when no other can be


def count_listed(foes: int) -> int:
    """Return the length of a list of so many foes, with its padding."""
    return (foes + GROUP - 1) & -GROUP


def _close_list(arena: Arena, side: int, count: int) -> None:
    arena.sides[side].foes, first = count, arena.foes[side * FOES]
    for pad in range(GROUP - 1):
        arena.foes[side * FOES + count + pad] = first


def list_foes(arena: Arena, side: int) -> None:
    count, start = 0, side * FOES
    for at in range(arena.headcount):
        arena.foes[start + count] = at
        count += arena.fighters[at].up & (arena.fighters[at].side != side)
    _close_list(arena, side, count)


def _strike_off(arena: Arena, side: int, place: int) -> None:
    """Remove one foe from a side's list, which is quicker than rebuilding it."""
    first, foes = 0, arena.sides[side].foes
    while True:
        for number in range(GROUP):
            at = side * FOES + first + number
            listed, following = arena.foes[at], arena.foes[at + 1]
            arena.foes[at] = listed if listed < place else following
        first += GROUP
        if first >= foes:
            break
    _close_list(arena, side, foes - 1)


def catch_up(arena: Arena, who: Fighter) -> None:
    """Note whether a fallen fighter's action slot has gone by in this round."""
    for at in range(arena.present if who.acted_in < arena.round else 0):
        if arena.order[at] == who.slots.first:
            who.acted_in, who.opening = arena.round, NOTHING


def note_ailing(arena: Arena, who: Fighter, ails: bool) -> None:
    arena.ailing[arena.ailing_count] = who.place  # which counts only if it ails and is not listed yet
    arena.ailing_count += ails & (not who.ailing)
    who.ailing |= ails


def _strike_off_for_all(arena: Arena, who: Fighter) -> None:
    for side in range(arena.side_count):
        if side != who.side:
            _strike_off(arena, side, who.place)


def forget_threats(arena: Arena) -> None:
    """Note that those who are standing have changed, for `ground.fortune`."""
    if arena.mapped:
        arena.knows_threats = False


def fall(arena: Arena, who: Fighter) -> None:
    who.up, who.motion, who.guard = False, STILL, who.fallen_guard
    arena.shaken |= who.busy
    arena.standing &= ~who.slot_bits
    forget_threats(arena)
    if arena.side_count == 2:
        _strike_off(arena, 1 - who.side, who.place)
    else:
        _strike_off_for_all(arena, who)


def rise(arena: Arena, who: Fighter) -> None:
    catch_up(arena, who)
    who.up, who.motion, who.guard = True, STILL, who.standing_guard
    arena.standing |= who.slot_bits
    forget_threats(arena)
    for side in range(arena.side_count):
        list_foes(arena, side)


def count_foes(arena: Arena, who: Fighter) -> int:
    """Return the number of standing foes. `foe` returns each, in the table's order."""
    return arena.sides[who.side].foes


def foe(arena: Arena, who: Fighter, number: int) -> Fighter:
    return arena.fighters[arena.foes[who.side * FOES + number]]


def weakest_foe(arena: Arena, side: int) -> int:
    """Return the index, among the side's foes, of the one with the least Health."""
    found, least = 0, arena.fighters[arena.foes[side * FOES]].health
    for number in range(1, count_listed(arena.sides[side].foes)):
        health = arena.fighters[arena.foes[side * FOES + number]].health
        found, least = number if health < least else found, min(least, health)
    return found


def weigh_foes(arena: Arena, side: int) -> float:
    """Return the strength of a side's standing foes: all their threat, times all their Health."""
    foes, first = arena.sides[side].foes, 0
    pads, padding = count_listed(foes) - foes, arena.fighters[arena.foes[side * FOES]]
    menace, health = -pads * padding.menace, -pads * padding.health
    while first < foes:
        for number in range(GROUP):
            each = arena.fighters[arena.foes[side * FOES + first + number]]
            menace, health = menace + each.menace, health + each.health
        first += GROUP
    return menace / FINE * health


def is_contested(arena: Arena) -> bool:
    """Return whether two sides are standing."""
    unopposed = False
    for side in range(arena.side_count):
        unopposed |= not arena.sides[side].foes
    return not unopposed


def weigh_sides(arena: Arena, own: int) -> None:
    """Rate one side's enemies against the strongest of them, since beating the weaker of two helps the stronger.

    A side that leads will be attacked by all, so it rates them alike. Any other leaves the weak to fight the strong.
    """
    strongest, enemies = 1.0, 0
    for side in range(arena.side_count):
        health = threat = 0.0
        for at in range(arena.sides[side].members.first, arena.sides[side].members.last):
            who = arena.fighters[arena.members[at]]
            health, threat = health + who.up * who.health * who.hardiness, threat + who.up * who.threat
        arena.sides[side].might = health * threat
        if side != own and health:
            strongest, enemies = max(strongest, health * threat), enemies + 1
    leads, arena.enemy_sides = arena.sides[own].might >= strongest, max(1, enemies)
    for side in range(arena.side_count):
        share = 1.0 if leads or side == own else arena.sides[side].might / strongest
        arena.sides[side].might = max(_LEAST_MIGHT, share * share * share)
