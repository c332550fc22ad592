"""The dialog for passing time follows its buttons and the players' choices, and takes real dice."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import Table

ADA = {"name": "Ada", "purse": 10, "skills": {"craft/baker": 8}, "gear": ["ration x2", "rope", "torch x3"]}
BRAM = {"name": "Bram", "purse": 130, "skills": {"craft/bowyer": 5}, "gear": ["good crafting kit"]}


def test_a_week_passes_with_a_players_choice_and_real_dice(server, new_page):
    table = Table(server, {"characters": [ADA, BRAM]})
    table.play("craft", actor="Bram", item="short bow")
    narrator, ada = sit(new_page, table), sit(new_page, table, "Ada")
    narrator.open("Pass time")
    lines, field = narrator.dialog.locator(".coming"), narrator.dialog.get_by_label("How long")
    assert lines.bounding_box()["y"] > narrator.dialog.get_by_label("On the road").bounding_box()["y"]
    narrator.page.keyboard.type("2 days")
    expect(field).to_have_value("2 days")
    narrator.tap("7 days")
    expect(narrator.dialog).to_contain_text("Ada rests 7 days")
    ada.tap("Sheet", exact=True)
    ada.tap("Eat one")
    expect(ada.page.locator(".carried")).not_to_contain_text("×2")
    ada.open("Job or work")
    ada.tap("Work at")
    expect(narrator.dialog).to_contain_text("Ada earns 9.33 drachma")
    narrator.dice("664")
    narrator.reads("Bram makes")
