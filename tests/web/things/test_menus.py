"""The menus of doors, chests, traps, pits and pins, and the Narrator's forms for them."""

import json
import re
from html import unescape
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from tests.support.web.board import spot, stands
from tests.support.web.browser import sit
from tests.support.web.servers import Table

VAULT = {
    "map": {
        "width_ft": 60,
        "height_ft": 40,
        "walls": [[[30, 0], [30, 40]]],
        "doors": [
            {"name": "Gate", "from": [30, 10], "to": [30, 15], "lock": 23},
            {"name": "Panel", "from": [30, 30], "to": [30, 35], "secret": 29},
        ],
        "ground": [{"kind": "pit", "corners": [[5, 25], [15, 25], [15, 35], [5, 35]]}],
        "pins": [{"number": 1, "name": "Hall", "note": "It smells of **tar**.", "at": [20, 5]}],
    },
    "chests": [{"name": "Coffer", "at": [12.5, 7.5], "money": "5 drachma", "goods": ["dirk", "torch x3"]}],
    "characters": [{"name": "Ann", "at": [27.5, 12.5], "gear": ["torch x2"]}, {"name": "Bo", "at": [17.5, 22.5]}],
}


class Seat:
    def __init__(self, table, player=None):
        self.client, self.base = table.browser(player), f"/{'play' if player else 'tables'}/{table.id}/"

    def get(self, route="thing", **fields):
        return self.client.get(self.base + route, params=fields)

    def press(self, label, route="thing", **fields):
        buttons = re.findall(r'<button[^>]*?data-act="([^"]*)"(.*?)</button>', self.get(route, **fields).text, re.S)
        query = next(query for query, rest in buttons if label in rest)
        answer = self.client.post(self.base + "act", data=dict(parse_qsl(unescape(query))))
        assert answer.status_code == 204, answer.text

    def read_form(self, route, **fields):
        html = self.get(route, **fields).text
        inputs = [each for each in re.findall(r"<input[^>]*>", html) if "checkbox" not in each]
        typed = {re.search(r'name="(.*?)"', it)[1]: re.search(r'value="(.*?)"', it)[1] for it in inputs}
        goods = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", html, re.S)
        return {key: unescape(text) for key, text in (typed | ({"goods": goods[1]} if goods else {})).items()}


def find_doors(table):
    return {each["name"]: each["id"] for each in table.get()["map"]["doors"]}


def find_chest(table):
    return re.search(r"chest=(\w+)", Seat(table).get("prepare").text)[1]


def test_a_lock_is_offered_once_tried_and_its_number_is_the_narrators(site):
    table = Table(site, VAULT)
    doors, ann, narrator = find_doors(table), Seat(table, "Ann"), Seat(table)
    before = ann.get(door=doors["Gate"]).text
    assert "data-quick" in before
    assert "ocked" not in before.replace("if locked", "")
    assert "data-quick" not in Seat(table, "Bo").get(door=doors["Gate"]).text
    ann.press("Open", door=doors["Gate"])
    after = ann.get(door=doors["Gate"]).text
    assert "Pick the lock" in after
    assert not re.search(r"\b23\b|\d%<", after)
    assert "pick 23" in narrator.get(door=doors["Gate"]).text
    assert 'class="notice"' in narrator.get("log").text
    assert 'class="notice"' not in ann.get("log").text
    narrator.press("Unlock", door=doors["Gate"])
    ann.press("Open", door=doors["Gate"])
    assert "Close" in ann.get(door=doors["Gate"]).text


