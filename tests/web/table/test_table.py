"""The play screen: its rows, its fit, and playing the foes."""

import re
from contextlib import closing
from html import unescape

import pytest
from playwright.sync_api import expect

from tests.support.web.board import token
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import Table
from tests.support.web.streams import page_stream
from tests.support.web.tabs import WITHOUT_FORECAST

HEROES = ["Ann", "Bob", "Cy", "Dee"]
# Nobody falls in a round, and nobody is skilled enough for a second attack.
HERO = {"health_pool": 900, "skills": {"axes": 2}, "weapons": ["hand axe"]}
RAIDERS = {"name": "Raider", "side": "raiders", "tier": "average", "health_pool": 900, "count": 12}
# Three raiders follow each hero, which is the order that takes most clicks.
INITIATIVE = [8, 6, 4, 2, 7, 7, 7, 5, 5, 5, 3, 3, 3, 1, 1, 1]
SCENE = {"characters": [*(HERO | {"name": name} for name in HEROES), RAIDERS]}
FIELD = {
    "map": {"width_ft": 150, "height_ft": 50},
    "characters": [
        HERO | {"name": "Ann", "at": [10, 10], "gear": ["torch"]},
        {"name": "Near", "side": "raiders", "tier": "average", "at": [30, 10]},
        {"name": "Far", "side": "raiders", "tier": "average", "at": [130, 10]},
    ],
    "actions": [{"do": "start-fight", "dice": [8, 2, 1]}],
}
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.getBoundingClientRect().bottom > innerHeight || !each.offsetHeight).length"""
IN_THE_LIST = """() => [...document.querySelectorAll(".fighter")].filter((each) =>
    each.getBoundingClientRect().bottom <= each.closest(".side").getBoundingClientRect().bottom).length"""


def measure_map(page):
    """Return the map's share of the window."""
    board, window = page.locator(".board").bounding_box(), page.viewport_size
    return board["width"] * board["height"] / (window["width"] * window["height"])


def measure_map_on_laptops(page):
    """Return its smallest share of two common windows."""
    shares = []
    for width, height in ((1280, 800), (1366, 768)):
        page.set_viewport_size({"width": width, "height": height})
        shares.append(measure_map(page))
    return min(shares)


def fight(server):
    table = Table(server, SCENE)
    table.play("add-map", name="Field", width_ft=60, height_ft=60)
    table.play("start-fight", dice=INITIATIVE)
    return table


def narrator_at(new_page, table):
    page = new_page({"viewport": {"width": 1366, "height": 768}})
    page.goto(f"{table.server.url}/narrator/{table.tokens[None]}")
    return Screen(page)


def attack(screen, hero):
    expect(screen.page.locator("#turn h2")).to_contain_text(hero)
    screen.press(screen.page.locator(".target[data-chance]"))
    expect(screen.dialog).to_be_visible()
    screen.go()


@pytest.mark.forecast_panel
def test_four_against_twelve_fit_a_laptop_and_a_round_takes_few_clicks(server, new_page):
    table = fight(server)
    narrator = narrator_at(new_page, table)
    page = narrator.page
    expect(page.locator("#forecast")).to_contain_text("The party wins", timeout=60_000)
    expect(page.locator(".fighter")).to_have_count(16)
    assert page.evaluate(OUT_OF_SIGHT, "html, .fighter, .board, #turn, #forecast, .entry") == 0
    assert measure_map_on_laptops(page) >= 0.55
    assert page.evaluate(IN_THE_LIST) >= 8
    share = measure_map(page)
    page.evaluate(WITHOUT_FORECAST)
    assert page.locator(".fighter .name").all_inner_texts()[:5] == ["Ann", "Raider 1", "Raider 2", "Raider 3", "Bob"]
    expect(narrator.log.get_by_text("Ann's initiative is 8")).to_be_hidden()
    narrator.log.get_by_text("A fight begins").click()
    expect(narrator.log.get_by_text("Ann's initiative is 8")).to_be_visible()

    with narrator.within(20):
        for hero in HEROES:
            attack(narrator, hero)
            expect(page.locator("#play-foes")).to_be_visible()
            assert measure_map(page) == share
            narrator.tap("Play the foes")
        expect(page.locator("#round")).to_have_text("Round 2")
    with narrator.within(12):
        narrator.press(page.get_by_role("switch", name="Play the foes"))
        for hero in HEROES:
            attack(narrator, hero)
        expect(page.locator("#round")).to_have_text("Round 3")
    expect(page.locator(".fighter:has([aria-current]) .name")).to_have_text("Ann")

    table.play("end-fight")
    expect(page.locator("#turn")).to_be_hidden()
    assert measure_map_on_laptops(page) >= 0.6


