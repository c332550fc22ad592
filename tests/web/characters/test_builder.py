"""From nothing to an equipped, printed character; and a table's own packs."""

import json
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.web.browser import Screen, sit
from tests.support.web.builder import Builder, arrive
from tests.support.web.lost_replies import answer_request, join_link, let_in
from tests.support.web.markup import read_text
from tests.support.web.pages import open_page
from tests.support.web.servers import PHONE, Table

EXAMPLES = Path(__file__).parents[3] / "examples"
SCENE = {"characters": [{"name": "Ogre", "side": "foes", "tier": "easy"}]}


def newcomer(new_page, table):
    phone = Screen(new_page(PHONE))
    phone.page.goto(join_link(table))
    return phone


def figure(page, label):
    return page.locator(f".mirror dt:text-is('{label}') + dd")


def test_a_phone_builds_a_character_buys_a_mixed_suit_gains_a_level_and_prints(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table)
    phone = newcomer(new_page, table)
    page = phone.page
    phone.tap("Make a character")
    page.get_by_label("Name", exact=True).fill("Zoë *O'Dûr*")
    page.get_by_label("Gabad").check()
    phone.tap("Roll all nine")
    expect(page.get_by_label("Beauty")).not_to_have_value("")
    page.get_by_label("Agility").fill("14")
    page.get_by_label("Health", exact=True).fill("12")
    with page.expect_response("**/build/**"):  # a save while a button has the focus must not press it
        page.get_by_role("button", name="Roll all nine").focus()
    page.get_by_label("One at rank 4").select_option("bow")
    page.get_by_label("One at rank 2").select_option("defense")
    for _ in range(3):
        phone.tap("More Bow")
    expect(page.locator("#tally")).to_contain_text("21 points left 28 Pool 14 Target number +3 Initiative")
    page.reload()
    expect(page.get_by_label("Bow", exact=True)).to_have_value("3")
    phone.fits()
    phone.tap("Finish")
    expect(narrator.page.locator("#newcomers")).to_contain_text("Zoë *O'Dûr* (level 4 Gabad, Health Pool 28,")
    with narrator.within(1):
        narrator.tap("Let in")

    page.get_by_role("button", name="Leather 310.51 drachma", exact=True).click()
    expect(figure(page, "Rating")).to_have_text("3")
    page.get_by_label("Chest").select_option("chain/hauberk")
    expect(page.get_by_label("Left arm")).to_have_value("chain/hauberk")
    page.get_by_label("Metal needs a doublet").click()  # its label then changes, so `check` could not confirm it
    # The hauberk is 65% of chain; 35% of the leather stays. It leaves 1 of Defense 2 and none of Agility 3.
    expect(figure(page, "To pay")).to_have_text("1,086.08 drachma")
    for label, value in {
        "Rating": "5 from 5.6",
        "Weight": "39.6 lb",
        "Evasion lost": "4",
        "To put on": "200 s",
    }.items():
        expect(figure(page, label)).to_have_text(value)
    phone.tap("Buy and wear")
    expect(page.locator("#purse")).to_contain_text("913.92")
    phone.tap("Buy Short bow")
    expect(page.locator("#purse")).to_contain_text("653.92")
    phone.fits()
    page.get_by_role("link", name="Done").click()

    phone.tap("Sheet")
    page.get_by_role("link", name="Gain a level").click()
    phone.tap("More Bow")
    expect(page.locator("#tally")).to_contain_text("26 points left 32 Pool")
    phone.tap("Ask the Narrator")
    expect(page.locator("#level-asked")).to_contain_text("Waiting for the Narrator to allow level 5")
    expect(narrator.page.locator("#level-requests")).to_contain_text("level 4 → 5; Health Pool 28 → 32; Bow 7 → 8")
    with narrator.within(1):
        narrator.tap("Allow")
    expect(page.locator("#level-asked")).to_have_count(0)
    phone.tap("Sheet")
    phone.open("Print or save")
    with page.expect_download() as download:
        page.get_by_role("link", name="PDF, A4").click()
    text = " ".join(PdfReader(download.value.path()).pages[0].extract_text().split())
    for words in ("Zoë *O'Dûr*", "Gabad · Level 5", "Bow 8 +11", "Flying 10", "Chain hauberk 4.55", "653.92 drachma"):
        assert words in text


