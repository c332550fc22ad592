"""How dangerous each fighter is, and how well it can hurt each other. `best` weighs every move by these."""

from dataclasses import replace
from statistics import fmean

from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import ARM, ATTACK, BEST, NONE, RAPID_SHOT, SPIN, STILL, USE
from soterion.play.simulator.kernel.odds import chance, mean_damage
from soterion.play.simulator.kernel.rolls import needed
from soterion.play.simulator.kernel.sides import count_foes, foe, list_foes
from soterion.play.simulator.kernel.targets import is_open
from soterion.play.simulator.kernel.unmapped.choices import is_far_behind
from soterion.play.simulator.kernel.weapons import first_weapon, take_up
from soterion.play.simulator.kernel.worth import HORIZON, ability_worth, worth
from soterion.play.simulator.records import Move

_FOES_TRIED = 4
_LEAST = 0.5
_OF_WHAT_RUNS_OUT = 0.6
_A_GOOD_HIT = 1.25  # times the mean
_HARDIEST = 3.0


def size_up(arena: Arena) -> None:
    """Compute every fighter's threat and the usual value of its moves. Call it once, before any fight."""
    actual, mapped, adverse = arena.fighters, arena.mapped, arena.adverse
    arena.mapped, arena.adverse = False, adverse and not mapped  # on a map, light and footing change with each move
    # Unhurt, unhindered, and with a threat that makes the worth of a blow equal to its damage.
    # The dead count too, so that Play the foes finds the same threats later as the forecast found before they died.
    arena.fighters = [
        replace(
            who,
            health=who.pool,
            up=True,
            dead=False,
            guard=who.standing_guard,
            threat=who.pool / HORIZON,
            prevents=0,
            held_by=NONE,
            lost_attack=False,
            motion=STILL,
            face_east=0.0,
            face_south=0.0,
        )
        for who in actual
    ]
    _list_all_foes(arena)
    for who, fresh in zip(actual, arena.fighters, strict=True):
        who.threat = max(_LEAST, _threat(arena, fresh, _sample_foes(arena, fresh)))
    hits = [_find_heaviest_hit(arena, who) for who in arena.fighters]
    for who, fresh in zip(actual, arena.fighters, strict=True):
        who.feared_blow = _A_GOOD_HIT * max((hits[each.place] for each in _foes(arena, fresh)), default=0) - fresh.soak
        who.hardiness = _measure_hardiness(arena, fresh, actual) if arena.side_count > 2 else 1.0
    for who, fresh in zip(actual, arena.fighters, strict=True):
        fresh.threat = who.threat
    _weigh_moves(arena, [who for who in arena.fighters if who.tactic == BEST and not mapped])
    arena.fighters, arena.mapped, arena.adverse = actual, mapped, adverse
    for who in actual:
        take_up(arena, who, who.kit)
    _list_all_foes(arena)


def _weigh_moves(arena: Arena, choosers: list[Fighter]) -> None:
    undecided = [who for who in choosers if not arena.kits[who.kit].one_choice]
    for who in undecided:
        for at, worths in _worths(arena, who, _sample_foes(arena, who)).items():
            arena.moves[at] = replace(arena.moves[at], usual_worth=max(worths))
    # Twins share a kit, even on different sides.
    for kit in {who.kit for who in undecided} - {who.kit for who in undecided if not _has_one_choice(arena, who)}:
        arena.kits[kit] = replace(arena.kits[kit], one_choice=True)


def _foes(arena: Arena, who: Fighter) -> list[Fighter]:
    return [foe(arena, who, number) for number in range(count_foes(arena, who))]


def _has_one_choice(arena: Arena, who: Fighter) -> bool:
    """Return whether the first weapon never runs out, can hurt every foe, and far beats all other moves."""
    kit = arena.kits[who.kit]
    first, *others = arena.moves[kit.options.first : kit.options.last]
    return (
        first.ammunition == NONE
        and kit.free.first == kit.free.last
        and all(each.outclassed or is_far_behind(each, first) for each in others)
        and all(_mean(arena, who, first, each) for each in _foes(arena, who))
    )


def _list_all_foes(arena: Arena) -> None:
    for side in range(arena.side_count):
        list_foes(arena, side)


def _mean(arena: Arena, who: Fighter, move: Move, target: Fighter) -> float:
    total = needed(arena, who, move.roll, target)
    return mean_damage(arena, move.roll.extra, total, move.damage + who.damage - target.soak)


