"""Redo, Correct and Strike out, on the pages and in the stored log."""

import pytest
from playwright.sync_api import expect

from tests.support.two_characters import SWORD
from tests.support.web.browser import sit
from tests.support.web.lost_replies import health, purse
from tests.support.web.servers import Table

pytestmark = pytest.mark.forecast_panel

SCENE = {
    "characters": [
        {"name": "Ann", "weapons": [SWORD], "purse": 10},
        {"name": "Bare", "side": "foes", "health_pool": 50, "open": True},
        {"name": "Clad", "side": "foes", "health_pool": 50, "open": True, "armor": ["leather"]},
    ]
}


def marks(table, player=None):
    log = table.get("/log", player=player)["entries"]
    return [(each["undone"], each["struck"], each["undoes"] or each["redoes"], each["strikes"]) for each in log]


def open_for(narrator, number, name):
    entry = narrator.log.locator(f"[data-number='{number}']")
    entry.hover()
    entry.get_by_role("button", name=name).click()


def test_the_stored_log_keeps_what_is_struck_for_each_viewer_through_undo_redo_and_an_export(each_server, tmp_path):
    table = Table(each_server, SCENE)
    table.play("note", text="Hush", secret=True)
    table.play("attack", "Ann", actor="Ann", target="Bare", dice=[5, 5, 5], id="blow")
    table.play("amend", of="blow", set={"target": "Clad"})
    table.play("undo")
    assert marks(table, "Ann") == [(False, False, None, []), (True, False, None, [1]), (False, False, 2, [1])]
    table.play("undo")
    for _ in range(2):
        table.play("redo")
    assert table.send("redo").status_code == 409
    assert (health(table, "Bare"), health(table, "Clad")) == (50, 44)
    assert marks(table)[1:3] == [(False, True, None, []), (False, False, None, [2])]
    each_server.run("table", "export", table.id, str(tmp_path / "all.jsonl"))
    copy = Table.existing(each_server, each_server.answer("table", "import", str(tmp_path / "all.jsonl")))
    assert copy.get("/log") == table.get("/log")
    copy.play("undo")
    assert health(copy, "Bare") == 38


def test_a_blow_is_moved_and_a_wage_struck_out_after_seeing_what_would_change(server, new_page):
    table = Table(server, SCENE)
    table.play("attack", actor="Ann", target="Bare", dice=[5, 5, 5])
    table.play("earn", actor="Ann", amount=100)
    table.play("pay", actor="Ann", amount=60)
    narrator, ann = sit(new_page, table), sit(new_page, table, "Ann")

    blow = narrator.log.locator("[data-number='1']")
    blow.hover()
    numbers, buttons = blow.locator("details").last.bounding_box(), blow.locator(".correcting").bounding_box()
    assert buttons["y"] >= numbers["y"] + numbers["height"]
    open_for(narrator, 1, "Correct")
    expect(narrator.dialog.get_by_label("Dice", exact=True)).to_have_value("5, 5, 5")
    narrator.dialog.get_by_label("Dice", exact=True).press("Enter")
    expect(narrator.dialog).to_contain_text("Nothing is changed yet")
    narrator.dialog.locator("[name=target]").select_option(label="Clad")
    narrator.open("See what would change")
    expect(narrator.dialog.locator("tbody tr")).to_have_text(["Bare Health 38 50", "Clad Health 50 44"])
    narrator.go()
    expect(ann.log.locator("[data-number='1']")).to_contain_class("undone")
    open_for(narrator, 2, "Strike out")
    expect(narrator.dialog).to_contain_text("Ann pays 60 drachma is struck out too")
    table.play("note", text="Meanwhile")
    narrator.tap("Strike it out")
    expect(narrator.dialog).to_contain_text("nothing was done")
    narrator.tap("Close")
    open_for(narrator, 2, "Strike out")
    expect(narrator.dialog).to_contain_text("Strike it out?")
    narrator.go()
    assert purse(table, "Ann") == 10
    narrator.tap("Undo")
    expect(ann.log.locator("[data-number='2']")).not_to_contain_class("undone")
    narrator.tap("Redo")
    expect(ann.log.locator("[data-number='3']")).to_contain_class("undone")


def test_a_whisper_corrected_to_nobody_stays_private(site):
    table = Table(site, SCENE)
    table.play("note", text="Hush", to=["Ann"])
    sent = {"entry": 1, "do": "note", "text": "Hush"}
    assert "%22to%22%3A%5B%5D" in table.browser().get(f"/tables/{table.id}/correction", params=sent).text


def test_correcting_one_field_of_a_scene_keeps_the_rest(server, new_page):
    table = Table(server, SCENE)
    table.play("add-scene", name="Mill")
    treasure = {"money": 50, "goods": [{"name": "arrow", "quantity": 12}, "a ring"]}
    table.play("edit-scene", scene="Mill", read_aloud="One.\n\nTwo.", treasure=treasure)
    table.play("open-scene", scene="Mill")
    table.play("find-treasure")
    narrator = sit(new_page, table)
    narrator.page.get_by_text("Show scene and map edits").click()
    open_for(narrator, 2, "Correct")
    narrator.dialog.get_by_label("Treasure money").fill("70")
    expect(narrator.dialog.locator("select")).to_have_count(0)
    narrator.open("See what would change")
    expect(narrator.dialog.locator("tbody tr")).to_have_text(["The party Common purse 50 drachma 70 drachma"])
    narrator.go()
    assert table.get("/scenes/Mill")["read_aloud"] == "One.\n\nTwo."
