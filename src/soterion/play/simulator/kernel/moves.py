"""What each move does (F5, F6, F8 to F12, H2)."""

from math import cos, radians, sin

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import (
    ACTING,
    AID,
    AIM,
    CLIMB,
    DISARM,
    ESCAPE,
    FIRST_AID,
    FOOT,
    LAY_OUT,
    LOOSE,
    NONE,
    RAPID_SHOT,
    SPIN,
    STRENGTH,
    USE,
    WRESTLE,
)
from soterion.play.simulator.kernel.abilities import set_off, use
from soterion.play.simulator.kernel.conditions import escapable, lift
from soterion.play.simulator.kernel.dice import check_total, one_of
from soterion.play.simulator.kernel.ground.lines import is_clear
from soterion.play.simulator.kernel.ground.patches import depth_at
from soterion.play.simulator.kernel.ground.places import place_on_map, x_of, y_of
from soterion.play.simulator.kernel.rolls import bonus, dealt, needed, passes, to_beat
from soterion.play.simulator.kernel.weapons import spend, take_up
from soterion.play.simulator.kernel.wounds import wound
from soterion.play.simulator.records import Move
from soterion.rules.combat.archery import HARDER_EACH_SHOT
from soterion.rules.combat.grappling import HOLD, KEEPING_A_WEAPON, LOCK


def _after_a_hit(arena: Arena, who: Fighter, move: Move, target: Fighter, margin: int) -> None:
    if margin < 0:
        return
    set_off(arena, who, move.hits, target, margin)
    if move.melee:
        set_off(arena, target, arena.kits[target.kit].struck, who, 0)


def _land(arena: Arena, who: Fighter, move: Move, target: Fighter, margin: int, fixed: int) -> None:
    wound(arena, target, dealt(arena, fixed, margin) * (margin >= 0), move.nonlethal, move.kind == LOOSE)
    if (margin >= move.sets_off_from) | target.strikes_back:
        _after_a_hit(arena, who, move, target, margin)


