"""Making a map, drawing on it, and the editor's dialogs."""

from playwright.sync_api import expect

from tests.support.web.accessibility import check_accessibility
from tests.support.web.board import acting, spot
from tests.support.web.browser import sit
from tests.support.web.servers import Table
from tests.support.web.uploads import SCENE

ROOMS = [((10, 10), (40, 35)), ((60, 10), (90, 35)), ((110, 10), (140, 35)), ((10, 60), (40, 90)), ((60, 60), (90, 90))]
CORRIDORS = [((32, 22), (67, 22)), ((82, 22), (117, 22)), ((22, 27), (22, 67)), ((127, 27), (82, 77))]


def drag(screen, start, end):
    screen.taps += 1
    with acting(screen):
        screen.page.mouse.move(*spot(screen, *start))
        screen.page.mouse.down()
        screen.page.mouse.move(*spot(screen, *end))
        screen.page.mouse.up()


def click(screen, *place):
    screen.page.mouse.click(*spot(screen, *place))


def test_five_rooms_with_doors_take_twelve_gestures_and_stay_off_the_phones(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    page = narrator.page
    page.get_by_role("link", name="Maps").click()
    with narrator.within(12):
        narrator.tap("Draw", exact=True)
        expect(page.get_by_role("button", name="Room", exact=True)).to_have_attribute("aria-pressed", "true")
        for corners in ROOMS:
            drag(narrator, *corners)
        narrator.tap("Corridor")
        for ends in CORRIDORS:
            drag(narrator, *ends)
    expect(page.locator("[data-door]")).to_have_count(8)

    # A locked door keeps its lock when it is moved.
    page.keyboard.press("Escape")
    click(narrator, 40, 22.5)
    narrator.fill(name="Gate", lock=24, key="iron key")
    narrator.go()
    expect(page.locator("[data-door].locked")).to_have_count(1)
    narrator.tap("Move walls")
    drag(narrator, (40, 20), (45, 20))

    narrator.tap("Ground", exact=True)
    page.get_by_label("Paint").select_option("pit")
    page.get_by_label("Depth in feet").fill("20")
    drag(narrator, (65, 65), (75, 75))
    narrator.tap("Pin", exact=True)
    click(narrator, 72, 17)
    narrator.dialog.get_by_label("Note").fill("Cold <b>air</b>")
    check_accessibility(narrator)
    narrator.go()
    expect(page.locator("[data-pin]")).to_have_count(1)
    page.keyboard.press("Escape")
    drag(narrator, (72, 17), (77, 27))

    assert table.get(player="Ann").get("map") is None
    with acting(narrator):
        narrator.tap("Show", exact=True)
    drawn = table.get()["map"]
    assert drawn["pins"] == [{"number": 1, "name": "", "note": "Cold <b>air</b>", "at": [77.5, 27.5]}]
    assert drawn["ground"] == [{"kind": "pit", "corners": [[65, 65], [75, 65], [75, 75], [65, 75]], "depth_ft": 20}]
    (gate,) = (each for each in drawn["doors"] if each["name"] == "Gate")
    assert gate["locked"] and [45, 20] in (gate["from"], gate["to"])
    assert table.get(player="Ann")["characters"]["Ann"]["at"] == [77.5, 27.5]
