"""A fight of 4 against 12 under fog, on a real server, with the Narrator's and four players' pages open in Chromium.

It is fought on a painted map, and by torchlight in a generated dungeon. Run it as
`python -m benchmarks.maps.battle_map [--only painted|dungeon] [--file MAP --at X Y]`. Exits 1 if it misses a target.
Processor time is the server's: for an action and its pushes, and then with all that the pages fetch after it. The
forecast is left out, as it would flatter the move.
"""

import argparse
import math
import random
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import pairwise, product
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.support.generated_dungeon import darken, generate_dungeon
from benchmarks.support.generated_map import HALL, generated_map
from benchmarks.support.timing import processor_seconds
from soterion.formats.imports.universal_vtt import read_universal_vtt
from soterion.space.routes import route
from soterion.space.walls import Walls
from tests.support.web.board import ON_SCREEN
from tests.support.web.servers import LAPTOP, PHONE, Server, Table, launch_chromium
from tests.support.web.streams import page_stream

HEROES, FOES = ["Ann", "Bob", "Cy", "Dee"], [f"Raider {n}" for n in range(1, 13)]
_COSTED = 12  # of the moves; waiting for five pages after each is slow
HERO = {"health_pool": 90, "skills": {"axes": 8, "defense": 5}, "weapons": ["hand axe"], "armor": ["leather"]}
SCENE = {
    "characters": [
        *(HERO | {"name": name, "gear": ["torch"]} for name in HEROES),
        {"name": "Raider", "side": "raiders", "tier": "average", "health_pool": 90, "count": 12},
    ]
}
# Both pages read one machine's clock. A token's label tells its place.
WATCH = """() => {
    addEventListener("pointerup", () => (window.released = Date.now()), true);
    const label = () => document.querySelector(".board [aria-label^='Ann,']")?.ariaLabel;
    let shown = label();
    const watcher = new MutationObserver(() => {
        if (shown !== (shown = label())) requestAnimationFrame(() => (window.moved = Date.now()));
    });
    watcher.observe(document.querySelector(".board"), { subtree: true, attributeFilter: ["aria-label"] });
}"""
# A token that is let go outside the board goes back, so every goal must be in view.
FRAME = """async ([x, y]) => {
    const { leaflet, toLatLng } = await (await import(document.querySelector("[src$='/board.js']").src)).boardReady;
    const around = [toLatLng([x - 35, y - 35]), toLatLng([x + 35, y + 35])];
    leaflet.fitBounds(around, { paddingTopLeft: [0, 48], animate: false });
}"""
AWAIT_UPDATE = """() => {
    window.told = false;
    document.addEventListener("updated", () => (window.told = true), { once: true });
}"""
COUNT_FRAMES = """() => {
    window.frameTimes = [];
    requestAnimationFrame(function count(now) { frameTimes.push(now); requestAnimationFrame(count); });
}"""


class Page:
    """A viewer's open page, with its unanswered requests and the bytes that it has been sent."""

    def __init__(self, browser, table, player):
        self.page = browser.new_context(**(PHONE | {"device_scale_factor": 2} if player else LAPTOP)).new_page()
        self.waiting, self.bytes = set(), 0
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        network.send("Network.setBlockedURLs", {"urls": ["*/forecast/*"]})
        network.on("Network.requestWillBeSent", self.asked)
        network.on("Network.loadingFinished", self.answered)
        network.on("Network.loadingFailed", self.answered)
        self.page.goto(f"{table.server.url}/{'seat' if player else 'narrator'}/{table.tokens[player]}")
        self.page.locator(".token").first.wait_for()

    def asked(self, event):
        if "version=" not in event["request"]["url"]:  # the stream never finishes
            self.waiting.add(event["requestId"])

    def answered(self, event):
        self.waiting.discard(event["requestId"])
        self.bytes += event.get("encodedDataLength", 0)

    def point_at(self, place, **options):
        self.page.mouse.move(*self.page.evaluate(ON_SCREEN, place), **options)


def settle(pages):
    quiet, deadline = 0, time.monotonic() + 30
    while quiet < 5:
        assert time.monotonic() < deadline, "a page's request was never answered"
        pages[0].page.wait_for_timeout(50)
        quiet = 0 if any(each.waiting for each in pages) else quiet + 1


