"""Preparing scenes in the pages, opening them, and keeping them."""

import json
import re
from contextlib import closing

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.examples import FORD
from tests.support.web.browser import sit
from tests.support.web.navigation import go_to
from tests.support.web.servers import Table
from tests.support.web.uploads import RED, is_about, opened, plain, send_file


def page_of(table, name):
    return f"/tables/{table.id}/prepare/{table.get(f'/scenes/{name}')['id']}/"


def test_a_stale_form_keeps_newer_text_and_asks_before_replacing_it(site):
    table = Table(site, FORD)
    with closing(table.browser()) as narrator:
        address = page_of(table, "Inn")
        stale = dict(re.findall(r'name="(shown\.\w+)" value="(\w+)"', narrator.get(address).text))
        stale |= {"name": "Inn", "read_aloud": "Peat smoke.", "notes": "She lies.", "goods": "Arrow x4", "map": ""}
        table.play("edit-scene", scene="Inn", notes="She lies, for her son.")
        narrator.post(address + "write", data=stale | {"read_aloud": "Eel pie.", "money": "5"}).raise_for_status()
        inn = table.get("/scenes/Inn")
        assert (inn["read_aloud"], inn["notes"]) == ("Eel pie.", "She lies, for her son.")
        assert inn["treasure"]["goods"] == [{"name": "arrow", "quantity": 4}]

        clash = narrator.post(address + "write", data=stale | {"notes": "Older"})
        assert (clash.status_code, "for her son" in clash.text) == (409, True)
        assert table.get("/scenes/Inn") == inn
        narrator.post(address + "write", data=stale | {"notes": "", "force": "true"}).raise_for_status()
        assert table.get("/scenes/Inn")["notes"] == ""
        late = narrator.post(f"/tables/{table.id}/act", data={"do": "close-scene", "shown.scene": inn["id"]})
        assert late.status_code == 409


def test_scenes_are_exported_whole_and_their_pictures_are_secret_until_they_open(each_server, tmp_path):
    table, file = Table(each_server, FORD), tmp_path / "table.jsonl"
    with closing(table.browser()) as narrator, closing(table.browser("Ann")) as ann:
        address = page_of(table, "Inn")
        send_file(narrator, address + "picture", plain()).raise_for_status()
        send_file(narrator, address + "portrait", plain(), name="Marta").raise_for_status()
        portrait = re.search(r"/portraits/\w+", narrator.get(address).text)[0]
        digest = table.get("/scenes/Inn")["picture"]
        picture = f"/play/{table.id}/scene-picture?picture={digest}"
        assert narrator.get(portrait).status_code == 200
        assert [ann.get(each).status_code for each in (picture, portrait, address)] == [404, 404, 401]
        assert [table.request("GET", path, player="Ann").status_code for path in ("/scenes", "/scenes/Inn")] == [
            403
        ] * 2
        assert table.send("edit-scene", scene="Inn", picture="0" * 64).status_code == 422
        table.play("damage", target="Guard", amount=6)
        table.play("open-scene", scene="Inn")
        assert is_about(opened(ann.get(picture)).getpixel((5, 5)), RED)
        assert ann.get(portrait).status_code == 200

    each_server.run("table", "export", table.id, file)
    copy = Table.existing(each_server, each_server.answer("table", "import", file))
    assert [copy.get(f"/scenes/{name}") for name in ("Ford", "Inn")] == [
        table.get(f"/scenes/{n}") for n in ("Ford", "Inn")
    ]
    copy.play("undo")
    assert (copy.get()["characters"]["Guard"]["health"], copy.get("/scenes/Inn")["picture"]) == (14, digest)
    blobs = [json.loads(line) for line in file.read_text().splitlines() if '"content":"eyJyZWFkX2Fsb3Vk' in line]
    assert len(blobs) == 1  # the one that begins {"read_aloud
    file.write_text("".join(line for line in file.read_text().splitlines(True) if blobs[0]["content"] not in line))
    lacking = each_server.run("table", "import", file)
    assert "list of scenes that the file lacks, or that is damaged" in " ".join(
        (lacking.stdout + lacking.stderr).split()
    )


def test_a_scene_is_written_peopled_and_opened_on_a_phone(server, new_page):
    table = Table(server, FORD)
    narrator = sit(new_page, table, at="prepare")
    page = narrator.page
    page.get_by_label("A new scene's name").fill("The <b>Mill</b>")
    page.keyboard.press("Enter")
    page.get_by_label("To read aloud").fill("The wheel is *still*. <script>alert(1)</script>")
    page.get_by_label("Your notes").fill("The miller did it.")
    page.get_by_label("Treasure: money").fill("12")
    narrator.add("Person")
    narrator.fill(characters__0__name="Miller")
    narrator.go()
    narrator.add("Encounter")
    narrator.tick("Easy")
    narrator.fill(characters__0__name="Rat", characters__0__count=2, characters__0__encounter="Rats")
    narrator.go()
    expect(page.locator(".card")).to_have_count(3)
    narrator.open("Miller", exact=True)
    narrator.open("Edit", exact=True)
    narrator.fill(purse="9")
    narrator.go()
    narrator.tap("Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    checked = Axe().run(page, options={"resultTypes": ["violations"], "selectors": False})
    assert [each["id"] for each in checked.response["violations"]] == []
    assert (list(table.get()["characters"]), table.log("Ann")) == (["Ann", "Guard", "Ferryman"], [])

    ann = sit(new_page, table, "Ann")
    narrator.open("Open The")
    narrator.tick("Ferryman")
    narrator.go()
    expect(ann.page.locator(".scene")).to_contain_text("The <b>Mill</b> The wheel is still. <script>alert(1)</script>")
    expect(ann.page.locator(".side .card")).to_contain_text(["Ann", "Ferryman", "Miller"])
    assert "miller did it" not in ann.page.content()
    assert table.get()["characters"]["Miller"]["purse_copper"] == 900
    ann.fits()
    go_to(page, "Table")
    expect(page.locator(".scene")).to_contain_text("The miller did it.")
    narrator.tap("The party finds it")
    narrator.reads("The party finds 12 drachma")


def test_a_scene_shows_its_people_without_a_picture_and_its_text_with_a_map(site):
    people = [
        {"name": "Oda", "side": "town", "bystander": True, "description": "Floury hands."},
        {"name": "Lurker", "side": "foes", "tier": "easy", "hidden": True},
    ]
    table = Table(site, {"characters": [{"name": "Ann"}]})
    table.play("add-scene", name="Mill", read_aloud="The wheel is still.", notes="Oda did it.")
    table.play("open-scene", scene="Mill")
    table.play("join", characters=people)
    ann, address = table.browser("Ann"), f"/play/{table.id}/"
    here = re.search(r'class="scene-people".*?</ul>', ann.get(address).text, re.S)[0]
    assert "Oda" in here and "Floury hands." in here and "Lurker" not in here
    table.play("add-map")
    page = ann.get(address).text
    assert "The wheel is still." in re.search(r"<details open>.*?</details>", page, re.S)[0]
    assert "did it" not in page
