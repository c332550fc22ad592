"""50 tables in a fight, each with a Narrator and five players looking on, and one action a second at each.

Run it as `python -m benchmarks.club_night [--workers N] [--tables N] [--no-forecasts]`. Each viewer acts as a page
does: it opens the table, follows its stream, and if it is the Narrator's asks for a forecast after each change. Exits 1
on any error, if the 95th percentile is past 100 ms for actions, or for screens past 300 ms (600 on PostgreSQL), or past
300 MB a worker. Without forecasts, and so without Numba, a worker may hold 142 MB.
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

from benchmarks.support.fights import wait_for_the_compiler
from benchmarks.support.timing import processor_seconds
from tests.support.web.servers import Server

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
from soterion.web.server.data_folder import data_folder
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])):
    from soterion.formats.files.scene import read_scene
    from soterion.packs.loading import built_in
    from soterion.web.home import new_tables
    from soterion.web.auth import tokens
    from soterion.web.auth import seats
    from soterion.web.storage import tables
    scene = read_scene(json.loads(sys.argv[1]), built_in())
    for _ in range(int(sys.argv[2])):
        campaign = new_tables.start_table(scene)
        names = [None, *seats.party(tables.open_table(campaign.id)).values()]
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
        whole = b""
        while more := await self.chunk():
            whole += more
        return whole

    async def chunk(self):
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]


class Night:
    def __init__(self, port, forecasting):
        self.forecasting = forecasting
        self.port, self.sent, self.answered, self.shown = port, {}, [], []
        self.forecasts = self.pushed = 0

    async def forecast(self, table, cookie, changed):
        panel = Line(self.port, f"{cookie}\r\nHX-Request: true")
        while await changed.wait():
            changed.clear()
            answer = await panel.ask("GET", f"/tables/{table}/forecast/panel")
            self.forecasts += b"fights" in answer

    async def look_on(self, table, name, token, ready):
        area = "play" if name else "tables"
        cookie, changed = f"Cookie: soterion-{area}-{table}.0000={token}", asyncio.Event()
        line = Line(self.port, cookie)
        page = (await line.ask("GET", f"/{area}/{table}/")).decode()
        version, last = (
            re.search(r'name="screen"\s+content="(\w+)"', page)[1],
            int(re.search(r'data-last="(\d+)"', page)[1]),
        )
        line.header += "\r\nAccept: text/event-stream"
        await line.send("GET", f"/{area}/{table}/?version={version}&after={last}")
        ready.release()
        async with asyncio.TaskGroup() as group:
            if self.forecasting and not name:
                group.create_task(self.forecast(table, cookie, changed))
            while event := await line.chunk():
                if event.startswith(b"event: update"):
                    update = json.loads(event.partition(b"data: ")[2])
                    assert update["since"] == version
                    version = update["version"]
                    numbers = re.findall(r'data-number="(\d+)"', update["entries"])
                    self.shown += [perf_counter() - self.sent[table, int(number)] for number in numbers]
                    self.pushed += len(event)
                    if numbers:
                        changed.set()
        raise AssertionError("a stream ended")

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
        ready, (first, [(_, token), *_]) = asyncio.Semaphore(0), tables[0]
        if self.forecasting:  # The first table to open has the server load Numba.
            await Line(self.port, f"Cookie: soterion-tables-{first}.0000={token}").ask(
                "GET", f"/tables/{first}/forecast/panel"
            )
        async with asyncio.TaskGroup() as group:
            viewers = [group.create_task(self.look_on(table, *key, ready)) for table, keys in tables for key in keys]
            for _ in viewers:
                await ready.acquire()
            start, before = perf_counter() + 2, processor_seconds(server)
            await asyncio.gather(
                *(
                    self.narrate(table, keys[0][1], start + at / len(tables), seconds)
                    for at, (table, keys) in enumerate(tables)
                )
            )
            while len(self.shown) < 6 * len(self.answered) and perf_counter() < start + seconds + 30:
                await asyncio.sleep(0.1)
            self.processor = processor_seconds(server) - before
            megabytes = sum(each.memory_info().rss for each in server.processes()) / 1e6
            for each in viewers:
                each.cancel()
        return megabytes


def slowest(seconds):
    return quantiles(seconds, n=20)[-1]


def spread(seconds):
    return f"median {1000 * median(seconds):4.0f} ms, 95th percentile {1000 * slowest(seconds):4.0f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--workers", default="1")
    parser.add_argument("--tables", default="50")
    parser.add_argument("--seconds", type=int, default=30)
    parser.add_argument("--no-forecasts", action="store_true")
    options = parser.parse_args()
    wait_for_the_compiler()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder, "--workers", options.workers, database=os.environ.get("DATABASE_URL"))
        made = subprocess.check_output(
            [sys.executable, "-c", SET_UP, json.dumps(SCENE), options.tables], env=server.env
        )
        with server:
            night = Night(server.port, not options.no_forecasts)
            megabytes = asyncio.run(
                night.run([json.loads(line) for line in made.splitlines()], options.seconds, server)
            )
    actions, target = len(night.answered), 0.6 if os.environ.get("DATABASE_URL") else 0.3
    unseen, memory = 6 * actions - len(night.shown), (142 if options.no_forecasts else 300) * int(options.workers)
    print(f"{actions} actions answered: {spread(night.answered)} (target: 100 ms)")
    print(f"on the viewers' screens: {spread(night.shown)} (target: {1000 * target:.0f} ms); {unseen} never arrived")
    print(f"the server holds {megabytes:.0f} MB (target: {memory})")
    print(f"an action costs {1000 * night.processor / actions:.1f} ms of processor time, with all that follows it")
    print(f"a viewer is sent {night.pushed / (6 * actions):,.0f} bytes an action; {night.forecasts} forecasts were run")
    sys.exit(bool(unseen or slowest(night.answered) > 0.1 or slowest(night.shown) > target or megabytes > memory))
