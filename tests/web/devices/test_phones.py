"""Old iPhones: what their Safari cannot read, and what a finger needs."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import soterion.web
from tests.support.examples import EXAMPLE_PACK
from tests.support.web.accessibility import ODD_NAMES, ZOE
from tests.support.web.board import FIGHT, MAPPED
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import PHONE, Table

WEB = Path(soterion.web.__file__).parent
# Each came after iOS 15.4, or after Firefox 98 or Chrome 99, by MDN's browser-compat-data.
TOO_NEW = {
    "css": [
        r"\b(light-dark|color-mix|oklch|oklab)\(",
        r"^\s*&|\{[^{}]*;[^{}]*\{",  # nesting
        r"@(container|scope|property|starting-style)\b",
        r"@media[^{]*[<>]",
        r"\d([dsl]v[hwib]|cq[hwib]|cqmin|cqmax|r?lh)\b",
        r"\b(container(-type)?|text-wrap|overscroll-behavior):|\bsubgrid\b|overflow[-xy]*: clip",
        r":(modal|popover-open|user-valid|user-invalid)\b",
        r'content: "[^"]*" /',
        r"text-decoration: [\w-]+ [\w#]",
        r"(?<!-webkit-user-select: none;\n)^ +user-select:",
        # Where :has() is unknown its whole rule is dropped, so it may only refine, and in a rule of its own.
        r":has\(.*,$|,\n.*:has\(",
    ],
    "js": [
        r"\bAbortSignal\.(timeout|any)\b|\b(Object|Map)\.groupBy\b|\bURL\.(canParse|parse)\b",
        r"\b(OffscreenCanvas|requestIdleCallback)\b",
        r"\.(requestSubmit|showPicker|checkVisibility|roundRect|withResolvers|fromAsync|\w+Popover)\(",
        r"\.(findLast|findLastIndex|toSorted|toReversed|toSpliced|union|intersection|difference)\(",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|toArray)\(",
        r"\.aria[A-Z]",
        r"new FormData\(\w+,",
        r"\(\?<[=!]",  # lookbehind
        r":has\(",
        # These work only in a secure context, which a laptop on the Wi-Fi is not.
        r"\bcrypto\.(randomUUID\(|subtle)",
    ],
    "html": [r"\spopover(target)?\b", r"\bimportmap\b", r"<search\b", r"<details[^>]*\sname="],
}
# Left out: links within a sentence, the log's lines, and what is drawn to the map's scale.
TOO_SMALL = """() => [...document.querySelectorAll("a, button, summary, input, select, textarea")].flatMap((each) => {
    if (!each.checkVisibility() || each.matches("p a, .prose *, .entry summary, .pin *, .fighter .card *")) return [];
    const ticked = each.matches("[type=checkbox], [type=radio]");
    const low = (ticked ? each.labels[0] ?? each : each).getBoundingClientRect().height < 43.5;
    const zooms = !ticked && each.matches("input, select, textarea")
        && parseFloat(getComputedStyle(each).fontSize) < 16;
    return low || zooms ? [each.outerHTML.slice(0, 150)] : [];
})"""


def found(pattern, ending):
    files = sorted(WEB.rglob(f"*.{ending}"))
    assert files
    return [(file.name, use[0]) for file in files for use in re.finditer(pattern, file.read_text("utf-8"), re.M)]


@pytest.mark.parametrize("ending", TOO_NEW)
def test_nothing_is_newer_than_ios_15(ending):
    assert found("|".join(TOO_NEW[ending]), ending) == []


def test_a_file_field_asks_only_for_kinds_that_ios_knows():
    """iOS greys out every file if it is given only endings that it does not know, such as .dd2vtt."""
    assert {use for _, use in found(r'\saccept="[^"]*"', "html")} == {
        ' accept="image/png,image/jpeg,image/webp,image/gif,image/avif,.heic,.heif"'
    }


def test_controls_fit_a_finger_and_no_field_makes_ios_zoom(server, new_page):
    table, mapped = Table(server, ODD_NAMES), Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    mapped.play("start-fight", **FIGHT)
    page = new_page(PHONE, advice=True)
    screen, small = Screen(page), set()

    def measure():
        """As the phone is held, and then turned between upright and sideways."""
        small.update(page.evaluate(TOO_SMALL))
        width = 844 if page.viewport_size["width"] == 360 else 360
        page.set_viewport_size({"width": width, "height": 740})
        page.evaluate("new Promise(requestAnimationFrame)")
        small.update(page.evaluate(TOO_SMALL))

    page.goto(f"{server.url}/narrator/{mapped.tokens[None]}")
    expect(page.locator(".map-tray")).to_be_visible()
    measure()
    page.goto(f"{server.url}/narrator/{table.tokens[None]}")
    for button in ("Attack <", "Ask for a check", ZOE):
        screen.open(button, exact=button == ZOE)
        measure()
        page.keyboard.press("Escape")
    for address in ("journal", "content/stat-blocks", "rules?q=climb", "shop?name=Lurker", f"level?name={ZOE}"):
        page.goto(f"{server.url}/tables/{table.id}/{address}")
        measure()
    page.goto(f"{server.url}/seat/{table.tokens[ZOE]}")
    measure()
    screen.tap("Sheet", exact=True)
    measure()
    assert sorted(small) == []


def test_the_colors_follow_the_system_until_one_is_chosen(server, new_page):
    page = sit(new_page, Table(server, ODD_NAMES), ZOE, color_scheme="dark").page
    day, night = "rgb(243, 236, 221)", "rgb(17, 24, 40)"
    expect(page.locator("body")).to_have_css("background-color", night)
    page.emulate_media(color_scheme="light")
    expect(page.locator("body")).to_have_css("background-color", day)
    page.get_by_role("button", name="Switch between light and dark").click()
    expect(page.locator("body")).to_have_css("background-color", night)
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", night)
