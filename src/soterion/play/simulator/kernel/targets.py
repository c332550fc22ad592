"""Which moves are legal on which targets, and who else they affect."""

from soterion.limits import TARGETS
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import AIM, ATTACKING, BURST, DISARM, LAY_OUT, NO_AREA, NONE, RAPID_SHOT, WRESTLE
from soterion.play.simulator.kernel.abilities import can_pay
from soterion.play.simulator.kernel.ground.areas import is_in_area
from soterion.play.simulator.kernel.ground.places import is_within
from soterion.play.simulator.kernel.ground.walking import is_in_reach
from soterion.play.simulator.kernel.odds import mean_damage
from soterion.play.simulator.kernel.rolls import needed
from soterion.play.simulator.kernel.sides import count_foes, foe
from soterion.play.simulator.kernel.weapons import shots
from soterion.play.simulator.records import Move
from soterion.rules.combat.archery import HARDER_EACH_SHOT, RAPID_SHOTS

_HURT = 0.6  # of its Health Pool, above which a friend is not healed


def may_attack(who: Fighter, loses_this_slot: bool) -> bool:
    return not (who.prevents & ATTACKING or who.held_by != NONE or (who.lost_attack and loses_this_slot))


def is_open(arena: Arena, who: Fighter, move: Move) -> bool:
    """Return whether the fighter could make this move in its action slot, on some target."""
    if (move.attacks and not may_attack(who, True)) or (move.whole_round and who.motion):
        return False
    if move.kind == RAPID_SHOT or move.kind == LAY_OUT:
        enough = shots(arena, who, move) >= (1 if arena.settings.rapid_shot_fewer else RAPID_SHOTS)
        return enough and who.laid_out == (move.kind == RAPID_SHOT)
    return shots(arena, who, move) > 0 and can_pay(arena, who, move)


def suits(arena: Arena, who: Fighter, move: Move, target: Fighter) -> bool:
    if move.area > BURST and arena.mapped and target.at == who.at:
        return False  # a cone or a line must point somewhere
    if not move.hostile:
        return target.place == who.place if move.on_self else target.side == who.side and not target.dead
    if target.side == who.side or not target.up:
        return False
    if move.kind == DISARM:
        return arena.kits[target.kit].disarmed != NONE
    if move.kind == WRESTLE:
        return target.size - who.size < arena.settings.grip_size_gap
    return move.kind != AIM or not (who.lost_attack and arena.settings.loses_any_slot)


def needs_no_help(move: Move, target: Fighter) -> bool:
    return move.heals and not move.hostile and target.health > _HURT * target.pool and not target.conditions


def list_within(arena: Arena, who: Fighter, only_foes: bool, feet: int, or_further: bool) -> int:
    """Put those within so many feet in `arena.nearby`, and return their number. It takes no branch for each."""
    count = 0
    for number in range(count_foes(arena, who) if only_foes else arena.headcount):
        each = foe(arena, who, number) if only_foes else arena.fighters[number]
        arena.nearby[count] = each.place  # which counts only if it is near
        count += or_further | is_within(who.at, each.at, who.margin + each.margin, feet)
    return count


def _add(arena: Arena, target: Fighter) -> None:
    arena.marks[arena.marked].fighter = target.place
    arena.marked += 1


def _spread_shots(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    """Aim a Rapid Shot, moving on when a foe is likely to be down. On a map, all shots go to one foe."""
    first, left, number = target.place, float(target.health), 0
    for shot in range(shots(arena, who, move)):
        while left <= 0 and number < count_foes(arena, who) and not arena.mapped:
            if foe(arena, who, number).place != first:
                target = foe(arena, who, number)
                left = target.health
            number += 1
        _add(arena, target)
        total = needed(arena, who, move.roll, target) + HARDER_EACH_SHOT * shot
        left -= mean_damage(arena, move.roll.extra, total, move.damage + who.damage - target.soak)


def mark_targets(arena: Arena, who: Fighter, move: Move, target: Fighter) -> None:
    """Fill `arena.marks` with everyone affected by a move that is aimed at this target, or at `arena.aim`."""
    arena.marked = 0
    if move.kind == RAPID_SHOT:
        _spread_shots(arena, who, move, target)
    elif move.area != NO_AREA and arena.mapped and arena.aim == NONE:
        _add(arena, target)
    elif move.area != NO_AREA and arena.mapped:
        for at in range(arena.headcount):
            other = arena.fighters[at]
            if not other.dead and arena.marked < TARGETS and is_in_area(arena, who, move, arena.aim, other):
                _add(arena, other)
    else:
        _add(arena, target)
        if move.targets == 1:
            return
        for number in range(count_foes(arena, who) if move.hostile else arena.headcount):
            if arena.marked >= move.targets:
                break
            other = foe(arena, who, number) if move.hostile else arena.fighters[number]
            fits = other.up & ((other.side != who.side) == move.hostile) & (other.place != target.place)
            arena.marks[arena.marked].fighter = other.place  # which counts only if it fits
            arena.marked += fits and is_in_reach(arena, who, move, other)
