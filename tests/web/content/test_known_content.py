"""What seats know of the table's content, what the shop charges, and whose own content a pack is."""

import json
import re
from html import unescape
from io import BytesIO

from pypdf import PdfReader

from soterion.packs.loading import built_in
from soterion.web.content.forms import make_form
from soterion.web.content.labels import list_offers
from tests.support.web.servers import Table, sql

ANN = {"name": "Ann", "purse": "900 drachma", "weapons": ["dirk"], "gear": ["rope"]}
SCENE = {"name": "Fen", "characters": [ANN, {"name": "Orc", "side": "foes"}]}
SECRETS = [
    ("skills", {"name": "Moon lore", "attribute": "knowledge"}),
    ("pools", {"name": "Moonlight"}),
    ("conditions", {"name": "Moonstruck", "damage": 2}),
    ("abilities", {"name": "Moonbeam", "steps": [{"damage": "1d20"}, {"condition": "Moonstruck"}]}),
    ("weapons", {"name": "Moonblade", "group": "axes", "damage": 9, "price": 5, "abilities": ["moonbeam"]}),
    ("gear", {"name": "Moon key", "price": 1, "note": "It is cursed."}),
    ("armor", {"name": "Moon plate", "rating": 20, "price": 1, "weight_lb": 1, "cut": "chain"}),
    ("races", {"name": "Moonfolk"}),
    ("classes", {"name": "Moon priest"}),
    ("professions", {"name": "Moon miner"}),
    ("creatures", {"name": "Mooncalf", "health_pool": 9}),
]
PAGES = [
    *("", "log", "edit", "shop", "suit?best=safest", "level", "sheet/file", "sheet.pdf", "odds"),
    *("rules", "rules?q=moon", "rules?q=moonblad", "form?do=buy", "form?do=check"),
]
GUESSES = [
    {"do": "buy", "actor": "Ann", "item": "Moonblade"},
    {"do": "buy", "actor": "Ann", "item": "moon ke"},
    {"do": "sell", "actor": "Ann", "item": "moon plate"},
    {"do": "wear", "actor": "Ann", "item": "moon plat"},
    {"do": "outfit", "actor": "Ann", "armor": ["moon-plate"]},
    {"do": "check", "actor": "Ann", "skill": "moon lor"},
    {"do": "check", "actor": "Ann", "skill": "spot", "target": "Orc", "against": "moon lor"},
    {"do": "check", "actor": "Ann", "skill": "spot", "dice": [19, 1, 1]},
    {"do": "use", "actor": "Ann", "ability": "Moonbeam"},
    {"do": "edit", "target": "Ann", "set": {"weapons": ["Moonblad"]}},
    {"do": "edit", "target": "Ann", "set": {"class": "Moon pries"}},
]


def filled(part):
    if part["control"] == "record":
        return {name: text for each in part["members"] for name, text in filled(each).items()}
    if part["control"] != "rows":
        return {part["path"]: part["text"]}
    kinds = {f"{part['path']}.{at}.row": row["kind"] for at, row in enumerate(part["rows"])}
    return kinds | filled({"control": "record", "members": part["rows"]})


def save(table, narrator, kind, fields, key=""):
    address, form, offered = f"/tables/{table.id}/content/entry", make_form(kind), list_offers(built_in())
    sent = filled(form.part(form.draft(fields, offered), "entry", offered)) | {"kind": kind, "key": key, "force": "1"}
    answer = narrator.post(address, data=sent, headers={"HX-Request": "true"})
    assert answer.status_code == 204, answer.text


def content(answer):
    if answer.content.startswith(b"%PDF"):
        return [page.get_contents().get_data() for page in PdfReader(BytesIO(answer.content)).pages]
    return answer.status_code, re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", answer.text)


