"""An evening in Safari's engine, over plain HTTP, as a phone on the Wi-Fi has it."""

import re

import pytest
from selenium.webdriver import ActionChains

from tests.support.examples import EXAMPLE_PACK, IA
from tests.support.web.servers import Server, Table
from tests.support.web.webkit import Window, launch_webkit, needs_webkit

SCENE = {
    "map": {"width_ft": 60, "height_ft": 40},
    "characters": [
        IA | {"at": [12.5, 22.5]},
        {"name": "Bo", "at": [12.5, 7.5]},
        {"name": "Orc", "side": "foes", "tier": "easy", "open": True, "at": [42.5, 22.5]},
    ],
}
NOTE_ERRORS = """window.errors = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    addEventListener(kind, (event) => errors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
}"""


def play_an_evening(window, table):
    browser = window.browser
    link = re.search(r'id="join-link"\s+href="([^"]+)"', table.browser().get(f"/tables/{table.id}/seats").text)[1]
    if "//127.0.0.1" in link or "//localhost" in link:
        pytest.skip("this machine is on no network")
    browser.get(link)
    assert browser.execute_script("return isSecureContext") is False
    window.tap("Ia")
    token = window.find(".token button", "Ia,")
    browser.execute_script(NOTE_ERRORS)

    square = window.find(".token button", "Orc,").rect["x"] - token.rect["x"]
    square /= 6  # The Orc is 30 ft to the east.
    ActionChains(browser, 50).click_and_hold(token).move_by_offset(round(2 * square), 0).perform()
    window.find(".map-label.above", "10 ft")
    ActionChains(browser).release().perform()
    window.wait.until(lambda _: table.get()["characters"]["Ia"]["at"] == [22.5, 22.5])

    window.tap("Spellcraft", ".skills button")
    dialog = window.find("dialog[open]")
    assert dialog.value_of_css_property("background-color") not in ("rgba(0, 0, 0, 0)", "transparent")
    for face in "234":
        window.tap("", f"[data-face='{face}']")
    window.wait.until(lambda _: not dialog.get_attribute("open"))
    window.reads("Spellcraft")

    table.play("start-fight", dice=[8, 2, 1])
    window.tap("Ember Dart", "#turn button")
    window.tap("", "dialog[open] .primary")
    window.wait.until(lambda _: not dialog.get_attribute("open"))

    window.tap("Log", ".tabs button")
    window.reads("Ember Dart")
    window.tap("In secret", "#chat label")
    window.find("#chat [name=text]").send_keys("Psst")
    window.tap("Say", "#chat button")
    window.reads("Ia whispers to the Narrator: Psst")
    assert "Psst" not in str(table.log("Bo"))
    assert browser.execute_script("return errors") == []

    browser.get(f"{link.partition('/join')[0]}/narrator/{table.tokens[None]}")
    window.find("#forecast > *")  # which htmx fetches
    window.tap("Undo", "#undo")
    window.find("#log .undone")


@needs_webkit
def test_an_evening_in_webkit(tmp_path):
    with Server(tmp_path / "tables", "--lan") as server, launch_webkit(tmp_path) as browser:
        browser.set_window_size(500, 950)
        play_an_evening(Window(browser), Table(server, SCENE, "--pack", EXAMPLE_PACK))
