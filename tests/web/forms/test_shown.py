"""A form acts on what it showed, and on whom."""

import json

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.lost_replies import SCENE, freeze, health, purse
from tests.support.web.servers import Table


def test_real_dice_for_one_check_never_roll_the_next(server, new_page):
    table = Table(server, SCENE)
    for skill in ("spot", "climb", "listen"):
        table.play("ask", actors=["Ann"], skill=skill, difficulty="easy")
    ann = sit(new_page, table, "Ann")
    freeze(ann)
    ann.open("Real dice")
    table.play("answer", actor="Ann", decline=True)
    last = table.get()["last"]
    ann.tap("5", exact=True)
    expect(ann.dialog.locator("h2")).to_contain_text("Climb")
    expect(ann.dialog).to_contain_text("no longer waiting")
    ann.tap("Close")
    ann.tap("Roll", exact=True)  # still the button for Spot
    expect(ann.page.locator("#toast")).to_contain_text("no longer waiting")
    assert table.get()["last"] == last


def test_a_stale_pass_attack_or_undo_does_nothing(server, new_page):
    table = Table(server, {"characters": [SCENE["characters"][0], {"name": "Ogre", "side": "foes", "tier": "easy"}]})
    table.play("start-fight", dice=[7, 2])
    narrator = sit(new_page, table)
    freeze(narrator)
    narrator.open("Attack Ogre")
    for actor in ("Ann", "Ogre"):
        table.play("pass", actor=actor)
    before = table.get()
    assert (before["next"]["round"], before["next"]["actor"]) == (2, "Ann")
    narrator.tap("Roll", exact=True)
    expect(narrator.dialog).to_contain_text("Play has moved on")
    expect(narrator.dialog.locator("[name='shown.slot'][value^='2.']")).to_have_count(1)
    narrator.tap("Close")
    for button, why in {"Pass": "Play has moved on", "Undo": "no longer the last action"}.items():
        narrator.tap(button, exact=button == "Pass")
        expect(narrator.page.locator("#toast")).to_contain_text(why)
    assert table.get() == before


def test_two_level_pages_give_one_level(server, new_page):
    table = Table(server, SCENE)
    table.play("award", points=100_000)
    first, second = (sit(new_page, table, "Ann", at="level?name=Ann") for _ in range(2))
    level = table.get()["characters"]["Ann"]["sheet"].get("level", 1)
    first.tap("Level up")
    first.page.wait_for_url(f"**/{table.id}/", wait_until="commit")
    second.tap("Level up")
    expect(second.page.locator("main")).to_contain_text(f"Ann reaches level {level + 2}")
    expect(second.page.locator("main")).to_contain_text("no level was gained")
    assert table.get()["characters"]["Ann"]["sheet"]["level"] == level + 1


def test_the_shop_buys_the_suit_on_the_figure_and_sells_the_very_piece(server, new_page):
    table = Table(server, SCENE)
    table.play("buy", actor="Ann", item="leather")
    table.play("edit", target="Ann", set={"purse": 500})
    ann = sit(new_page, table, "Ann", at="shop")
    page = ann.page
    freeze(ann)
    with page.expect_response("**/suit?*"):
        ann.tap("Leather 310.51 drachma", exact=True)
    expect(page.locator(".mirror dt:text-is('Rating') + dd")).to_have_text("3")
    expect(page.locator(".mirror dt:text-is('To pay') + dd")).to_have_text("0 drachma")
    table.play("sell", actor="Ann", item="leather", price=0)
    ann.tap("Buy and wear")
    expect(page.locator("#armor")).to_contain_text("nothing was bought")
    expect(page.locator(".mirror dt:text-is('To pay') + dd")).to_have_text("310.51 drachma")
    assert purse(table, "Ann") == 500
    ann.tap("Buy and wear")
    expect(page.locator("#armor")).to_contain_text("Bought and worn")
    assert purse(table, "Ann") == 189.49

    table.play("edit", target="Ann", set={"gear": ["leather"]})
    page.reload()
    page.once("dialog", lambda question: question.accept())
    page.locator("#owned li", has_text="worn").get_by_role("button").click()
    expect(page.locator("#toast")).to_contain_text("Sold")
    sheet = table.get()["characters"]["Ann"]["sheet"]
    assert ("leather" in json.dumps(sheet.get("armor")), "leather" in json.dumps(sheet["gear"])) == (False, True)


def test_open_forms_follow_a_character_through_a_rename(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    narrator.open("Ann", exact=True)
    narrator.open("Edit")
    table.play("edit", target="Ann", set={"name": "Anna"})
    table.play("edit", target="Bo", set={"name": "Ann"})
    narrator.fill(notes="Left-handed")
    narrator.go()
    narrator.more("Damage")
    narrator.dialog.get_by_label("Ann", exact=True).check()
    narrator.fill(amount=2)
    table.play("edit", target="Ann", set={"name": "Bo"})
    narrator.go()
    assert table.get()["characters"]["Anna"]["sheet"]["notes"] == "Left-handed"
    assert (health(table, "Anna"), health(table, "Bo")) == (30, 18)


def test_overruling_sends_the_refused_request_again(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    narrator.open("Ask for a check")
    narrator.dialog.get_by_text("All other skills").click()
    narrator.tick("Disguise")  # nobody has the kit
    narrator.tap("Roll in secret")
    seen = table.log("Ann")
    narrator.tap("Overrule and do it")
    narrator.reads("secret")
    assert (table.log("Ann"), table.get()["asks"]) == (seen, [])

    narrator.open("Ann", exact=True)
    narrator.open("Climb")
    narrator.fill(difficulty="sheer", height_ft=30)
    narrator.tap("5", exact=True)
    expect(narrator.dialog.get_by_role("alert")).to_contain_text("needs a climbing kit")
    expect(narrator.dialog.locator("[name=height_ft]")).to_have_value("30")
    narrator.tap("Overrule and do it")
    expect(narrator.dialog).to_contain_text("Next, a d8")
    narrator.dice([4, 3])
    narrator.reads("forced")
    assert table.log()[-1]["rolls"][0]["dice"] == [5, 4, 3]


def test_a_sale_at_a_price_that_has_changed_is_refused(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann", at="shop")
    freeze(ann)
    table.play("set-rulings", rulings={"resale_share": "1/10"})
    ann.tap("Sell mace")
    expect(ann.page.locator("#toast")).to_contain_text("That price has changed")
    assert purse(table, "Ann") == 500
    assert len(table.get()["characters"]["Ann"]["sheet"]["weapons"]) == 1


def test_a_maps_old_name_and_scale_do_not_overwrite_newer_ones(site):
    table = Table(site, SCENE | {"map": {"name": "Cave", "width_ft": 50, "height_ft": 50}})
    narrator, base, key = table.browser(), f"/tables/{table.id}", table.get()["map"]["id"]
    table.play("edit-map", name="Lair", width_ft=100)
    renaming = {"do": "edit-map", "map": key, "name": "Den"}
    assert narrator.post(f"{base}/act", data=renaming | {"shown.name": "Cave"}).status_code == 409
    assert narrator.post(f"{base}/maps/scale", data={"map": key, "squares": 4, "shown.width": 50}).status_code == 409
    assert narrator.post(f"{base}/act", data=renaming | {"shown.name": "Lair"}).status_code == 204
    assert narrator.post(f"{base}/maps/scale", data={"map": key, "squares": 4, "shown.width": 100}).status_code == 204
