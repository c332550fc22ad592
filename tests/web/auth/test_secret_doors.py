"""A dungeon with its secrets gives a seat the same bytes as one without them."""

import random
import re

from tests.support.secret_actions import (
    DARK_DUNGEON,
    DUNGEON_SECRETS,
    SHRINE_TRAPS,
    TRIED_IN_THE_DUNGEON,
    furnish_and_leave,
    list_changes_to_the_shrine,
)
from tests.support.web.servers import Table

BOARD = ("walls", "explored", "ground", "way?to=40,40", "way?to=35,12", "way?to=90,10")


def open_menus(table, phone, state):
    """Ask for the menu of each door, chest and trap in the Narrator's `state`, whether or not Ann knows of it."""
    things = {"door": state["map"]["doors"], "chest": state["chests"], "trap": state.get("devices", {}).values()}
    asked = [(kind, each["id"]) for kind, records in things.items() for each in records]
    answers = {each: phone.get(f"/play/{table.id}/thing", params=[each]) for each in asked}
    return {key: (each.status_code, each.content) for key, each in answers.items()}


def all_ann_can_fetch(table, phone):
    base = f"/play/{table.id}/"
    answers = [phone.get(base + page) for page in ("", "log", *(f"board/{each}" for each in BOARD))]
    answers += [table.request("GET", path, player="Ann") for path in ("", "/choices")]
    assert {each.status_code for each in answers} == {200}
    answers += [phone.get(f"{base}thing?{each}") for each in ("pin=1", "pit=5,45")]
    answers += [table.request("POST", "/odds", player="Ann", json=each) for each in TRIED_IN_THE_DUNGEON]
    return [re.sub(rb'name="csrfmiddlewaretoken" value="\w+"', b"", each.content) for each in answers]


def test_secret_doors_locks_shut_chests_pins_and_the_dark_change_no_byte(site):
    """Both are one table, so that their ids are the same: the secrets are added to it."""
    table = Table(site, DARK_DUNGEON)
    phone = table.browser("Ann")
    table.play("move", player="Ann", actor="Ann", to=[27.5, 12.5])
    before, menus = all_ann_can_fetch(table, phone), open_menus(table, phone, table.get())
    for action in DUNGEON_SECRETS:
        table.play(**action)
    assert all_ann_can_fetch(table, phone) == before
    now = open_menus(table, phone, table.get())
    assert {key: now[key] for key in menus} == menus
    assert any(status == 200 for status, _ in menus.values())
    for kind, key in now.keys() - menus.keys():
        missing = phone.get(f"/play/{table.id}/thing", params={kind: key[0] + "0" * 12})
        assert now[kind, key] == (missing.status_code, missing.content)
    table.play("set-light", light="dim")
    assert table.play("search", player="Ann", actor="Ann", dice=[7, 7, 7])["found"] == ["Panel"]
    assert table.get(player="Ann")["map"]["doors"][-1]["name"] == "Panel"


def test_changes_to_a_remembered_place_change_no_byte_even_after_an_export(site, tmp_path):
    table = Table(site, DARK_DUNGEON)
    phone = table.browser("Ann")
    for action in furnish_and_leave(0):
        table.play(**action)
    state = table.get()
    before = all_ann_can_fetch(table, phone), open_menus(table, phone, state)
    for number, action in enumerate(list_changes_to_the_shrine(random.Random(1), 0)):
        table.play(id=f"change-{number}", **action)
    assert (all_ann_can_fetch(table, phone), open_menus(table, phone, state)) == before
    known = table.get(player="Ann")
    table.play("amend", of="change-0", set={"force": True})
    site.run("table", "export", table.id, tmp_path / "dungeon.jsonl")
    copy = Table.existing(site, site.answer("table", "import", tmp_path / "dungeon.jsonl"))
    copy.play("fog", start=[0, 35], to=[3, 50])
    seen = table.get(player="Ann")
    assert (seen["map"], seen["chests"]) == (known["map"], known["chests"])


def test_removed_traps_change_no_byte_and_outlast_a_correction_an_export_and_an_undo(site, tmp_path):
    table, steps = Table(site, DARK_DUNGEON), furnish_and_leave(0)
    phone = table.browser("Ann")
    for action in (*steps[:-4], *SHRINE_TRAPS, *steps[-4:]):
        table.play(**action)
    state, known = table.get(), table.get(player="Ann")["devices"]
    before = all_ann_can_fetch(table, phone), open_menus(table, phone, state)
    table.play("remove-device", id="first", device="Spikes")
    table.play("remove-chest", chest="Urn")
    assert (all_ann_can_fetch(table, phone), open_menus(table, phone, state)) == before
    table.play("amend", of="first", set={"force": True})
    assert table.get(player="Ann")["devices"] == known
    site.run("table", "export", table.id, tmp_path / "dungeon.jsonl")
    copy = Table.existing(site, site.answer("table", "import", tmp_path / "dungeon.jsonl"))
    assert copy.get()["devices"] == table.get()["devices"]
    table.play("fog", start=[0, 35], to=[30, 50])
    assert table.get(player="Ann")["devices"].keys() == {"Lock"}
    table.play("undo")
    assert table.get(player="Ann")["devices"] == known


def test_a_search_and_what_was_taken_are_corrected_and_the_table_is_exported_whole(site, tmp_path):
    table = Table(site, DARK_DUNGEON | {"map": DARK_DUNGEON["map"] | {"light": "bright"}})
    for action in DUNGEON_SECRETS[:4]:
        table.play(**action)
    table.play("chest", chest="coffer")
    table.play("take", id="loot", actor="Ann", amount=20, **{"from": "coffer"})
    table.play("edit-chest", chest="Coffer", name="Box")
    table.play("move", actor="Ann", to=[27.5, 12.5])
    table.play("search", id="look", actor="Ann", dice=[7, 7, 7])
    table.play("amend", of="look", set={"dice": [3, 4, 5]})
    table.play("amend", of="loot", set={"amount": 5})
    state = table.get()
    assert state["chests"][0]["contents"]["purse_copper"] == 4500
    assert [door["name"] for door in state["map"]["doors"] if door.get("secret")] == ["Panel"]
    site.run("table", "export", table.id, tmp_path / "dungeon.jsonl")
    copy = Table.existing(site, site.answer("table", "import", tmp_path / "dungeon.jsonl")).get()
    assert (copy["chests"], copy["map"]) == (state["chests"], state["map"])
