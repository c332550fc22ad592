"""How long one table's actions take while another table does something heavy, and how much memory the server needs.

Run it as `python -m benchmarks.stalls [LOAD ...]`. Each load gets a new server. An action is timed from when it was
due, so a freeze counts against all that it holds up. Exits 1 if a load misses a target.
"""

import argparse
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import count, cycle, islice
from statistics import quantiles
from threading import Event

import httpx
import psutil
from PIL import Image

from benchmarks.support.generated_map import HALL, HEIGHT_FT, WIDTH_FT, plan
from tests.support.web.servers import Server, Table

TIMES, SERVER_MB, CHILDREN_MB = 5, 600, 1_000
EVERY = 0.05  # seconds between the other table's actions
SHORTEST, LONGEST = 3, 180  # seconds: a quick load is repeated, and a slow one is given up
PARTY = {"characters": [{"name": "Ann", "skills": {"bluff": 4}}, {"name": "Bo"}]}


def painting(size):
    """Grainy enough to cost what a real picture does, and within the limit on bytes."""
    patch = Image.merge("RGB", [Image.effect_noise((125, 125), 40).resize((500, 500)) for _ in "RGB"])
    whole = Image.new("RGB", size)
    for x in range(0, whole.width, patch.width):
        for y in range(0, whole.height, patch.height):
            whole.paste(patch, (x, y))
    whole.save(file := BytesIO(), "PNG")
    return file.getvalue()


def patient(table, player=None):
    client = table.browser(player)
    client.timeout, client.headers["HX-Request"] = LONGEST, "true"
    table.http.timeout = LONGEST
    return client


# Each load prepares a table, and returns the jobs that are then run at once.


def markdown(server):
    """a seat saves [[x]] and 24,000 ![ in a loop"""
    table, numbers = Table(server, PARTY), count()
    table.http.timeout = LONGEST
    page = table.request("POST", "/pages", player="Ann", json={"title": "Notes"}).raise_for_status().json()

    def save():
        edit = {"old_text": page["text"], "text": f"{next(numbers)} [[x]]" + "![" * 24_000}
        page.update(table.request("PATCH", f"/pages/{page['id']}", player="Ann", json=edit).raise_for_status().json())

    return [save]


def correction(server):
    """a correction behind 480 moves under fog"""
    (x, y), amounts = HALL, cycle((2, 1))
    # Through the doorways of three rooms and back, so that the party keeps seeing new ground.
    way = [(x + feet, y) for feet in (*range(5, 120, 5), *range(120, -80, -5), *range(-80, 5, 5))]
    actions = [
        {"do": "add-map", "width_ft": WIDTH_FT, "height_ft": HEIGHT_FT, "walls": plan()[0], "show": False, "fog": True},
        {"do": "place", "target": "Ann", "at": HALL, "map": "Blank grid"},
        {"do": "show-map", "map": "Blank grid"},
        {"do": "damage", "target": "Bo", "amount": 1, "id": "early"},
        *({"do": "move", "actor": "Ann", "to": place} for place in islice(cycle(way), 480)),
    ]
    table = Table(server, PARTY)
    table.http.timeout = LONGEST
    for action in actions:
        table.play(**action)
    return [lambda: table.play("amend", of="early", set={"amount": next(amounts)})]


def scene_picture(server):
    """four fetches of a 3,190 × 30,000 scene picture"""
    table = Table(server, PARTY)
    table.play("add-scene", name="Tower")
    narrator, scene = patient(table), table.get("/scenes")["scenes"][0]["id"]
    file = {"file": ("tower.png", painting((3_190, 30_000)))}
    narrator.post(f"/tables/{table.id}/prepare/{scene}/picture", files=file).raise_for_status()
    address = f"/tables/{table.id}/scene-picture?picture={table.get('/scenes')['scenes'][0]['picture']}"
    return [lambda: narrator.get(address).raise_for_status()] * 4


