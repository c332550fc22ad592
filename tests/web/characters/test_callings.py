"""Classes and professions in the builder, on the level page and the sheet; what the shop and the Rules tab show."""

from contextlib import closing
from importlib.resources import files

from playwright.sync_api import expect

from tests.support.web.browser import Screen, sit
from tests.support.web.builder import open_builder
from tests.support.web.lost_replies import let_in
from tests.support.web.pages import open_page
from tests.support.web.servers import PHONE, Table

PACK = ("--pack", files("soterion.packs") / "example.toml")
ANN = {"name": "Ann", "level": 4, "attributes": {"health": 10}, "purse": 500}
FOES = [
    {"name": "Toad", "side": "foes", "creature": "bog toad"},
    {"name": "Quill", "side": "foes", "creature": "quillback", "open": True},
    {"name": "Moth", "side": "foes", "creature": "dusk moth", "open": True, "hidden": True},
]


def test_a_phone_builds_a_witch_casts_and_gains_a_level(server, new_page):
    table = Table(server, {"characters": [ANN]}, *PACK)
    phone = Screen(page := open_builder(new_page(PHONE), table))
    page.get_by_label("Name", exact=True).fill("Cy")
    page.get_by_label("Health", exact=True).fill("10")
    page.get_by_label("Class", exact=True).select_option("hedge-witch")
    page.get_by_label("Profession", exact=True).select_option("herbalist")
    expect(page.locator("#tally")).to_contain_text("28 points left 22 Pool")  # 4 × 7, and 10 + 4 × 3
    expect(page.locator("#callings")).to_contain_text("Levels 1 to 4 give: Mana +13.")
    expect(page.locator(".stepper", has_text="First Aid")).to_contain_text("Hedge Witch Herbalist")
    expect(page.locator("summary", has_text="Everyday")).to_have_text("Everyday First Aid Search Spellcraft")
    phone.fits()
    phone.tap("Finish")
    page.get_by_role("button", name="anyway").click()
    let_in(table, page)

    expect(page.locator("#gear")).to_contain_text("Mend: The target regains 2d8+1. Each use takes one.")
    expect(page.locator("#weapons")).to_contain_text("+1 to attacks, with this weapon. Ember Dart: For 2 mana")
    phone.tap("Buy Healing Draught")
    expect(page.locator("#owned")).to_contain_text("Healing Draught")
    phone.fits()
    page.get_by_role("link", name="Done").click()
    expect(page.locator("#sheet-pools")).to_have_text("Mana 13/13")
    table.play("use", actor="Cy", ability="knit flesh")
    expect(page.locator("#sheet-pools")).to_have_text("Mana 10/13")
    expect(page.locator(".sheet")).to_contain_text("Mend uses one up from Healing Draught")

    seat = server.client(cookies={each["name"]: each["value"] for each in page.context.cookies()})
    level = open_page(seat, f"/play/{table.id}/level")
    assert "Level 5 gives: Mana +3. +1 to Spellcraft. Hail Lance: For 4" in level.text("#callings")
    assert not level.find("select")
    assert "35 points left 25 Pool" in level.text("#tally")


def test_a_player_takes_up_a_class_with_a_level_and_cannot_trade_while_down(server, new_page):
    table = Table(server, {"characters": [ANN | {"gear": ["hare's foot"], "experience": 15_000}]}, *PACK)
    phone = sit(new_page, table, "Ann", at="level")
    page = phone.page

    def edit(**fields):
        return table.send("edit", "Ann", target="Ann", set=fields).status_code

    assert edit(profession="herbalist") == 403
    assert edit(level=5, health_pool=36, **{"class": "road warden"}) == 403  # 10 + 5 × 5 is the most
    page.get_by_label("Class", exact=True).select_option("road-warden")
    expect(page.locator("#callings")).to_contain_text("Levels 1 to 5 give: Grit +3.")
    expect(page.locator("#tally")).to_contain_text("30 points left 35 Pool")
    phone.tap("Level up")
    expect(page.locator("#sheet-pools")).to_have_text("Grit 3/3")
    phone.reads("class none → Road Warden")
    assert edit(level=6, **{"class": "hedge witch"}) == 403
    assert edit(level=6, profession="herbalist", skills={"search": 4 + 6 * 7 + 1}) == 403
    assert edit(level=6, profession="herbalist", skills={"search": 4 + 6 * 7}) == 200

    page.goto(f"{server.url}/play/{table.id}/shop")
    trading = "#buy-suit button{0}, #weapons button{0}, #gear button{0}, #owned button{0}".format
    expect(page.locator(trading(":disabled"))).to_have_count(0)
    table.play("damage", target="Ann", amount=40)
    expect(page.locator("#purse")).to_contain_text("only the Narrator can buy or sell")
    expect(page.locator(trading(":enabled"))).to_have_count(0)
    table.play("heal", target="Ann", amount=40)
    expect(page.locator(trading(":disabled"))).to_have_count(0)


def test_the_rules_tab_keeps_creatures_abilities_from_a_seat(site):
    table = Table(site, {"characters": [ANN, *FOES]}, *PACK)
    with closing(table.browser("Ann")) as phone, closing(table.browser()) as narrator:
        theirs, whole = phone.get(f"/play/{table.id}/rules").text, narrator.get(f"/tables/{table.id}/rules").text
        assert "marsh" not in phone.get(f"/play/{table.id}/rules?q=mrash breath").text.lower()
    refused = table.send("edit", "Ann", target="Ann", set={"abilities": ["marsh breth"]})
    assert (refused.status_code, "marsh" in refused.text) == (403, False)
    names = ("Hail Lance", "Mend", "Quills", "Hedge Witch", "Herbalist", "Dazed", "Marsh Breath", "Life Sip")
    assert [name for name in names if f"<b>{name}</b>" not in whole] == []
    assert [name for name in names if name not in theirs] == ["Marsh Breath", "Life Sip"]


def test_the_shop_and_the_rules_tab_say_what_armor_gives(site, tmp_path):
    pack = tmp_path / "silk.toml"
    pack.write_text('name = "Silk"\n[armor.leather]\nbonuses = { hide = 2 }\n')
    table = Table(site, {"characters": [ANN]}, "--pack", pack)
    with closing(table.browser("Ann")) as phone:
        for address in ("shop", "rules?q=leather&kind=armor"):
            assert "+2 to Hide." in phone.get(f"/play/{table.id}/{address}").text
        assert "Class and profession" not in phone.get(f"/play/{table.id}/level").text
