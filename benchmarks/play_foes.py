"""A whole fight at the keep on the engine, by Play the foes, against the last release. Exits 1 if it misses its goal.

Run it as `python -m benchmarks.play_foes [FIGHTS]`, in a clone that has the release's commit.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.support.fights import EXAMPLE_PACK, KEEP, ROOT

RELEASE = "b664d04"
GOAL = 5
NOW, BEST, SIMPLE = "now", "the release, with best = true", "the release, walking up and striking"


def write_keep(folder):
    """Write the keep with the party as one of the Narrator's sides, so that Play the foes plays everyone."""
    scenario = json.loads(KEEP.read_text("utf-8"))
    scenario["characters"] = [{"side": "heroes"} | who for who in scenario["characters"]]
    (file := folder / "keep.json").write_text(json.dumps(scenario))
    return file


def time_fight(source, scenario, seed, **fields):
    script, action = ROOT / "benchmarks" / "support" / "whole_fight.py", json.dumps({"do": "play-foes"} | fields)
    command = [sys.executable, "-P", script, scenario, EXAMPLE_PACK, str(seed), action]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(source / "src")}, text=True)
    return tuple(map(float, printed.split()))


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        release, runs = Path(name), {NOW: [], BEST: [], SIMPLE: []}
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
        keep = write_keep(release)
        for seed in range(int(sys.argv[1]) if sys.argv[1:] else 7):
            runs[NOW].append(time_fight(ROOT, keep, seed))
            runs[BEST].append(time_fight(release, keep, seed, best=True))
            runs[SIMPLE].append(time_fight(release, keep, seed))
    seconds, rolls = ({what: fmean(run[at] for run in each) for what, each in runs.items()} for at in (0, 1))
    for what in runs:
        ratio = seconds[what] / seconds[NOW]
        per_roll = ratio * rolls[NOW] / rolls[what]
        beside = f"; now is {ratio:.1f} times as fast, and {per_roll:.1f} times by the roll" * (what != NOW)
        print(f"{what}: {1000 * seconds[what]:.0f} ms and {rolls[what]:.0f} rolls a fight{beside}")
    sys.exit(seconds[BEST] < GOAL * seconds[NOW])
