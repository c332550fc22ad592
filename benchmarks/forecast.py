"""The forecast's speed, memory and growth, each beside its yardstick. Exits 1 if a target is missed.

Run it as `python -m benchmarks.forecast`.
"""

import subprocess
import sys
import tomllib
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.lean_loop import party_wins
from soterion import Game

AMBUSH = Path(__file__).resolve().parents[1] / "examples" / "ambush.toml"
RUNS = 7
PEAK = """
import resource, sys, soterion
soterion.Game.open(sys.argv[1]).forecast(int(sys.argv[2]), seed=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def speed():
    game, lean, ours = Game.open(AMBUSH), [], []
    game.forecast(1000)
    for seed in range(RUNS):
        seconds, wins = timed(lambda: sum(party_wins() for _ in range(20_000)))
        lean.append(20_000 / seconds)
        seconds, forecast = timed(lambda seed=seed: game.forecast(2_000_000, seed=seed))
        ours.append(2_000_000 / seconds)
    ratio = median(ours) / median(lean)
    print(f"lean loop  {median(lean):9,.0f} fights a second; the party wins {wins / 20_000:.1%}")
    print(f"forecast   {median(ours):9,.0f} fights a second; the party wins {forecast.wins['party'].value:.1%}")
    print(f"{ratio:.0f} times as fast (target: 80)")
    return ratio >= 80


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
            (timed(lambda game=game: game.forecast(100_000, seed=1)) for _ in range(3)), key=lambda run: run[0]
        )
        swinging = sum(1 - fate.drops.value / 2 for fate in forecast.characters.values())
        costs.append((seconds, forecast.rounds.value * swinging * len(forecast.characters)))
    (small, little), (large, much) = costs
    print(f"40 against 40 takes {large / small:.0f} times as long as 4 against 4")
    print(f"attacks made × fighters grow {much / little:.0f} times (target: the time grows no faster)")
    return large / small <= much / little


if __name__ == "__main__":
    sys.exit(not all([speed(), memory(), growth()]))
