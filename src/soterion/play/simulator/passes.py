"""Putting into words why `best` lets an action slot go by."""

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import DARK, NONE, PASS
from soterion.play.simulator.kernel.ground.light import light_on
from soterion.play.simulator.kernel.ground.walking import can_move
from soterion.play.simulator.kernel.mapped.nearness import nearness
from soterion.play.simulator.kernel.mapped.positions import approach, is_rash
from soterion.play.simulator.kernel.sides import count_foes, foe
from soterion.play.simulator.kernel.targets import may_attack


def explain_pass(arena: Arena, who: Fighter) -> str:
    """Return the reason, to follow the fighter's name. The arena must be as the choice left it."""
    if who.held_by != NONE:
        return "is held, and a try to escape would hurt more than it is worth"
    if not may_attack(who, True):
        return "may not attack just now"
    if arena.mapped and arena.intent != PASS:
        approach(arena, who, arena.intent)
        if arena.moves[arena.intent].hostile and is_rash(arena, who, arena.goal):
            return "holds back from much stronger enemies"
        return "finds no place within a walk to act from"
    usual = arena.moves[arena.slots[who.slots.first].move]
    foes = (foe(arena, who, number) for number in range(count_foes(arena, who)))
    shares = [(nearness(arena, who, usual, each, True), each) for each in foes]
    share, nearest = max(shares, key=lambda pair: pair[0], default=(0.0, who))
    if arena.mapped and not share:
        return "finds no open way to an enemy" if can_move(who) else "cannot move, and has no enemy within reach"
    in_the_dark = " in the dark" if light_on(arena, who, nearest) == DARK else ""
    return f"has almost no chance to do harm{in_the_dark}"
