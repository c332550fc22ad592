"""The Trade dialog, stocking a shop, and the catalogue."""

import html
import re

from playwright.sync_api import expect

from soterion.web.content.forms import make_form
from tests.support.web.browser import sit
from tests.support.web.servers import Table

SMITH = {"name": "Smith", "bystander": True, "purse": 777, "merchant": {"stock": ["long sword", "rope x3"]}}
TOWN = {"characters": [{"name": "Ann", "purse": 1000}, {"name": "Bo", "purse": 1000}, SMITH]}


def open_shop(table, player):
    """Return a function that presses a button of the dialog as it is now, and the dialog's HTML."""
    client, base = table.browser(player), f"/play/{table.id}"
    page = client.get(f"{base}/trade?with=Smith").raise_for_status().text
    buttons = {
        label: html.unescape(deal) for deal, label in re.findall(r'value="(do=[^"]+)"[^>]*label="([^"]+)"', page)
    }
    return lambda label: client.post(f"{base}/deal", data={"deal": buttons[label]}), page


def list_purses(table):
    return [each["purse_copper"] for each in table.get()["characters"].values()]


def test_two_who_want_the_last_sword_get_one_sale_and_one_message(site):
    table = Table(site, TOWN)
    (ann, _), (bo, _) = open_shop(table, "Ann"), open_shop(table, "Bo")
    assert ann("Buy Long sword for 300 drachma").status_code == 204
    late = bo("Buy Long sword for 300 drachma")
    assert "Smith has sold out of Long sword" in late.text
    assert late.headers["HX-Trigger"] == "stale"
    assert list_purses(table) == [70_000, 100_000, 107_700]
    assert "Ann buys Long sword from Smith for 300 drachma" in str(table.log("Bo"))

    table.play("stock-shop", target="Smith", markup=2)
    assert "That price has changed" in bo("Buy Rope for 5 drachma").text
    assert list_purses(table) == [70_000, 100_000, 107_700]


def test_a_player_sees_the_odds_of_a_haggle_and_the_merchants_bargaining_as_one_sum(site):
    table = Table(site, TOWN)
    table.play("edit", target="Smith", set={"skills": {"haggle": 9}, "attitude": "friendly"})
    page = html.unescape(open_shop(table, "Ann")[1])
    assert "it needs 18 on the dice" in page
    assert "Smith's bargaining: 18." in page
    table.send("haggle", "Ann", actor="Ann", target="Smith").raise_for_status()
    room = html.unescape(table.browser("Bo").get(f"/play/{table.id}/log").text)
    for seen in (page, room, str(table.log("Bo"))):
        assert "Smith's bargaining" in seen
        assert not re.search("friendly|Smith's Haggle", seen)


def test_the_loot_dialog_offers_a_fallen_merchants_stock(site):
    table = Table(site, TOWN)
    table.play("damage", target="Smith", amount=500)
    page = html.unescape(table.browser().get(f"/tables/{table.id}/loot").text)
    rope = re.search(r"Smith: Rope \(stock\).*?shares\.1\.item=(\w+)", page, re.DOTALL)[1]
    table.play("loot", shares=[{"owner": "Smith", "item": rope, "quantity": 3, "to": "Bo"}])
    assert "Bo takes Rope ×3" in str(table.log("Bo"))


def test_wages_and_upkeep_are_explained_in_drachma(site):
    table = Table(site, {"characters": [{"name": "Ann", "skills": {"craft/baker": 8}}]})
    table.play("work", actor="Ann", skill="craft/baker")
    table.play("pass-days", days=3)
    room = html.unescape(table.browser().get(f"/tables/{table.id}/log").text)
    assert re.findall("<td>([^<]+ drachma)</td>", room) == ["4 drachma", "−1.50 drachma", "2.50 drachma"]
    assert "'value': -150, 'origin': 'ruling', 'rule': 'T6', 'off': False, 'unit': 'copper'" in str(table.log("Ann"))


def test_a_large_amount_reads_in_drachma_in_the_editors_and_in_rulings(site):
    table = Table(site, TOWN)
    table.play("set-rulings", rulings={"upkeep": 1.5})
    assert "0.50 drachma → 1.50 drachma" in str(table.log("Ann"))
    assert 'value="1,000 drachma"' in table.browser().get(f"/tables/{table.id}/edit?name=Ann").text
    assert make_form("gear").draft({"price": "3 silver"}, {})["price"] == "300 drachma"


def test_with_bargaining_secret_a_merchants_purse_and_skill_change_nothing_that_a_player_reads(site):
    table = Table(site, TOWN | {"rulings": {"bargaining_is_public": False}})
    before = open_shop(table, "Ann")[1], table.get(player="Ann")["characters"], table.log("Ann")
    table.play("stock-shop", target="Smith", purse=5)
    table.play("edit", target="Smith", set={"skills": {"haggle": 9}, "attitude": "hostile", "notes": "A fence."})
    assert (open_shop(table, "Ann")[1], table.get(player="Ann")["characters"], table.log("Ann")) == before
    assert "only the Narrator knows" in before[0]
    assert table.send("haggle", "Ann", actor="Ann", target="Smith", difficulty="friendly").status_code == 403
    assert table.send("check", "Ann", actor="Ann", skill="haggle", target="Smith", modifier=-20).status_code == 403
    assert table.send("buy", "Ann", actor="Ann", item="rope", price=0, **{"from": "Smith"}).status_code == 403


