"""The Maps tab, and preparing a map by mouse, finger and keyboard."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.web.accessibility import check_accessibility
from tests.support.web.board import acting, shows, spot
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import PHONE, Table
from tests.support.web.uploads import SCENE, add_map, plain, universal_vtt


def click(screen, *places):
    for place in places:
        screen.page.mouse.click(*spot(screen, *place))


def drag(screen, start, end):
    with acting(screen):
        screen.page.mouse.move(*spot(screen, *start))
        screen.page.mouse.down()
        screen.page.mouse.move(*spot(screen, *end), steps=2)
        screen.page.mouse.up()


def test_a_picture_becomes_a_prepared_map(server, new_page):
    table = Table(server, SCENE | {"actions": [{"do": "place-device", "name": "Pit", "disable": 20}]})
    narrator = sit(new_page, table, at="maps")
    page = narrator.page
    file = {"name": "old_crypt.png", "mimeType": "image/png", "buffer": plain(size=(600, 400))}
    page.get_by_label("Picture, Universal VTT").set_input_files(file)
    page.get_by_label("width in squares").fill("30")
    narrator.tap("Upload")
    expect(page.locator(".map-facts")).to_contain_text("150 × 100 ft")

    narrator.tap("Scale", exact=True)
    click(narrator, (30, 30), (120, 30))
    page.keyboard.type("60\n")  # so 150 ft become 100
    expect(page.get_by_label("Width in squares")).not_to_have_value("30")
    assert float(page.get_by_label("Width in squares").input_value()) == pytest.approx(20, abs=0.1)
    page.get_by_label("Width in squares").fill("24")
    narrator.tap("Set the width")
    expect(page.locator(".map-facts")).to_contain_text("120 × 80 ft")
    table.play("edit-map", map="Old crypt", grid=[0, 0], name="Crypt")
    expect(page.get_by_role("heading", name="Crypt", exact=True)).to_be_visible()

    narrator.tap("Wall", exact=True)
    click(narrator, (60.4, 0.4), (59.5, 30.6), (81, 29))
    narrator.tap("Done")
    shows(narrator, [((60, 0), (60, 30)), ((60, 30), (80, 30))])
    narrator.tap("Door", exact=True)
    drag(narrator, (80, 30), (90, 30))
    shows(narrator, [((60, 0), (60, 30)), ((60, 30), (80, 30))], [((80, 30), (90, 30))])
    narrator.tap("Move walls")
    drag(narrator, (70, 30), (70, 40))  # its neighbors keep hold of it
    moved = [((60, 0), (60, 40)), ((60, 40), (80, 40))], [((80, 40), (90, 30))]
    shows(narrator, *moved)
    narrator.tap("Erase")
    drag(narrator, (50, 20), (100, 50))
    shows(narrator, moved[0][:1])
    expect(page.locator("#undo")).to_have_attribute("data-act", f"do=undo&shown.entry={len(table.log())}")
    narrator.tap("Undo")
    shows(narrator, *moved)
    narrator.tap("Wall", exact=True)
    drag(narrator, (90, 30), (120, 30))
    drag(narrator, (10, 60), (45, 70))
    shows(narrator, [*moved[0], ((90, 30), (120, 30)), ((10, 60), (45, 70))], moved[1])
    drag(narrator, (20, 75), (20, 63.2))  # onto the side of that one

    narrator.tap("Turn fog on")
    expect(page.get_by_role("button", name="Reveal ground")).to_be_visible()
    for name, place in (("The party", (12, 12)), ("Cellar", (72, 12)), ("Pit", (32, 62))):
        narrator.tap(f"Place {name}")
        with acting(narrator):
            click(narrator, place)
        expect(page.get_by_role("button", name=f"Move {name}")).to_be_visible()
    check_accessibility(narrator)
    assert table.get(player="Ann").get("map") is None
    with acting(narrator):
        narrator.tap("Show", exact=True)
    _, (x, y) = table.get()["map"]["walls"][-1]
    assert -0.05 < y - (60 + (x - 10) * 2 / 7) <= 0  # it leaves no gap
    seen = table.get(player="Ann")
    assert (seen["characters"]["Ann"]["at"], "Lurker" in seen["characters"], seen["map"]["doors"]) == (
        [12.5, 12.5],
        False,
        [],
    )
    narrator.tap("Reveal ground")
    drag(narrator, (75, 25), (95, 45))
    assert len(table.get(player="Ann")["map"]["doors"]) == 1
    table.play("place", target="Ann", at=[100, 10])
    assert "Lurker" in table.get(player="Ann")["characters"]


def test_a_blank_grid_takes_one_tap_and_walls_from_a_finger_or_the_keys(server, new_page):
    table = Table(server, SCENE)
    narrator = Screen(new_page(PHONE, color_scheme="dark"))
    page = narrator.page
    page.goto(f"{server.url}/narrator/{table.tokens[None]}")
    with acting(narrator):
        narrator.find("Blank grid")
    assert table.get(player="Ann")["characters"]["Bo"]["at"]
    page.goto(f"{server.url}/tables/{table.id}/maps")
    page.get_by_role("link", name="Edit or rename").click()
    narrator.tap("Wall", exact=True)
    for place in ((40, 10), (60, 10)):
        page.touchscreen.tap(*spot(narrator, *place))
    narrator.tap("Done")
    shows(narrator, [((40, 10), (60, 10))])
    page.locator(".ground").focus()
    for key in ("ArrowLeft",) * 20 + ("ArrowUp",) * 14 + ("ArrowRight", "Enter", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    shows(narrator, [((40, 10), (60, 10)), ((5, 0), (5, 10))])
    check_accessibility(narrator)
    table.play("remove-map")
    expect(page.get_by_role("heading", name="This map is gone")).to_be_visible()
    narrator.tap("Undo")
    expect(page.locator(".ground")).to_be_visible()


def test_open_pages_go_from_a_picture_to_a_blank_grid_where_a_wall_reaches_both_edges(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    with closing(table.browser()) as client:
        add_map(table, client, universal_vtt(plain(size=(900, 600)), (9, 6), [(1, 1), (1, 2)]), "crypt.dd2vtt")
    table.play("edit-map", map="Crypt", fog=False)
    table.play("show-map", map="Crypt")
    shows(narrator, [((5, 5), (5, 10))])
    expect(narrator.page.locator(".pictured img.leaflet-tile").first).to_be_visible()
    table.play("add-map", height_ft=72)
    table.play("edit-map", grid=[0, 3])
    shows(narrator, [])
    expect(narrator.page.locator(".pictured, img.leaflet-tile")).to_have_count(0)

    narrator.page.goto(f"{server.url}/tables/{table.id}/maps")
    narrator.page.get_by_role("link", name="Edit or rename").first.click()
    narrator.tap("Wall", exact=True)
    drag(narrator, (20, 0.5), (20, 71.5))
    shows(narrator, [((20, 0), (20, 72))])
