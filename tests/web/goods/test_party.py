"""Loot, the common pack, the clock and experience, as the pages offer them."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import Table

ORCS = {"name": "Orc", "side": "foes", "tier": "easy", "count": 2, "purse": 3, "gear": ["10 arrows"], "armor": []}


def test_after_a_fight_the_party_shares_the_loot_and_gains_a_level(server, new_page):
    table = Table(server, {"characters": [{"name": "Ann"}, {"name": "Bo"}, ORCS]})
    table.play("damage", targets=["Orc 1", "Orc 2"], amount=500)
    narrator, ann = sit(new_page, table), sit(new_page, table, "Ann")
    narrator.open("Loot")
    narrator.dialog.get_by_label("Orc 2: sword").select_option("Bo")
    narrator.dialog.get_by_label("The money").select_option("To the common purse")
    narrator.go()
    ann.open("Purse: 6 drachma")
    ann.open("Take Arrow")
    ann.fill(quantity=15, amount="2")
    ann.go()
    seen = table.get()
    assert seen["characters"]["Ann"]["sheet"]["gear"] == [{"name": "arrow", "quantity": 15}]
    assert [each["name"] for each in seen["characters"]["Bo"]["sheet"]["weapons"]] == ["sword"]
    common = seen["common"]
    assert (common["purse_copper"], len(common["weapons"]), common["gear"][0]["quantity"]) == (400, 1, 5)
    narrator.open("Day 1, 08:00")
    narrator.press(narrator.dialog.get_by_text("Set the clock instead"))
    narrator.fill(hour=21)
    narrator.tap("Set the clock")
    narrator.settled()
    expect(ann.page.locator(".clock")).to_have_text("Day 1, 21:00")
    narrator.more("Award experience")
    narrator.fill(points=1000)
    narrator.go()
    ann.page.get_by_role("link", name="Level 2 is due").click()
    ann.tap("Level up")
    ann.tap("Sheet", exact=True)
    expect(ann.page.locator(".sheet")).to_contain_text("Experience: 1000 of 3000 for level 3 ruling")
    expect(ann.page.get_by_role("link", name="is due")).to_have_count(0)
    ann.page.get_by_role("link", name="Gain a level").click()
    expect(ann.page.locator("main")).to_contain_text("Ann is 2000 experience short of level 3")
