"""Ending an evening, its recap and its files."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.web.browser import sit
from tests.support.web.servers import Table, sql

SCENE = {
    "name": "Ford",
    "characters": [
        {"name": "Ann", "health_pool": 30, "skills": {"climb": 5}},
        {"name": "B*b*", "health_pool": 30, "skills": {"climb": 5}},
        {"name": "Rat", "side": "foes", "health_pool": 4},
        {"name": "Lurker", "side": "foes", "hidden": True, "health_pool": 4},
    ],
}
MARKUP = "<script>x</script> #read(1) *so* [a](javascript:x)"


def climb(table, dice, **more):
    table.play("check", **{"actor": "Ann", "skill": "climb", "difficulty": 12, "dice": dice} | more)


def recaps(table, player=None):
    return [(each["title"], each["recap"]) for each in table.get("/evenings", player)["evenings"]]


def parts(recap):
    return {heading: lines for heading, *lines in map(str.splitlines, filter(None, recap.split("### ")))}


def test_the_draft_recalls_only_what_every_player_saw_and_still_stands(each_server):
    table = Table(each_server, SCENE)
    assert table.send("end-evening").json() == {"refused": "Nothing has happened yet"}
    climb(table, [7, 7, 7])
    table.play("undo")
    climb(table, [7, 7, 6], id="slip")
    table.play("amend", of="slip", set={"dice": [6, 6, 5]})
    climb(table, [7, 7, 7], secret=True)
    climb(table, [2, 2, 3], actor="B*b*")
    climb(table, [7, 7, 7], actor="Rat", force=True)
    table.play("start-fight")
    table.play("damage", targets=["Rat", "Lurker"], amount=500)
    table.play("end-fight")
    table.play("earn", actor="Ann", amount="3 gold")
    table.play("award", points=50)
    table.play("note", text="Ann is dead")
    assert table.send("end-evening", "Ann").status_code == 403
    table.play("end-evening", title="The toll")
    assert table.send("end-evening").json() == {"refused": "Nothing has happened since the last evening ended"}
    (title, recap), under_way = recaps(table, "Ann")
    assert (title, under_way) == ("The toll", ("", ""))
    found = parts(recap)
    assert list(found) == ["Fights", "Who fell", "Treasure", "Experience", "The dice"]
    assert found["Fights"][0] == "- The fight ends in round 1"
    assert found["Who fell"] == ["- Rat is dead", ""]
    assert "50 experience" in found["Experience"][0]
    best, worst = found["The dice"]
    assert best.startswith("- The best roll was 17 (Ann: Climb")
    assert worst.startswith("- The worst roll was 7 (B\\*b\\*: Climb")


def test_an_ending_can_be_undone_corrected_struck_out_and_exported(each_server, tmp_path):
    table = Table(each_server, SCENE)
    for name in ("One", "Two"):
        table.play("note", text="Play")
        table.play("end-evening", title=name, recap=name.lower(), id=name)
    table.play("undo")
    assert recaps(table) == [("One", "one"), ("", "")]
    table.play("redo")
    table.play("amend", of="One", set={"recap": "better"})
    assert recaps(table, "Ann") == [("One", "better"), ("Two", "two"), ("", "")]
    each_server.run("table", "export", table.id, tmp_path / "table.jsonl")
    copy = Table.existing(each_server, each_server.answer("table", "import", tmp_path / "table.jsonl"))
    assert copy.get("/evenings") == table.get("/evenings")
    table.play("amend", of="One", drop=True)
    assert recaps(table) == [("Two", "two"), ("", "")]
    assert table.request("GET", "/evenings/file").text.count("Play") == 2
    table.play("undo")
    assert recaps(table)[0] == ("One", "better")


def test_a_file_holds_its_readers_log_as_text_in_the_zone_asked_for(site):
    table = Table(site, SCENE)
    table.play("note", text="Earlier", to=["Ann"])
    table.play("end-evening")
    table.play("note", text=MARKUP)
    table.play("note", text="Psst", to=["Ann"])
    table.play("note", text="Plot", secret=True)
    table.play("note", text="Slip")
    table.play("undo")
    table.play("end-evening", recap="**Bold** <img src=x>\n::: narrator\nPlot\n:::")
    table.play("note", text="Later")
    sql(site, f"UPDATE web_logentry SET time = 86399 WHERE campaign_id = '{table.id}'")

    def file(player, kind="markdown", **more):
        return table.request("GET", "/evenings/file", player=player, params={"number": 2, "as": kind} | more)

    for player, heard in ((None, {"Psst", "Plot"}), ("Ann", {"Psst"}), ("B*b*", set())):
        printed = " ".join(PdfReader(BytesIO(file(player, "pdf").content)).pages[0].extract_text().split())
        assert MARKUP in printed
        assert "Bold <img src=x>" in printed
        for text in (printed, file(player).text):
            assert {word for word in ("Earlier", "Psst", "Plot", "Slip", "Later") if word in text} == heard
        assert ("Plot" in table.get("/evenings", player)["evenings"][1]["recap"]) == (player is None)
    assert "::: narrator\n\nPlot\n\n:::" in file(None).text
    text = file("Ann", zone="Asia/Tokyo").text
    assert "### Friday 2 January 1970\n\n**08:59** \\<script\\>" in text
    assert "**Bold** \\<img src=x\\>" in text
    assert [file("Ann", **bad).status_code for bad in ({"zone": "Nowhere"}, {"zone": "Asia"}, {"number": 4})] == [
        422
    ] * 3


def test_the_narrator_ends_one_evening_and_a_player_is_greeted_once(server, new_page):
    table = Table(server, SCENE)
    climb(table, [5, 5, 5])
    sql(server, f"UPDATE web_logentry SET time = 86399 WHERE campaign_id = '{table.id}'")
    narrator = sit(new_page, table, timezone_id="Asia/Tokyo", locale="en-GB")
    expect(narrator.log.locator("time")).to_have_text("2 Jan 1970, 8:59")
    narrator.open("End the evening")
    assert "The best roll was 15" in narrator.dialog.get_by_label("Recap").input_value()
    narrator.fill(recap="We **crossed** <i>it</i>")
    narrator.dialog.locator(".primary").dblclick()
    narrator.reads("The evening ends")
    assert recaps(table) == [("", "We **crossed** <i>it</i>"), ("", "")]

    ann = sit(new_page, table, "Ann", timezone_id="Asia/Tokyo")
    expect(ann.dialog).to_contain_text("We crossed <i>it</i>")
    ann.fits()
    ann.go()
    with ann.page.expect_response("**/greeting") as greeting:
        ann.page.reload()
    greeting.value.finished()
    ann.tap("Log", exact=True)
    expect(ann.dialog).to_be_hidden()
    ann.page.get_by_role("link", name="Evenings").click()
    expect(ann.page.locator("main")).to_contain_text("We crossed")
    with ann.page.expect_download() as download:
        ann.page.get_by_label("Markdown of evening 1").click()
    assert "As Ann saw it · Times in Asia/Tokyo" in download.value.path().read_text("utf-8")

    table.play("note", text="Next week")
    stale = table.browser().post(f"/tables/{table.id}/evenings/end", data={"evening": 1, "recap": "Old"})
    assert stale.status_code == 409
