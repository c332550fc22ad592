"""How `best` does beside each plain tactic. Exits 1 if it falls short beyond the error in any scene.

Run it as `python -m benchmarks.tactics [SCENES [FIGHTS]]`. The party tries each tactic against foes who play `best`.
"""

import sys
import tomllib
from collections import defaultdict
from math import hypot
from operator import attrgetter
from random import Random
from statistics import fmean

from benchmarks.support.fights import AMBUSH, EXAMPLE_PACK, HEDGE_FIGHT, opened, wait_for_the_compiler
from soterion.forecast.simulation import Simulation
from soterion.formats.files.scene import read_scene
from soterion.packs.loading import open_book
from tests.support.random_fights import some_scene

SCENES, FIGHTS = 250, 10_000
PLAIN = ("first-standing", "weakest-first", "random")
EXAMPLES = "the examples"
FOES = [{"tier": each} for each in ("average", "difficult", "hard")]
FOES += [{"creature": each} for each in ("bramble creeper", "quillback", "bog toad", "dusk moth")]
ROOMS = {"width_ft": 120, "height_ft": 60, "fog": False, "walls": [[[60, 0], [60, 25]], [[60, 35], [60, 60]]]}


def from_the_example_pack(seed, on_a_map=False):
    """Some of the examples' heroes, against instant foes and the example pack's creatures."""
    random = Random(seed)
    heroes = [who for file in (AMBUSH, HEDGE_FIGHT) for who in tomllib.loads(file.read_text("utf-8"))["characters"][:4]]
    party = [who | {"name": f"P{at}"} for at, who in enumerate(random.sample(heroes, random.randint(2, 5)))]
    foes = [random.choice(FOES) | {"name": f"F{at}", "side": "foes"} for at in range(len(party) + random.randint(0, 2))]
    for side, west in ((party, 2.5), (foes, 72.5)) if on_a_map else ():
        for who, square in zip(side, random.sample(range(9 * 12), len(side)), strict=True):
            who["at"] = [west + 5 * (square % 9), 2.5 + 5 * (square // 9)]
    ground = {"map": ROOMS | ({} if seed % 2 else {"walls": []})} if on_a_map else {}
    book = open_book([EXAMPLE_PACK])
    return read_scene({"characters": party + foes} | ground, book).table, book


def scenes(count):
    """By kind."""
    for game in map(opened, (AMBUSH, HEDGE_FIGHT)):
        yield EXAMPLES, game._table, game._book
    for seed in range(count):
        yield EXAMPLES, *from_the_example_pack(seed)
        if seed % 2 == 0:
            yield f"{EXAMPLES} on a map", *from_the_example_pack(seed // 2, on_a_map=True)
        table, book, sides = some_scene(seed, with_a_pack=seed % 2, on_a_map=seed % 5 == 0)
        where = "on a map" if table.map else f"{len(sides)} sides"
        yield f"random sheets, packs and rulings, {where}", table, book


def gain(table, book, seed, fights):
    """The points by which `best` beats the best plain tactic, and the error of that."""
    runs = (Simulation(table, book, tactics={"": "best", "party": each}).run(fights, seed) for each in ("best", *PLAIN))
    best, *plain = (each.wins["party"] for each in runs)
    rival = max(plain, key=attrgetter("value"))
    return 100 * (best.value - rival.value), 100 * hypot(best.spread, rival.spread)


if __name__ == "__main__":
    wait_for_the_compiler()
    gains, shortfalls = defaultdict(list), defaultdict(list)
    count, fights = (*map(int, sys.argv[1:]), *(SCENES, FIGHTS)[len(sys.argv) - 1 :])
    for kind, table, book in scenes(count):
        points, error = gain(table, book, 1, fights)
        gains[kind].append(points)
        # Among so many scenes, some would fall short by chance, so those that do are played again on other dice.
        if -points > error and sum(again := gain(table, book, 2, fights)) < 0:
            shortfalls[kind].append(round(-again[0], 1))
    for kind, each in gains.items():
        print(f"{len(each)} scenes from {kind}: best gains {fmean(each):.1f} points on the best plain tactic for each")
        print(f"  it falls short beyond the error on {len(shortfalls[kind])}, by {sorted(shortfalls[kind])}")
    sys.exit(any(shortfalls.values()))
