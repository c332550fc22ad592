"""Playing whole fights round by round, and adding up their results (F7, F13)."""

from soterion.limits import CONDITIONS, HEALTH
from soterion.play.simulator.arena import Arena, Fighter
from soterion.play.simulator.codes import BEST, COGNIZANCE, FOES, MOST, NONE, ROUNDS, WINS_A_WORD
from soterion.play.simulator.kernel.abilities import set_off
from soterion.play.simulator.kernel.aftermath import tend_the_dying
from soterion.play.simulator.kernel.conditions import refresh, run_down
from soterion.play.simulator.kernel.dice import next_seed, plain_total
from soterion.play.simulator.kernel.moves import loosen
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.kernel.sides import (
    count_listed,
    forget_threats,
    is_contested,
    list_foes,
    note_ailing,
    weigh_sides,
)
from soterion.play.simulator.kernel.slots import comes, play_slot, played_as_routine
from soterion.play.simulator.kernel.steady import is_steady, play_steady_rounds
from soterion.play.simulator.kernel.unmapped.recall import start_remembering
from soterion.play.simulator.kernel.weapons import take_up
from soterion.play.simulator.kernel.wounds import bleed, hurt, is_dying, set_health
from soterion.play.simulator.primitives import LANES, count_below, find_lowest_bit, overwrite

_FORTUNE_PARTS = 2**16  # it is summed in whole parts, so that the sums are the same however fights are batched
_MASKED = 62  # slots can have a bit each. If there are more, all are visited.
_ANY_BIT = 63


def _restore(arena: Arena, who: Fighter, start: Fighter) -> None:
    who.health, who.core, who.stable, who.dead, who.up = start.health, start.core, start.stable, start.dead, start.up
    who.count, who.opening, who.acted_in = start.count, start.opening, start.acted_in
    who.lost_attack, who.laid_out, who.aim = start.lost_attack, start.laid_out, start.aim
    who.held_by, who.locked, who.grip_margin = start.held_by, start.locked, start.grip_margin
    who.at, who.moved, who.motion, who.climb_ft = start.at, start.moved, start.motion, start.climb_ft
    who.face_east, who.face_south = start.face_east, start.face_south
    who.busy = (who.held_by != NONE) | (who.aim != NONE)
    who.ailing = who.bleeds_out = False
    if who.changed:
        _restore_conditions(arena, who, start)
    who.guard, who.cell = who.standing_guard if who.up else who.fallen_guard, who.column + who.health
    note_ailing(arena, who, who.conditions > 0 or is_dying(who))


def _restore_conditions(arena: Arena, who: Fighter, start: Fighter) -> None:
    who.surprised, who.conditions = start.surprised, start.conditions
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        arena.conditions[at].effect = arena.start_conditions[at].effect
        arena.conditions[at].rounds = arena.start_conditions[at].rounds
    take_up(arena, who, start.kit)
    who.changed = False


def _restore_arena(arena: Arena) -> None:
    for at in range(arena.side_count):
        arena.sides[at].bleeding = arena.starts_bleeding
    arena.forcing = (arena.forced_move != NONE) | (arena.forced_goal != NONE)
    arena.opened, arena.round, arena.shaken = arena.start_opened, 0, False
    forget_threats(arena)


def _restore_supplies(arena: Arena) -> None:
    for at in range(arena.fighters[arena.headcount - 1].supplies.last):
        arena.supplies[at] = arena.start_supplies[at]


def set_up(arena: Arena, seed: int) -> None:
    """Reset every fighter to its start, with dice from this seed."""
    _restore_supplies(arena)
    arena.ailing_count, arena.aiming = 0, False
    for at in range(arena.headcount):
        who = arena.fighters[at]
        _restore(arena, who, arena.starts[at])
        who.luck = seed = next_seed(seed)
        arena.aiming |= who.aim != NONE
    for side in range(arena.side_count):
        list_foes(arena, side)
    _restore_arena(arena)
    loosen(arena)


def _get_ready(arena: Arena) -> bool:
    """Set up the first fight and keep a copy of its fighters. Return whether any starts with a condition."""
    start_remembering(arena)
    set_up(arena, 1)
    conditions = 0
    for at in range(arena.headcount):
        overwrite(arena.ready[at], arena.fighters[at])
        conditions += arena.fighters[at].conditions
    for side in range(arena.side_count):
        arena.sides[side].ready_foes = arena.sides[side].foes
        for at in range(side * FOES, side * FOES + count_listed(arena.sides[side].foes)):
            arena.ready_foes[at] = arena.foes[at]
    return conditions > 0


def _restart(arena: Arena, seed: int) -> int:
    """Reset every fighter to its copy with new dice, and return the next fight's seed."""
    _restore_supplies(arena)
    for at in range(arena.headcount if arena.needs_restoring else 0):
        if arena.fighters[at].changed:
            _restore_conditions(arena, arena.fighters[at], arena.starts[at])
    for at in range(arena.headcount):
        overwrite(arena.fighters[at], arena.ready[at])
        arena.fighters[at].luck = seed = next_seed(seed)
    for side in range(arena.side_count):
        arena.sides[side].foes = arena.sides[side].ready_foes
        for at in range(side * FOES, side * FOES + count_listed(arena.sides[side].foes)):
            arena.foes[at] = arena.ready_foes[at]
    _restore_arena(arena)
    return seed


