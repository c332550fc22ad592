"""The search box: what it finds for whom, and its keys."""

import re
from html import unescape

import pytest
from playwright.sync_api import expect

from soterion.play.actions import ACTIONS
from tests.support.web.browser import sit
from tests.support.web.servers import Table

CAST = [
    {"name": "Zoë"},
    {"name": "Orc", "side": "foes", "tier": "easy"},
    {"name": "Lurker", "side": "foes", "tier": "easy", "hidden": True},
]
RESULT = re.compile(r'data-address="([^"]*)"[^>]*>\s*<b>(.*?)</b>\s*<i>(.*?)</i>', re.DOTALL)


class Searcher:
    def __init__(self, table, player=None):
        self.client, self.base = table.browser(player), f"/{'play' if player else 'tables'}/{table.id}/"

    def find(self, words, **more):
        """Return each result's address by its label and kind, in order, without the lines that lead further."""
        page = self.client.get(self.base + "find", params={"q": words, **more}).raise_for_status()
        return {(unescape(label), kind): unescape(to) for to, label, kind in RESULT.findall(page.text) if kind}

    def open(self, words, **more):
        return self.client.get(next(iter(self.find(words, **more).values()))).raise_for_status().text


@pytest.fixture(scope="module")
def table(site):
    table = Table(site, {"characters": CAST})
    table.play("add-scene", name="The Drowned Crypt")
    table.play(
        "prepare",
        scene="The Drowned Crypt",
        action={"do": "join", "characters": [{"name": "Sexton", "bystander": True}]},
    )
    assert table.request("POST", "/pages", json={"title": "Plots", "text": "A zeppelin lands."}).is_success
    return table


@pytest.fixture(scope="module")
def narrator(table):
    return Searcher(table)


@pytest.fixture(scope="module")
def zoe(table):
    return Searcher(table, "Zoë")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("  ZOE ", ("Zoë", "Hero")),
        ("lurk", ("Lurker (hidden)", "Foe")),
        ("sexton", ("Sexton", "Person")),
        ("first–aid", ("First aid", "Action")),
        ("xp", ("Award experience", "Action")),
        ("new monster", ("Add foes", "Action")),
        ("damge", ("Damage", "Action")),
        ("damage the orc", ("Damage → Orc", "Action")),
        ("zoe climb", ("Zoë: Roll Climb", "Action")),
        ("crypt", ("The Drowned Crypt", "Scene")),
        ("invite", ("Seats", "Screen")),
        ("zeppelin", ("Plots", "Journal")),
        ("battle axe", ("Battle axe", "Rule")),
    ],
)
def test_the_first_result_is_the_one_meant_and_opens(narrator, typed, first):
    found = narrator.find(typed)
    assert next(iter(found)) == first
    assert narrator.client.get(found[first]).status_code == 200


def test_a_player_finds_only_what_they_may_know_and_do(zoe):
    for secret in ("lurker", "lurkr", "sexton", "drowned crypt", "zeppelin", "plots"):
        assert zoe.find(secret) == {}, secret
    assert list(zoe.find("attack lurker")) == list(zoe.find("attack nobody"))
    assert {("Award experience", "Action"), ("Seats", "Screen")}.isdisjoint(zoe.find("award") | zoe.find("seats"))
    assert [label for label, _ in zoe.find("orc attack")][:1] == ["Attack → Orc"]
    assert [label for label, _ in zoe.find("")][:2] == ["Check", "Roll dice"]


def test_the_whole_list_has_every_action_with_a_menu_and_all_of_it_opens(narrator):
    addresses = re.findall('"dialog"\\s+data-address="([^"]*)"', narrator.client.get(narrator.base + "menu").text)
    forms = {each.partition("form?do=")[2] for each in addresses} - {""}
    assert forms == {word for word, kind in ACTIONS.items() if kind.menu and not kind.fight_only}
    by_hand = [each for each in addresses if "form?do=" not in each]
    assert dict.fromkeys(by_hand, 200) == {each: narrator.client.get(each).status_code for each in by_hand}


def test_odd_words_find_nothing_or_are_refused(narrator):
    assert narrator.find("\0 %%") == {}
    assert list(narrator.find("orc")) == [("Orc", "Foe")]  # and no torch
    assert "<script>" not in narrator.client.get(narrator.base + "find?q=<script>").text
    assert "at most 200 characters" in narrator.client.get(narrator.base + "find?q=" + "a" * 201).text


def test_on_a_scenes_page_people_are_added_to_that_scene(narrator):
    page = narrator.find("crypt")["The Drowned Crypt", "Scene"]
    scene = page.split("/")[-2]
    assert f'action="{page}people/add"' in narrator.open("add a person", scene=scene)
    assert f'data-open="{page}foes"' in narrator.client.get(f"{narrator.base}new-character?scene={scene}").text


def test_a_card_has_what_is_done_by_and_to_its_character(narrator, zoe):
    card, seen = unescape(narrator.open("orc")), unescape(zoe.open("orc"))
    assert all(each in card for each in ("do=attack&actor=", "do=attack&target=", "do=heal&target"))
    assert not any(each in card for each in ("do=loot", "do=award"))  # it is standing, and no hero
    assert "do=disarm&target=" in seen
    assert not any(each in seen for each in ("do=attack&actor=", "do=heal"))


def test_it_is_used_by_keyboard_from_any_page(server, new_page):
    screen = sit(new_page, Table(server, {"characters": CAST}))
    page, title = screen.page, screen.page.locator("#dialog-title")
    page.keyboard.type("/journal\n")  # with no pause for the results
    page.wait_for_url("**/journal")
    page.keyboard.press("Control+k")
    page.keyboard.type("zoe")
    expect(screen.dialog.get_by_role("option").first).to_contain_text("Zoë")
    page.keyboard.press("ArrowUp")
    expect(screen.dialog.get_by_role("option", selected=True)).to_contain_text("in the journal and the log")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(title).to_have_text("Zoë")
    page.keyboard.press("Escape")
    page.locator(".chat-line input").press("/")
    expect(page.locator(".chat-line input")).to_have_value("/")
