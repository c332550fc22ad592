"""The list of people, their cards and rows, and the journal's links to them."""

import re
from contextlib import closing

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import Table
from tests.support.web.uploads import plain, send_file

ODA = {"name": "Oda", "bystander": True, "description": "Soot to the elbows. %%A spy.%%", "notes": "Owes the guild."}
GUARD = {"name": "Guard", "bystander": True, "attitude": "neutral", "modifiers": {"cognizance": 2}}
PARTY = [{"name": "Ann", "gear": ["disguise-kit"]}, {"name": "Regis", "skills": {"bluff": 10}}]
TOWN = {
    "characters": [*PARTY, ODA, ODA | {"name": "Lurker", "hidden": True}],
    "scenes": [
        {"name": "Forge", "open": True},
        {"name": "Gate", "characters": [GUARD | {"description": "He holds a long list of the guild's members."}]},
    ],
}


def listed(table, player=None, words=""):
    return [(each["name"], each["scene"], each["here"]) for each in table.get(f"/people?q={words}", player)["people"]]


def test_players_know_those_they_met_as_they_were_and_the_journal_links_to_them(site):
    table = Table(site, TOWN)
    assert listed(table) == [("Guard", "Gate", False), ("Lurker", "Forge", True), ("Oda", "Forge", True)]
    assert listed(table, words="GATE guild") == [("Guard", "Gate", False)]
    assert listed(table, "Ann") == [("Oda", "Forge", True)]
    assert listed(table, "Ann", "spy") == listed(table, "Ann", "owes") == []
    ids = {each["name"]: each["id"] for each in table.get("/people")["people"]}
    with closing(table.browser()) as narrator, closing(table.browser("Ann")) as ann:
        own, seat = f"/tables/{table.id}/", f"/play/{table.id}/"
        text = {"page": "party", "text": "[[Oda]], [[Lurker]], [[Guard]]", "old_text": ""}
        narrator.post(own + "journal/save", data=text).raise_for_status()

        def linked(client, address):
            return re.findall(r"people/card\?name=(\w+)", client.get(address + "journal").text)

        assert linked(ann, seat) == [ids["Oda"]]
        table.play("open-scene", scene="Gate")

        def fetch_all():
            cards = (f"people/card?name={key}" for key in ids.values())
            return [ann.get(seat + path).text for path in ("people", "journal", *cards)]

        before = fetch_all()
        assert "Soot to the elbows" in before[0]
        assert not re.search("spy|Owes|neutral", "".join(before))
        edit = {"do": "edit", "target": "Oda", "set": {"name": "Odile", "description": "Clean."}}
        table.play("prepare", scene="Forge", action=edit)
        table.play("edit", target="Guard", set={"attitude": "hostile"})
        assert fetch_all() == before
        assert linked(narrator, own) == [ids["Oda"], ids["Lurker"], ids["Guard"]]
        assert linked(ann, seat) == [ids["Oda"], ids["Guard"]]
        assert "Owes the guild" in narrator.get(own + f"people/card?name={ids['Oda']}").text
        table.play("bring", person=ids["Oda"])
        table.play("bring", person="Lurker")
    assert listed(table, "Ann") == [("Guard", "Gate", True), ("Odile", "Gate", True)]
    table.play("end-evening")
    recap = str(table.get("/evenings", "Ann"))
    assert "Guard and Odile" in recap
    assert "Lurker" not in recap


def test_a_person_is_added_with_a_portrait_which_outlasts_their_scene_and_an_export(site, tmp_path):
    table, file = Table(site, TOWN), tmp_path / "table.jsonl"
    fields = {"name": "Tam", "bystander": "true", "attitude": "fearful", "description": "Thin."}
    fields = {f"characters.0.{key}": value for key, value in fields.items()}
    with closing(table.browser()) as narrator:
        here, gate = f"/tables/{table.id}/", f"/tables/{table.id}/prepare/{table.get('/scenes/Gate')['id']}/"
        assert send_file(narrator, here + "people/add", b"no picture", **fields).status_code == 422
        assert listed(table, words="Tam") == []
        for address in (here, gate):
            send_file(narrator, address + "people/add", plain(), **fields).raise_for_status()
        assert narrator.get(here + "people?q=fearful").text.count('<img src="/portraits/') == 2
    table.play("close-scene")
    table.play("remove-scene", scene="Forge", force=True)
    site.run("table", "export", table.id, file)
    copy = Table.existing(site, site.answer("table", "import", file))
    copy.tokens["Ann"] = site.answer("table", "link", copy.id, "--seat", "Ann")["token"]
    assert listed(copy, "Ann") == [("Oda", "Forge", False), ("Tam", "Forge", False)]
    with closing(copy.browser("Ann")) as ann:
        (portrait,) = re.findall(r'src="(/portraits/\w+)"', ann.get(f"/play/{copy.id}/people").text)
        assert ann.get(portrait).status_code == 200


def test_bluffing_speaking_and_testing_a_disguise_take_few_taps(server, new_page):
    table = Table(server, {"characters": [*PARTY, GUARD]})
    table.play("check", actor="Ann", skill="disguise", difficulty="different-look", dice=[7, 7, 7])
    narrator = sit(new_page, table)
    expect(narrator.page.locator(".card[data-name=Guard] .bar")).to_have_count(0)
    with narrator.within(5):
        narrator.open("Bluff", exact=True)
        narrator.fill(actor="Regis")
        narrator.taps += 2  # opening the list, and choosing from it
        narrator.tap("They have reason to doubt")
        narrator.go()
    assert table.log()[-1]["rolls"][0]["target_number"] == 23
    with narrator.within(2):
        narrator.open("Speak", exact=True)
        narrator.page.keyboard.type("Halt <there>!")
        narrator.go()
    expect(narrator.log.locator(".speech q")).to_have_text("Halt <there>!")
    with narrator.within(2):
        narrator.open("Test the disguise")
        narrator.tap("Guard")
    narrator.reads("Ann's disguise")
    with narrator.within(2):
        narrator.open("Guard", exact=True)
        narrator.tap("Hostile")
    expect(narrator.page.locator(".card .attitude")).to_have_text("hostile")
