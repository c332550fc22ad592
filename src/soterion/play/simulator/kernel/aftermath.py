"""Who bleeds to death once the fight is over, though the survivors give First Aid in every round (H2)."""

from math import ceil

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ACTING, AID, NONE
from soterion.play.simulator.kernel.ground.routes import feet_of, find_own_route
from soterion.play.simulator.kernel.ground.walking import can_move
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.kernel.wounds import NO_HURRY, rate_urgency, rounds_to_live


def _count_rounds_away(arena: Arena, helper: Fighter, patient: Fighter) -> int:
    """Return the rounds that a helper must run before it can give First Aid."""
    if not arena.mapped:
        return 0
    feet = feet_of(arena, find_own_route(arena, helper, patient.at)) - arena.settings.touch_reach_ft
    if feet <= 0:
        return 0
    return max(0, ceil((feet - helper.walk) / helper.run)) if can_move(helper) else rounds_to_live(arena, patient)


def _find_patient(arena: Arena, helper: Fighter, gone: int) -> int:
    """Return the friend who is nearest to death among those that a helper can be with after `gone` rounds."""
    found, least = NONE, NO_HURRY
    for at in range(arena.ailing_count):
        each = arena.fighters[arena.ailing[at]]
        urgency = rate_urgency(arena, each)
        fits = each.bleeds_out & (each.side == helper.side) & (gone < rounds_to_live(arena, each)) & (urgency < least)
        if arena.mapped and fits:
            fits = _count_rounds_away(arena, helper, each) <= gone
        found, least = each.place if fits else found, urgency if fits else least
    return found


def tend_the_dying(arena: Arena, side: int) -> None:
    """Clear `bleeds_out` for each of a side's dying whom its survivors save."""
    longest, waiting, members = 0, 0, arena.sides[side].members
    for at in range(arena.ailing_count):
        each = arena.fighters[arena.ailing[at]]
        bleeding = each.bleeds_out & (each.side == side)
        longest, waiting = max(longest, rounds_to_live(arena, each) * bleeding), waiting + bleeding
    for gone in range(longest):
        for at in range(members.first, members.last):
            helper = arena.fighters[arena.members[at]]
            if helper.up & (not helper.prevents & ACTING):
                patient = _find_patient(arena, helper, gone)
                if patient != NONE and passes(arena, helper, AID, arena.settings.first_aid_number):
                    arena.fighters[patient].bleeds_out, waiting = False, waiting - 1
                    if not waiting:
                        return