def _roll_initiative(arena: Arena, who: Fighter) -> None:
    who.count = max(-HEALTH, min(HEALTH, plain_total(arena, who, arena.settings.initiative) + who.initiative))


def _clear_order(arena: Arena) -> None:
    """Each fighter's `slot_bits` must be cleared too."""
    arena.standing = -1 << (arena.slot_count if arena.slot_count <= _MASKED else 0)


def _put_in_order(arena: Arena, slot: int, place: int) -> None:
    who, bit = arena.fighters[arena.slots[slot].fighter], (arena.slot_count <= _MASKED) << (place & _ANY_BIT)
    arena.order[place] = slot
    who.slot_bits |= bit
    arena.standing |= bit & -who.up


def _sort(arena: Arena) -> None:
    """Sort the slots by count, with ties as listed and Critical Shots last.

    Each slot's place is the number of lesser keys. That is quicker than moving them about, since it takes no branches.
    """
    _clear_order(arena)
    for at in range(arena.slot_count):
        slot = arena.slots[at]
        arena.slot_keys[at] = slot.key - arena.fighters[slot.fighter].count * MOST
    for at in range(arena.slot_count):
        place, first = count_below(arena.slot_keys, 0, arena.slot_keys[at]), LANES
        while first < arena.slot_count:
            place, first = place + count_below(arena.slot_keys, first, arena.slot_keys[at]), first + LANES
        _put_in_order(arena, at, place)


def _roll_counts(arena: Arena) -> None:
    """Give everybody a count for this round, see who is surprised, and put the slots in order."""
    rolls = arena.settings.initiative_each_round or arena.opening_count == NONE
    for at in range(arena.headcount):
        who = arena.fighters[at]
        who.slot_bits = 0
        if arena.round == 2 and who.has_next_count:
            who.count = who.next_count
        elif rolls:
            _roll_initiative(arena, who)
    for at in range(arena.headcount if arena.may_surprise and arena.round == 1 else 0):
        who = arena.fighters[at]
        if who.at_risk and not passes(arena, who, COGNIZANCE, arena.settings.surprise_number):
            who.surprised = True
            refresh(arena, who)
    _sort(arena)


def _begin_round(arena: Arena) -> None:
    arena.round += 1
    under_way = arena.opening_count != NONE
    if under_way and arena.round == 1:
        _clear_order(arena)
        for at in range(arena.headcount):
            arena.fighters[at].slot_bits = 0
        for at in range(arena.opening_count):
            _put_in_order(arena, arena.opening_order[at], at)
    elif arena.settings.initiative_each_round or arena.round == 1 + under_way:
        _roll_counts(arena)


def _find_due(arena: Arena, first: int) -> int:
    """Return the next place in the order, from `first` on, that is not known to be a fallen fighter's."""
    return first + find_lowest_bit(arena.standing >> (first & _ANY_BIT))


def _play_slots(arena: Arena) -> None:
    usual, count = arena.first_loose, arena.slot_count
    if arena.opening_count != NONE and arena.round == 1:
        usual = count = arena.opening_count
    at = _find_due(arena, 0)
    while at < usual or (arena.aiming and at < count):
        slot, arena.present = arena.slots[arena.order[at]], at
        who = arena.fighters[slot.fighter]
        if arena.side_count > 2 and who.tactic == BEST:
            weigh_sides(arena, who.side)
        if comes(arena, who, slot) and not played_as_routine(arena, who, slot):
            play_slot(arena, who, slot)
        if arena.shaken:
            loosen(arena)
        at = _find_due(arena, at + 1)


def _wear_on(arena: Arena, who: Fighter) -> None:
    """Apply a round's bleeding, and then its conditions."""
    borne = (who.conditions > 0) & (not who.dead)
    if is_dying(who):
        bleed(arena, who, 1)
    if borne | who.up:
        hurt(arena, who, who.poison, False, False)
        run_down(arena, who)


def _run_round_end(arena: Arena, who: Fighter) -> None:
    if who.regains:
        healed = min(who.pool, who.health + who.regains)
        set_health(who, healed if who.up else who.health)
    elif who.up:
        set_off(arena, who, arena.kits[who.kit].round_end, who, 0)


def _end_round(arena: Arena) -> None:
    for at in range(arena.side_count):
        arena.sides[at].bleeding = False  # until this round's bleeding says otherwise
    if arena.aiming:
        arena.aiming, arena.shaken = False, True
        for at in range(arena.headcount):
            arena.fighters[at].aim = NONE
    for at in range(arena.ailing_count):
        _wear_on(arena, arena.fighters[arena.ailing[at]])
    arena.between_rounds = True
    for at in range(arena.round_ender_count):
        _run_round_end(arena, arena.fighters[arena.round_enders[at]])
    for at in range(arena.headcount if arena.may_surprise and arena.round == 1 else 0):
        if arena.fighters[at].surprised:
            arena.fighters[at].surprised = False
            refresh(arena, arena.fighters[at])
    arena.between_rounds = False
    if arena.shaken:
        loosen(arena)