def test_the_switch_plays_each_slot_once_and_is_switched_off_by_an_undo_or_a_refusal(server, new_page):
    table = Table(server, SCENE | {"actions": [{"do": "start-fight", "dice": INITIATIVE}]})
    first = narrator_at(new_page, table).page
    first.get_by_role("switch").check()
    second = first.context.new_page()
    second.goto(first.url)
    expect(second.get_by_role("switch")).to_be_checked()

    table.play("pass", actor="Ann")
    for page in (first, second):
        expect(page.locator("#turn h2")).to_contain_text("Bob")
        expect(page.locator("#toast .refusal")).to_have_count(0)
    assert len(table.log()) == 3

    table.play("undo")
    for page in (first, second):
        expect(page.locator("#turn h2")).to_contain_text("Raider 1")
        expect(page.get_by_role("switch")).not_to_be_checked()
    second.close()
    assert len(table.log()) == 4

    first.route("**/act", lambda route: route.fulfill(status=409, body='<p class="refusal">Not now</p>'))
    first.get_by_role("switch").click()
    expect(first.locator("#toast")).to_contain_text("Not now")
    expect(first.get_by_role("switch")).not_to_be_checked()


def test_a_phone_shows_the_map_the_turn_and_the_targets_and_an_attack_walks_and_takes_cover(server, new_page):
    table = Table(server, FIELD)
    table.play("edit", actor="Near", set={"open": True})
    ann = sit(new_page, table, "Ann")
    near, far = (ann.page.get_by_role("button", name=f"Attack {name}") for name in ("Near", "Far"))
    torch = ann.page.get_by_role("button", name="Light a torch")
    for part in (ann.page.locator("#turn"), ann.page.locator("#search"), torch, near):
        expect(part).to_be_in_viewport(ratio=1)
        box = part.bounding_box()
        assert box["y"] + box["height"] <= ann.page.locator(".tabs").bounding_box()["y"]
    for name in ("Ann", "Near"):
        expect(token(ann, name)).to_be_in_viewport(ratio=1)
    assert measure_map(ann.page) > 0.5
    ann.fits()
    far.press("Enter")
    expect(ann.page.locator("#toast")).to_contain_text("Far is 120 ft away")

    ann.open("Attack Near")
    walk = int(re.search(r"a walk of (\d+) ft", ann.dialog.inner_text())[1])
    assert 0 < walk < 20
    assert ann.dialog.bounding_box()["y"] > ann.page.locator(".board").bounding_box()["y"] + 200
    ann.tap("Behind cover")
    expect(ann.dialog.locator(".cover")).to_have_attribute("aria-pressed", "true")
    ann.dice("345")
    # Easy is 9, the next category is 15, and an average foe's armor adds 3.
    assert table.log()[-1]["rolls"][0]["target_number"] == 18
    assert table.get()["characters"]["Ann"]["at"][0] > 10
    expect(ann.log.locator(".verdict")).to_have_text("miss by 4")
    expect(ann.log.locator(".verdict")).to_have_css("color", "rgb(165, 47, 42)")

    assert measure_map_on_laptops(ann.page) >= 0.55
    table.play("end-fight")
    table.play("add-scene", name="The field", read_aloud="Crows rise from the stubble. " * 40)
    table.play("open-scene", scene="The field")
    table.play("add-map", name="Stubble", width_ft=60, height_ft=60)
    expect(ann.page.locator(".under-map")).to_be_visible()
    assert measure_map_on_laptops(ann.page) >= 0.6


def test_a_turn_sends_an_onlooking_seat_no_card_and_no_order(server):
    table = Table(server, SCENE | {"actions": [{"do": "start-fight", "dice": INITIATIVE}]})
    ids = {name: who["id"] for name, who in table.get()["characters"].items()}
    with page_stream(table, "Dee") as dee:
        dee.data()
        table.play("pass", actor="Ann")
        assert dee.data()["fragments"].keys() == {f"count-{ids['Ann']}", f"count-{ids['Raider 1']}", "waiting"}


def test_braces_and_markup_in_a_name_stay_text_in_what_is_filled_in(site):
    name = '{0} <b a="{id}">Zoë'
    table = Table(site, {"characters": [HERO | {"name": "Ann"}, RAIDERS | {"name": name, "count": 1}]})
    table.play("start-fight", dice=[8, 1])
    table.play("note", text=f"{name}\n{name}")
    with closing(table.browser()) as narrator:
        html = narrator.get(f"/tables/{table.id}/").text
    assert "<b a=" not in html
    assert f"Attack {name}" in unescape(html)
    assert f"{name}<br>{name}" in unescape(html)
