"""Forms say what they will do, and overruling and real dice work in all of them."""

import re

import pytest
from playwright.sync_api import expect

from soterion.play.actions import ACTIONS
from tests.support.web.browser import sit
from tests.support.web.markup import read_text
from tests.support.web.navigation import go_to
from tests.support.web.pages import sit_plainly
from tests.support.web.servers import Table

ANN = {"name": "Ann", "skills": {"climb": 3}, "weapons": ["long sword"], "gear": ["climbing kit"], "purse": 10}
BOB = {"name": "Bob", "weapons": ["short bow"], "gear": [{"name": "arrow", "quantity": 0}]}
CAST = {
    "characters": [
        ANN,
        BOB,
        {"name": "Baker", "side": "town", "tier": "easy"},
        {"name": "Orc", "side": "orcs", "tier": "easy", "purse": 3},
        {"name": "Ogre", "side": "orcs", "tier": "easy"},
        {"name": "Wolf", "side": "orcs", "tier": "easy", "hidden": True},
    ]
}


@pytest.fixture
def table(server):
    return Table(server, CAST)


def close(screen):
    screen.tap("Close")
    expect(screen.dialog).to_be_hidden()


def ticked(screen, name):
    boxes = screen.dialog.locator(f"[name='{name}[]']:checked + span")
    return [text.strip() for text in boxes.all_text_contents()]


def test_a_form_follows_its_fields(table, new_page):
    narrator = sit(new_page, table)
    page, odds = narrator.page, narrator.page.locator("#odds")
    narrator.more("Check")
    narrator.fill(actor="Ann", skill="bluff", target="Orc")
    expect(page.locator("#dialog-title")).to_have_text("Ann: Bluff against Orc")
    narrator.fill(target="Ogre")
    expect(page.locator("#dialog-title")).to_have_text("Ann: Bluff against Ogre")
    page.get_by_label("Difficulty as a number").fill("40")
    expect(odds).to_contain_text("Set difficulty")
    narrator.fill(difficulty="fearful")
    expect(odds).to_contain_text("Fearful")
    narrator.fill(skill="stalk")  # which has no such row
    expect(page.get_by_label("Difficulty as a number")).to_have_value("")
    narrator.fill(against="spot")
    expect(odds).to_contain_text(re.compile(r"\d%\s+against a roll with"))
    page.get_by_label("Target", exact=True).focus()
    page.keyboard.type("234567")
    narrator.reads("sets")
    expect(narrator.log.locator(".roll").first).not_to_contain_text("needed")

    table.play("place-device", name="Pit", disable=20, find=33)
    go_to(page, "Scenes")
    narrator.open("Ask for a Search")
    narrator.tick("Ann")
    narrator.tick("Bob")
    narrator.tap("Ask", exact=True)
    expect(narrator.dialog).to_contain_text("Nobody is ticked")
    narrator.tick("Bob")
    expect(narrator.dialog).not_to_contain_text("Nobody is ticked")
    narrator.open("More options…")
    assert ticked(narrator, "actors") == ["Bob"]
    narrator.go()
    narrator = sit_plainly(table)
    assert "Bob: Search" in narrator.text("#play")
    narrator.tap("Roll for them")
    narrator.reads("Finding Pit")


def test_overruling_shows_the_odds_and_holds_through_real_dice(table, new_page):
    table.play("start-fight", participants=["Ann", "Orc"], dice=[8, 1])
    narrator = sit(new_page, table)
    narrator.more("Attack")
    narrator.fill(actor="Orc", target="Ann")
    expect(narrator.dialog.locator("details[open]")).to_have_count(0)
    expect(narrator.page.locator("#odds")).to_contain_text(re.compile(r"not Orc's slot.*needs \d+", re.DOTALL))
    narrator.press(narrator.dialog.locator("[data-face='2']"))
    narrator.tap("Overrule and do it")
    expect(narrator.dialog).to_contain_text("Next, a d8")
    narrator.dice("34")
    narrator.reads("2 3 4 = 9")

    narrator.open("Wolf")
    narrator.tap("Reveal")
    expect(narrator.dialog).to_contain_text("the first is for Wolf's initiative")
    narrator.dice("3")
    narrator.reads("Wolf appears")
    table.play("leave", actor="Wolf")
    narrator.open("Wolf fled")
    narrator.tap("Returns")
    narrator.dice("3")
    narrator.reads("Wolf joins in")
    narrator.add("Foes")
    narrator.tick("Heroic")
    narrator.dice("5")
    narrator.reads("Foe arrives")

    narrator.more("Condition")
    narrator.tick("Ann")
    narrator.fill(name="Venom")
    expect(narrator.dialog.locator(".keypad")).to_be_hidden()
    narrator.fill(resist="impossible")
    narrator.dice("234")
    narrator.reads("Ann is under Venom")


