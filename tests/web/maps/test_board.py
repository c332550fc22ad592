"""The map as it is seen and touched."""

import json
import re
from html import unescape
from io import BytesIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.support.examples import EXAMPLE_PACK
from tests.support.web.board import FIGHT, MAPPED, spot, stands, token
from tests.support.web.browser import sit
from tests.support.web.servers import Table
from tests.support.web.streams import page_stream


def drag(screen, start, end):
    """The button is left down."""
    screen.page.mouse.move(*spot(screen, *start))
    screen.page.mouse.down()
    screen.page.mouse.move(*spot(screen, *end), steps=3)


def parts(client, address):
    found = re.findall(r'<div data-key="board-(\w+)" hidden>(.*?)</div>', client.get(address).text)
    return {name: json.loads(unescape(text) or "null") for name, text in found}


def test_the_narrator_plays_on_the_map(server, new_page):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    table.play("start-fight", **FIGHT)
    screen = sit(new_page, table)
    page, hint = screen.page, screen.page.locator(".map-hint")
    stands(screen, "Ann", 12.5, 22.5)
    screen.tap("Show the whole map")
    expect(page.locator("canvas.reach")).to_be_visible()

    # Round the screen's south end is 2 × √(7.5² + 7.5²) = 21.2 ft, and a little more to clear it.
    # A push does not disturb the drag.
    drag(screen, (12.5, 22.5), (28, 23))
    expect(page.locator(".map-label.walk")).to_have_text(re.compile(r"2[1-3] ft · walk"))
    table.play("place", target="Bo", at=[47.5, 27.5])
    expect(token(screen, "Bo")).to_have_attribute("aria-label", re.compile("48 ft east"))
    page.mouse.up()
    stands(screen, "Ann", 27.5, 22.5)

    # Past a run, the token goes back.
    drag(screen, (27.5, 22.5), (152.5, 112.5))
    expect(page.locator(".map-label.too-far")).to_be_visible()
    page.mouse.up()
    expect(page.locator("#toast .refusal")).to_be_visible()
    stands(screen, "Ann", 27.5, 22.5)

    # So it does when the move never arrives.
    page.route("**/act", lambda route: route.abort(), times=1)
    drag(screen, (27.5, 22.5), (27.5, 37.5))
    page.mouse.up()
    expect(page.locator("#toast")).to_contain_text("did not go through")
    stands(screen, "Ann", 27.5, 22.5)

    page.locator(".is-chosen .handle").hover()
    page.mouse.down()
    page.mouse.move(*spot(screen, 47.5, 23.5), steps=2)
    page.mouse.up()
    expect(token(screen, "Ann")).to_have_attribute("aria-label", re.compile("facing east"))

    # It is not Bo's slot, so Bo is lifted. The keyboard moves and turns.
    token(screen, "Bo").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    stands(screen, "Bo", 57.5, 22.5)
    page.keyboard.press("e")
    expect(token(screen, "Bo")).to_have_attribute("aria-label", re.compile("facing northeast"))

    screen.tap("See as the players do")
    expect(token(screen, "Warden")).to_have_count(0)
    screen.open("Gate, closed")
    screen.tap("Open", exact=True)
    screen.settled()
    stands(screen, "Warden", 82.5, 22.5)
    screen.tap("See as the players do")

    page.locator(".map-tray").get_by_role("button", name="Latecomer").click()
    page.mouse.click(*spot(screen, 43, 28))
    stands(screen, "Latecomer", 42.5, 27.5)

    screen.tap("Ruler")
    drag(screen, (12.5, 62.5), (42.5, 102.5))
    page.mouse.up()
    expect(page.locator(".map-label.above")).to_have_text("50 ft")
    page.keyboard.press("Escape")

    assert Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"] == []
    expect(page.locator(".token.is-foe .odds")).to_have_text(re.compile(r"\d+%"))
    token(screen, "Guard").click()
    expect(screen.dialog).to_be_visible()
    expect(screen.dialog).to_contain_text("Guard")
    page.keyboard.press("Escape")

    page.locator("[data-area='Cinder Burst']").click()
    page.mouse.move(*spot(screen, 43, 25))
    expect(hint).to_contain_text("Cinder Burst takes in Guard, Latecomer.")
    expect(page.locator(".is-lit")).to_have_count(2)
    page.mouse.down()
    page.mouse.up()
    screen.go()
    screen.reads("Latecomer")

    table.play("place", targets=["Guard", "Warden"], off=True)
    screen.tap("All the others")
    page.mouse.click(*spot(screen, 103, 88))
    stands(screen, "Guard", 102.5, 87.5)
    expect(page.locator(".map-tray")).to_be_hidden()


