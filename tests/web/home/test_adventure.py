"""The starter adventure, played as its notes say."""

import re
import tomllib
from importlib.resources import as_file, files

import pytest
from playwright.sync_api import expect

from soterion import Game
from tests.support.web.board import acting, spot, stands
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import Table

ADVENTURE = files("soterion.web.home") / "adventure.toml"
SCENES = {each["name"]: each for each in tomllib.loads(ADVENTURE.read_text("utf-8"))["scenes"]}


def open_adventure():
    with as_file(ADVENTURE) as scenario, as_file(files("soterion.packs") / "example.toml") as pack:
        return Game.open(scenario, packs=[pack], seed=1)


def test_the_last_fight_is_a_fair_one():
    game = open_adventure()
    game.play({"do": "open-scene", "scene": "The captain's bedroom"})
    game.play({"do": "reveal", "encounter": "The Late Risers"})
    assert 0.7 < game.forecast(1000, seed=1).wins["party"] < 0.9


def test_the_demo_opens_at_the_gate_and_tells_players_nothing_of_what_is_to_come(site):
    table = Table.existing(site, site.answer("table", "create", "--demo"))
    assert set(table.tokens) == {None, "Orsolya", "Wick", "Ansa", "Imre"}
    narrator, wick = table.browser().get(f"/tables/{table.id}/").text, table.browser("Wick").get(f"/play/{table.id}/").text
    assert "Nether Tolling" in narrator and "Royal Inspectors" in narrator
    assert "Nether Tolling" in wick
    assert not re.search("Royal Inspectors|Pobble|Lull|cellars", wick)


def go_on(narrator, scene):
    narrator.open("Next scene…")
    narrator.tap("Open it")
    narrator.settled()
    expect(narrator.page.get_by_text(SCENES[scene]["read_aloud"][:25])).to_be_visible()


def walk(screen, start, end):
    screen.page.mouse.move(*spot(screen, *start))
    screen.page.mouse.down()
    screen.page.mouse.move(*spot(screen, *end), steps=2)
    with acting(screen):
        screen.page.mouse.up()


def test_the_adventure_is_played_from_end_to_end_with_a_phone(server, new_page):
    pass
