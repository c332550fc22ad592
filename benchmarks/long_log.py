"""Acting on and opening a table with 100,000 entries in its log, beside one with 1,000. Exits 1 past twice the time.

Run it as `python -m benchmarks.long_log`.
"""

import json
import sys
import tempfile
from contextlib import ExitStack
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from benchmarks.support.timing import LOOP, jobs, milliseconds
from tests.support.web.servers import Server, Table

TARGET = 2
RUNS = 200
LENGTHS = (1_000, 100_000)


def long_table(server, length):
    file = server.folder / "log.jsonl"
    server.run("table", "export", Table(server, LOOP).id, file)
    heading, *entries = file.read_text().splitlines()
    file.write_text("\n".join([json.dumps(json.loads(heading) | {"entries": length}), *islice(cycle(entries), length)]))
    start = perf_counter()
    table = Table.existing(server, server.answer("table", "import", file))
    print(
        f"{length:,} entries: {file.stat().st_size / 1e6:.0f} MB exported, imported in {perf_counter() - start:.0f} s"
    )
    table.tokens["Ann"] = server.answer("table", "link", table.id, "--seat", "Ann")["token"]
    return table


if __name__ == "__main__":
    ratios = []
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running, ExitStack() as stack:
        both = [jobs(table, stack) for table in [long_table(running, length) for length in LENGTHS]]
        for what in both[0]:
            short, long = map(
                median, zip(*([milliseconds(each[what]) for each in both] for _ in range(RUNS)), strict=True)
            )
            ratios.append(long / short)
            print(f"{what:20} {short:5.1f} ms, and {long:5.1f} ms with the long log: {long / short:.2f} times")
    sys.exit(max(ratios) > TARGET)
