"""Preparing and playing with the keys alone. Nothing here clicks, or sets the focus."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.examples import EXAMPLE_PACK
from tests.support.web.accessibility import check_accessibility
from tests.support.web.board import MAPPED, acting, shows, stands, token
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import Table

pytestmark = pytest.mark.forecast_panel

FOCUSED = """() => {
    const focused = document.activeElement;
    return focused === document.body ? "" : (focused.getAttribute("aria-label") ?? focused.textContent).trim();
}"""


def keys(screen, typed):
    for key in typed.split():
        screen.page.keyboard.press(f"Arrow{key}" if key in ("Up", "Down", "Left", "Right") else key)


def reach(screen, name, key="Tab"):
    for _ in range(90):
        keys(screen, key)
        if screen.page.evaluate(FOCUSED).startswith(name):
            return
    raise AssertionError(f"{key} does not reach {name}")


def use(screen, name, key="Tab"):
    reach(screen, name, key)
    keys(screen, "Enter")


def test_a_map_is_prepared(server, new_page):
    ann = {"name": "Ann", "at": [5, 5]}
    table = Table(server, {"map": {"width_ft": 100, "height_ft": 70, "fog": True}, "characters": [ann]})
    narrator = Screen(new_page())
    page, ground = narrator.page, narrator.page.locator(".ground")
    page.request.get(f"{server.url}/narrator/{table.tokens[None]}")
    page.goto(f"{server.url}/tables/{table.id}/map?id={table.get()['map']['id']}")
    expect(page.get_by_role("button", name="Scale", exact=True)).to_be_visible()
    use(narrator, "Wall")
    expect(page.locator(".map-cursor")).to_be_visible()
    keys(narrator, "Up " * 9 + "Enter Down Down Enter")
    shows(narrator, wall := [((50, 0), (50, 10))])
    use(narrator, "Door", "Shift+Tab")
    keys(narrator, "Space Down Space")
    shows(narrator, wall, [((50, 10), (50, 15))])
    use(narrator, "Reveal ground", "Shift+Tab")
    with acting(narrator):
        keys(narrator, "Enter Right Down Enter")
    use(narrator, "Scale", "Shift+Tab")
    keys(narrator, "Enter Right Enter 1 0 Enter")
    expect(page.locator(".map-facts")).to_contain_text("200 × 140 ft")
    expect(ground).to_be_focused()

    use(narrator, "Take off The party")
    expect(page.locator("[data-stands-in]:focus")).to_contain_text("Put in place")
    use(narrator, "Place The party")
    with acting(narrator):
        keys(narrator, "Enter")
    assert table.get()["characters"]["Ann"]["at"]


def test_the_table_is_played_and_the_focus_is_never_lost(server, new_page):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    narrator = sit(new_page, table)
    page, ground = narrator.page, narrator.page.locator(".ground")
    expect(token(narrator, "Bo")).to_be_visible()
    use(narrator, "Skip to the chat")
    keys(narrator, "h i Enter")
    narrator.reads("hi")

    # The dialog's button is redrawn behind it.
    use(narrator, "Purse", "Shift+Tab")
    expect(narrator.dialog).to_be_visible()
    table.play("wait", hours=1)
    expect(page.locator(".logbook")).to_contain_text("09:00")
    keys(narrator, "Escape")
    expect(page.get_by_role("button", name="Purse")).to_be_focused()
    use(narrator, "Strike out")
    expect(narrator.dialog).to_be_visible()
    check_accessibility(narrator)
    keys(narrator, "Escape")

    reach(narrator, "Gate, closed", "Shift+Tab")
    use(narrator, "Latecomer")
    keys(narrator, "Down Down Left Left Left Shift+ArrowLeft Enter")
    stands(narrator, "Latecomer", 42.5, 32.5)
    keys(narrator, "Left Space Left Space")
    expect(page.locator(".map-whereabouts")).to_have_text("34 ft east and 33 ft south")
    use(narrator, "Latecomer,")
    use(narrator, "Take off the map")
    expect(token(narrator, "Latecomer")).to_have_count(0)
    expect(ground).to_be_focused()

    # An area is aimed from a token, and lands where the cursor has gone.
    table.play("place", target="Ann", at=[32.5, 22.5])
    table.play("start-fight", participants=["Ann", "Guard"], dice=[8, 1])
    expect(page.locator("[data-area='Cinder Burst']")).to_be_visible()
    use(narrator, "Cinder Burst")
    reach(narrator, "Guard,")
    keys(narrator, "Down")
    expect(page.locator(".map-hint")).to_contain_text("Cinder Burst takes in Guard")
    with page.expect_request(re.compile(r"form\?.*at=42\.5.*27\.5")):
        keys(narrator, "Enter")
    expect(narrator.dialog).to_be_visible()
    keys(narrator, "Escape")
    expect(ground).to_be_focused()

    page.goto(table.request("POST", "/room").json()["link"])
    expect(page.locator(".token").first).to_be_visible()
    check_accessibility(narrator)