def pdf(server):
    """the PDF of 1,000 long notes"""
    words = "The lantern gutters, and something moves beyond the bridge. " * 166
    table = Table(server, PARTY)
    for number in range(1_000):  # Typst lays out equal notes only once
        table.play("note", text=f"{number}. {words}")
    seat = patient(table, "Ann")
    return [lambda: seat.get(f"/play/{table.id}/evening.pdf").raise_for_status()]


def uploads(server):
    """four uploads of a 100-megapixel PNG"""
    table, file = Table(server, PARTY), {"file": ("plain.png", painting((10_000, 10_000)))}
    narrator, seat = patient(table), patient(table, "Ann")

    def send(client, address):
        client.post(address, files=file).raise_for_status()

    as_map = partial(send, narrator, f"/tables/{table.id}/maps/upload")
    return [as_map, as_map, *(partial(send, seat, f"/play/{table.id}/{to}") for to in ("portrait", "journal/upload"))]


LOADS = {each.__name__.replace("_", "-"): each for each in (markdown, correction, scene_picture, pdf, uploads)}


def action_times(table, goes_on):
    """In milliseconds. Those that are overdue when the load ends are played too."""
    times, start = [], time.monotonic()
    ended = start + LONGEST
    while (due := start + EVERY * len(times)) < ended:
        time.sleep(max(0, due - time.monotonic()))
        table.play("check", actor="Ann", skill="bluff")
        times.append(1000 * (time.monotonic() - due))
        if not goes_on():
            ended = min(ended, time.monotonic())
    return times


def peak_megabytes(server, stop):
    """Of the server, and of all its child processes together."""
    own = children = 0
    while not stop.wait(0.05):
        with suppress(psutil.Error):
            first, *rest = (each.memory_info().rss / 1e6 for each in server.processes())
            own, children = max(own, first), max(children, sum(rest))
    return own, children


def repeat(job, until):
    job()
    while time.monotonic() < until:
        job()
        time.sleep(EVERY)


def slow_end(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def measure(load):
    """Returns each finding, and whether it meets its target."""
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, ThreadPoolExecutor(8) as threads:
        other, jobs, stop = Table(server, PARTY), load(server), Event()
        other.play("check", actor="Ann", skill="bluff")
        quiet_until = time.monotonic() + SHORTEST
        usual = slow_end(action_times(other, lambda: time.monotonic() < quiet_until))
        memory, start = threads.submit(peak_megabytes, server, stop), time.monotonic()
        running = [threads.submit(repeat, job, start + SHORTEST) for job in jobs]
        try:
            times = action_times(other, lambda: not all(each.done() for each in running))
            for each in running:
                each.result()
        except (AssertionError, httpx.HTTPError) as error:
            return {f"a request failed: {error}": False}
        finally:
            stop.set()
        (own, children), during = memory.result(), slow_end(times)
    return {
        f"95% of {len(times)} actions within {during:.0f} ms (slowest {max(times):.0f}), against {usual:.0f} as usual: "
        f"{during / usual:.1f} times (at most {TIMES})": during <= TIMES * usual,
        f"the server {own:.0f} MB (under {SERVER_MB})": own < SERVER_MB,
        f"its child processes {children:.0f} MB (under {CHILDREN_MB:,})": children < CHILDREN_MB,
    }


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("loads", nargs="*", metavar="LOAD", help=f"any of {', '.join(LOADS)}; by default, all")
    names = parser.parse_args().loads or [*LOADS]
    if unknown := set(names) - set(LOADS):
        parser.error(f"there is no load called {unknown.pop()}")
    missed = False
    for name in names:
        print(f"{name}: {LOADS[name].__doc__}", flush=True)
        for line, met in measure(LOADS[name]).items():
            print(f"  {line}" + ("" if met else ": MISSED"), flush=True)
            missed |= not met
    sys.exit(missed)


if __name__ == "__main__":
    main()
