"""The dialogs for passing time and choosing work, and what a sheet offers. Each number is worked by hand."""

import re
from contextlib import closing
from html import unescape

from tests.support.web.servers import Table

TOWN = {
    "characters": [
        {"name": "Ada", "purse": 10, "level": 2, "skills": {"craft/baker": 8}, "gear": ["ration x2"]},
        {"name": "Bram", "purse": 130, "skills": {"craft/bowyer": 5}, "gear": ["good crafting kit"]},
    ],
}


def visit(table, address, seat=None, **posted):
    with closing(table.browser(seat)) as browser:
        url = f"/{'play' if seat else 'tables'}/{table.id}/{address}"
        return browser.post(url, data=posted, headers={"HX-Request": "true"}) if posted else browser.get(url)


def read(table, address, seat=None):
    return " ".join(unescape(visit(table, address, seat).raise_for_status().text).split())


def test_a_week_is_previewed_and_its_roll_is_asked_of_the_player(site):
    table = Table(site, TOWN)
    assert "40 drachma for 30 days" in read(table, "work", "Ada")
    assert visit(table, "act", "Ada", do="work", actor="Ada", skill="craft/baker").status_code == 204
    assert re.search(r'aria-pressed="true"[^>]*> <span> ?Work at', read(table, "work", "Ada"))
    table.play("craft", actor="Bram", item="short bow")
    coming = read(table, "time/odds?span=A+Week&rest=true&travel=false")
    assert "Until Day 8, 08:00" in coming
    assert "Ada earns 9.33 drachma in 7 days at Craft: Baker and pays 3.50 drachma" in coming
    assert "Bram needs 16 for Short bow" in coming
    assert "Going hungry: Bram." in coming
    assert table.get()["clock"]["day"] == 1

    week = {"do": "pass-time", "span": "a week", "ask": "true", "shown.clock": "Day 1, 08:00"}
    assert [visit(table, "act", **week).status_code for _ in range(2)] == [204, 409]
    assert "Roll to finish Short bow!" in read(table, "", "Bram")
    assert "to finish" not in read(table, "", "Ada")
    assert visit(table, "act", "Bram", do="finish-job", actor="Bram", dice="6,6,4").status_code == 204
    assert "Bram makes Short bow" in read(table, "")

    table.play("pass-days", days=2, travel=True)
    table.play("pass-days", days=30)
    table.play("undo")
    table.play("end-evening")
    assert "9 days passed" in table.get("/evenings")["evenings"][0]["recap"]


def test_the_preview_explains_what_is_wrong_and_is_the_narrators_alone(site):
    table = Table(site, TOWN)
    assert "The party rests 8 hours" in read(table, "time")
    assert "hungry" not in read(table, "time/odds?span=1+day")
    assert "7 of what?" in read(table, "time/odds?span=7")
    assert "Cannot read" in read(table, "time/odds?span=")
    assert "At most 3,650 days" in read(table, "time/odds?span=11+years")
    table.play("damage", target="Ada", amount=30)
    assert "Ada is dying and cannot rest" in read(table, "time/odds?span=2+days")
    assert visit(table, "time/odds?span=1+day", "Ada").status_code == 404
    assert visit(table, "work?name=Bram", "Ada").status_code == 403


def test_a_sheet_offers_a_ration_and_shows_the_next_levels_threshold(site):
    page = read(Table(site, TOWN), "", "Ada")
    assert 'Eat one <span class="unseen">of Ration' in page
    assert "1000 of 3000 for level 3" in page
