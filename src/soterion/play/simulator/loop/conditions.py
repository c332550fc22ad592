"""Conditions, and the numbers that follow from them (E1, E2)."""

from soterion.limits import CONDITIONS
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ACTING, NONE, STILL
from soterion.play.simulator.records import Step


def refresh(arena: Arena, who: Fighter) -> None:
    """After a change of its kit, conditions or surprise."""
    kit, unaware = arena.kits[who.kit], who.surprised
    armor = evasion = who.rolls = who.attacks = who.damage = who.speed = who.poison = who.prevents = 0
    who.initiative = kit.initiative
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        effect = arena.effects[arena.conditions[at].effect]
        armor += effect.armor
        evasion += effect.evasion
        unaware |= effect.unaware
        who.rolls += effect.rolls
        who.attacks += effect.attacks
        who.damage += effect.damage
        who.initiative += effect.initiative
        who.speed += effect.speed
        who.poison += effect.poison
        who.prevents |= effect.prevents
    who.armor, who.soak = kit.armor + armor, kit.soak + armor
    who.guard = who.armor + (kit.unaware_evasion if unaware else kit.evasion + evasion)
    who.fallen_guard = who.armor + kit.unaware_evasion if arena.settings.unconscious_are_unaware else who.guard
    who.strikes_back, who.ends_rounds = kit.struck.first < kit.struck.last, kit.round_end.first < kit.round_end.last
    who.motion, who.changed = STILL if who.prevents & ACTING else who.motion, True


def skill_bonus(arena: Arena, who: Fighter, skill: int) -> int:
    total = 0
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        skills = arena.effects[arena.conditions[at].effect].skills
        for pair in range(skills.first, skills.last):
            if arena.pairs[pair].key == skill:
                total += arena.pairs[pair].value
    return total


def borne(arena: Arena, who: Fighter, step: Step) -> int:
    """The place of the step's condition, if the fighter is under it."""
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        name = arena.effects[arena.conditions[at].effect].name
        if name == step.names.key or name == step.names.value:
            return at
    return NONE


def escapable(arena: Arena, who: Fighter) -> int:
    """The place of its oldest condition that has a way out."""
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        if arena.effects[arena.conditions[at].effect].escape_check != NONE:
            return at
    return NONE


def lift(arena: Arena, who: Fighter, place: int) -> None:
    who.conditions -= 1
    for at in range(place, who.place * CONDITIONS + who.conditions):
        arena.conditions[at].effect = arena.conditions[at + 1].effect
        arena.conditions[at].rounds = arena.conditions[at + 1].rounds
    refresh(arena, who)


def lay(arena: Arena, who: Fighter, step: Step) -> None:
    effect, old = step.effect, borne(arena, who, step)
    rounds = step.rounds_if_late if who.acted_in == arena.round and not arena.between_rounds else step.rounds
    if old != NONE:
        was, merges = arena.conditions[old], arena.effects[effect].merges
        rounds = max(rounds, was.rounds) if rounds and was.rounds else 0
        for at in range(merges.first, merges.last):
            if arena.pairs[at].key == was.effect:
                effect = arena.pairs[at].value
        lift(arena, who, old)
    if who.conditions < CONDITIONS:
        new = arena.conditions[who.place * CONDITIONS + who.conditions]
        new.effect, new.rounds = effect, rounds
        who.conditions += 1
        refresh(arena, who)


def run_down(arena: Arena, who: Fighter) -> None:
    who.changed = True
    for at in range(who.place * CONDITIONS + who.conditions - 1, who.place * CONDITIONS - 1, -1):
        if arena.conditions[at].rounds == 1:
            lift(arena, who, at)
        elif arena.conditions[at].rounds:
            arena.conditions[at].rounds -= 1
