"""What a poor connection does to a page."""

import re
from contextlib import closing

import httpx

SCENE = {
    "characters": [
        {"name": "Ann", "skills": {"spot": 4, "climb": 2}, "weapons": ["mace"], "purse": 500, "health_pool": 30},
        {"name": "Bo", "purse": 0, "health_pool": 20},
    ]
}


def lose_reply(page, address="**/act"):
    """The next POST there reaches the server, and its reply never comes back."""

    def once(route):
        if route.request.method != "POST" or lost:
            return route.fallback()
        # Not through the browser's own client, which would keep the reply's cookies.
        lost.append(deliver(route.request))
        route.abort()
        return page.unroute(address, once)  # A page that has routes loads all its scripts afresh.

    lost = []
    page.route(address, once)


def deliver(request):
    with httpx.Client(trust_env=False, timeout=30) as client:
        return client.post(request.url, headers=request.all_headers(), content=request.post_data_buffer)


def cut(page, address):
    """Nothing gets through to there until the function that this gives is called."""
    page.route(address, lambda route: route.abort())
    return lambda: page.unroute(address)


def freeze(screen):
    """The page hears of no more changes, as on a phone that has not yet noticed a dead connection."""
    screen.page.evaluate("""() => {
        window.EventSource = class extends EventTarget { close() {} };
        dispatchEvent(new Event("online"));  // on which the page closes its stream and opens another
    }""")


def purse(table, name):
    return table.get()["characters"][name]["purse_copper"] / 100


def health(table, name):
    return table.get()["characters"][name]["health"]


def join_link(table):
    with closing(table.browser()) as narrator:
        return re.search(r"http[^\"<\s]+/join/[^\"<\s]+", narrator.get(f"/tables/{table.id}/seats").text)[0]


def waiting_requests(table, button):
    """What each button of that name on the Narrator's table page would send."""
    with closing(table.browser()) as narrator:
        return re.findall(rf'name="{button}"\s+value="(\w+)"', narrator.get(f"/tables/{table.id}/").text)


def answer_request(table, button, request=None):
    """The Narrator presses such a button; by default, the first."""
    with closing(table.browser()) as narrator:
        sent = {button: request or waiting_requests(table, button)[0]}
        return narrator.post(f"/tables/{table.id}/seats/answer", data=sent, headers={"HX-Request": "true"})


def let_in(table, page):
    """Once the page shows that its new character is waiting."""
    page.locator("#request-number").wait_for()
    answer_request(table, "grant")


def timed_clicks(page, button):
    """Clicks where the button is now, each at its own time. A mouse counts those up to half a second apart as a run."""
    box, mouse = button.bounding_box(), page.context.new_cdp_session(page)
    start = page.evaluate("Date.now() / 1000") + 1

    def click(count, at):
        where = {"x": box["x"] + 9, "y": box["y"] + 9, "button": "left", "clickCount": count, "timestamp": start + at}
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, **where})

    return click
