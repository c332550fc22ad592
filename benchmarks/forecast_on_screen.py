"""From an edit to a new forecast and new advice on the Narrator's screen, and play while they are worked out.

Run it as `python -m benchmarks.forecast_on_screen`. Exits 1 if a forecast takes over half a second.
"""

import json
import sys
import tempfile
import tomllib
from contextlib import closing
from statistics import median
from threading import Event, Thread
from time import perf_counter
from urllib.parse import urlencode

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.support.fights import EXAMPLE_PACK, HEDGE_FIGHT, KEEP, wait_for_the_compiler
from tests.support.web.servers import LAPTOP, Server, Table, launch_chromium

TARGET_MS = 500
EDITS = 20
EDIT = """(fields) => {
    const start = performance.now();
    const redrawn = (selector) => new Promise((done) => {
        const old = document.querySelector(selector);
        new MutationObserver((_, watch) => {
            if ([old, null].includes(document.querySelector(selector))) return;
            watch.disconnect();
            requestAnimationFrame(() => done(performance.now() - start));
        }).observe(document.body, { childList: true, subtree: true });
    });
    const both = Promise.all([redrawn("#forecast .bars"), redrawn("#advice .ranks")]);
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.act = fields;
    button.click();
    return both;
}"""


def on_screen(table, browser, victim):
    page = browser.new_context(**LAPTOP).new_page()
    page.goto(f"{table.server.url}/narrator/{table.tokens[None]}")
    page.locator("#advice .ranks").wait_for()
    for _ in range(EDITS):
        page.wait_for_timeout(500)
        yield page.evaluate(EDIT, urlencode({"do": "damage", "target": victim, "amount": 1}))
    page.close()


def first_ms(table):
    """A server's first forecast is played in plain Python, while the compiled loop loads."""
    with closing(table.browser()) as narrator:
        return 1000 * narrator.get(f"/tables/{table.id}/forecast/panel").elapsed.total_seconds()


def action_ms(table):
    times = []
    for _ in range(100):
        start = perf_counter()
        table.play("note", text="tick")
        times.append(1000 * (perf_counter() - start))
    return median(times)


def forecast_until(done, table):
    with httpx.Client(base_url=table.server.url, trust_env=False) as narrator:
        narrator.get(f"/narrator/{table.tokens[None]}")
        while not done.is_set():
            for part in ("panel", "advice"):
                narrator.get(f"/tables/{table.id}/forecast/{part}").raise_for_status()


def time_fight(file, victim, browser):
    """Print the times for one fight on a new server, and return whether its forecasts came in time."""
    scenario = (json if file.suffix == ".json" else tomllib).loads(file.read_text("utf-8"))
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        table = Table(server, scenario, "--pack", EXAMPLE_PACK)
        if "fight" not in scenario:
            table.play("start-fight", dice=[8, 7, 6, 5, 4, 3, 2, 1])
        first = first_ms(table)
        shown, advised = zip(*on_screen(table, browser, victim), strict=True)
        quiet, done = action_ms(table), Event()
        forecaster = Thread(target=forecast_until, args=[done, table])
        forecaster.start()
        busy = action_ms(table)
        done.set()
        forecaster.join()
    print(f"{file.stem}: the server's first forecast takes {first:.0f} ms")
    print(f"  forecast: median {median(shown):.0f} ms, slowest {max(shown):.0f} ms of {EDITS} (target: {TARGET_MS})")
    print(f"  advice: median {median(advised):.0f} ms, slowest {max(advised):.0f} ms")
    print(f"  an action takes {quiet:.0f} ms, and {busy:.0f} ms while forecasts and advice run without a pause")
    return max(first, *shown) <= TARGET_MS


if __name__ == "__main__":
    wait_for_the_compiler()
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        met = [time_fight(HEDGE_FIGHT, "Hodge", browser), time_fight(KEEP, "Orc 5", browser)]
    sys.exit(not all(met))
