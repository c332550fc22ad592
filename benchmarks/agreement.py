"""The forecast beside real fights on the engine, by Play the foes. Exits 1 if they are too far apart.

Run it as `python -m benchmarks.agreement [SCALE]`, where SCALE multiplies the number of real fights. It prints the
table of docs/reference/forecast-accuracy.md.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count, product
from math import ceil, pi, sqrt
from statistics import fmean
from typing import NamedTuple

from pytest import MonkeyPatch

from benchmarks.support.fights import AMBUSH, HEDGE_FIGHT, wait_for_the_compiler
from benchmarks.support.positions import BOOK, GROUNDS, HEROES, draw_position, read_example, read_keep
from soterion.forecast.simulation import Simulation
from soterion.play.actions import read_action
from soterion.play.engine.apply import act
from soterion.play.simulator.codes import ROUNDS
from soterion.play.state.events import Rolled
from soterion.play.state.replay import apply_changes
from soterion.rules.characters.health import is_awake
from soterion.rules.schema.book import Ruleset
from tests.support.same_dice import EngineDice, Streams, simulated

MEAN_GAP, WORST_GAP = 2, 6
FORECAST_FIGHTS, SCREENING_FIGHTS = 5_000, 100
KEEP_FIGHTS = 150
FIGHTERS_PLAYED = dict.fromkeys(GROUNDS, 600) | {"no map": 1_200, "dungeon": 200}
"""For each position: its real fights times its fighters. Those that are quick to play are played more often."""
SIZES = [(1, 1), (2, 2), (2, 3), (3, 4), (3, 6), (4, 12)]
EXAMPLES = {"The ambush": AMBUSH, "The hedge fight": HEDGE_FIGHT}
START, PLAY = (read_action({"do": word}, BOOK) for word in ("start-fight", "play-foes"))


class Row(NamedTuple):
    name: str
    forecast: float
    real: float
    fights: int
    gained: int
    lost: int
    """The fights that the heroes won only on the engine, and only in the simulator, on the same dice."""

    @property
    def gap(self):
        return 100 * (self.real - self.forecast)

    @property
    def paired_gap(self):
        return 100 * (self.gained - self.lost) / self.fights

    @property
    def deviation(self):
        """The standard deviation of the gap, if the forecast is right."""
        return 100 * sqrt(self.forecast * (1 - self.forecast) * (1 / self.fights + 1 / FORECAST_FIGHTS))

    @property
    def excess(self):
        return max(0, abs(self.gap) - 1.96 * self.deviation)


def forecast(table, fights, seed):
    return Simulation(table, BOOK).run(fights, seed, threads=1).wins[HEROES].value


def wins_on_the_engine(table, fight):
    """Play a fight to its end by Play the foes. Each fighter has seeded dice of its own."""

    def play(action):
        dice = EngineDice(streams, bool(table.map))
        return act(table, action, BOOK, None, None, salt="", careful=False, earlier=dice)

    streams = Streams(fight)
    rules, last = Ruleset(BOOK, table.rulings), ROUNDS + (table.fight.round if table.fight else 1)
    table = table if table.fight else apply_changes(table, play(START))
    while len(standing := {who.side for who in table.characters if is_awake(who, rules)}) > 1:
        before, events = table, play(PLAY)
        table = apply_changes(table, events)
        is_still = (table.characters, table.map) == (before.characters, before.map)
        whole_round = table.fight.round > before.fight.round + 1
        if table.fight.round >= last or (is_still and whole_round and not any(type(it) is Rolled for it in events)):
            break
    return standing == {HEROES}


def wins_in_the_simulator(built, fight):
    with MonkeyPatch.context() as patch:
        simulated(built, fight, patch, ROUNDS)
    return bool(built.arena.sides[built.cast.sides.index(HEROES)].wins)


def find_position(ground, size, under_way):
    """Return the first seeded position of its kind that is no certain win or loss."""
    tables = (draw_position((seed, ground, size), ground, *size, under_way=under_way) for seed in count())
    return next(table for table in tables if 0.15 <= forecast(table, SCREENING_FIGHTS, 0) <= 0.85)


def list_positions():
    """Yield each position's name, its number of real fights, and a function that makes it."""
    yield "The keep, 4 against 12, under way", KEEP_FIGHTS, read_keep
    for name, file in EXAMPLES.items():
        yield f"{name}, 4 against 4", FIGHTERS_PLAYED["no map"] / 8, partial(read_example, file)
    for (row, ground), (column, size) in product(enumerate(GROUNDS), enumerate(SIZES)):
        under_way = bool((row + column) % 2)
        name = f"{ground.capitalize()}, {size[0]} against {size[1]}{', under way' * under_way}"
        yield name, FIGHTERS_PLAYED[ground] / sum(size), partial(find_position, ground, size, under_way)


def measure(scale, position):
    name, usual, make = position
    table = make()
    built, fights = Simulation(table, BOOK).built, ceil(scale * usual)
    seeds = (f"{name} {number}" for number in range(fights))
    ends = Counter((wins_on_the_engine(table, seed), wins_in_the_simulator(built, seed)) for seed in seeds)
    won = (ends[True, True] + ends[True, False]) / fights
    return Row(name, forecast(table, FORECAST_FIGHTS, 1), won, fights, ends[True, False], ends[False, True])


def summarize(rows):
    """Print the gaps, and return whether they are small enough."""
    mean, by_chance = fmean(abs(it.gap) for it in rows), fmean(it.deviation for it in rows) * sqrt(2 / pi)
    bias, bias_error = fmean(it.gap for it in rows), 1.96 * sqrt(sum(it.deviation**2 for it in rows)) / len(rows)
    worst = max(it.excess for it in rows)
    print(f"\n{len(rows)} positions and {sum(it.fights for it in rows):,} real fights")
    print(f"Mean gap: {mean:.1f} points, where the dice alone would give {by_chance:.1f}")
    print(f"Mean gap with its sign: {bias:+.1f} ± {bias_error:.1f}")
    print(f"Worst gap beyond its error: {worst:.1f}; {sum(it.excess > 0 for it in rows)} are beyond it")
    print(f"Chi-squared: {sum((it.gap / it.deviation) ** 2 for it in rows if it.deviation):.1f}")
    gained, lost = sum(it.gained for it in rows), sum(it.lost for it in rows)
    paired = [abs(it.paired_gap) for it in rows]
    print(f"On the same dice: a mean gap of {fmean(paired):.1f}, and {max(paired):.1f} at worst")
    print(f"  {gained} fights were won only on the engine, and {lost} only in the simulator")
    return max(mean - by_chance, fmean(paired)) < MEAN_GAP and worst < WORST_GAP


if __name__ == "__main__":
    wait_for_the_compiler()
    print("| Position | Forecast | Engine | Fights | Gap | Error | Gap on the same dice |")
    print("| --- " * 7 + "|", flush=True)
    found = []
    with ProcessPoolExecutor(2) as pool:
        for row in pool.map(partial(measure, float(sys.argv[1]) if sys.argv[1:] else 1), list_positions()):
            cells = f"{row.forecast:.1%} | {row.real:.1%} | {row.fights} | {row.gap:+.1f} | ±{1.96 * row.deviation:.1f}"
            print(f"| {row.name} | {cells} | {row.paired_gap:+.1f} |", flush=True)
            found.append(row)
    sys.exit(not summarize(found))
