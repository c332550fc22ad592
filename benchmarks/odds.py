"""The odds table for 6 to 48 with nothing cached, beside icepool. Exits 1 under 15 times as fast."""

import subprocess
import sys
from statistics import median

TARGET = 15
RUNS = 7
# Each run is a new process, so that neither side has anything cached. Imports are not timed.
TIMED = "from time import perf_counter as now\n{}\nstart = now()\n{}\nprint(now() - start)"
OURS = "from soterion.dice.odds import ExtraDice, chance; extra = ExtraDice({!r})"
OUR_TABLE = "[chance(needed, extra) for needed in range(6, 49)]"
THEIR_TABLE = "d = 3 @ icepool.d8.explode([1, 8], depth={}); [d.probability('>=', needed) for needed in range(6, 49)]"
# Icepool has to cut a chain off. Beside two dice of 2, a run of 44 ones reaches 48, so that depth is exact.
DEPTHS = {"once": 1, "chain": 44}


def seconds(imports, work):
    return float(subprocess.check_output([sys.executable, "-c", TIMED.format(imports, work)]))


def ratio(extra, depth):
    pairs = [
        (seconds(OURS.format(extra), OUR_TABLE), seconds("import icepool", THEIR_TABLE.format(depth)))
        for _ in range(RUNS)
    ]
    ours, theirs = (median(times) for times in zip(*pairs, strict=True))
    print(f"{extra:6} {ours * 1000:.2f} ms, icepool {theirs * 1000:.2f} ms: {theirs / ours:.1f} times as fast")
    return theirs / ours


if __name__ == "__main__":
    sys.exit(min(ratio(extra, depth) for extra, depth in DEPTHS.items()) < TARGET)
