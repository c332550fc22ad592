"""No dialog or page drops what was typed in it."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.lost_replies import SCENE
from tests.support.web.navigation import go_to
from tests.support.web.servers import Table


def test_a_dialog_keeps_its_typing_until_it_is_sent_or_discarded(server, new_page):
    table = Table(server, SCENE)
    table.play("damage", target="Ann", amount=1)
    narrator = sit(new_page, table)
    page, recap = narrator.page, narrator.dialog.get_by_label("Recap")
    narrator.open("End the evening")
    recap.fill("We met a goose.")
    page.keyboard.press("Escape")
    page.reload()
    narrator.open("End the evening")
    expect(recap).to_have_value("We met a goose.")
    narrator.tap("Discard it")
    expect(recap).not_to_have_value("We met a goose.")
    narrator.tap("Close")

    narrator.more("Check")
    narrator.fill(actor=table.get()["characters"]["Ann"]["id"], skill="climb", height_ft=30)
    page.keyboard.press("Escape")
    narrator.more("Check")
    expect(narrator.dialog.locator("[name=height_ft]")).to_have_value("30")
    narrator.go()
    narrator.more("Check")
    expect(narrator.dialog.locator("[name=skill]")).to_have_value("")
    expect(page.locator(".restored")).to_have_count(0)


def test_a_whisper_stays_secret_after_a_reload(server, new_page):
    table = Table(server, SCENE)
    page = sit(new_page, table).page
    words = page.get_by_label("Words or dice")
    page.get_by_text("In secret").click()
    words.fill("The goose is a spy")
    page.reload()
    expect(words).to_have_value("The goose is a spy")
    words.press("Enter")
    expect(words).to_have_value("")
    page.reload()
    expect(page.locator("#chat-whisper")).to_be_checked()
    expect(words).to_have_value("")
    assert ("goose" in str(table.log()), "goose" in str(table.log("Ann"))) == (True, False)


def test_the_content_editor_comes_back_with_its_rows(server, new_page):
    table = Table(server, SCENE)
    page = sit(new_page, table, at="content/entry?kind=abilities").page
    address = page.url
    page.get_by_label("Name", exact=True).fill("Spark")
    page.locator("[data-change='add entry.steps damage']").click()
    page.locator("[name='entry.steps.0.damage']").fill("2d8")
    go_to(page, "Table")
    page.goto(address)
    expect(page.locator("[name='entry.steps.0.damage']")).to_have_value("2d8")
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**saved=spark*")
    page.goto(address)
    expect(page.get_by_label("Name", exact=True)).to_have_value("")
    expect(page.locator(".restored")).to_have_count(0)


def test_a_refused_edit_is_drawn_again_with_its_typing(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    narrator.open("Ann", exact=True)
    narrator.open("Edit")
    narrator.fill(health=20, notes="Left-handed", gear__new__name="feather")
    table.play("damage", target="Ann", amount=4)
    table.play("edit", target="Ann", set={"gear": ["ruby"]})
    narrator.tap("Save")
    expect(narrator.dialog.locator("input[value=ruby]")).to_have_count(1)
    expect(narrator.dialog).to_contain_text("Health changed meanwhile, to “26”")
    narrator.page.keyboard.press("Escape")
    narrator.open("Ann", exact=True)
    narrator.open("Edit")
    expect(narrator.dialog).to_contain_text("Health now has changed since, to: 26")
    narrator.go()
    ann = table.get()["characters"]["Ann"]
    assert (ann["health"], ann["sheet"]["notes"], len(ann["sheet"]["gear"])) == (20, "Left-handed", 2)
