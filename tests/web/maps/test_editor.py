"""Making a map, drawing on it, and the editor's dialogs."""

import json
import re
from html import unescape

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
    narrator = sit(new_page, table, at="maps")
    page = narrator.page
    with narrator.within(12):
        narrator.tap("Draw", exact=True)
        expect(page.get_by_role("button", name="Room", exact=True)).to_have_attribute("aria-pressed", "true")
        page.get_by_role("button", name="Room", exact=True).click()  # Needless, but it must not put the tool away.
        for corners in ROOMS:
            drag(narrator, *corners)
        narrator.tap("Corridor")
        for ends in CORRIDORS:
            drag(narrator, *ends)
    expect(page.locator("[data-door]")).to_have_count(8)

    # A locked door keeps its lock when it is moved.
    page.keyboard.press("Escape")
    click(narrator, 40, 22.5)
    expect(narrator.dialog).to_be_visible()
    narrator.fill(name="Gate", lock=24, key="iron key")
    narrator.go()
    expect(page.locator("[data-door].locked")).to_have_count(1)
    narrator.tap("Trap", exact=True)
    click(narrator, 40, 22.5)
    expect(narrator.dialog).to_contain_text("Trap on the door")
    narrator.go()
    narrator.tap("Move walls")
    drag(narrator, (40, 20), (45, 20))

    narrator.tap("Ground", exact=True)
    page.get_by_label("Paint").select_option("pit")
    page.get_by_label("Depth in feet").fill("20")
    drag(narrator, (67.5, 64.7), (72.5, 75.3))  # across from mid-square, and down from line to line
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
    x, y = table.get(player="Ann")["characters"]["Ann"]["at"]
    assert 10 < x < 40 and 10 < y < 35


def make_map(table, client, route, **fields):
    """Make a map as its form does, and return its id."""
    opened = client.post(f"/tables/{table.id}/maps/{route}", data=fields)
    assert opened.status_code == 200, opened.text
    return opened.url.params["id"]


def read_form(client, table, route, **asked):
    """Return what a dialog's form would send if nothing were changed."""
    html = client.get(f"/tables/{table.id}/maps/edit/{route}", params=asked).raise_for_status().text
    tags = (dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag)) for tag in re.findall("<input[^>]*>", html))
    sent = (each for each in tags if each.get("type") != "checkbox" or "checked" in each)
    return {each["name"]: unescape(each.get("value", "")) for each in sent}


def test_a_generated_map_waits_out_of_play_until_its_scene_opens(site):
    table = Table(site, SCENE | {"actions": [{"do": "add-scene", "name": "Vault"}]})
    client = table.browser()
    assert client.post(f"/tables/{table.id}/maps/generate", data={"rooms": "1"}).is_client_error
    key = make_map(table, client, "generate", rooms=" 3 ", seed="")
    assert "Give this map to a scene" in client.get(f"/tables/{table.id}/map", params={"id": key}).text
    table.play("edit-scene", scene="Vault", map=key)
    assert "This is the map of Vault" in client.get(f"/tables/{table.id}/map", params={"id": key}).text
    assert table.get(player="Ann").get("map") is None
    table.play("open-scene", scene="Vault")
    assert table.get(player="Ann")["map"]["id"] == key