def _with_triggers(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    move = arena.moves[at]
    triggers = (
        chance(arena, move.roll.extra, needed(arena, who, move.roll, target) + each.margin)
        * ability_worth(arena, who, each, target, True)
        for each in arena.moves[move.hits.first : move.hits.last]
    )
    return worth(arena, who, at, target) + move.swings * sum(triggers)


def _weigh_all_round(arena: Arena, who: Fighter, at: int, target: Fighter) -> float:
    """Return a move's value, given that on a map those who fight hand to hand can walk round to a back."""
    move = arena.moves[at]
    from_behind = move.melee and move.roll.sees_backs and arena.settings.behind_cosine > -1
    guard, target.guard = target.guard, target.back_guard if from_behind else target.guard
    value, target.guard = _with_triggers(arena, who, at, target), guard  # a copy would take longer than the weighing
    return value


def _sample_foes(arena: Arena, who: Fighter) -> list[Fighter]:
    foes = count_foes(arena, who)
    return [foe(arena, who, number) for number in range(0, foes, (foes - 1) // _FOES_TRIED + 1)] if foes else []


def _worths(arena: Arena, who: Fighter, tried: list[Fighter]) -> dict[int, list[float]]:
    """Return each move's value on a few foes, or on its maker. Healing and drawing weapons are left out."""
    options = arena.kits[who.kit].options
    return {
        at: [_weigh_all_round(arena, who, at, target) for target in (tried if move.hostile else [who])]
        for at, move in enumerate(arena.moves[options.first : options.last], options.first)
        if tried and not move.heals and move.kind != ARM and is_open(arena, who, move)
    }


def _list_spares(arena: Arena, who: Fighter) -> list[int]:
    """Return the attacks with weapons that it could take up. They count, so that changing weapons changes no threat."""
    options = arena.kits[who.kit].options
    kits = (arena.kits[move.kit] for move in arena.moves[options.first : options.last] if move.kind == ARM)
    return [first_weapon(arena, who, kit) for kit in kits]


def _find_heaviest_hit(arena: Arena, who: Fighter) -> float:
    """Return the mean damage, before armor, of a hit with its heaviest weapon on the easiest of a few foes."""
    weapons, most = arena.kits[who.kit].weapons, 0.0
    for at in (*range(weapons.first, weapons.last), *_list_spares(arena, who)):
        for target in _sample_foes(arena, who):
            move = arena.moves[at]
            if hits := chance(arena, move.roll.extra, needed(arena, who, move.roll, target)):
                most = max(most, _mean(arena, who, move, target) / hits + target.soak)
    return most


def _measure_hardiness(arena: Arena, who: Fighter, rated: list[Fighter]) -> float:
    """Return the usual threat of a few of its foes, as a multiple of their threat to this fighter."""
    foes = _sample_foes(arena, who)
    usual = sum(rated[each.place].threat for each in foes)
    here = sum(max(_LEAST, _threat(arena, each, [who])) for each in foes)
    return min(_HARDIEST, max(1 / _HARDIEST, usual / here)) if foes else 1.0


def _threat(arena: Arena, who: Fighter, tried: list[Fighter]) -> float:
    spares = _list_spares(arena, who) if tried else []
    lasting = most = max((fmean([_weigh_all_round(arena, who, at, it) for it in tried]) for at in spares), default=0.0)
    for at, worths in _worths(arena, who, tried).items():
        if (move := arena.moves[at]).hostile and move.kind in (ATTACK, SPIN, RAPID_SHOT, USE):
            most = max(most, fmean(worths))
            lasting = lasting if move.costs.first < move.costs.last else max(lasting, fmean(worths))
    return lasting + _OF_WHAT_RUNS_OUT * (most - lasting)


def is_harmless(arena: Arena) -> bool:
    """Return whether it is certain that nobody will ever lose a point."""
    if arena.steps or arena.adverse or any(who.conditions or who.held_by != NONE for who in arena.fighters):
        return False
    if any((who.up and who.core < 0) or who.surprised or who.at_risk for who in arena.fighters):
        return False
    return not any(_can_hurt(arena, who) for who in arena.fighters)


def _can_hurt(arena: Arena, who: Fighter) -> bool:
    options, slots = arena.kits[who.kit].options, arena.slots[who.slots.first : who.slots.last]
    moves = [*arena.moves[options.first : options.last], *(arena.moves[it.move] for it in slots if it.move != NONE)]
    foes = _foes(arena, who)
    return any(move.kind != ATTACK or _mean(arena, who, move, target) for move in moves for target in foes)