def test_a_player_moves_by_finger(server, new_page):
    table = Table(server, {"characters": [{"name": "Ann"}]})
    narrator, screen = sit(new_page, table), sit(new_page, table, "Ann")
    page, touch = screen.page, screen.page.context.new_cdp_session(screen.page)
    assert page.evaluate("window.L") is None
    narrator.find("Blank grid")
    expect(token(screen, "Ann")).to_be_visible()
    assert token(screen, "Ann").bounding_box()["width"] >= 30
    x, y = table.get()["characters"]["Ann"]["at"]

    def fingers(kind, *points):
        down = [{"x": left, "y": top, "id": number} for number, (left, top) in enumerate(points)]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": down})

    start, end = spot(screen, x, y), spot(screen, x + 10, y)
    fingers("Start", start)
    fingers("Move", end)
    expect(page.locator(".map-label.above")).to_have_text("10 ft")
    fingers("End")
    stands(screen, "Ann", x + 10, y)
    stands(narrator, "Ann", x + 10, y)

    # A pinch that begins on the token zooms, and moves nobody.
    entries, width, (left, top) = len(table.log()), token(screen, "Ann").bounding_box()["width"], end
    fingers("Start", end)
    fingers("Move", (left + 20, top))
    fingers("Start", (left + 20, top), (left - 30, top))
    fingers("Move", (left + 45, top), (left - 55, top))
    page.wait_for_function(f"() => document.querySelector('.token').offsetWidth > {1.9 * width}")
    fingers("End")
    stands(screen, "Ann", x + 10, y)

    page.get_by_role("button", name="Ping").tap()
    page.touchscreen.tap(*spot(screen, x + 5, y))
    expect(narrator.page.locator(".map-label.above")).to_have_text("Ann")
    assert len(table.log()) == entries
    screen.fits()

    table.play("place", targets=["Ann"], at=[x + 40, y + 20])
    expect(token(screen, "Ann")).to_have_attribute("aria-label", re.compile(f"{int(x + 40.5)} ft east"))
    expect(token(screen, "Ann")).to_be_in_viewport(ratio=1)
    page.wait_for_function("() => innerWidth - document.querySelector('.token').getBoundingClientRect().right > 75")


def test_a_phone_starts_with_those_who_fit_and_shows_the_nearest_foe_when_its_slot_comes(server, new_page):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    table.play("place", targets=["Ann"], at=[122.5, 92.5])
    table.play("place", targets=["Guard"], at=[152.5, 92.5])
    table.play("start-fight", participants=["Ann", "Guard"], dice=[1, 8])
    screen = sit(new_page, table, "Ann")
    for name in ("Guard", "Ann"):
        expect(token(screen, name)).to_be_in_viewport(ratio=1)
    table.play("place", targets=["Guard"], at=[97.5, 92.5])
    expect(token(screen, "Guard")).not_to_be_in_viewport()
    table.play("pass", actor="Guard")
    for name in ("Guard", "Ann"):
        expect(token(screen, name)).to_be_in_viewport(ratio=1)


def test_a_burst_s_button_gives_the_odds_on_a_foe_though_it_takes_in_a_friend(site):
    table = Table(site, MAPPED, "--pack", EXAMPLE_PACK)
    table.play("place", targets=["Ann", "Bo"], at=[37.5, 22.5])
    table.play("start-fight", **FIGHT)
    page = table.browser().get(f"/tables/{table.id}/").text
    button = re.search('data-area="Cinder Burst".*?</button>', page, re.DOTALL)[0]
    assert "Guard" in button and "Bo" not in button


