"""From a tap in the Narrator's browser to the entry in a player's. Exits 1 if the 95th percentile is past 0.1 s.

Run it as `python -m benchmarks.live_update`.
"""

import sys
import tempfile
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.support.web.navigation import go_to
from tests.support.web.servers import LAPTOP, PHONE, Server, launch_chromium

TARGET_MS = 100
ACTIONS = 100
# Both browsers read one machine's clock.
WATCH = """() => {
    window.arrivals = [];
    new MutationObserver(() => arrivals.push(Date.now())).observe(document.getElementById("log"), { childList: true });
}"""
PASS = """() => {
    const now = Date.now();
    document.querySelector("[data-act^='do=pass']").click();
    return now;
}"""


def delays(server, browser):
    narrator, phone = browser.new_context(**LAPTOP).new_page(), browser.new_context(**PHONE).new_page()
    narrator.goto(server.link)
    narrator.get_by_role("button", name="Try a sample fight").click()
    go_to(narrator, "Seats")
    phone.goto(narrator.locator("#join-link").text_content())
    phone.get_by_role("button", name="Wick").click()
    narrator.go_back()
    narrator.get_by_role("button", name="Start a fight").click()
    narrator.locator("dialog .primary").click()
    for page in (narrator, phone):
        page.locator("#log .entry").wait_for()
    phone.evaluate(WATCH)
    for done in range(ACTIONS):
        tapped = narrator.evaluate(PASS)
        for page in (narrator, phone):
            page.locator(f"#log [data-number='{done + 2}']").wait_for(state="attached")
        yield (
            phone.evaluate("arrivals.at(-1)") - tapped,
            narrator.evaluate(
                "performance.getEntriesByType('resource').findLast((each) => each.name.endsWith('/act')).duration"
            ),
        )
        narrator.evaluate("performance.clearResourceTimings()")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as running, sync_playwright() as playwright:
        shown, answered = zip(*delays(running, launch_chromium(playwright)), strict=True)
    slow = quantiles(shown, n=20)[-1]
    print(f"answered in the same browser  median {median(answered):4.0f} ms")
    print(f"shown in another browser      median {median(shown):4.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"{slow / TARGET_MS:.2f} of the target of {TARGET_MS} ms, over {ACTIONS} actions")
    sys.exit(slow > TARGET_MS)
