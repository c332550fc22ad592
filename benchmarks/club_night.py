"""50 tables in a fight, each with a Narrator and five players looking on, and one action a second at each.

Run it as `python -m benchmarks.club_night [--workers N] [--tables N]`. Exits 1 on any error, if the 95th percentile of
actions is past 100 ms, or past 400 MB. Each viewer acts as a page does: it listens, and fetches its view on a change.
"""

import argparse
import asyncio
import json
import os
import re
import subprocess
import sys
import tempfile
from statistics import median, quantiles
from time import perf_counter

from tests.serving import Server

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eli"]
HERO = {
    "health_pool": 90,
    "skills": {"axes": 8, "defense": 5, "spot": 4},
    "weapons": ["hand axe"],
    "armor": ["leather"],
}
SCENE = {
    "characters": [
        *(HERO | {"name": name} for name in PLAYERS),
        {"name": "Raider", "side": "raiders", "tier": "average", "health_pool": 90, "count": 4},
    ],
    "actions": [{"do": "start-fight"}],
}
SET_UP = """
import json, os, pathlib, sys
from soterion.web.server.folder import data_folder
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])):
    from soterion.formats.scenes import read_scene
    from soterion.packs.loading import built_in
    from soterion.web.storage import new_tables
    from soterion.web.auth import tokens
    from soterion.web.auth import seats
    from soterion.web.storage import campaigns
    scene = read_scene(json.loads(sys.argv[1]), built_in())
    for _ in range(int(sys.argv[2])):
        campaign = new_tables.start_table(scene)
        names = [None, *seats.party(campaigns.open_table(campaign.id)).values()]
        print(json.dumps([campaign.id, [[name, tokens.issue(campaign, name)] for name in names]]))
"""


class Line:
    """One kept-alive connection. A full HTTP client would take more of the two cores than the server does."""

    def __init__(self, port, header):
        self.port, self.header, self.writer = port, header, None

    async def send(self, method, path, body=b""):
        if not self.writer or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{method} {path} HTTP/1.1\r\nHost: x\r\n{self.header}\r\nContent-Length: {len(body)}\r\n\r\n"
        self.writer.write(head.encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head
        return head

    async def ask(self, method, path, body=b""):
        head = await self.send(method, path, body)
        if length := re.search(rb"content-length: (\d+)", head, re.IGNORECASE):
            return await self.reader.readexactly(int(length[1]))
        return (await self.reader.readuntil(b"\r\n0\r\n\r\n")).partition(b"\r\n")[2][:-7]


class Night:
    def __init__(self, port):
        self.port, self.sent, self.answered, self.shown = port, {}, [], []

    async def look_on(self, table, name, token, ready):
        area = "play" if name else "tables"
        cookie = f"Cookie: soterion-{area}-{table}={token}\r\nHX-Request: true"
        stream, page = Line(self.port, cookie), Line(self.port, cookie)
        changed, drawn, last = asyncio.Event(), asyncio.Event(), 0

        async def listen():
            await stream.send("GET", f"/{area}/{table}/stream")
            while await stream.reader.readuntil(b"changed"):
                changed.set()

        async def forecast():
            panel = Line(self.port, cookie)
            while await drawn.wait():
                drawn.clear()
                await panel.ask("GET", f"/tables/{table}/forecast/panel")

        async with asyncio.TaskGroup() as group:
            group.create_task(listen())
            if not name:
                group.create_task(forecast())
            while await changed.wait():
                changed.clear()
                view = await page.ask("GET", f"/{area}/{table}/live?after={last}")
                before, last = last, int(re.search(rb'data-last="(\d+)"', view)[1])
                self.shown += [perf_counter() - self.sent[table, n] for n in range(max(before, 1) + 1, last + 1)]
                drawn.set() if before else ready.release()

    async def narrate(self, table, token, start, seconds):
        api, path = Line(self.port, f"Authorization: Bearer {token}"), f"/api/v1/tables/{table}"
        actor = json.loads(await api.ask("GET", path))["next"]["actor"]
        for second in range(seconds):
            # Timed from when it was due, so that a slow answer cannot hide the next one's wait.
            await asyncio.sleep((due := start + second) - perf_counter())
            attack = {
                "dice": [2, 3, 3],  # light blows, so that the fight lasts
                "do": "attack",
                "actor": actor,
                "target": f"Raider {second % 4 + 1}" if actor in PLAYERS else PLAYERS[second % 5],
                "id": str(second),
            }
            self.sent[table, second + 2] = due
            actor = json.loads(await api.ask("POST", f"{path}/actions", json.dumps(attack).encode()))["next"]["actor"]
            self.answered.append(perf_counter() - due)

    async def run(self, tables, seconds, server):
        ready = asyncio.Semaphore(0)
        async with asyncio.TaskGroup() as group:
            viewers = [group.create_task(self.look_on(table, *key, ready)) for table, keys in tables for key in keys]
            for _ in viewers:
                await ready.acquire()
            start = perf_counter() + 2
            await asyncio.gather(
                *(
                    self.narrate(table, keys[0][1], start + at / len(tables), seconds)
                    for at, (table, keys) in enumerate(tables)
                )
            )
            while len(self.shown) < 6 * len(self.answered) and perf_counter() < start + seconds + 30:
                await asyncio.sleep(0.1)
            megabytes = sum(each.memory_info().rss for each in server.processes()) / 1e6
            for each in viewers:
                each.cancel()
        return megabytes


def spread(seconds):
    return f"median {1000 * median(seconds):4.0f} ms, 95th percentile {1000 * quantiles(seconds, n=20)[-1]:4.0f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--workers", default="1")
    parser.add_argument("--tables", default="50")
    parser.add_argument("--seconds", type=int, default=30)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--workers", options.workers, database=os.environ.get("DATABASE_URL"))
        made = subprocess.check_output(
            [sys.executable, "-c", SET_UP, json.dumps(SCENE), options.tables], env=server.env
        )
        with server:
            night = Night(server.port)
            megabytes = asyncio.run(
                night.run([json.loads(line) for line in made.splitlines()], options.seconds, server)
            )
    unseen = 6 * len(night.answered) - len(night.shown)
    print(f"{len(night.answered)} actions answered: {spread(night.answered)} (target: 100 ms)")
    print(f"on the viewers' screens: {spread(night.shown)}; {unseen} never arrived")
    print(f"the server holds {megabytes:.0f} MB (target: under 400)")
    sys.exit(bool(unseen or quantiles(night.answered, n=20)[-1] > 0.1 or megabytes >= 400))
