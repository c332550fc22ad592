"""Conditions, and the numbers that follow from them (E1, E2).

Each application of a condition has its own entry and duration in `arena.conditions`. Those of one condition are
adjacent, with the latest last.
"""

from soterion.limits import CONDITIONS
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ACTING, ATTACKING, FINE, FOES, MOVING, NONE, RANKS, STILL
from soterion.play.simulator.kernel.sides import catch_up, note_ailing
from soterion.play.simulator.records import Step


def _name_at(arena: Arena, at: int) -> int:
    return arena.effects[arena.conditions[at].effect].name


def _merged(arena: Arena, new: int, old: int) -> int:
    merges = arena.effects[new].merges
    for at in range(merges.first, merges.last):
        if arena.pairs[at].key == old:
            return arena.pairs[at].value
    return new


def _in_force(arena: Arena, who: Fighter, at: int) -> int:
    """Return the combined effect of a condition at its first entry, and NONE at its other entries."""
    first, effect = who.place * CONDITIONS, arena.conditions[at].effect
    if at > first and _name_at(arena, at - 1) == _name_at(arena, at):
        return NONE
    for later in range(at + 1, first + who.conditions):
        if _name_at(arena, later) != _name_at(arena, at):
            break
        effect = _merged(arena, arena.conditions[later].effect, effect)
    return effect


def may_roll(who: Fighter, step: Step) -> bool:
    """Return whether the step has a check, and the fighter is in a state to roll it (E4)."""
    return step.check != NONE and (not step.takes_effort or (who.up and not who.prevents & ACTING))


def _is_as_usual(arena: Arena, who: Fighter) -> bool:
    """Return whether a fighter has its first weapon and the kit and conditions of its start, and is not surprised."""
    start = arena.starts[who.place]
    usual = who.kit == start.kit and who.conditions == start.conditions and not who.surprised
    usual &= arena.slots[who.slots.first].move == arena.kits[who.kit].weapons.first
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions * usual):
        usual &= arena.conditions[at].effect == arena.start_conditions[at].effect
    return usual


def _has_only_gained_conditions(arena: Arena, who: Fighter) -> bool:
    """Return whether a fighter has a condition, started with none, and still has its first kit and weapon."""
    start = arena.starts[who.place]
    armed = who.kit == start.kit and arena.slots[who.slots.first].move == arena.kits[who.kit].weapons.first
    return armed and who.conditions > 0 and not start.conditions


def refresh(arena: Arena, who: Fighter) -> None:
    """Recompute a fighter's numbers after a change of kit, conditions or surprise."""
    kit, unaware = arena.kits[who.kit], who.surprised
    armor = evasion = speed = who.rolls = who.attacks = who.damage = who.poison = who.prevents = 0
    who.initiative, who.condition_light_ft, who.has_skill_bonuses = kit.initiative, 0, False
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        counted = _in_force(arena, who, at)
        if counted == NONE:
            continue
        effect = arena.effects[counted]
        armor += effect.armor
        evasion += effect.evasion
        unaware |= effect.unaware
        who.rolls += effect.rolls
        who.attacks += effect.attacks
        who.damage += effect.damage
        who.initiative += effect.initiative
        speed += effect.speed
        who.poison += effect.poison
        who.condition_light_ft = max(who.condition_light_ft, effect.light_ft)
        who.prevents |= effect.prevents
        who.has_skill_bonuses |= effect.skills.first < effect.skills.last
    who.armor, who.soak = kit.armor + armor, kit.soak + armor
    who.standing_guard = who.armor + (kit.unaware_evasion if unaware else kit.evasion + evasion)
    who.back_guard = who.armor + kit.unaware_evasion
    who.fallen_guard = who.back_guard if arena.settings.unconscious_are_unaware else who.standing_guard
    who.guard = who.standing_guard if who.up else who.fallen_guard
    who.walk, who.run = max(0, kit.walk + speed), max(0, kit.walk + speed, kit.run + speed)
    who.strikes_back, who.ends_rounds = kit.struck.first < kit.struck.last, kit.round_end.first < kit.round_end.last
    who.regains = arena.moves[kit.round_end.first].regains if kit.round_end.last == kit.round_end.first + 1 else 0
    who.menace = int(who.threat * FINE)
    who.dread = who.place - (0 if who.prevents & ATTACKING else who.menace * FOES)
    who.motion, who.changed = STILL if who.prevents & ACTING else who.motion, True
    who.affected = who.surprised | (who.rolls != 0) | who.has_skill_bonuses
    who.simple = not (who.affected | (who.attacks != 0) | arena.mapped | arena.adverse | arena.sizes_matter)
    who.row = who.column = RANKS
    if arena.healths:
        # A new condition that changes neither its blows nor those on it leaves what is remembered of them true.
        usual, fresh = _is_as_usual(arena, who), _has_only_gained_conditions(arena, who)
        if usual or (fresh and not (who.affected | who.attacks | who.damage | who.prevents & ~MOVING)):
            who.row = who.place * arena.healths * arena.headcount
        if usual or (fresh and not (armor | evasion | unaware)):
            who.column = who.place * arena.healths
    who.cell = who.column + who.health


