"""The line under the log."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import Table

SCENE = {"characters": [{"name": name} for name in ("Ann", "Bo", "Cy")]}


def texts(table, player):
    return [line["text"] for entry in table.log(player) for line in entry["lines"]]


def test_what_is_typed_reaches_only_those_who_were_chosen(each_server):
    table = Table(each_server, SCENE)
    ann, address = table.browser("Ann"), f"/play/{table.id}/say"
    for sent in (
        {"text": "Hello", "to[]": "Bo"},
        {"text": "/ROLL 2d1+3"},
        {"text": "d1", "roll": "true", "whisper": "true", "to[]": "Bo"},
        {"text": "/secret 3d1"},
        {"text": "Psst", "whisper": "true"},
    ):
        assert ann.post(address, data=sent).status_code == 204
    for text in ("/w Bo: psst", "/roll", "/roll luck", " "):
        assert ann.post(address, data={"text": text}).status_code == 422
    heard = [
        "Ann: Hello",
        "Ann rolls 2d1+3: 5 [1 1]",
        "Ann, seen only by Bo, rolls 1d1: 1 [1]",
        "Ann secretly rolls 3d1: 3 [1 1 1]",
        "Ann whispers to the Narrator: Psst",
    ]
    assert [texts(table, player) for player in (None, "Ann", "Bo", "Cy")] == [heard, heard, heard[:3], heard[:2]]


def test_the_fallen_whisper_and_the_line_keeps_what_was_not_sent(server, new_page):
    table = Table(server, SCENE)
    table.play("damage", target="Ann", amount=16)
    ann = sit(new_page, table, "Ann")
    page, line = ann.page, ann.page.get_by_label("Words or dice")
    ann.tap("Log", exact=True)
    page.get_by_label("In secret").check()
    page.locator("#chat").get_by_label("Bo").check()
    line.fill("<b>Help</b>")
    table.play("edit", target="Bo", set={"name": "Bodo"})
    expect(page.locator("#chat").get_by_label("Bodo")).to_be_checked()
    page.route("**/say", lambda route: route.abort(), times=1)
    line.press("Enter")
    expect(page.locator("#chat")).to_contain_text("did not go through")
    expect(line).to_have_value("<b>Help</b>")
    line.press("Enter")
    ann.reads("Ann whispers to Bodo: <b>Help</b>")
    expect(line).to_have_value("")
    expect(line).to_be_in_viewport()
    assert "Help" not in str(table.log("Cy"))
    ann.fits()