def play(table, pages, do, **fields):
    """Returns when every page has been told, and has fetched all that it then needs."""
    for each in pages:
        each.page.evaluate(AWAIT_UPDATE)
    table.play(do, **fields)
    for each in pages:
        each.page.wait_for_function("() => window.told", polling=50)
    if pages:
        settle(pages)
    else:
        time.sleep(0.15)  # for the streams


def squares_near(middle, segments, width_ft, height_ft):
    """The squares within a walk of the middle, nearest first, each with the way to it."""
    walls = Walls(segments)
    squares = ((middle[0] + east, middle[1] + south) for east, south in product(range(-30, 35, 5), repeat=2))
    nearest = sorted(squares, key=lambda at: math.dist(middle, at))
    on_map = (at for at in nearest if 0 < at[0] < width_ft and 0 < at[1] < height_ft)
    ways = {at: route(middle, [at], walls, width_ft, height_ft, 30) for at in on_map}
    return {at: way for at, way in ways.items() if way is not None}


def start_fight(table, squares):
    """Ann stands in the middle and acts first, with Raider 1 beside her."""
    for name, at in zip([HEROES[0], *FOES, *HEROES[1:]], squares, strict=False):
        table.play("place", target=name, at=at)
    assert table.play("start-fight", dice=[8, 7, 6, 5, *[1] * 12])["next"]["actor"] == "Ann"
    return table, squares


def fight_on_picture(server, file, middle):
    found, table = read_universal_vtt(file), Table(server, SCENE)
    sent = table.browser().post(f"/tables/{table.id}/maps/upload", files={"file": ("map.uvtt", file)}, timeout=120)
    sent.raise_for_status()
    table.play("show-map", map="Map")
    segments = [*(wall for run in found.walls for wall in pairwise(run)), *(door[:2] for door in found.doors)]
    return start_fight(table, squares_near(middle, segments, found.width_ft, found.height_ft))


def fight_in_dungeon(server, fields, squares):
    table = Table(server, SCENE | {"map": fields})
    if "lights" in fields:
        table.play("light", actor="Ann", item="torch")
    return start_fight(table, squares)


def processor_ms(table, pages, paths, actions):
    """The mean of each action. Each is undone, so every move is to new ground."""
    spent = dict.fromkeys(actions, 0)
    for path in paths:
        for do in actions:
            fields = {"path": path} if do == "move" else {"target": FOES[0], "dice": [2, 3, 3]}
            before = processor_seconds(table.server)
            play(table, pages, do, actor="Ann", **fields)
            spent[do] += processor_seconds(table.server) - before
            play(table, pages, "undo")
    return {do: 1000 * seconds / len(paths) for do, seconds in spent.items()}


def delays_ms(table, narrator, phone, start, goals):
    """From letting go of a token to the frame in which it moves on another page."""
    for each in narrator, phone:
        each.page.evaluate(WATCH)
    for goal in goals:
        narrator.page.evaluate(FRAME, start)
        narrator.point_at(start)
        narrator.page.mouse.down()
        narrator.point_at(goal, steps=3)
        settle([narrator])
        phone.page.evaluate("window.moved = null")
        narrator.page.mouse.up()
        phone.page.wait_for_function("() => window.moved", polling=100)
        yield phone.page.evaluate("moved") - narrator.page.evaluate("released")
        settle([narrator, phone])
        play(table, [narrator, phone], "undo")


def frames_a_second(narrator, start):
    narrator.point_at(start)
    x, y = narrator.page.evaluate(ON_SCREEN, start)
    narrator.page.mouse.down()
    narrator.page.evaluate(COUNT_FRAMES)
    for n in range(240):
        narrator.page.mouse.move(x + n * math.cos(n / 12), y + n * math.sin(n / 12) / 2)
    times = narrator.page.evaluate("frameTimes")
    return 1000 * (len(times) - 1) / (times[-1] - times[0])


