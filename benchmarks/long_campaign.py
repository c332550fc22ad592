"""A table with 1,000 pages and 100,000 entries, beside a new one. Exits 1 if a target is missed.

An action and the table's page may take 1.5 times as long, and a search 20 times as long as an action on the new table.
The new table has played one page of log, so that both draw the same. Run it as `python -m benchmarks.long_campaign`,
with `postgres` after it for the PostgreSQL that the tests use.
"""

import json
import random
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.support.timing import LOOP, jobs, milliseconds
from tests.support.web.servers import Table, server_on

PAGES, ENTRIES, NEW_ENTRIES = 1_000, 100_000, 40
TARGET, SEARCH_TARGET = 1.5, 20
RUNS, SEARCH_RUNS = 200, 20
rng = random.Random(0)
WORDS = ["".join(rng.choices("abcdefghijklmnoprstuvwy", k=rng.randrange(3, 10))) for _ in range(5_000)]
SEARCHES = {
    "a word that is everywhere": "ann",
    "a word of a few": WORDS[0],
    "a word of none": "xyzzyq",
    "two common words, never together": "ogre bluff",
}


def prose(words):
    return " ".join(rng.choices(WORDS, k=words))


def campaign(server, entries, pages):
    """Every note is different, and a page has 400 words, of which 50 are the Narrator's. Half are shown."""
    file = server.folder / "log.jsonl"
    server.run("table", "export", Table(server, LOOP).id, file)
    heading, *lines = file.read_text().splitlines()
    lines = (line.replace("Dusk falls.", prose(12)) for line in islice(cycle(lines), entries))
    file.write_text("\n".join([json.dumps(json.loads(heading) | {"entries": entries}), *lines]))
    table = Table.existing(server, server.answer("table", "import", file))
    table.tokens["Ann"] = server.answer("table", "link", table.id, "--seat", "Ann")["token"]
    for count in range(pages):
        text = "\n\n".join(["[[Ann]]", *(prose(50) for _ in range(7)), f"::: narrator\n{prose(50)}\n:::"])
        page = table.request("POST", "/pages", json={"title": prose(3), "text": text}).raise_for_status().json()
        if count % 2:
            table.request("POST", f"/pages/{page['id']}/readers", json={"to": "everyone"}).raise_for_status()
    return table


def side_by_side(runs, *work):
    return map(median, zip(*([milliseconds(job) for job in work] for _ in range(runs)), strict=True))


def fetch(client, address):
    client.get(address).raise_for_status()


if __name__ == "__main__":
    missed, kind = False, sys.argv[1] if sys.argv[1:] else "sqlite"
    with tempfile.TemporaryDirectory() as folder, server_on(kind, Path(folder)) as server, server, ExitStack() as stack:
        long = campaign(server, ENTRIES, PAGES)
        on_new, on_long = jobs(campaign(server, NEW_ENTRIES, 0), stack), jobs(long, stack)
        for what in ("the Narrator's page", "a player's page", "an action"):
            new, old = side_by_side(RUNS, on_new[what], on_long[what])
            missed |= old > TARGET * new
            print(f"{what:20} {new:5.1f} ms, and {old:5.1f} ms in the long campaign: {old / new:.2f} times")
        for player, area in ((None, "tables"), ("Ann", "play")):
            stack.callback((client := long.browser(player)).close)
            for what, words in SEARCHES.items():
                search = partial(fetch, client, f"/{area}/{long.id}/journal/search?q={words}")
                action, took = side_by_side(SEARCH_RUNS, on_new["an action"], search)
                missed |= took > SEARCH_TARGET * action
                print(f"{player or 'The Narrator'} seeks {what}: {took:.1f} ms, {took / action:.1f} times an action")
    sys.exit(missed)