def _skip_a_standstill(arena: Arena) -> None:
    """If a whole round has changed nothing, no later one will, so go to the end of the last."""
    for at in range(arena.headcount):
        who = arena.fighters[at]
        if who.up and (who.conditions or who.ends_rounds or who.busy or is_dying(who)):
            return
    for at in range(arena.headcount):
        bleed(arena, arena.fighters[at], ROUNDS - arena.round)
    arena.round = ROUNDS


def _clear_sums(arena: Arena, fights: int) -> None:
    arena.draws = arena.rounds = arena.rounds_squared = arena.party_deaths = arena.copper_spent = 0
    arena.fortunes = arena.fortunes_squared = arena.fortunes_won = arena.fortunes_mourned = 0
    for at in range(arena.side_count):
        arena.sides[at].wins = 0
    for at in range(arena.headcount):
        tally = arena.tallies[at]
        tally.drops = tally.dying = tally.dies = tally.health = tally.health_squared = 0
    for at in range((fights - 1) // WINS_A_WORD + 1):
        arena.won[at] = arena.mourned[at] = 0


def _add_advised(arena: Arena, number: int, won: bool) -> None:
    mourned = False
    for at in range(arena.headcount):
        who = arena.fighters[at]
        if who.side == arena.advised:
            mourned |= (who.dead | who.bleeds_out) & (not arena.starts[at].dead)
            for supply in range(who.supplies.first, who.supplies.last):
                arena.copper_spent += arena.prices[supply] * (arena.start_supplies[supply] - arena.supplies[supply])
    arena.won[number // WINS_A_WORD] |= won << (number % WINS_A_WORD)
    arena.mourned[number // WINS_A_WORD] |= mourned << (number % WINS_A_WORD)
    fortune, arena.fortune = round(arena.fortune * _FORTUNE_PARTS), 0.0
    arena.fortunes += fortune
    arena.fortunes_squared += fortune * fortune
    arena.fortunes_won += fortune * won
    arena.fortunes_mourned += fortune * mourned


def _add_to_sums(arena: Arena, number: int) -> None:
    unopposed, party_death, to_tend = 0, False, False
    for at in range(arena.side_count):
        unopposed += not arena.sides[at].foes
    decided = unopposed == 1  # if nobody stands, no side has a foe
    for at in range(arena.ailing_count):
        who = arena.fighters[arena.ailing[at]]
        who.bleeds_out = is_dying(who)
        arena.tallies[who.place].dying += who.bleeds_out
        to_tend |= who.bleeds_out & ((not decided) | (not arena.sides[who.side].foes))
    for at in range(arena.side_count):
        won = decided & (not arena.sides[at].foes)
        arena.sides[at].wins += won
        if to_tend & (won | (not decided)):
            tend_the_dying(arena, at)
    for at in range(arena.headcount):
        who, tally = arena.fighters[at], arena.tallies[at]
        tally.drops += not who.up
        tally.dies += who.dead | who.bleeds_out
        tally.health += who.health
        tally.health_squared += who.health * who.health
        party_death |= who.at_stake & (who.dead | who.bleeds_out)
    if arena.advised != NONE:
        _add_advised(arena, number, decided & (not arena.sides[arena.advised].foes))
    arena.draws += not decided
    arena.rounds += arena.round
    arena.rounds_squared += arena.round * arena.round
    arena.party_deaths += party_death


def play_fights(arena: Arena, fights: int, seed: int) -> None:
    """Play up to `BATCH` fights, and leave their totals in the arena."""
    _clear_sums(arena, fights)
    has_conditions = _get_ready(arena)
    ailing, entangled, aiming = arena.ailing_count, arena.entangled, arena.aiming
    for number in range(fights):
        seed = _restart(arena, seed)
        arena.ailing_count, arena.entangled, arena.aiming = ailing, entangled, aiming
        arena.needs_restoring = has_conditions
        while arena.round < ROUNDS and is_contested(arena):
            _begin_round(arena)
            if is_steady(arena):
                play_steady_rounds(arena)
                continue
            arena.stirred = arena.round == 1
            _play_slots(arena)
            _end_round(arena)
            if arena.mapped and not arena.stirred:
                _skip_a_standstill(arena)
        _add_to_sums(arena, number)


def play_common_fights(arena: Arena, fights: int, seed: int) -> None:
    """Do `play_fights`. The compiler makes a copy of all that this calls, for an arena that is `common`."""
    play_fights(arena, fights, seed)


def play_first(arenas: list[Arena], fights: int, seed: int) -> None:
    """Do `play_fights` in the only arena of a list. Numba takes in a list at once, but a record takes milliseconds."""
    if arenas[0].common:
        play_common_fights(arenas[0], fights, seed)
    else:
        play_fights(arenas[0], fights, seed)