def attack(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    margin = check_total(arena, who, move.roll.extra) - needed(arena, who, move.roll, target)
    _land(arena, who, move, target, margin, move.damage + who.damage - target.soak)
    spend(arena, who, move)


def _volley(arena: Arena, who: Fighter, move: Move) -> None:
    """Make a Spin Attack or a Rapid Shot. What early blows trigger on the attacker does not affect later ones."""
    own, damage, rapid = bonus(arena, who, move.roll) + who.attacks, move.damage + who.damage, move.kind == RAPID_SHOT
    for at in range(arena.marked):
        mark = arena.marks[at]
        target = arena.fighters[mark.fighter]
        mark.needed, mark.soak = to_beat(arena, who, move.roll, target), target.soak
    total = 0
    for at in range(arena.marked):
        mark = arena.marks[at]
        target = arena.fighters[mark.fighter]
        if rapid and arena.settings.rapid_shots_land_in_turn:
            mark.needed, mark.soak = to_beat(arena, who, move.roll, target), target.soak
        if rapid or not at:
            total = check_total(arena, who, move.roll.extra) - HARDER_EACH_SHOT * at
        _land(arena, who, move, target, total + own - mark.needed, damage - mark.soak)
        spend(arena, who, move)
    who.laid_out &= not rapid


def grapple_needs(arena: Arena, who: Fighter, move: Move, target: Fighter) -> int:
    """Return the total that a Disarm or Wrestling needs. Armor does not count."""
    return needed(arena, who, move.roll, target) - target.armor + target.seasoning * (move.kind == WRESTLE)


def _send_flying(arena: Arena, who: Fighter) -> None:
    """Note where a disarmed fighter's weapon lands. A wall stops it at the last whole foot."""
    feet = one_of(who, 8) + 1
    angle, place = radians(45 * one_of(who, 8)), who.at
    for gone in range(1, feet + 1):
        east, south = round(gone * FOOT * sin(angle)), round(gone * FOOT * -cos(angle))
        further = place_on_map(arena, x_of(who.at) + east, y_of(who.at) + south)
        if further == NONE or (
            arena.settings.walls_stop_weapons and not is_clear(arena, who.at, further, arena.opened)
        ):
            break
        place = further
    arena.supplies[who.supplies.first + arena.kits[who.kit].lands_at] = place


def _grapple(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    margin = check_total(arena, who, move.roll.extra) - grapple_needs(arena, who, move, target)
    if move.kind == WRESTLE and margin >= HOLD:
        target.held_by, target.locked, target.grip_margin = who.place, margin >= LOCK, margin
        arena.shaken |= target.busy
        arena.entangled = who.busy = target.busy = True
    elif move.kind == DISARM and margin >= 0:
        target.lost_attack = True
        if not passes(arena, target, STRENGTH, KEEPING_A_WEAPON + margin + who.strength):
            if arena.mapped:
                _send_flying(arena, target)
            take_up(arena, target, arena.kits[target.kit].disarmed)
            arena.shaken = True


def escape_number(arena: Arena, wrestler: Fighter, margin: int) -> int:
    return arena.settings.escape_base + margin * arena.settings.escape_adds_margin + wrestler.strength


def lock_damage(arena: Arena, who: Fighter) -> int:
    return max(0, who.grip_margin - who.soak * arena.settings.armor_soaks_lock) * who.locked


def _escape(arena: Arena, who: Fighter) -> None:
    if who.held_by == NONE:
        place = escapable(arena, who)
        if place != NONE:  # advice may be given to one who is held by somebody outside the fight
            effect = arena.effects[arena.conditions[place].effect]
            if passes(arena, who, effect.escape_check, effect.escape_number):
                lift(arena, who, place)
        return
    if passes(arena, who, STRENGTH, escape_number(arena, arena.fighters[who.held_by], who.grip_margin)):
        who.held_by, arena.shaken = NONE, True
    wound(arena, who, lock_damage(arena, who), arena.settings.lock_is_nonlethal, False)


def _climb(arena: Arena, who: Fighter, move: Move) -> None:
    """Make a Climb check in a pit (G12). A slip takes the fighter no lower than the bottom."""
    gains = check_total(arena, who, move.roll.extra) + bonus(arena, who, move.roll) >= 0
    left = who.climb_ft - move.feet if gains else who.climb_ft + arena.settings.failed_climb_slips
    who.climb_ft = max(0, min(left, depth_at(arena, who.at)))


def perform(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    """Make any move except a plain attack. A move with several targets reads them from `arena.marks`."""
    if move.kind == USE:
        use(arena, who, move, 0, arena.marked)
    elif move.kind == SPIN or move.kind == RAPID_SHOT:
        _volley(arena, who, move)
    elif move.kind == DISARM or move.kind == WRESTLE:
        _grapple(arena, who, move, target)
    elif move.kind == ESCAPE:
        _escape(arena, who)
    elif move.kind == FIRST_AID:
        target.stable = passes(arena, who, AID, arena.settings.first_aid_number)
    elif move.kind == LAY_OUT:
        who.laid_out = True
    elif move.kind == AIM:
        who.aim = target.place
        who.busy = arena.entangled = arena.aiming = True
    elif move.kind == CLIMB:
        _climb(arena, who, move)


def let_go(arena: Arena, wrestler: Fighter) -> None:
    for at in range(arena.headcount):
        if arena.fighters[at].held_by == wrestler.place:
            arena.fighters[at].held_by, arena.shaken = NONE, True


def loosen(arena: Arena) -> None:
    """End each grip and each aim that can no longer last."""
    arena.entangled = arena.shaken = False
    count = 0
    for at in range(arena.headcount):
        arena.busy_ones[count] = at  # which counts only if it is busy
        count += arena.fighters[at].busy
        arena.fighters[at].busy = False
    for at in range(count):
        who = arena.fighters[arena.busy_ones[at]]
        if who.held_by != NONE:
            wrestler = arena.fighters[who.held_by]
            if not (who.up and wrestler.up) or wrestler.held_by != NONE or wrestler.prevents & ACTING:
                who.held_by = NONE
        if who.aim != NONE and (not who.up or who.held_by != NONE or arena.kits[who.kit].loose == NONE):
            who.aim = NONE
        if who.held_by != NONE:
            arena.fighters[who.held_by].busy = True
        if who.held_by != NONE or who.aim != NONE:
            arena.entangled = who.busy = True
