"""`soterion play` on 10,000 actions beside 1,000, and a year of days beside ten. Exits 1 if either misses its goal."""

import json
import os
import sys
import tempfile
import tomllib
import tracemalloc
from contextlib import redirect_stdout
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from time import process_time

from soterion.cli.play import play
from soterion.game import Game

YEAR_TARGET = 1.5
TARGET = 12
RUNS = 3
SHORT, LONG = 1_000, 10_000
EVENING = tomllib.loads((Path(__file__).resolve().parents[1] / "examples" / "evening.toml").read_text("utf-8"))
# Puts the cast back by playing on and not by undoing, so that the history keeps growing.
AFRESH = [
    {"do": "dismiss", "targets": [who["name"] for who in EVENING["characters"]], "device": "Needle trap"},
    {"do": "join", "characters": EVENING["characters"]},
]


def write_scene(folder, length):
    scene = Path(folder, f"{length}.json")
    scene.write_text(json.dumps(EVENING | {"actions": list(islice(cycle(EVENING["actions"] + AFRESH), length))}))
    return scene


def seconds(scene):
    """A refused action raises, so none is counted as played."""
    with Path(os.devnull).open("w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        start = process_time()
        play(scene, as_json=True)
        return process_time() - start


def megabytes(scene):
    tracemalloc.start()
    seconds(scene)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def time_days(days):
    """A party of six, hurt and with a job, work or neither, lives through so many days in one action."""
    crafter = {"skills": {"craft/bowyer": 8}, "gear": ["good crafting kit"], "purse": 400, "health_pool": 90}
    game = Game([{"name": f"Hero {at}", **crafter} for at in range(6)], seed=1)
    game.play({"do": "damage", "targets": list(game.characters), "amount": 80})
    for name in list(game.characters)[:4]:
        game.play({"do": "work", "actor": name, "skill": "craft/bowyer"})
    game.play({"do": "craft", "actor": "Hero 0", "item": "short bow"})
    start = process_time()
    game.play({"do": "pass-days", "days": days})
    return process_time() - start


def compare_days():
    ten, year = map(median, zip(*((time_days(10), time_days(365)) for _ in range(30)), strict=True))
    print(f"10 days {1000 * ten:.1f} ms, a year {1000 * year:.1f} ms: ratio {year / ten:.2f}")
    print(f"target: at most {YEAR_TARGET}")
    return year / ten


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        scenes = [write_scene(folder, length) for length in (SHORT, LONG)]
        seconds(scenes[0])  # Loading the modules and the book would flatter the ratio.
        runs = [[seconds(scene) for scene in scenes] for _ in range(RUNS)]
        figures = {"s": [median(times) for times in zip(*runs, strict=True)], "MB": [megabytes(s) for s in scenes]}
    for unit, (short, long) in figures.items():
        print(
            f"{SHORT:,} actions {short:6.2f} {unit:2}  {LONG:,} actions {long:6.2f} {unit:2}  ratio {long / short:.1f}"
        )
    print(f"target: at most {TARGET}")
    sys.exit(compare_days() > YEAR_TARGET or any(long > TARGET * short for short, long in figures.values()))
