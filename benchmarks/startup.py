"""`soterion odds` from start to answer, beside importing Typer and pydantic. Exits 1 past twice that."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from statistics import median
from time import perf_counter

TARGET = 2
RUNS = 15
ODDS = [Path(sysconfig.get_path("scripts")) / "soterion", "odds", "--needed", "17"]
BASELINE = [sys.executable, "-c", "import typer, pydantic"]


def seconds(command):
    start = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - start


if __name__ == "__main__":
    # In turns, so that a busy moment slows both. The first pair only warms the caches.
    pairs = [(seconds(ODDS), seconds(BASELINE)) for _ in range(RUNS + 1)][1:]
    odds, baseline = (median(times) for times in zip(*pairs, strict=True))
    print(f"soterion odds --needed 17  {odds * 1000:6.0f} ms")
    print(f"import typer, pydantic     {baseline * 1000:6.0f} ms")
    print(f"ratio {odds / baseline:.2f} (median of {RUNS}; target at most {TARGET})")
    sys.exit(odds > TARGET * baseline)
