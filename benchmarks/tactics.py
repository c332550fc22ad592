"""Whether `best` does at least as well as each plain tactic. Exits 1 if it falls short on any scene, beyond the error.

Run it as `python -m benchmarks.tactics [SCENES]`. The party tries each tactic against foes who play `best`.
"""

import sys
from math import hypot
from statistics import fmean

from benchmarks.forecast import AMBUSH, HEDGE_FIGHT, opened, wait_for_the_compiler
from soterion.forecast.simulation import Simulation
from tests.forecast.random_fights import some_scene

FIGHTS = 10_000
PLAIN = ("first-standing", "weakest-first", "random")


def scenes(count):
    for file in (AMBUSH, HEDGE_FIGHT):
        game = opened(file)
        yield file.name, game._table, game._book
    for seed in range(count):
        yield f"seed {seed}", *some_scene(seed, with_a_pack=seed % 2, on_a_map=seed % 5 == 0)[:2]


def wins(table, book, tactic):
    return Simulation(table, book, tactics={"": "best", "party": tactic}).run(FIGHTS, 1).wins["party"]


if __name__ == "__main__":
    wait_for_the_compiler()
    gains, short = [], []
    for name, table, book in scenes(int(sys.argv[1]) if sys.argv[1:] else 200):
        best, plain = wins(table, book, "best"), {tactic: wins(table, book, tactic) for tactic in PLAIN}
        rival = max(plain, key=lambda tactic: plain[tactic].value)
        gains.append(best.value - plain[rival].value)
        if -gains[-1] > hypot(best.spread, plain[rival].spread):
            short.append(f"{name}: best {best.percent}, {rival} {plain[rival].percent}")
    print(*short, sep="\n")
    print(f"on {len(gains)} scenes, best wins {100 * fmean(gains):.1f} points more than the best plain tactic for each")
    print(
        f"it falls short beyond the error on {len(short)}, by at most {-100 * min(gains):.1f} points (target: on none)"
    )
    sys.exit(bool(short))