def skill_bonus(arena: Arena, who: Fighter, skill: int) -> int:
    total = 0
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        counted = _in_force(arena, who, at)
        if counted == NONE:
            continue
        skills = arena.effects[counted].skills
        for pair in range(skills.first, skills.last):
            if arena.pairs[pair].key == skill:
                total += arena.pairs[pair].value
    return total


def borne(arena: Arena, who: Fighter, step: Step) -> int:
    """Return the index of the step's condition if the fighter has it, or else NONE."""
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        if _name_at(arena, at) == step.name:
            return at
    return NONE


def escapable(arena: Arena, who: Fighter) -> int:
    """Return the index of the fighter's oldest condition that can be escaped, or NONE."""
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        if arena.effects[arena.conditions[at].effect].escape_check != NONE:
            return at
    return NONE


def _remove(arena: Arena, who: Fighter, place: int) -> None:
    who.conditions -= 1
    for at in range(place, who.place * CONDITIONS + who.conditions):
        arena.conditions[at].effect = arena.conditions[at + 1].effect
        arena.conditions[at].rounds = arena.conditions[at + 1].rounds


def _append(arena: Arena, who: Fighter, effect: int, rounds: int) -> None:
    if who.conditions < CONDITIONS:
        new = arena.conditions[who.place * CONDITIONS + who.conditions]
        new.effect, new.rounds = effect, rounds
        who.conditions += 1


def lift(arena: Arena, who: Fighter, place: int) -> None:
    """Remove every entry of the condition at this index."""
    name = _name_at(arena, place)
    for at in range(who.place * CONDITIONS + who.conditions - 1, who.place * CONDITIONS - 1, -1):
        if _name_at(arena, at) == name:
            _remove(arena, who, at)
    refresh(arena, who)


def lay(arena: Arena, who: Fighter, step: Step) -> None:
    """Apply a condition. Its earlier entries move to the end, and one with the same effect merges with it."""
    note_ailing(arena, who, True)
    if not who.up:
        catch_up(arena, who)
    rounds = step.rounds_if_late if who.acted_in == arena.round and not arena.between_rounds else step.rounds
    at = who.place * CONDITIONS
    for _ in range(who.conditions):
        effect, left = arena.conditions[at].effect, arena.conditions[at].rounds
        if _name_at(arena, at) != step.name:
            at += 1
            continue
        _remove(arena, who, at)
        if effect == step.effect:
            rounds = max(rounds, left) if rounds and left else 0
        else:
            _append(arena, who, effect, left)
    _append(arena, who, step.effect, rounds)
    refresh(arena, who)
    arena.shaken |= who.prevents & ACTING != 0


def run_down(arena: Arena, who: Fighter) -> None:
    who.changed = True
    for at in range(who.place * CONDITIONS + who.conditions - 1, who.place * CONDITIONS - 1, -1):
        if arena.conditions[at].rounds == 1:
            _remove(arena, who, at)
            refresh(arena, who)
        elif arena.conditions[at].rounds:
            arena.conditions[at].rounds -= 1