def test_the_catalogue_starts_closed_in_a_new_scene_and_stays_open_in_a_stored_one(site):
    table = Table(site, TOWN | {"scenes": [{"name": "Old"}]})

    def list_refusals():
        sent = [("buy", {"item": "rope"}), ("sell", {"item": "rope"}), ("outfit", {"armor": ["cloth"]})]
        return ["catalogue is closed" in table.send(do, "Ann", actor="Ann", **fields).text for do, fields in sent]

    table.play("add-scene", name="New")
    table.play("open-scene", scene="New")
    assert list_refusals() == [True] * 3
    table.play("edit-scene", catalogue=True)
    assert list_refusals() == [False] * 3
    assert "The catalogue is now open in New" in str(table.log("Ann"))
    table.play("open-scene", scene="Old")
    table.play("buy", "Ann", actor="Ann", item="rope")


def test_the_narrators_list_is_not_saved_over_a_sale_made_meanwhile(site):
    table = Table(site, TOWN)
    narrator, base = table.browser(), f"/tables/{table.id}"

    def open_form():
        page = narrator.get(f"{base}/stock?name=Smith").text
        return dict(re.findall(r'name="(shown\.\w+)" value="([^"]*)"', page)) | {"name": "Smith"}

    form, typed = open_form(), {"stock": "Long sword\r\nPie x4 @ 0,30"}
    table.play("buy", actor="Ann", item="rope", **{"from": "Smith"})
    assert "stock has changed meanwhile" in narrator.post(f"{base}/save-stock", data=form | typed).text
    assert narrator.post(f"{base}/save-stock", data=open_form() | typed).status_code == 204
    wares = table.get(player="Ann")["characters"]["Smith"]["wares"]
    assert [(it["name"], it["quantity"], it["price_copper"]) for it in wares] == [
        ("Long sword", 1, 30_000),
        ("Pie", 4, 30),
    ]


def test_a_purchase_is_corrected_by_the_names_of_its_merchant_and_wares(site):
    table = Table(site, TOWN)
    open_shop(table, "Ann")[0]("Buy Long sword for 300 drachma")
    narrator, base = table.browser(), f"/tables/{table.id}"
    form = narrator.get(f"{base}/correct?entry=1").raise_for_status().text
    ids = {name: key for key, name in re.findall(r'<option value="(\w+)"[^>]*>\s*([^<]+?)\s*<', form)}
    assert {"Long sword", "Rope"} <= ids.keys()
    assert not re.search(r'<input[^>]*name="(from_|item)"', form)
    sent = {"entry": 1, "do": "buy", "actor": ids["Ann"], "from_": ids["Smith"], "item": ids["Rope"], "quantity": 1}
    outcome = narrator.get(f"{base}/correction", params=sent).raise_for_status().text
    rows = " ".join(re.sub(r"<[^>]+>", " ", outcome).split())
    assert "Ann buys Rope from Smith" in rows
    assert "Merchant: Stock: Rope 3 2" in rows
    assert "quantity=" not in rows


def test_an_open_shop_follows_the_table_and_money_can_be_split(server, new_page):
    table = Table(server, TOWN)
    ann = sit(new_page, table, "Ann")
    ann.page.get_by_role("group", name="Talk with Smith").get_by_role("button", name="Trade").click()
    ann.dialog.get_by_label("Buy Long sword").click()
    expect(ann.dialog).to_contain_text("Ann has 700 drachma")
    expect(ann.dialog).to_contain_text("Bought: Long sword")
    table.play("undo")
    expect(ann.dialog).to_contain_text("Ann has 1,000 drachma")
    expect(ann.dialog).not_to_contain_text("Bought")
    table.play("buy", actor="Bo", item="long sword", **{"from": "Smith"})
    expect(ann.dialog).to_contain_text("Sold out")
    expect(ann.dialog).not_to_contain_text("×0")
    table.play("edit", target="Ann", set={"armor": ["cloth"]})
    questions = []
    ann.page.once("dialog", lambda asked: (questions.append(asked.message), asked.dismiss()))
    ann.dialog.get_by_label("Sell Cloth").click()
    assert questions == ["Ann wears Cloth. Sell it?"]

    ann.dialog.get_by_text("Pay or give").click()
    ann.dialog.get_by_text("Split money among several").click()
    form = ann.dialog.get_by_role("form", name="Split money")
    form.get_by_label("Sum").fill("5")
    for name in ("Bo", "Smith"):
        form.get_by_label(name).check()
    form.get_by_role("button", name="Split").click()
    expect(ann.dialog).to_be_hidden()
    assert list_purses(table) == [99_500, 70_250, 107_950]

    ann.page.get_by_role("group", name="Talk with Smith").get_by_role("button", name="Trade").click()
    expect(ann.dialog).to_contain_text("Sold out")
    for scene in ("Market", "Road"):
        table.play("add-scene", name=scene)
        table.play("open-scene", scene=scene)
    expect(ann.dialog).to_be_hidden()

    table.play("open-scene", scene="Market")
    ann.page.get_by_role("group", name="Talk with Smith").get_by_role("button", name="Trade").click()
    ann.dialog.get_by_text("Pay or give").click()
    expect(ann.dialog).to_contain_text("Split money among several")
    table.play("close-scene")
    expect(ann.dialog).to_be_hidden()
