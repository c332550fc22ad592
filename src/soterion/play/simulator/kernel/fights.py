"""Playing whole fights round by round, and adding up their results (F7, F13)."""

from soterion.limits import CONDITIONS, HEALTH
from soterion.play.simulator.arena import Arena, Fighter, Slot
from soterion.play.simulator.codes import COGNIZANCE, LOOSE_SLOT, NONE, ROUNDS, WINS_A_WORD
from soterion.play.simulator.kernel.abilities import set_off
from soterion.play.simulator.kernel.aftermath import tend_the_dying
from soterion.play.simulator.kernel.conditions import refresh, run_down
from soterion.play.simulator.kernel.dice import next_seed, plain_total
from soterion.play.simulator.kernel.moves import loosen
from soterion.play.simulator.kernel.rolls import passes
from soterion.play.simulator.kernel.sides import is_contested, list_foes, weigh_sides
from soterion.play.simulator.kernel.slots import comes, play_slot, played_as_routine
from soterion.play.simulator.kernel.steady import is_steady, play_steady_rounds
from soterion.play.simulator.kernel.weapons import take_up
from soterion.play.simulator.kernel.wounds import bleed, hurt, is_dying


def _restore_the_rest(arena: Arena, who: Fighter, start: Fighter) -> None:
    """Reset the fields that routine slots never change."""
    who.lost_attack, who.laid_out, who.aim = start.lost_attack, start.laid_out, start.aim
    who.held_by, who.locked, who.grip_margin = start.held_by, start.locked, start.grip_margin
    who.at, who.moved, who.motion, who.climb_ft = start.at, start.moved, start.motion, start.climb_ft
    who.face_east, who.face_south = start.face_east, start.face_south
    who.busy = False
    arena.entangled |= (who.held_by != NONE) | (who.aim != NONE)


def _restore_conditions(arena: Arena, who: Fighter, start: Fighter) -> None:
    who.surprised, who.conditions = start.surprised, start.conditions
    for at in range(who.place * CONDITIONS, who.place * CONDITIONS + who.conditions):
        arena.conditions[at].effect = arena.start_conditions[at].effect
        arena.conditions[at].rounds = arena.start_conditions[at].rounds
    take_up(arena, who, start.kit)
    who.changed = False


def set_up(arena: Arena, seed: int) -> int:
    """Reset every fighter to its start with new dice, and return the next fight's seed."""
    for at in range(arena.fighters[arena.headcount - 1].supplies.last):
        arena.supplies[at] = arena.start_supplies[at]
    arena.entangled, arena.forcing = False, (arena.forced_move != NONE) | (arena.forced_goal != NONE)
    arena.opened = arena.start_opened
    for at in range(arena.headcount):
        who, start = arena.fighters[at], arena.starts[at]
        who.health, who.core, who.stable, who.dead, who.up = (
            start.health,
            start.core,
            start.stable,
            start.dead,
            start.up,
        )
        who.count, who.opening, who.acted_in = start.count, start.opening, start.acted_in
        who.luck = seed = next_seed(seed)
        if arena.disturbed | arena.mapped:
            _restore_the_rest(arena, who, start)
        if who.changed:
            _restore_conditions(arena, who, start)
    for at in range(arena.side_count):
        list_foes(arena, at)
        arena.sides[at].bleeding = arena.starts_bleeding
    if arena.entangled:
        loosen(arena)
    arena.disturbed, arena.round = arena.entangled, 0
    return seed


def _roll_initiative(arena: Arena, who: Fighter) -> None:
    who.count = max(-HEALTH, min(HEALTH, plain_total(arena, who, arena.settings.initiative) + who.initiative))


def _bucket(arena: Arena, slot: Slot, highest: int, span: int) -> int:
    return highest - arena.fighters[slot.fighter].count + slot.delay + span * (slot.kind == LOOSE_SLOT)


