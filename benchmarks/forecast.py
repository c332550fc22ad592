"""The forecast's speed, memory and growth, and the speed of advice. Exits 1 if a target is missed.

Run it as `python -m benchmarks.forecast`.
"""

import subprocess
import sys
import tomllib
from statistics import median
from time import perf_counter, process_time

from benchmarks.support.fights import AMBUSH, HEDGE_FIGHT, KEEP, MID_FIGHT, opened, wait_for_the_compiler
from benchmarks.support.lean_loop import party_wins
from soterion import Game
from soterion.forecast.simulation import Simulation

PLAIN = "first-standing"
TARGETS = [
    (AMBUSH, PLAIN, 15),
    (AMBUSH, "weakest-first", 10),
    (AMBUSH, "random", 10),
    (HEDGE_FIGHT, "best", 8),
]
RUNS = 11
LEAN_FIGHTS = 20_000
PEAK = """
import resource, sys, soterion
soterion.Game.open(sys.argv[1]).forecast(int(sys.argv[2]), seed=1, tactics="first-standing")
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def timed(clock, work, *given, **named):
    start = clock()
    result = work(*given, **named)
    return clock() - start, result


def lean_rate():
    return LEAN_FIGHTS / timed(process_time, lambda: [party_wins() for _ in range(LEAN_FIGHTS)])[0]


def speed(file, tactic, target):
    """Each run is set against the lean loop's just before it, since the speed of a shared core drifts."""
    game, fights, rates = opened(file), 1_000_000, []
    game.forecast(fights, tactics=tactic)
    for seed in range(RUNS):
        lean = lean_rate()
        seconds, forecast = timed(process_time, game.forecast, fights, seed=seed, tactics=tactic)
        rates.append((fights / seconds / lean, fights / seconds, lean))
    ratio, ours, lean = sorted(rates)[RUNS // 2]
    print(f"{file.stem}, {tactic}: {ratio:.1f} times the lean loop (target: {target})")
    print(
        f"  {ours:,.0f} fights a processor-second, against {lean:,.0f}; the party wins {forecast.wins['party'].percent}"
    )
    return ratio >= target


def cores():
    game = opened(AMBUSH)
    run = Simulation(game._table, game._book, tactics=PLAIN).run
    gains = [
        timed(perf_counter, run, 10**6, 1, threads=1)[0] / timed(perf_counter, run, 10**6, 1, threads=2)[0]
        for _ in range(5)
    ]
    print(f"two threads are {median(gains):.2f} times as fast as one, by the clock")
    return True


def advice(file):
    game = opened(file)
    for action in game.script:
        game.play(action)
    plain, ratios = opened(AMBUSH), []
    for seed in range(7):
        seconds, advised = timed(perf_counter, game.advise, seed=seed)
        ratios.append(seconds / timed(perf_counter, plain.forecast, 10**6, seed=seed, tactics=PLAIN)[0])
    within = 100 * max(each.wins.spread for each in advised.choices)
    print(f"{file.stem}: advice among {len(advised.choices)} choices, within {within:.2f} points, in {seconds:.2f} s")
    print(f"  {median(ratios):.2f} times as long as a million plain fights (target: at most 1)")
    return median(ratios) <= 1


def memory():
    peaks = [float(subprocess.check_output([sys.executable, "-c", PEAK, AMBUSH, str(10**n)])) for n in (6, 7)]
    print(f"peak memory: {peaks[0]:.0f} MB for a million fights, {peaks[1]:.0f} MB for ten million (target: the same)")
    return peaks[1] <= 1.1 * peaks[0] and peaks[1] < 300


def growth():
    """Attacks made are counted from the rounds and the survivors: the fallen are taken to have swung half the time."""
    cast, costs = tomllib.loads(AMBUSH.read_text("utf-8"))["characters"], []
    for times in (1, 10):
        game = Game(who | {"count": times * who.get("count", 1)} for who in cast)
        seconds, forecast = min(
            (timed(process_time, game.forecast, 100_000, seed=1, tactics=PLAIN) for _ in range(3)),
            key=lambda run: run[0],
        )
        swinging = sum(1 - fate.drops.value / 2 for fate in forecast.characters.values())
        costs.append((seconds, forecast.rounds.value * swinging * len(forecast.characters)))
    (small, little), (large, much) = costs
    print(f"40 against 40 takes {large / small:.0f} times as long as 4 against 4")
    print(f"attacks made × fighters grow {much / little:.0f} times (target: the time grows no faster)")
    return large / small <= much / little


if __name__ == "__main__":
    wait_for_the_compiler()
    met = [memory(), *(speed(*each) for each in TARGETS), cores(), advice(MID_FIGHT), advice(KEEP), growth()]
    sys.exit(not all(met))
