"""From an edit to a new forecast of 100,000 fights on the Narrator's screen, and play while forecasts run.

Run it as `python -m benchmarks.forecast_on_screen`. Exits 1 past half a second.
"""

import sys
import tempfile
import tomllib
from statistics import median
from threading import Event, Thread
from time import perf_counter

import httpx
from playwright.sync_api import sync_playwright

from benchmarks.forecast import AMBUSH
from tests.serving import LAPTOP, Server, Table, launch_chromium

TARGET_MS = 500
EDITS = 20
EDIT = """(fields) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver((_, watch) => {
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now() - start));
    }).observe(document.getElementById("forecast"), { childList: true });
    const button = document.body.appendChild(document.createElement("button"));
    button.dataset.act = fields;
    button.click();
})"""


def on_screen(table, browser):
    page = browser.new_context(**LAPTOP).new_page()
    page.goto(f"{table.server.url}/narrator/{table.tokens[None]}")
    for _ in range(EDITS):
        page.get_by_text("100,000 fights").wait_for()
        page.wait_for_timeout(500)
        yield page.evaluate(EDIT, "do=damage&target=Hodge&amount=1")
    page.close()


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
            narrator.get(f"/tables/{table.id}/forecast/panel").raise_for_status()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        table = Table(server, tomllib.loads(AMBUSH.read_text("utf-8")))
        shown = list(on_screen(table, launch_chromium(playwright)))
        quiet, done = action_ms(table), Event()
        forecaster = Thread(target=forecast_until, args=[done, table])
        forecaster.start()
        busy = action_ms(table)
        done.set()
        forecaster.join()
    print(f"on screen: median {median(shown):.0f} ms, slowest {max(shown):.0f} ms of {EDITS} (target: {TARGET_MS})")
    print(f"an action takes {quiet:.0f} ms, and {busy:.0f} ms while forecasts run without a pause")
    sys.exit(max(shown) > TARGET_MS)