def _line_up(arena: Arena) -> None:
    """Sort the slots by count. A counting sort keeps ties in their listed order."""
    highest, lowest, buckets = -HEALTH, HEALTH, arena.buckets
    for at in range(arena.headcount):
        highest, lowest = max(highest, arena.fighters[at].count), min(lowest, arena.fighters[at].count)
    span = highest - lowest + arena.longest_delay + 1
    used = span * (2 if arena.slots[arena.slot_count - 1].kind == LOOSE_SLOT else 1)
    for at in range(used + 1):
        buckets[at] = 0
    for at in range(arena.slot_count):
        buckets[_bucket(arena, arena.slots[at], highest, span) + 1] += 1
    for at in range(used):
        buckets[at + 1] += buckets[at]
    for at in range(arena.slot_count):
        bucket = _bucket(arena, arena.slots[at], highest, span)
        arena.order[buckets[bucket]] = at
        buckets[bucket] += 1


def _begin_round(arena: Arena) -> int:
    """Start a round, and return the number of slots in `arena.order`."""
    arena.round += 1
    number, under_way, rerolled = arena.round, arena.opening_count != NONE, arena.settings.initiative_each_round
    if under_way and number == 1:
        for at in range(arena.opening_count):
            arena.order[at] = arena.opening_order[at]
        return arena.opening_count
    if rerolled or number == 1 + under_way:
        for at in range(arena.headcount):
            who = arena.fighters[at]
            if who.has_next_count and number == 2:
                who.count = who.next_count
            elif rerolled or not under_way:
                _roll_initiative(arena, who)
            if number == 1 and who.at_risk and not passes(arena, who, COGNIZANCE, arena.settings.surprise_number):
                who.surprised = True
                refresh(arena, who)
        _line_up(arena)
    return arena.slot_count


def _wear_on(arena: Arena, who: Fighter) -> None:
    """Apply a round's bleeding, and then its conditions."""
    borne = who.conditions > 0 and not who.dead
    bleed(arena, who, 1)
    if borne | who.up:
        hurt(arena, who, who.poison, False, False)
        run_down(arena, who)


def _end_round(arena: Arena) -> None:
    for at in range(arena.side_count):
        arena.sides[at].bleeding = False  # until this round's bleeding says otherwise
    for at in range(arena.headcount):
        who = arena.fighters[at]
        who.aim = NONE
        if (who.conditions > 0) | is_dying(who):
            _wear_on(arena, who)
    arena.between_rounds = True
    for at in range(0 if arena.rounds_end_quietly else arena.headcount):
        who = arena.fighters[at]
        if who.ends_rounds and who.up:
            set_off(arena, who, arena.kits[who.kit].round_end, who, 0)
    for at in range(arena.headcount if arena.round == 1 and not arena.rounds_end_quietly else 0):
        if arena.fighters[at].surprised:
            arena.fighters[at].surprised = False
            refresh(arena, arena.fighters[at])
    arena.between_rounds = False
    if arena.entangled & arena.shaken:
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


def _add_to_sums(arena: Arena, number: int) -> None:
    unopposed, party_death, to_tend = 0, False, False
    for at in range(arena.side_count):
        unopposed += not arena.sides[at].foes
    decided = unopposed == 1  # if nobody stands, no side has a foe
    for at in range(arena.headcount):
        who = arena.fighters[at]
        who.bleeds_out = is_dying(who) & (not who.dead)
        to_tend |= who.bleeds_out & ((not decided) | (not arena.sides[who.side].foes))
    for at in range(arena.side_count):
        won = decided & (not arena.sides[at].foes)
        arena.sides[at].wins += won
        if to_tend & (won | (not decided)):
            tend_the_dying(arena, at)
    for at in range(arena.headcount):
        who, tally = arena.fighters[at], arena.tallies[at]
        tally.drops += not who.up
        tally.dying += is_dying(who)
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
    for number in range(fights):
        seed = set_up(arena, seed)
        while arena.round < ROUNDS and is_contested(arena):
            slots = _begin_round(arena)
            if is_steady(arena):
                play_steady_rounds(arena)
                continue
            if arena.side_count > 2:
                weigh_sides(arena)
            coming, arena.stirred = arena.slots[arena.order[0]], arena.round == 1
            for at in range(slots):
                slot, who, coming = coming, arena.fighters[coming.fighter], arena.slots[arena.order[at + 1]]
                if comes(arena, who, slot) and not played_as_routine(arena, who, slot):
                    play_slot(arena, who, slot)
                if arena.entangled & arena.shaken:
                    loosen(arena)
            _end_round(arena)
            if arena.mapped and not arena.stirred:
                _skip_a_standstill(arena)
        _add_to_sums(arena, number)
