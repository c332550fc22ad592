"""From an edit to a new forecast and new advice on the Narrator's screen, and play while they are worked out.

Run it as `python -m benchmarks.forecast_on_screen`. Exits 1 if a forecast takes over half a second.
"""

import subprocess
import sys
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path
from statistics import median
from threading import Event, Thread
from time import perf_counter

import httpx
from playwright.sync_api import sync_playwright

import soterion.packs
from tests.support.web.servers import LAPTOP, Server, Table, launch_chromium

TARGET_MS = 500
EDITS = 20
FIGHT = Path(__file__).parents[1] / "examples" / "hedge-fight.toml"
PACK = Path(soterion.packs.__file__).with_name("example.toml")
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


def on_screen(table, browser):
    page = browser.new_context(**LAPTOP).new_page()
    page.goto(f"{table.server.url}/narrator/{table.tokens[None]}")
    page.locator("#advice .ranks").wait_for()
    for _ in range(EDITS):
        page.wait_for_timeout(500)
        yield page.evaluate(EDIT, "do=damage&target=Hodge&amount=1")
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


if __name__ == "__main__":
    subprocess.run([sys.executable, "-m", "soterion.forecast.compiled"], check=True)
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        table = Table(server, tomllib.loads(FIGHT.read_text("utf-8")), "--pack", PACK)
        table.play("start-fight", dice=[8, 7, 6, 5, 4, 3, 2, 1])
        first = first_ms(table)
        shown, advised = zip(*on_screen(table, launch_chromium(playwright)), strict=True)
        quiet, done = action_ms(table), Event()
        forecaster = Thread(target=forecast_until, args=[done, table])
        forecaster.start()
        busy = action_ms(table)
        done.set()
        forecaster.join()
    print(f"the server's first forecast: {first:.0f} ms")
    print(f"forecast: median {median(shown):.0f} ms, slowest {max(shown):.0f} ms of {EDITS} (target: {TARGET_MS})")
    print(f"advice: median {median(advised):.0f} ms, slowest {max(advised):.0f} ms")
    print(f"an action takes {quiet:.0f} ms, and {busy:.0f} ms while forecasts and advice run without a pause")
    sys.exit(max(first, *shown) > TARGET_MS)
