import pytest
from playwright.sync_api import expect

from soterion.errors import BadInput
from soterion.packs.loading import built_in
from soterion.play.actions import read_action
from soterion.rules.characters.creation import Blueprint
from soterion.rules.schema.fields import located
from soterion.web.errors import reword_error
from tests.support.web.servers import Table


def joining(**fields):
    return {"do": "join", "characters": [{"name": "Orc"} | fields]}


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"scores": {"agility": "x"}}, "Agility must be a whole number, not 'x'"),
        (joining(height_ft="0"), "Height must be more than 0 and at most 200 feet"),
        ({"purse": "-1"}, "Purse: an amount of money cannot be negative"),
        ({"do": "attack", "actor": "Ann"}, "Target is missing"),
        (joining(health_pool="20000"), "Health Pool must be at most 10,000, not '20000'"),
        (joining(name="x" * 81), "Name must be at most 80 characters long"),
        (joining(weapons=[{"name": "club", "damage": -1}]), "Weapon 1: damage must be at least 0, not -1"),
        (joining(skills={"climbb": 1}), "Unknown skill 'climbb'; did you mean 'climb'?"),
    ],
)
def test_a_page_names_a_field_in_words(fields, sentence):
    with pytest.raises(BadInput) as raised:
        located(lambda: read_action(fields, built_in()) if "do" in fields else Blueprint.model_validate(fields))
    assert reword_error(raised.value) == sentence


def test_a_forms_own_label_makes_a_sentence():
    assert reword_error("Name: is missing\nWolf: Level: should be at least 1") == (
        "Name is missing\nWolf: Level must be at least 1"
    )


@pytest.mark.parametrize("message", ["bad.toml: weapons.pike.group: is missing", "Ann: is down", "nothing to undo"])
def test_a_files_place_and_plain_sentences_stay(message):
    assert reword_error(message) == message


def test_pages_get_the_sentence_and_programs_the_field(server, new_page):
    table = Table(server, {"characters": [{"name": "Ann"}]})
    assert table.send("damage", target="Ann", amount="x").json()["error"].startswith("amount: should be a whole number")
    page = new_page()
    page.goto(server.link)
    page.goto(f"{server.url}/tables/{table.id}/log?after=x")
    expect(page.locator("body")).to_contain_text("After must be a whole number")
    page.goto(f"{server.url}/tables/{table.id}/rules?q=trap")
    for found in ("Traps and locks topic book", "What sets off a device ruling"):
        expect(page.locator(".record summary", has_text=found)).to_have_count(1)
    assert page.request.get(server.url + page.get_by_role("link", name="A4").get_attribute("href")).ok