def test_a_broken_limit_waits_for_the_narrator(site):
    table = Table(site, SCENE)
    phone = Builder(arrive(table).press("Make a character"))
    typed = {"name": "Alcove", "ranks.bow": "14", "ranks.rapid-shot": "13"}
    assert "Rapid Shot can be at most 11 with Bow 14" in phone.save(typed).text("#tally")
    phone.press("Finish")
    assert "ask the Narrator" in phone.press("Finish anyway").text()
    narrator = Builder(open_page(table.browser(), f"/tables/{table.id}/new-character").follow("Alcove a player's"))
    phone.save({"notes": "Typed while the Narrator looks on"})
    assert "(allowed)" in narrator.press("Allow it").text("#tally")
    assert "(allowed)" in open_page(phone.page.client, phone.page.url).text("#tally")
    narrator.press("Finish")
    assert "Alcove" in narrator.press("Finish anyway").text("#purse")
    assert table.get()["characters"]["Alcove"]["sheet"]["notes"] == "Typed while the Narrator looks on"
    assert "Allowed, though: Rapid Shot" in json.dumps(table.get("/log"))


def test_a_ready_made_character_takes_one_tap_and_a_second_is_numbered(server, new_page):
    table = Table(server, SCENE)
    phone = newcomer(new_page, table)
    with phone.within(1):
        phone.tap("Pell, scout")
    let_in(table, phone.page)
    expect(phone.page.locator(".me h2")).to_have_text(["Pell"])
    second = arrive(table).post("", {"kind": "scout"})
    answer_request(table, "grant")
    (card,) = open_page(second.client, second.url).find(".me")
    assert read_text(card.find(".//h2")) == "Pell 2"


def test_the_best_suit_takes_one_button(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table, at="shop?name=Ogre")
    narrator.page.get_by_text("Find the best suit").click()
    narrator.page.get_by_label("Budget").fill("1462,50")
    narrator.tap("Highest rating")
    expect(figure(narrator.page, "Rating")).to_have_text("7")
    narrator.page.get_by_text("Craft bonuses").click()
    narrator.page.get_by_label("Chain hauberk", exact=True).fill("2")
    narrator.page.keyboard.press("Tab")
    expect(figure(narrator.page, "Soak")).to_have_text("9")
    narrator.page.get_by_label("Your own price for the suit").fill("0")
    narrator.tap("Buy and wear")
    expect(narrator.page.locator("#armor")).to_contain_text("Bought and worn")
    assert {"name": "chain/hauberk", "bonus": "2"} in table.get()["characters"]["Ogre"]["sheet"]["armor"]


def upload(screen, label, button, name, content):
    screen.page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    with screen.page.expect_response(lambda response: response.request.method == "POST"):
        screen.tap(button)


def test_a_table_keeps_a_pack_and_its_characters_outlast_it(server, new_page):
    table = Table(server, SCENE)
    files = sit(new_page, table, at="files")
    page = files.page
    upload(files, "Pack file", "Add the pack", "bad.toml", b"[weapons.pike]\ndamage = 3")
    expect(page.locator("main")).to_contain_text("bad.toml: weapons.pike.group: is missing")
    assert table.get()["last"] == 0
    upload(files, "Pack file", "Add the pack", "fens.toml", (EXAMPLES / "fen-pack.toml").read_bytes())
    assert "margin per damage: 1 → 2" in json.dumps(table.get("/log"), ensure_ascii=False)
    expect(page.locator("#packs")).to_contain_text("Margin per damage: 2. Without this pack: 1.")
    (found,) = open_page(table.browser(), f"/tables/{table.id}/rules?q=zoe").root.iterfind(".//details[@open]")
    assert "Zoëan race this table" in read_text(found)

    narrator = sit(new_page, table)
    narrator.add("Hero")
    upload(narrator, "sheet file", "Import", "zoe.toml", 'name = "Zoë"\nrace = "Zoëan"\nskills.punting = 3'.encode())
    narrator.reads("Zoë arrives")
    page.on("dialog", lambda question: question.accept())
    files.tap("Remove The Fens")
    expect(page.get_by_role("button", name="Remove The Fens")).to_have_count(0)
    narrator.reads("margin per damage: 2 → 1")
    narrator.open("Zoë", exact=True)
    expect(narrator.dialog).to_contain_text("the race zoean, the skill punting")
    narrator.open("Edit")
    narrator.fill(level=2, skills__punting=4)
    narrator.go()
    saved = page.request.get(f"{server.url}/tables/{table.id}/sheet/file?name=zoe&as=json").json()
    assert (saved["race"], saved["skills"], saved["level"]) == ("zoean", {"punting": 4}, 2)


def test_a_ready_made_character_sent_twice_joins_once(site):
    table = Table(site, SCENE)
    with closing(table.browser()) as narrator:
        for _ in range(2):
            narrator.post(f"/tables/{table.id}/new-character", data={"kind": "archer", "id": "one tap"})
    assert list(table.get()["characters"]) == ["Ogre", "Sefa"]