def test_a_dialog_does_not_overwrite_what_another_tab_changed(site):
    table = Table(site, SCENE)
    client, base = table.browser(), f"/tables/{table.id}"
    key = make_map(table, client, "draw")
    table.play("draw-map", map=key, lights=[{"at": [12.5, 12.5]}])
    form = read_form(client, table, "scenery", map=key, kind="lights", places="[[12.5,12.5]]")
    assert client.post(f"{base}/act", data=form | {"lights.0.light_ft": "30"}).is_success
    assert "has been changed" in client.post(f"{base}/act", data=form | {"lights.0.name": "Brazier"}).text

    for at in ("22.5,12.5", "32.5,12.5"):
        assert client.post(f"{base}/maps/save/trap", data=read_form(client, table, "trap", map=key, at=at)).is_success
    assert not table.get(player="Ann").get("devices")
    table.play("show-map", map=key, force=True)
    first, second = (each["id"] for each in table.get()["devices"].values())
    form = read_form(client, table, "trap", map=key, id=first)
    assert client.post(f"{base}/maps/save/trap", data=form | {"find": "25"}).is_success
    assert client.post(f"{base}/maps/save/trap", data=form | {"name": "Darts"}).is_success
    assert "changed meanwhile" in client.post(f"{base}/maps/save/trap", data=form | {"find": "9"}).text
    saved = [read_form(client, table, "trap", map=key, id=each) for each in (first, second)]
    assert [(each["name"], each["find"]) for each in saved] == [("Darts", "25"), ("Trap (2)", "15")]
    assert table.get()["map"]["lights"] == [{"name": "", "at": [12.5, 12.5], "light_ft": 30, "lit": True}]


def test_a_poisoned_trap_drawn_on_a_chest_goes_off_when_it_is_opened(site):
    ann = {"name": "Ann", "at": [10, 10], "health_pool": 30}
    scene = {"characters": [ann], "map": {"width_ft": 50, "height_ft": 50}, "chests": [{"name": "Box", "at": [15, 10]}]}
    table = Table(site, scene)
    client, save, state = table.browser(), f"/tables/{table.id}/maps/save/trap", table.get()
    box = {"map": state["map"]["id"], "chest": state["chests"][0]["id"]}
    new = read_form(client, table, "trap", **box)
    assert client.post(save, data=new | {"damage": "4", "poison_damage": "2", "resist": "90"}).is_success
    assert "already has a trap" in client.post(save, data=new).text
    assert client.post(save, data=read_form(client, table, "trap", **box) | {"poison_name": "Venom"}).is_success
    again = read_form(client, table, "trap", **box)
    assert [again[each] for each in ("damage", "poison_name", "poison_damage", "resist")] == ["4", "Venom", "2", "90"]
    opened = str(table.play("chest", player="Ann", actor="Ann", chest="Box"))
    assert "takes 4 damage" in opened and "Venom" in opened
    assert client.post(save, data=again | {"poison_name": "", "poison_damage": ""}).is_success
    assert read_form(client, table, "trap", **box)["poison_name"] == ""


def test_a_scenes_page_edits_its_own_traps_and_those_of_its_map(site):
    table = Table(site, SCENE)
    client = table.browser()
    key = make_map(table, client, "draw")
    scene = table.play("add-scene", name="Vault", map=key)["scene_id"]
    base = f"/tables/{table.id}/prepare/{scene}"

    def post(route, **fields):
        answer = client.post(f"{base}/{route}", data=fields)
        assert answer.is_success, answer.text

    def list_markers():
        page = client.get(f"{base}/map", params={"id": key}).text
        return {it["name"]: it for it in json.loads(re.findall('"board-markers" hidden>(.*?)</div>', page)[0])}

    post("act", do="place-device", name="Snare", disable=15)
    post("act", do="place", device="Snare", map=key, at="5,5")
    post("maps/save/trap", map=key, name="Darts", disable=15, at="10,10")
    post("chest/save", map=key, name="Coffer", at="15,15")
    ids = {name: each["id"] for name, each in list_markers().items()}
    post("maps/save/trap", map=key, device=ids["Snare"], name="Net", disable=15)
    post("act", do="edit-chest", chest=ids["Coffer"], map=key, at="20,20")
    post("act", do="remove-device", device=ids["Darts"])
    assert {name: each["at"] for name, each in list_markers().items()} == {"Net": [5, 5], "Coffer": [20, 20]}


def test_a_pit_of_the_usual_depth_is_erased_as_the_board_has_it(site):
    pit = {"kind": "pit", "corners": [[5, 5], [10, 5], [10, 10]]}
    table = Table(site, SCENE | {"map": {"width_ft": 50, "height_ft": 50, "ground": [pit]}})
    table.play("draw-map", erase={"ground": table.get()["map"]["ground"]})
    assert table.get()["map"]["ground"] == []
