"""Phones that drop out, double taps, refusals and restarts."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.navigation import go_to
from tests.support.web.servers import Table

SCENE = {
    "characters": [
        {"name": "Ann", "skills": {"bluff": 4, "climb": 2}, "weapons": ["mace"], "purse": 10, "health_pool": 20},
        {"name": "Ogre", "side": "foes", "tier": "average"},
    ]
}


def test_a_phone_that_lost_the_network_says_so_and_catches_up(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann")
    ann.page.context.set_offline(True)
    expect(ann.page.locator("#no-connection")).to_be_visible()
    table.play("damage", target="Ann", amount=3)
    table.play("note", text="Rain sets in")
    ann.page.context.set_offline(False)
    ann.reads("Rain sets in")
    expect(ann.page.locator("#no-connection")).to_be_hidden()
    expect(ann.page.locator(".me")).to_contain_text("17/20")
    expect(ann.log.locator(".entry")).to_have_count(2)


def test_a_double_tap_applies_once(server, new_page):
    table = Table(server, SCENE)
    for amount in (1, 2):
        table.play("damage", target="Ann", amount=amount)
    narrator = sit(new_page, table)
    narrator.page.get_by_role("button", name="Undo").dblclick()
    narrator.reads("Undone: Ann takes 2")
    narrator.open("Damage or heal Ann")
    narrator.fill(amount=4)
    narrator.dialog.get_by_role("button", name="Damage", exact=True).dblclick()
    narrator.reads("Ann takes 4")
    assert table.get()["characters"]["Ann"]["health"] == 20 - 1 - 4


def test_an_update_keeps_what_is_being_typed(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann")
    ann.more("Note")
    ann.fill(text="Half a thou")
    table.play("start-fight")
    ann.reads("A fight begins")
    ann.page.keyboard.type("ght")
    ann.go()
    ann.reads("Ann: Half a thought")


def test_a_refusal_stands_beside_its_form_and_a_player_cannot_overrule_it(server, new_page):
    ann = sit(new_page, Table(server, SCENE), "Ann")
    ann.open("Climb")
    ann.fill(difficulty="sheer", height_ft=30)
    ann.tap("Roll")
    expect(ann.dialog.get_by_role("alert")).to_contain_text("needs a climbing kit")
    expect(ann.dialog.locator("[name=height_ft]")).to_have_value("30")
    expect(ann.page.get_by_role("button", name="Overrule")).to_have_count(0)


def test_a_restart_in_mid_round_changes_nothing(own_server, new_page):
    table = Table(own_server, SCENE)
    table.play("start-fight", dice=[2, 7])
    table.play("attack", actor="Ogre", target="Ann", dice=[2, 2, 3])
    table.play("condition", target="Ann", name="Dazed", modifier=-1, rounds=2)
    ann, before = sit(new_page, table, "Ann"), (table.get(), table.get("/log"))
    own_server.restart()
    assert (table.get(), table.get("/log")) == before
    table.play("note", text="Back again")
    ann.reads("Back again")
    ann.tap("Pass")
    ann.reads("Round 2")


def test_the_narrator_types_a_foe_prepares_an_encounter_and_changes_a_ruling(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    narrator.add("Foes")
    narrator.dialog.get_by_text("four numbers").click()
    for field, value in {"own-name": "Troll", "skill": "11", "pool": "44", "damage": "9", "armor": "2"}.items():
        narrator.page.fill(f"#{field}", value)
    narrator.dialog.locator("details .primary").click()
    narrator.reads("Troll arrives")
    narrator.page.goto(f"{server.url}/tables/{table.id}/rulings")
    narrator.page.get_by_label("Margin per damage", exact=True).fill("2")
    narrator.tap("Save")
    expect(narrator.page.locator("#save-status")).to_have_text("Saved.")
    # Needs 9 − 11, so 16 is a margin of 18: 9 + 18 / 2.
    assert table.play("attack", actor="Troll", target="Ann", dice=[5, 5, 6])["damage"] == 18
    go_to(narrator.page, "Scenes")
    narrator.add("Encounter")
    narrator.tick("Easy")
    narrator.fill(characters__0__encounter="Cellar", characters__0__count=2)
    narrator.go()
    assert "Foe 2" not in table.get(player="Ann")["characters"]
    with narrator.page.expect_response("**/act"):
        narrator.tap("Reveal")
    assert "Foe 2" in table.get(player="Ann")["characters"]


def test_real_dice_that_were_tapped_in_are_kept_when_the_rest_is_rolled(server, new_page):
    narrator = sit(new_page, Table(server, SCENE))
    narrator.open("Start a fight")
    expect(narrator.dialog).to_contain_text("the first is for Ann's initiative")
    narrator.press(narrator.dialog.locator("[data-face='7']"))
    expect(narrator.dialog).to_contain_text("Ogre's initiative")
    narrator.tap("Roll the rest")
    narrator.reads("Ann's initiative is 7")