def test_the_map_marks_each_trap_as_its_viewer_knows_it(site):
    table = Table(site, VAULT)
    ann, narrator = Seat(table, "Ann"), Seat(table)
    for name, place in {"Dart": {"door": "Gate"}, "Needle": {"chest": "Coffer"}, "Net": {"at": [22, 12]}}.items():
        table.play("draw-trap", name=name, disable=5, **place)

    def list_marks(seat):
        parts = re.findall('"board-(?:doors|markers)" hidden>(.*?)</div>', seat.get("").text)
        things = (each for part in parts for each in json.loads(part))
        return {(it["name"], mark) for it in things for mark in ("trapped", "secret", "disabled") if it.get(mark)}

    assert list_marks(narrator) == {("Gate", "trapped"), ("Coffer", "trapped"), ("Net", "secret"), ("Panel", "secret")}
    assert list_marks(ann) == set()
    for name in ("Dart", "Needle", "Net"):
        table.play("reveal", device=name)
    assert list_marks(ann) == {("Gate", "trapped"), ("Coffer", "trapped")}
    assert re.findall(r'id="choice-(\w+)"', ann.get(door=find_doors(table)["Gate"]).text) == ["disable", "door"]
    for name in ("Dart", "Net"):
        table.play("disable", actor="Ann", device=name, dice=[7, 7, 7], force=True)
    assert list_marks(ann) == {("Coffer", "trapped"), ("Net", "disabled")}


def test_a_thing_behind_a_shut_door_says_that_there_is_no_way(site):
    table = Table(site, VAULT)
    table.play("place", target="Ann", at=[47.5, 12.5])
    assert "Ann has no way there" in Seat(table, "Ann").get(chest=find_chest(table)).text


def test_under_fog_newcomers_start_hidden_and_a_player_is_not_told_that_unseen_foes_are_down(site):
    table = Table(site, VAULT)

    def list_ticks():
        forms = "".join(Seat(table).get(route).text for route in ("foes", "person"))
        return ["checked" in each for each in re.findall(r"<input[^>]*characters.0.hidden[^>]*>", forms)]

    assert list_ticks() == [False] * 3
    table.play("edit-map", fog=True)
    assert list_ticks() == [True] * 3
    table.play("join", characters=[{"name": "Ghoul", "side": "foes", "tier": "easy", "at": [50, 20]}])
    table.play("start-fight", dice=[7, 2])
    assert "You see no foe standing" in Seat(table, "Ann").get("").text


def test_a_seat_cannot_tell_a_secret_from_nothing(site):
    table = Table(site, VAULT)
    ann = Seat(table, "Ann")
    ann.client.headers["HX-Request"] = "true"
    assert ann.get(door=find_doors(table)["Panel"]).text == ann.get(door="d0").text == ann.get(pin=1).text
    assert "irk" not in ann.get(chest=find_chest(table)).text
    assert "<strong>tar</strong>" in Seat(table).get(pin=1).text


def test_an_old_form_does_not_put_back_what_was_taken(site):
    table = Table(site, VAULT)
    chest, bo, narrator = find_chest(table), Seat(table, "Bo"), Seat(table)
    form = narrator.read_form("chest", chest=chest)
    bo.press("Open", chest=chest)
    bo.press("Take one Torch", chest=chest)
    bo.press("Take the money", chest=chest)
    save = narrator.base + "chest/save"
    assert "changed meanwhile" in narrator.client.post(save, data=form | {"goods": "rope"}).text
    assert narrator.client.post(save, data=form | {"name": "Box"}).status_code == 204
    form = narrator.read_form("chest", chest=chest)
    assert (form["name"], form["money"], form["goods"]) == ("Box", "", "Dirk\nTorch x2")
    assert narrator.client.post(save, data=form | {"goods": "Dirk\r\n\r\n a ring ", "lock": "12"}).status_code == 204
    form = narrator.read_form("chest", chest=chest)
    assert (form["goods"], form["lock"]) == ("Dirk\na ring", "12")


