"""Adding up the results of fights."""

from soterion.play.simulator.arena import Arena
from soterion.play.simulator.codes import NONE, WINS_A_WORD
from soterion.play.simulator.kernel.aftermath import tend_the_dying
from soterion.play.simulator.kernel.wounds import is_dying

_FORTUNE_PARTS = 2**16  # it is summed in whole parts, so that the sums are the same however fights are batched


def clear_sums(arena: Arena, fights: int) -> None:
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


def add_to_sums(arena: Arena, number: int) -> None:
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