def test_an_entry_that_is_not_offered_changes_no_byte_for_a_seat_until_the_party_has_it(site):
    table = Table(site, SCENE)
    narrator, phone, newcomer = table.browser(), table.browser("Ann"), table.browser("Ann")
    newcomer.cookies = {"soterion-csrf": newcomer.headers["X-CSRFToken"]}
    join = re.search(r"/join/[\w/-]+", narrator.get(f"/tables/{table.id}/seats").text)[0]
    builder = str(newcomer.post(join, data={"build": "1"}).url)
    assert "/build/" in builder

    def fetched():
        answers = {page: phone.get(f"/play/{table.id}/{page}") for page in PAGES} | {"builder": newcomer.get(builder)}
        answers |= {path: table.request("GET", path, player="Ann") for path in ("/log", "/choices")}
        for path in ("/odds", "/actions"):
            answers |= {f"{path} {it}": table.request("POST", path, player="Ann", json=it) for it in GUESSES}
        return {name: content(each) for name, each in answers.items()} | {"table": table.get(player="Ann")}

    before = fetched()
    assert {before[page][0] for page in (*PAGES, "builder") if page != "sheet.pdf"} == {200}
    for kind, fields in SECRETS:
        save(table, narrator, kind, fields)
    table.play("edit", target="Orc", set={"gear": ["Moon key"]})
    after = fetched()
    assert [name for name in before if before[name] != after[name]] == []

    table.play("edit", "Ann", target="Ann", set={"gear": ["Moon key", "moon-key"]})
    assert "1 drachma" not in phone.get(f"/play/{table.id}/rules?q=moon key").text
    table.play("treasure", items=["Moonblade", "Moon key"])
    rules = phone.get(f"/play/{table.id}/rules?q=moon").text
    wanted = ("Moonblade", "Moonbeam", "Moonstruck", "Moon key")
    assert [word for word in (*wanted, "cursed", "Moon plate") if word in rules] == [*wanted]
    assert "cursed" in narrator.get(f"/tables/{table.id}/rules?q=moon").text
    assert "Moonblade" not in phone.get(f"/play/{table.id}/shop").text
    assert "Moonblade is not for sale" in table.send("buy", "Ann", actor="Ann", item="Moonblade").text


def test_goods_with_no_price_are_not_for_sale_and_a_button_carries_its_price(site):
    table = Table(site, SCENE)
    narrator, phone = table.browser(), table.browser("Ann")
    save(table, narrator, "gear", {"name": "Relic", "offered": True})
    shop = phone.get(f"/play/{table.id}/shop").text
    assert "Relic" in phone.get(f"/play/{table.id}/rules?q=relic").text
    assert "Relic" not in shop
    for player, price in (("Ann", None), ("Ann", 0), (None, None)):
        assert "not for sale" in table.send("buy", player, actor="Ann", item="Relic", price=price).text

    twenty = unescape(re.search(r"do=buy[^\"]*item=arrow[^\"]*quantity=20[^\"]*", shop)[0])
    save(table, narrator, "gear", {"name": "Arrow", "price": 3, "offered": True}, "arrow")
    answer = phone.post(f"/play/{table.id}/act", data=dict(each.split("=") for each in twenty.split("&")))
    assert "That price has changed" in answer.text
    assert table.get()["characters"]["Ann"]["purse_copper"] == 90_000
    stamp = re.compile(r'<section(?=[^>]*id="gear")[^>]*data-refetch="(\w+)"')
    assert stamp.search(shop)[1] != stamp.search(phone.get(f"/play/{table.id}/shop").text)[1]


def test_the_own_content_of_a_table_with_the_same_name_is_added_beside_this_ones(site):
    one, other = Table(site, SCENE), Table(site, SCENE)
    narrators = {table: table.browser() for table in (one, other)}

    def bring(source):
        file = narrators[source].get(f"/tables/{source.id}/packs?name=Fen (own content)").content
        assert narrators[one].post(f"/tables/{one.id}/packs", files={"file": ("own.toml", file)}).status_code == 204
        return json.loads(narrators[one].get(f"/tables/{one.id}/scene?as=json").text)["packs"]

    save(one, narrators[one], "gear", {"name": "Lamp", "price": 1})
    save(other, narrators[other], "gear", {"name": "Oil", "price": 1})
    assert bring(other) == ["Fen (own content)", "Fen (own content) 2"]
    save(other, narrators[other], "gear", {"name": "Wick", "price": 1})
    assert bring(other) == bring(one) == ["Fen (own content)", "Fen (own content) 2"]
    for item in ("Lamp", "Oil", "Wick"):
        one.play("buy", actor="Ann", item=item)


def test_a_weapon_that_format_2_copied_from_an_earlier_version_of_a_pack_follows_it(site):
    table = Table(site, SCENE)
    narrator = table.browser()
    for key, name, damage in (("", "Flame", 5), ("flame", "Ember", 6), ("flame", "Cinder", 7)):
        save(table, narrator, "weapons", {"name": name, "group": "axes", "damage": damage}, key)
    ((stored,),) = sql(site, f"SELECT state FROM web_campaign WHERE id = '{table.id}'")
    state = json.loads(stored)
    (dirk,) = state["characters"][0]["weapons"]
    old = {"name": "Ember", "group": "axes", "damage": 6, "place": "hand", "id": dirk["id"]}
    state["characters"][0]["weapons"] = [old]
    sql(site, f"UPDATE web_campaign SET state = '{json.dumps(state)}', format = 2 WHERE id = '{table.id}'")

    def held():
        return [(it["name"], it["damage"]) for it in table.get(player="Ann")["characters"]["Ann"]["sheet"]["weapons"]]

    assert held() == [("Cinder", 7)]
    table.play("note", text="Play goes on")
    table.play("undo")
    assert held() == [("Cinder", 7)]