def measure(browser, table, squares, moves, *, on_screen, actions=("move",), costed=_COSTED):
    middle = next(iter(squares))
    goals = random.Random(1).sample([*squares][16:], min(moves, len(squares) - 16))
    paths, found = [squares[goal] for goal in goals[:costed]], {}
    with ExitStack() as streams:
        for player in (None, *HEROES):
            streams.enter_context(page_stream(table, player, early="yes"))
        found["pushed"] = processor_ms(table, [], paths, actions)
    narrator, phone, *others = pages = [Page(browser, table, player) for player in (None, *HEROES[::-1])]
    settle(pages)
    found["bytes"] = max(each.bytes for each in pages[1:])
    found |= processor_ms(table, pages, paths, actions)
    # Real phones would not share the server's cores, so from here three only listen.
    for each in others:
        each.page.context.close()
    if on_screen:
        with ExitStack() as streams:
            for player in HEROES[:3]:
                streams.enter_context(page_stream(table, player, early="yes"))
            found["delays"] = list(delays_ms(table, narrator, phone, middle, goals))
            print("delays in ms:", *found["delays"], file=sys.stderr)
            found["frames"] = frames_a_second(narrator, middle)
    for each in narrator, phone:
        each.page.context.close()
    return found


def judge_screens(found):
    delays, megabytes = found["delays"], found["bytes"] / 1e6
    slow = quantiles(delays, n=20, method="inclusive")[-1]
    return {
        f"on another screen: median {median(delays):.0f} ms, 95th percentile {slow:.0f} (at most 150)": slow <= 150,
        f"a phone's first view is {megabytes:.2f} MB (under 1.5)": megabytes < 1.5,
        f"dragging draws {found['frames']:.0f} frames a second (at least 50)": found["frames"] >= 50,
    }


def judge_ratio(what, cost, base, most):
    return {f"{what}: {cost:.0f} ms against {base:.0f} (at most {most} times)": cost <= most * base}


def judge_painted(server, browser, options):
    file = options.file.read_bytes() if options.file else generated_map()
    fight = fight_on_picture(server, file, tuple(options.at))
    found = measure(browser, *fight, options.moves, on_screen=True, actions=("move", "attack"))
    met = judge_ratio("a move against an attack, played and pushed", *found["pushed"].values(), 3)
    met |= judge_ratio("with all that the pages fetch", found["move"], found["attack"], 3) | judge_screens(found)
    if not options.file:
        more = measure(browser, *fight_on_picture(server, generated_map(10), HALL), options.moves // 2, on_screen=False)
        met |= judge_ratio("a move with ten times the walls", more["move"], found["move"], 10)
    return met


def judge_dungeon(server, browser, options):
    fields, rooms = generate_dungeon(server)
    runs = (*fields["walls"], *fields.get("windows", ()))
    segments = [wall for run in runs for wall in pairwise(map(tuple, run))]
    near_each = (squares_near(at, segments, fields["width_ft"], fields["height_ft"]) for at in rooms)
    squares = max(near_each, key=len)
    rooms.sort(key=lambda at: math.dist(at, next(iter(squares))))  # so that the lamps are around the fight

    def measure_case(name, each, *, on_screen=False):
        began, fight = time.monotonic(), fight_in_dungeon(server, each, squares)
        found = measure(browser, *fight, options.moves, on_screen=on_screen, costed=_COSTED // 2)
        print(f"{name}: measured in {time.monotonic() - began:.0f} s", file=sys.stderr)
        return found

    plain, torch = measure_case("plain fog", fields), measure_case("a torch", darken(fields, rooms), on_screen=True)
    more = measure_case("ten times the lights", darken(fields, rooms, 10))
    pushed = (each["pushed"]["move"] for each in (torch, plain))
    return (
        judge_ratio("a torch against plain fog, played and pushed", *pushed, 2)
        | judge_ratio("with all that the pages fetch", torch["move"], plain["move"], 2)
        | judge_screens(torch)
        | judge_ratio("a move with ten times the lights", more["move"], torch["move"], 10)
    )


def main():
    cases = {"painted": judge_painted, "dungeon": judge_dungeon}
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", choices=cases)
    parser.add_argument("--file", type=Path, help="a Universal VTT map, instead of the generated picture")
    parser.add_argument("--at", type=float, nargs=2, default=HALL, help="the middle of a square in a large room")
    parser.add_argument("--moves", type=int, default=40, help="at least 2")
    options, met = parser.parse_args(), {}
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for name in [options.only] if options.only else cases:
            met |= {f"{name}: {line}": passed for line, passed in cases[name](server, browser, options).items()}
    for line, passed in met.items():
        print(line + ("" if passed else ": MISSED"))
    sys.exit(not all(met.values()))


if __name__ == "__main__":
    main()
