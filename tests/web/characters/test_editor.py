"""The sheet's Edit form, with a second person acting while it is open."""

from contextlib import closing
from html.parser import HTMLParser

import pytest

from tests.support.web.servers import Table

SCENE = {
    "characters": [
        {
            "name": "Ann",
            "craft_start": True,
            "health_pool": 30,
            "purse": 10,
            "skills": {"spot": 1},
            "weapons": ["mace"],
            "gear": [{"name": "candle", "quantity": 5, "price": 2}, "amulet"],
            "notes": "Owes Bo a drink.\n\nAfraid of geese.",
        },
        {"name": "Bo", "gear": ["ruby", "candle"], "weapons": ["mace"], "purse": 5},
    ]
}


class Form(HTMLParser):
    """The Edit form as a browser would send it."""

    def __init__(self, table, player=None):
        super().__init__()
        self.client, self.address = table.browser(player), f"/{'play' if player else 'tables'}/{table.id}/edit"
        self.fields, self.inside = {}, None
        self.feed(self.client.get(self.address, params={"name": "Ann"}).raise_for_status().text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields[given["name"]] = given.get("value") or ""
        elif tag in ("select", "textarea"):
            self.inside = (tag, given["name"])
        elif tag == "option" and self.inside and ("selected" in given or self.inside[1] not in self.fields):
            self.fields[self.inside[1]] = given["value"]

    def handle_data(self, data):
        if self.inside and self.inside[0] == "textarea":
            self.fields[self.inside[1]] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.inside = None if tag in ("select", "textarea") else self.inside

    def cell(self, goods, column):
        return next(name for name, value in self.fields.items() if value == goods).replace(".name", f".{column}")

    def save(self, changes):
        with closing(self.client):
            return self.client.post(self.address, data=self.fields | changes, headers={"HX-Request": "true"})


@pytest.fixture
def table(server):
    return Table(server, SCENE)


def sheet(table):
    return table.get()["characters"]["Ann"]["sheet"]


def gear(table):
    rows = ({"name": row} if isinstance(row, str) else row for row in sheet(table)["gear"])
    return {row["name"]: row.get("quantity", 1) for row in rows}


@pytest.mark.parametrize("player", [None, "Ann"])
def test_what_others_do_meanwhile_is_merged(table, player):
    form = Form(table, player)
    table.play("give", actor="Bo", target="Ann", item="ruby")
    table.play("give", actor="Bo", target="Ann", item="mace")
    table.play("give", actor="Ann", target="Bo", item="amulet")
    table.play("edit", target="Ann", set={"notes": "Owes Bo two drinks.\n\nAfraid of geese.", "purse": 99})
    table.play("damage", target="Ann", amount=4)
    typed = {form.cell("candle", "quantity"): "3", "gear.new.name": "feather", form.cell("Mace", "place"): "stowed"}
    answer = form.save(typed | {"notes": "Owes Bo a drink.\r\n\r\nAfraid of swans."})
    assert answer.status_code == 204, answer.text
    now = table.get()["characters"]["Ann"]
    assert gear(table) == {"candle": 3, "ruby": 1, "feather": 1}
    assert now["sheet"]["gear"][0]["price"] == "2 drachma"
    assert [each["place"] for each in now["sheet"]["weapons"]] == ["stowed", "off-hand"]
    assert now["sheet"]["notes"] == "Owes Bo two drinks.\n\nAfraid of swans."
    assert (now["health"], now["purse_copper"], now["sheet"]["craft_start"]) == (26, 9900, True)


def test_the_same_thing_changed_by_both_is_refused_and_named(table):
    form = Form(table)
    table.play("give", actor="Ann", target="Bo", item="candle")
    table.play("give", actor="Ann", target="Bo", item="amulet")
    table.play("damage", target="Ann", amount=4)
    table.play("edit", target="Ann", set={"notes": "Owes Bo a drink.\n\nAfraid of owls.", "skills": {"climb": 2}})
    before = table.get()
    typed = {form.cell("candle", "quantity"): "4", form.cell("amulet", "quantity"): "2", "health": "20"}
    typed |= {"notes": "Owes Bo a drink.\n\nAfraid of swans.", "learn.0.skill": "Climb", "learn.0.rank": "1"}
    answer = form.save(typed)
    assert (answer.status_code, answer.headers["HX-Trigger"]) == (409, "stale")
    told = ("Candle, quantity changed meanwhile, to “4”", "Amulet was taken off", "Health changed meanwhile, to “26”")
    assert [each for each in (*told, "Afraid of owls", "Climb changed") if each not in answer.text] == []
    assert table.get() == before


def test_a_stack_that_has_grown_is_not_thrown_out(table):
    form = Form(table)
    table.play("edit", target="Ann", set={"gear": [{"name": "candle", "quantity": 50, "price": 2}, "amulet"]})
    assert form.save({form.cell("candle", "name"): ""}).status_code == 409
    form = Form(table)
    assert form.save({form.cell("candle", "name"): "", "skills.spot": ""}).status_code == 204
    assert (gear(table), "skills" in sheet(table)) == ({"amulet": 1}, False)


@pytest.mark.parametrize("odd", [{"gear": "x"}, {"gear.a": "x"}, {"skills.a.b": "1"}, {"gear.new.name.a": "x"}])
def test_fields_of_another_shape_are_refused(table, odd):
    assert Form(table).save(odd).status_code == 422


def test_a_ruling_that_another_has_changed_is_not_replaced_unseen(table):
    table.play("set-rulings", rulings={"margin_per_damage": 3})
    narrator, sent = table.browser(), {"margin_per_damage": "4", "shown.margin_per_damage": "1"}
    assert narrator.post(f"/tables/{table.id}/rulings", data=sent).status_code == 409
    assert narrator.post(f"/tables/{table.id}/rulings", data=sent | {"shown.margin_per_damage": "3"}).status_code == 204
    narrator.close()
