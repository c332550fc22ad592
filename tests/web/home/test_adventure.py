"""The starter adventure, played as its notes say."""

import re
import tomllib
from importlib.resources import as_file, files

from playwright.sync_api import expect

from soterion import Game
from tests.support.web.board import acting, spot, stands
from tests.support.web.browser import sit
from tests.support.web.servers import Table

ADVENTURE = files("soterion.web.home") / "adventure.toml"
SCENES = {each["name"]: each for each in tomllib.loads(ADVENTURE.read_text("utf-8"))["scenes"]}


def open_adventure():
    with as_file(ADVENTURE) as scenario, as_file(files("soterion.packs") / "example.toml") as pack:
        return Game.open(scenario, packs=[pack], seed=1)


def forecast_the_last_fight(*buyers):
    game = open_adventure()
    for name in buyers:
        game.play({"do": "buy", "actor": name, "item": "healing draught"})
    game.play({"do": "open-scene", "scene": "The captain's bedroom"})
    game.play({"do": "reveal", "encounter": "The Late Risers"})
    return game.forecast(2000, seed=1)


def test_the_last_fight_is_a_fair_one():
    assert 0.7 < forecast_the_last_fight().wins["party"].value < 0.9


def test_more_draughts_do_no_harm_in_the_last_fight():
    usual, stocked = forecast_the_last_fight(), forecast_the_last_fight("Imre", "Wick")
    assert stocked.wins["party"].value > usual.wins["party"].value
    assert stocked.party_death.value < usual.party_death.value + usual.party_death.spread


def test_the_demo_opens_at_the_gate_and_tells_players_nothing_of_what_is_to_come(site):
    table = Table.existing(site, site.answer("table", "create", "--demo"))
    assert set(table.tokens) == {None, "Orsolya", "Wick", "Ansa", "Imre"}
    narrator, wick = (
        table.browser().get(f"/tables/{table.id}/").text,
        table.browser("Wick").get(f"/play/{table.id}/").text,
    )
    assert "Nether Tolling" in narrator and "Royal Inspectors" in narrator
    assert "Nether Tolling" in wick
    assert re.search(r'aria-pressed="true"[^>]*>\s*Dim', narrator)  # it has been night for nine days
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


def roll(screen, button, faces, **fields):
    screen.open(button)
    screen.fill(**fields)
    screen.dice(faces)


def talk_past_the_guard(narrator, wick):
    # Fearful 21 − (rank 5 + Personality 2) = 14.
    bluff = wick.page.locator(".quick-rolls").get_by_role("button", name="Bluff")
    expect(bluff).to_be_in_viewport()
    expect(wick.page.locator(".prompts button", has_text="Search")).to_have_count(1)
    wick.press(bluff)
    expect(wick.dialog).to_contain_text("roll 3 real dice")
    expect(wick.dialog).to_contain_text("needs 14")
    wick.dice("456")
    narrator.reads("success by 1")


def go_shopping(narrator):
    narrator.open("Trade", exact=True)
    price = narrator.dialog.get_by_role("button", name="Buy Healing Draught for")
    place = price.bounding_box()
    price.click()  # Orsolya cannot afford it
    expect(narrator.dialog.locator(".refusal")).to_be_visible()
    assert price.bounding_box() == place
    narrator.fill(name="Imre")
    with narrator.page.expect_response("**/deal"):
        narrator.tap("Haggle")
    expect(narrator.dialog).to_contain_text(re.compile("Haggled|took nothing off"))
    narrator.tap("Buy Healing Draught for")
    narrator.reads("Imre buys")
    narrator.page.keyboard.press("Escape")


