"""Abilities, goods and conditions at the table, with the taps counted."""

import pytest
from playwright.sync_api import expect

from tests.support.examples import EXAMPLE_PACK, IA
from tests.support.web.accessibility import check_accessibility
from tests.support.web.browser import sit
from tests.support.web.pages import sit_plainly
from tests.support.web.servers import Table

BO = {"name": "Bo", "class": "road warden", "health_pool": 30, "gear": [{"name": "healing draught", "quantity": 2}]}
CY = {"name": "Cy", "profession": "herbalist", "abilities": ["rally", "mend"], "pools": {"grit": 2}}
CAST = [
    IA,
    BO,
    CY | {"speed": {"walk": 30, "run": 90}, "weapons": [{"name": "knife", "size": "small"}]},
    {"name": "Orc", "side": "foes", "tier": "easy", "health_pool": 40, "count": 5},
    {"name": "Toad", "side": "foes", "creature": "bog toad"},
]
ORCS = [f"Orc {number}" for number in range(1, 6)]


@pytest.fixture
def table(server):
    return Table(server, {"characters": CAST}, "--pack", EXAMPLE_PACK)


def health(table, *names):
    everyone = table.get()["characters"]
    return [everyone[name]["health"] for name in names]


def test_a_blast_a_potion_and_a_breath(table, new_page):
    table.play("damage", target="Bo", amount=25)
    narrator, bo = sit(new_page, table), sit(new_page, table, "Bo")
    potion = bo.page.get_by_role("button", name="Healing Draught")
    expect(potion).to_contain_text("2 left heals 10.0")  # 2d8+1
    with bo.within(2):
        bo.open("Healing Draught")
        expect(bo.dialog).to_contain_text("It uses up one Healing Draught.")
        bo.go()
    expect(potion).to_contain_text("1 left")
    assert 5 + 3 <= health(table, "Bo")[0] <= 5 + 17

    table.play("start-fight", participants=["Ia", "Toad", "Bo", *ORCS], dice=[8, 7, 2, 1, 1, 1, 1, 1])
    expect(potion).to_have_count(0)
    bo.open("Second Wind")  # out of turn
    expect(bo.dialog.locator("[name='targets[]'], #tucked")).to_have_count(0)
    bo.dice("3")
    expect(bo.page.get_by_role("button", name="Second Wind")).to_contain_text("Not enough left")
    expect(bo.page.locator(".me")).to_contain_text("Grit 0/1")

    expect(narrator.page.get_by_role("button", name="Cinder Burst")).to_contain_text("5 mana · 13 left")
    with narrator.within(8):
        narrator.open("Cinder Burst")
        expect(narrator.dialog.locator("h2")).to_have_text("Ia: Cinder Burst")
        for name in ORCS:
            narrator.tick(name)
        expect(narrator.dialog.locator(".outlooks p")).to_have_count(5)
        expect(narrator.dialog.locator("h2")).to_have_text("Ia: Cinder Burst")
        check_accessibility(narrator)
        narrator.go()
    assert all(left < 40 for left in health(table, *ORCS))
    expect(narrator.page.locator(".card[data-name=Ia]")).to_contain_text("Mana 8/13")

    narrator.open("Marsh Breath")
    narrator.tick("Bo")
    narrator.tick("Ia")
    narrator.go()
    asked = bo.page.locator(".asked")
    expect(asked).to_contain_text("To resist Marsh Breath")
    expect(asked.get_by_role("button")).to_have_text(["Roll", "Real dice"])
    expect(asked.get_by_role("button", name="Roll")).to_be_in_viewport()  # though it is also Bo's turn
    bo.open("Real dice")
    expect(bo.dialog.get_by_label("Skip it")).to_have_count(0)
    bo.dice("234")
    expect(bo.page.locator(".me")).to_contain_text("Poisoned")
    expect(narrator.page.locator(".asked")).to_have_count(1)
    narrator.tap("Roll for them")
    narrator.reads("Ia: Health")


