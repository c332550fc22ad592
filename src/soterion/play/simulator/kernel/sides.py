"""Each side's list of standing foes."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import FOES, STILL


def list_foes(arena: Arena, side: int) -> None:
    count, start = 0, side * FOES
    for at in range(arena.headcount):
        arena.foes[start + count] = at
        count += arena.fighters[at].up & (arena.fighters[at].side != side)
    arena.sides[side].foes = count


def _strike_off(arena: Arena, side: int, place: int) -> None:
    """Remove one foe from a side's list, which is quicker than rebuilding it."""
    arena.sides[side].foes -= 1
    for at in range(side * FOES, side * FOES + arena.sides[side].foes):
        listed, following = arena.foes[at], arena.foes[at + 1]
        arena.foes[at] = listed if listed < place else following


def stand_or_fall(arena: Arena, who: Fighter) -> None:
    who.up, who.motion, arena.shaken = not who.up, STILL, True
    for step in range(1, arena.side_count):
        side = who.side + step
        side -= arena.side_count * (side >= arena.side_count)
        if who.up:
            list_foes(arena, side)
        else:
            _strike_off(arena, side, who.place)


def count_foes(arena: Arena, who: Fighter) -> int:
    """Return the number of standing foes. `foe` returns each, in the table's order."""
    return arena.sides[who.side].foes


def foe(arena: Arena, who: Fighter, number: int) -> Fighter:
    return arena.fighters[arena.foes[who.side * FOES + number]]


def weakest_foe(arena: Arena, side: int) -> int:
    """Return the index, among the side's foes, of the one with the least Health."""
    found, least = 0, arena.fighters[arena.foes[side * FOES]].health
    for number in range(1, arena.sides[side].foes):
        health = arena.fighters[arena.foes[side * FOES + number]].health
        found, least = number if health < least else found, min(least, health)
    return found


def weigh_foes(arena: Arena, side: int) -> float:
    """Return the strength of a side's standing foes: all their threat, times all their Health."""
    threat, health = 0.0, 0
    for at in range(side * FOES, side * FOES + arena.sides[side].foes):
        each = arena.fighters[arena.foes[at]]
        threat, health = threat + each.threat, health + each.health
    return threat * health


def is_contested(arena: Arena) -> bool:
    """Return whether two sides are standing."""
    unopposed = False
    for side in range(arena.side_count):
        unopposed |= not arena.sides[side].foes
    return not unopposed


def weigh_sides(arena: Arena) -> None:
    """Rate each side by its share of all strength, since beating the weaker of two enemies helps the stronger."""
    total = 0.0
    for side in range(arena.side_count):
        health = threat = 0.0
        for at in range(arena.headcount):
            who = arena.fighters[at]
            if who.up and who.side == side:
                health, threat = health + who.health, threat + who.threat
        arena.sides[side].might = health * threat + 1
        total += arena.sides[side].might
    for side in range(arena.side_count):
        arena.sides[side].might *= arena.side_count / total