def test_a_dark_scene_with_a_chest_is_prepared_and_played_without_a_map(site):
    table = Table(site, {"characters": [{"name": "Ann", "gear": ["torch"]}]})
    scene, ann, narrator = table.play("add-scene", name="Cellar")["scene_id"], Seat(table, "Ann"), Seat(table)
    page = f"prepare/{scene}/"
    form = narrator.read_form(page + "chest") | {"name": "Cask", "goods": "rope"}
    assert narrator.client.post(narrator.base + page + "chest/save", data=form).status_code == 204
    narrator.client.post(narrator.base + page + "write", data={"light": "dark"})
    assert "Cask" in narrator.get(page).text
    assert "Cask" not in ann.get("").text
    table.play("open-scene", scene=scene)
    assert table.get()["light"] == "dark"
    ann.press("Light a torch", "")
    assert "1 h left" in ann.get("").text
    chest = re.search(r"chest=(\w+)", ann.get("").text)[1]
    ann.press("Open", chest=chest)
    ann.press("Take all", chest=chest)
    assert "It is empty" in ann.get(chest=chest).text


def test_whoever_is_in_a_pit_is_offered_the_climb(site):
    table = Table(site, VAULT)
    table.play("move", actor="Bo", to=[10, 30])
    assert "Climb out, 10 ft to go" in Seat(table, "Bo").get(pit="10,30").text
    assert "Climb out" in Seat(table).get(pit="10,30").text
    assert "Climb out" not in Seat(table, "Ann").get(pit="10,30").text


def test_a_locked_door_is_played_by_tapping_and_the_party_moves_as_one(server, new_page):
    table = Table(server, VAULT)
    narrator, ann = sit(new_page, table), sit(new_page, table, "Ann")
    ann.open("Gate, closed")
    expect(narrator.page.locator("#toast")).to_contain_text("locked")
    ann.open("Pick the lock")
    ann.dice([3, 4, 5])
    with narrator.within(2):
        narrator.open("Gate, locked")
        narrator.tap("Unlock")
    narrator.settled()
    narrator.tap("Select several")
    for start, end in (((15, 9), (29, 24)), ((27.5, 12.5), (27.5, 7.5))):
        narrator.page.mouse.move(*spot(narrator, *start))
        narrator.page.mouse.down()
        narrator.page.mouse.move(*spot(narrator, *end), steps=2)
        narrator.page.mouse.up()
    stands(narrator, "Bo", 17.5, 17.5)


def test_a_menu_catches_up_with_a_change_that_overtook_it_and_loses_no_press(server, new_page):
    table = Table(server, VAULT)
    bo, held = sit(new_page, table, "Bo"), []
    bo.page.route("**/thing?*", lambda route: held.append((route, route.fetch())), times=1)
    bo.tap("Show the whole map")
    bo.tap("Gate, closed")
    while not held:
        bo.page.wait_for_timeout(20)
    table.play("door", actor="Ann", door="Gate")
    bo.page.get_by_role("button", name="Gate, locked").wait_for()
    held[0][0].fulfill(response=held[0][1])
    pick = bo.dialog.get_by_role("button", name="Pick the lock")
    pick.hover()

    bo.page.route("**/thing?*", lambda route: held.append((route, route.fetch())), times=1)
    table.play("place", target="Bo", at=[22.5, 22.5])  # which shortens the walk that the button tells of
    while not held[1:]:
        bo.page.wait_for_timeout(20)
    bo.page.clock.install(time=0)
    bo.page.clock.pause_at(3600)  # A redraw waits only so long for a press to end.
    bo.page.mouse.down()
    with bo.page.expect_event("requestfinished", lambda request: "/thing?" in request.url):
        held[1][0].fulfill(response=held[1][1])
    bo.page.mouse.up()
    expect(bo.dialog.locator(".keypad")).to_be_visible()


def test_a_search_of_an_empty_room_shows_the_narrator_no_number_to_beat(site):
    table = Table(site, {"characters": [{"name": "Ann"}]})
    table.play("search", actor="Ann", dice=[4, 5, 6])
    log = table.browser().get(f"/tables/{table.id}/log").raise_for_status().text
    assert "Ann finds nothing" in log and "needed" not in log