def test_a_player_has_odds_only_on_open_foes_and_can_escape(table, new_page):
    table.play("edit", target="Orc 2", set={"open": True})
    ia = sit(new_page, table, "Ia")
    expect(ia.page.get_by_role("button", name="Ember Dart")).to_have_text("Ember Dart 2 mana · 13 left")
    check_accessibility(ia)
    ia.open("Ember Dart")
    expect(ia.dialog.locator(".outlooks")).to_contain_text("Only the Narrator knows the odds")
    ia.tick("Orc 2")
    expect(ia.dialog.locator(".outlooks")).to_contain_text("% hits")
    expect(ia.dialog.locator("[name='targets[]']:checked")).to_have_count(1)
    check_accessibility(ia)
    ia.fill(ability="barkskin")
    expect(ia.dialog).to_contain_text("the target gains the condition Barkskin for 3 rounds")
    expect(ia.dialog.get_by_label("Ia", exact=True)).to_be_checked()
    ia.tap("Close")
    table.play("condition", target="Ia", name="held")
    ia.open("Escape Held")
    ia.dice("234")
    ia.reads("still under Held")


def test_the_narrator_deals_with_several_edits_and_arms_foes(table, new_page):
    narrator = sit(new_page, table)
    with narrator.within(5):
        narrator.open("Damage or heal Orc 1")
        narrator.fill(amount=7)
        narrator.press(narrator.dialog.get_by_text("Others too"))
        narrator.tick("Orc 2")
        narrator.tick("Orc 4")
        narrator.tap("Damage", exact=True)
    narrator.settled()
    assert health(table, *ORCS) == [33, 33, 40, 33, 40]

    with narrator.within(2):
        narrator.open("Ia", exact=True)
        expect(narrator.dialog.locator(".conditions").first).to_contain_text("ruling")
        expect(narrator.dialog.get_by_role("button", name="Knit Flesh")).to_be_visible()
        narrator.tap("Dazed")
    narrator.reads("Ia is under Dazed")
    narrator.settled()
    narrator.open("Ia", exact=True)
    narrator.open("Edit", exact=True)
    narrator.tap("Save")
    expect(narrator.dialog).to_contain_text("That would change nothing about Ia")
    narrator.page.keyboard.press("Escape")

    narrator.add("Foes")
    narrator.tick("Hard")
    narrator.fill(characters__0__name="Archer", characters__0__tier_weapon="short-bow")
    narrator.go()
    (bow,) = table.get()["characters"]["Archer"]["sheet"]["weapons"]
    assert (bow["name"], bow["group"], bow["damage"]) == ("Short bow", "bow", 12)  # C7
    for wrong in ({"tier": "hard", "tier_weapon": "bazooka"}, {"creature": "bog toad", "tier_weapon": "club"}):
        assert "weapon" in table.send("join", characters=[{"name": "Odd"} | wrong]).text
    assert "Odd" not in table.get()["characters"]


def test_the_narrators_forms_set_conditions_and_edit_a_sheet(site):
    table = Table(site, {"characters": CAST}, "--pack", EXAMPLE_PACK)
    narrator = sit_plainly(table)
    narrator.open("Ia", exact=True)
    narrator.tap("Dazed")
    narrator.open("Ia", exact=True)
    narrator.open("Condition", exact=True)
    assert narrator.dialog.find(".//*[@name='target']") is None
    narrator.tick("Bo")
    narrator.fill(name="Prone")
    narrator.go()
    assert [table.get()["characters"][name]["conditions"] for name in ("Ia", "Bo")] == [["Dazed", "Prone"], ["Prone"]]

    narrator.open("Cy", exact=True)
    narrator.open("Edit", exact=True)
    with pytest.raises(AssertionError, match="That would change nothing about Cy"):
        narrator.tap("Save")
    narrator.fill(profession="", pools__1__name="mana", pools__1__points=4, **{"class": "road-warden"})
    narrator.tick("Rally")
    narrator.tick("Ember Dart")
    narrator.go()
    sheet = table.get()["characters"]["Cy"]["sheet"]
    assert (sheet["class"], sheet.get("profession"), sheet["speed"]) == ("road-warden", None, {"walk": 30, "run": 90})
    assert (sheet["abilities"], sheet["pools"]) == (["mend", "ember-dart"], {"grit": 2, "mana": 4})