def spend_a_week(narrator):
    narrator.open("Ansa", exact=True)
    narrator.open("Craft", exact=True)
    narrator.open("Arrow")
    narrator.fill(quantity=20)
    narrator.go()
    narrator.open("Orsolya", exact=True)
    narrator.open("Job or work")
    with acting(narrator):
        narrator.tap("Work at")
    narrator.page.keyboard.press("Escape")
    narrator.open("Pass time")
    narrator.tap("7 days")
    expect(narrator.dialog).to_contain_text("Orsolya earns 9.33 drachma")  # 7 days at 40 a month
    narrator.dice("456")
    narrator.reads("Ansa makes")


def explore_the_cellars(narrator, wick):
    narrator.open("Wick", exact=True)
    with acting(narrator):
        narrator.tap("Light torch")
    narrator.page.keyboard.press("Escape")
    wick.open("Iron door, closed")
    wick.tap("Open")
    roll(wick, "Pick the lock", "234")
    narrator.reads("Wick fails to pick the lock")
    narrator.open("Iron door, locked")
    with narrator.page.expect_response("**/thing?*"):
        narrator.fill(actor="Orsolya")
    roll(narrator, "Break open", "456")
    narrator.reads("by force")

    walk(narrator, (32.5, 22.5), (52.5, 12.5))
    stands(narrator, "Wick", 52.5, 12.5)
    roll(wick, "Search with real dice", "456")
    narrator.reads("Wick finds Mousetrap")
    wick.open("Oak chest")
    roll(wick, "Disable", "456")
    wick.open("Oak chest")
    wick.tap("Open")
    wick.tap("Take Healing Draught")
    narrator.reads("Wick takes")
    wick.page.keyboard.press("Escape")

    walk(narrator, (52.5, 12.5), (42.5, 32.5))
    expect(wick.page.get_by_role("button", name="Swinging shelf")).to_have_count(0)
    narrator.open("Wick", exact=True)
    roll(narrator, "Search", "456")
    with acting(wick):
        wick.tap("Swinging shelf, closed")
    narrator.reads("Wick opens")


def fight_the_robbers(narrator, wick, table):
    narrator.tap("Reveal The Late Risers")
    narrator.reads("Captain Lull appears")
    roll(narrator, "Start a fight", "1811777")  # Wick is first, and then the robbers
    wick.press(wick.page.locator(".fighter", has_text="Doze").get_by_role("button", name="Attack"))
    wick.dice("776")
    narrator.reads("Doze takes")
    with acting(narrator):
        narrator.tap("Play the foes")
    # The remaining rounds would repeat these taps.
    table.play("damage", targets=["Captain Lull", "Nod", "Doze"], amount=40)
    narrator.tap("End the fight")
    narrator.reads("The fight")


def test_the_adventure_is_played_from_end_to_end_with_a_phone(server, new_page):
    table = Table.existing(server, server.answer("table", "create", "--demo"))
    narrator, wick = sit(new_page, table), sit(new_page, table, "Wick")
    talk_past_the_guard(narrator, wick)
    go_on(narrator, "Pobble's shop")
    go_shopping(narrator)
    go_on(narrator, "A week of rain")
    spend_a_week(narrator)
    go_on(narrator, "The cheese cellars")
    explore_the_cellars(narrator, wick)
    go_on(narrator, "The captain's bedroom")
    fight_the_robbers(narrator, wick, table)
    go_on(narrator, "Morning at last")
    narrator.tap("The party finds it")
    narrator.reads("200")
    narrator.more("Award experience")
    narrator.fill(points=1000)
    narrator.go()
    narrator.open("End the evening")
    narrator.go()
    expect(wick.page.locator("#log")).to_contain_text("The evening ends")


def test_a_players_quick_bluff_is_on_the_only_person_there(site):
    """The sergeant's attitude makes it need 14 on the dice, where a Bluff on nobody would need 8."""
    table = Table.existing(site, site.answer("table", "create", "--demo"))
    form = table.browser("Wick").get(f"/play/{table.id}/form", params={"do": "check", "skill": "bluff"}).text
    assert re.search(r"needs\D{1,30}14", form)