def test_forms_start_with_the_right_people_and_warn_of_losses(table, new_page):
    table.play("damage", target="Orc", amount=500)
    table.play("leave", actor="Ann")
    table.play("condition", target="Bob", name="Venom", damage=1)
    table.play("edit", target="Ogre", core=3)
    forms = sit_plainly(table)
    forms.open("Start a fight")
    assert forms.list_ticked("participants") == ["Bob", "Ogre"]
    forms.more("Loot")
    assert forms.list_ticked("targets") == ["Orc"]
    carrier = forms.dialog.find(".//select[@name='carrier']")
    assert read_text(carrier.find("option[@selected]")) == "Bob"
    assert "Ann" not in read_text(carrier)
    forms.more("Trade")
    forms.fill(name="Bob")
    assert "Bob" not in read_text(forms.find_field("To"))

    narrator = sit(new_page, table)
    narrator.open("Pass time")
    narrator.fill(span="3 hours")
    narrator.tick("Up and about")
    expect(narrator.page.locator("#odds")).to_contain_text("Bob would die of Venom")
    close(narrator)
    narrator.open("Damage or heal Ogre")
    narrator.fill(core=2)
    narrator.tap("Restore Core")
    narrator.reads("2 Core")
    narrator.settled()
    narrator.tap("Clear away the fallen")
    expect(narrator.page.locator("#toast")).to_contain_text("loot them first")
    narrator.tap("Overrule and do it")
    narrator.reads("Cleared away: Orc")


def test_a_phone_misses_nothing_and_is_offered_only_what_it_may_do(table, new_page):
    ann = sit(new_page, table, "Ann")
    table.play("check", actor="Ann", skill="climb", difficulty="sheer", height_ft=90, dice=[7, 7, 7])
    ann.reads("up of 90")
    ann.open("Climb +")
    expect(ann.dialog).to_contain_text(re.compile(r"wall of 90 ft.*Sheer", re.DOTALL))
    close(ann)
    ann.tap("Stop climbing")
    ann.reads("climbs down")
    ann.settled()

    ann.tap("Sheet")
    ann.open("Edit")
    expect(ann.dialog.locator("[name^=attributes], [name^=armor], [name=race]")).to_have_count(0)
    ann.dialog.locator("[name$='.place']").first.select_option("stowed")
    ann.go()
    assert table.get()["characters"]["Ann"]["sheet"]["weapons"][0]["place"] == "stowed"
    ann.page.get_by_role("link", name="Rules").click()
    table.play("ask", skill="spot")
    expect(ann.page.locator("#call")).to_have_text("Roll Spot!", timeout=15_000)  # it asks every few seconds
    expect(ann.page).to_have_title(re.compile("^Roll Spot!"))
    ann.page.locator("#call").click()
    expect(ann.page.locator(".asked")).to_be_visible()

    bob = sit(new_page, table, "Bob")
    bob.tap("Sheet")
    bob.page.evaluate("scrollTo(0, 9999)")
    table.play("start-fight", participants=["Bob", "Orc"], dice=[8, 1])
    expect(bob.page.locator("#turn")).to_contain_text(re.compile(r"Your turn.*0 shots left", re.DOTALL))
    bob.page.evaluate("scrollTo(0, 9999)")
    expect(bob.page.locator("#call")).to_be_in_viewport()
    bob.page.locator("#call").click()
    expect(bob.page.locator("#turn")).to_be_in_viewport()
    expect(bob.page.locator("#call")).to_be_hidden()
    sit_plainly(table).tap("Withdraw all waiting checks")
    expect(bob.page.locator(".asked")).to_have_count(0)
    bob.open("Edit")
    expect(bob.dialog.locator("input:visible, select, textarea")).to_have_count(2)  # the name and the notes
    bob.fill(notes="Buy arrows")
    bob.go()
    bob.more("Check")
    bob.tap("Roll", exact=True)
    expect(bob.dialog.locator(".refusal")).to_be_in_viewport(ratio=1)

    table.play("end-fight")
    offers = ann.page.get_by_text("Tap to roll").or_(ann.page.locator("#search"))
    expect(offers).to_have_count(2)
    table.play("edit", target="Ann", health=0)
    expect(offers).to_have_count(0)


def test_every_form_opens_in_plain_words(table):
    narrator = table.browser()
    for do in (word for word, kind in ACTIONS.items() if kind.has_form):
        html = narrator.get(f"/tables/{table.id}/form", params={"do": do, "actor": "Ann"}).raise_for_status().text
        labels = re.findall(r"<(?:label for[^>]*|legend)>([^<]*)", html)
        assert not [
            label for label in labels if "_" in label or label in ("Dice", "Steps", "Aware", "Against", "At risk")
        ]
    seeing = narrator.get(f"/tables/{table.id}/form?do=see-through&actor=Ann").text
    assert "Different look (48)" in seeing  # the far end of the ladder from the disguiser's 9


def test_withdrawing_checks_leaves_a_poison_to_be_resisted(table):
    table.play("place-device", name="Needle", disable=90, poison={"name": "Venom"}, hidden=False)
    table.play("disable", "Ann", actor="Ann", device="Needle", dice=[2, 3, 4])
    table.play("ask", skill="spot")
    assert table.send("withdraw-checks", "Ann").status_code == 403
    table.play("withdraw-checks")
    assert [each["purpose"] for each in table.get()["asks"]] == ["To resist Venom"]
    assert table.send("withdraw-checks").status_code == 409
