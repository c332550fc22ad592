"""Random tables under Content, the Improvise dialog, and what a seat can tell of them."""

import re
from html import unescape

from django.utils.html import strip_tags

from tests.support.web.servers import Table

SCENE = {"name": "Fen", "characters": [{"name": "Ann"}]}
LINES = "3x Only <wind>\nA yeti's hoard | money: 2d6 | goods: 2 knife | creature: easy | name: Yeti"


def send(table, path, lines=LINES, name="Road", **more):
    page = table.browser().get(f"/tables/{table.id}/content/entry", params={"kind": "tables", **more}).text
    version = re.search(r'name="shown.version" value="(.*?)"', page)[1]
    form = {"kind": "tables", "entry.name": name, "entry.lines": lines, "shown.version": version, **more}
    return table.browser().post(f"/tables/{table.id}/content/{path}", data=form)


def words(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def test_pasted_lines_show_their_chances_or_their_mistake(site):
    table = Table(site, SCENE)
    shown = words(send(table, "preview"))
    assert re.search(r"on a d4 1–3 Only <wind> 75\S*% 4 A yeti's hoard 2d6, Knife x2, Yeti 25\S*%", shown)
    assert "Road → Road" in words(send(table, "preview", "Again | table: road"))


def test_tables_and_secret_rolls_change_nothing_for_a_seat(site):
    table = Table(site, SCENE)
    ann = table.browser("Ann")

    def fetch():
        paths = ("form?do=roll-table", "form/odds?do=roll-table&table=road", "menu", "improvise", "rules?q=yeti")
        pages = [words(ann.get(f"/play/{table.id}/{path}")) for path in paths]
        return pages, table.get(player="Ann"), table.log("Ann"), table.send("roll-table", "Ann", table="road").text

    before = fetch()
    assert send(table, "entry").status_code < 400
    table.play("roll-table", table="road", secret=True, dice=[4, 1, 2])
    assert "Yeti" in table.get()["characters"]
    assert fetch() == before
    table.play("roll-table", table="road", dice=[4, 1, 2])
    told = str(table.log("Ann"))
    assert "A yeti's hoard" in told
    assert not re.search(r"Yeti|wind|1d4|2d6|sides", told)


def test_suggestions_come_from_the_table_s_own_names_and_avoid_those_in_use(site):
    table = Table(site, SCENE)
    assert send(table, "entry", "Ann\nIda\nHob", "Names", key="names").status_code < 400
    another = table.browser().get(f"/tables/{table.id}/suggestion?field=person&person=Ida")
    assert 'value="Hob"' in another.text
    assert re.search(r'name="person"\s+value="(Ida|Hob)"', table.browser().get(f"/tables/{table.id}/improvise").text)
