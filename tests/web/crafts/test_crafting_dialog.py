"""The Crafting dialog."""

from tests.support.web.servers import Table

ANN = {"name": "Ann", "purse": 200, "skills": {"armorer": 12}, "gear": ["good crafting kit"]}


def test_a_player_picks_a_job_reads_its_chances_and_gives_it_up(site):
    table = Table(site, {"characters": [ANN, {"name": "Bo"}]})
    ann, base = table.browser("Ann"), f"/play/{table.id}/"

    def read(route, **fields):
        return " ".join(ann.get(base + route, params=fields).raise_for_status().text.split())

    assert all(text in read("crafting") for text in ("Cloth", "38.25 drachma", "2 days", "Good kit"))
    assert "Loaf of bread" in read("crafting", skill="craft/baker")
    assert all(text in read("crafting/job", item="leather") for text in ("Soaks 3 more", "Master kit", "7 days"))
    assert "has only 200 drachma" in read("crafting/quote", item="leather", quantity="2")
    assert "How many" not in read("crafting/quote", item="leather", quantity="-2")
    assert "warning" in read("crafting/quote", item="leather", quantity="many")
    assert ann.get(base + "crafting", params={"name": "Bo"}).status_code == 403
    assert 'name="makes"' not in read("form", do="check", skill="craft/armorer")
    narrators = table.browser().get(f"/tables/{table.id}/crafting/job", params={"name": "Bo", "item": "lock"})
    assert "Bo needs a crafting kit" in narrators.text
    table.play("craft", "Ann", actor="Ann", item="leather")
    assert "Give up, and get back 155.26 drachma" in read("crafting")
    assert "making Leather: 0 of 7 days done" in read("")


def test_one_with_no_kit_is_told_where_to_buy_one(site):
    table = Table(site, {"characters": [ANN | {"gear": []}]})
    ann = table.browser("Ann")

    def read():
        routes = ("crafting", "crafting/job?item=cloth")
        return [ann.get(f"/play/{table.id}/{route}").raise_for_status().text for route in routes]

    assert all("The catalogue" in page for page in read())
    table.play("improvise", name="Forge", person="Oda", shop="smith")
    assert all("Nobody here sells kits" in page and "The catalogue" not in page for page in read())
    table.play("improvise", name="Market", person="Pell", shop="general store")
    assert all("Buy a kit from" in page and "Pell" in page for page in read())
    table.play("edit", target="Ann", set={"gear": ["good crafting kit"]})
    assert "Nobody here sells a better kit" in read()[1]