def test_a_player_is_told_of_a_closed_foe_by_name_and_of_no_friend_in_its_place(site):
    table = Table(site, MAPPED, "--pack", EXAMPLE_PACK)
    table.play("place", targets=["Ann", "Bo"], at=[77.5, 22.5])
    table.play("place", targets=["Guard"], at=[2.5, 122.5])
    table.play("start-fight", participants=["Ann", "Warden"], dice=[8, 1])
    ann = table.browser("Ann")
    button = re.search('data-area="Cinder Burst".*?</button>', ann.get(f"/play/{table.id}/").text, re.DOTALL)[0]
    assert "damage" not in button
    odds = ann.get(f"/play/{table.id}/form/odds", params={"do": "attack", "actor": "Ann", "target": "Warden"}).text
    assert re.search('data-title="Ann: Attack with [^"]* against Warden"', odds)


def test_an_aimed_burst_is_corrected_under_its_own_name_with_nobody_ticked(server):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    table.play("place", targets=["Ann"], at=[27.5, 22.5])
    table.play("use", actor="Ann", ability="cinder burst", at=[42.5, 22.5])
    narrator = table.browser()
    assert "needs-a-tick" not in narrator.get(f"/tables/{table.id}/correct?entry=2").text
    assert "Struck out: Ann uses Cinder Burst" in narrator.get(f"/tables/{table.id}/correction?entry=2&drop=true").text


def test_a_seat_is_sent_only_what_the_party_has_seen(site):
    table = Table(site, MAPPED, "--pack", EXAMPLE_PACK)
    phone, base = table.browser("Ann"), f"/play/{table.id}/"
    sent = parts(phone, base)
    assert {each["name"] for each in sent["figures"].values()} == {"Ann", "Bo", "Guard"}
    assert max(x for wall in phone.get(sent["map"]["walls"]).json()["walls"] for x, _ in wall) == 60
    explored = Image.open(BytesIO(phone.get(sent["fog"]["explored"]).content)).convert("RGBA")
    scale = explored.width / sent["fog"]["size"][0]
    assert [explored.getpixel((x * scale, 22 * scale))[3] for x in (10, 80)] == [255, 0]
    as_players = table.browser().get(f"/tables/{table.id}/board/players").json()
    assert all(json.loads(as_players[name]) == sent[name] for name in ("tokens", "figures", "doors", "markers"))
    assert phone.get(f"{base}board/players").status_code == 404


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        *((f"way?to={place}", 422) for place in ("", "1", "a,b", "nan,1", "inf,1", "1,2,3", "241,1")),
        ("way?actor=Guard&to=1,1", 403),
        ("ground?actor=Bo", 403),
        ("aim?actor=Bo&ability=rally&at=1,1", 403),
        ("distance?actor=Ann&target=Warden&from=1,1&to=2,2", 422),
        ("walls?map=another", 404),
    ],
)
def test_a_bad_question_is_refused(seated, asked, status):
    table, phone = seated
    assert phone.get(f"/play/{table.id}/board/{asked}").status_code == status


@pytest.fixture(scope="module")
def seated(server):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    return table, table.browser("Ann")


def test_a_ping_and_a_move_push_only_their_own_parts(each_server):
    table = Table(each_server, MAPPED, "--pack", EXAMPLE_PACK)
    with page_stream(table, "Bo") as stream:
        stream.next()
        assert table.browser("Ann").post(f"/play/{table.id}/board/ping", data={"at": "5, 6"}).status_code == 204
        assert '"at":[5.0,6.0],"by":"Ann"' in stream.data()["fragments"]["board-ping"]
        table.play("move", actor="Guard", to=[42.5, 27.5])
        assert [key for key in stream.data()["fragments"] if key.startswith("board")] == ["board-tokens"]


def test_a_page_that_asks_is_sent_the_tokens_before_the_rest_and_nothing_of_an_unseen_one(server):
    table = Table(server, MAPPED, "--pack", EXAMPLE_PACK)
    with page_stream(table, "Bo", early="yes") as stream:
        greeting = stream.data()
        table.play("place", target="Warden", at=[87.5, 27.5])
        table.play("place", target="Ann", at=[7.5, 22.5])
        (first, early), (second, update) = stream.next(), stream.next()
    assert (first, second) == ("early", "update")
    assert list(early["fragments"]) == ["board-tokens"]
    assert "[7.5,22.5]" in early["fragments"]["board-tokens"]
    assert "board-tokens" not in update["fragments"]
    assert (early["since"], update["since"]) == (greeting["version"], early["version"])
    # A page that loses its stream between the two is sent everything.
    with page_stream(table, "Bo", version=early["version"]) as stream:
        assert "board-map" in stream.data()["fragments"]
