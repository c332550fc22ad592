import re
import tomllib
from contextlib import closing
from html import unescape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.markup import list_fields, parse, read_text
from tests.support.web.pages import sit_plainly
from tests.support.web.servers import Server, Table

pytestmark = pytest.mark.forecast_panel

AMBUSH = tomllib.loads((Path(__file__).parents[3] / "examples" / "ambush.toml").read_text("utf-8"))
WITH_PLAIN_ATTACKS = re.compile(r"The party wins\s+6[345]\.\d%")
CONTESTED = re.compile(r"The party wins\s+[3-7]\d\.\d%")


def test_the_panel_follows_the_fight_and_is_the_narrators_alone(server, new_page):
    table = Table(server, AMBUSH)
    panel = sit(new_page, table).page.locator("#forecast")
    expect(panel).to_contain_text(CONTESTED)
    expect(panel).to_contain_text("Fleeing")
    expect(panel).not_to_contain_text("a tactic other than best")
    for raider in (1, 2, 3):
        table.play("damage", target=f"Raider {raider}", amount=50)
    expect(panel).to_contain_text(re.compile(r"The party wins\s+(>9|99)"))
    assert table.browser("Maren").get(f"/play/{table.id}/forecast/panel").status_code == 404


def test_a_prepared_encounter_is_forecast_balanced_and_drawn(server, new_page):
    *party, raiders = AMBUSH["characters"]
    table = Table(server, {"characters": [*party, raiders | {"hidden": True, "encounter": "Ford"}]})
    narrator = sit(new_page, table, at="prepare")
    page = narrator.page
    expect(page.locator(".forecast")).to_contain_text(CONTESTED)
    narrator.open("Balance", exact=True)
    page.get_by_label("Foes").select_option("impossible")
    page.get_by_label("To win").fill("99,9 %")
    narrator.tap("Work it out")
    expect(page.locator(".balance")).to_contain_text("Even one Impossible foe beside Raider 1")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Full forecast").click()
    for side in ("party", "raiders"):
        expect(page.get_by_label(f"{side}: tactic")).to_have_value("best")
        page.get_by_label(f"{side}: tactic").select_option("first-standing")
    expect(page.locator("#results")).to_contain_text(WITH_PLAIN_ATTACKS)
    page.get_by_label("raiders: start").select_option("surprised")
    expect(page.locator("#results")).to_contain_text(re.compile(r"The party wins\s+[789]\d"))
    page.get_by_role("link", name="Exact odds").click()
    page.get_by_label("Character").select_option("Isaura")
    expect(page.get_by_role("img", name="Attack with crossbow against Raider 1")).to_be_visible()
    expect(page.get_by_role("img", name=f"The roll needs {9 + 5 + 4 - 10 - 3}")).to_be_visible()


def test_balance_adds_its_answer_to_the_encounter_whatever_the_map(site):
    def ask(table):
        with closing(table.browser()) as narrator:
            said = narrator.get(f"/tables/{table.id}/balance?foe=easy&chance=50&encounter=den").text
            adding = unescape(re.search(r'data-act="([^"]+)"', said)[1])
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            assert narrator.post(f"/tables/{table.id}/act", content=adding, headers=form).is_success
        return int(re.search(r"Add (\d+) to Den", said)[1])

    ann = {"name": "Ann", "tier": "hard", "side": "party"}
    wolf = {"name": "Wolf", "side": "beasts", "tier": "easy", "hidden": True, "encounter": "Den"}
    sealed = {"width_ft": 50, "height_ft": 20, "walls": [[[20, 0], [20, 20]]]}
    table = Table(site, {"characters": [ann | {"at": [5, 5]}, wolf | {"at": [40, 5]}], "map": sealed})
    count = ask(table)
    assert count > 0
    assert [each["side"] for each in table.get()["characters"].values()] == ["party"] + ["beasts"] * (count + 1)
    table.play("reveal", encounter="Den")
    assert len(table.get(player="Ann")["characters"]) == count + 2


def test_the_panel_leads_with_what_is_at_stake(site):
    def read_labels(*cast, **scene):
        with closing((table := Table(site, {"characters": cast, **scene})).browser()) as narrator:
            return re.findall(r"<p>\s*<span>([^<]+)", narrator.get(f"/tables/{table.id}/forecast/panel").text)

    ann, orc = {"name": "Ann", "tier": "average", "side": "party"}, {"name": "Orc", "tier": "average", "side": "foes"}
    assert read_labels(ann, orc) == ["The party wins", "A death in the party", "Rounds"]
    sealed = {"width_ft": 50, "height_ft": 20, "walls": [[[20, 0], [20, 20]]]}
    assert read_labels(ann | {"at": [5, 5]}, orc | {"at": [40, 5]}, map=sealed)[0] == "Nobody wins"
    # Ann has one round in which to save two, and the Orc cannot get through Ann's armor.
    bram = {"name": "Bram", "count": 2, "state": {"wounds": 99, "core_wounds": 19}}
    assert read_labels(ann | {"natural_armor": 99}, bram, orc)[0] == "A death in the party"


def test_the_balance_comes_into_view_when_its_form_is_at_the_bottom_edge(server, new_page):
    page = sit(new_page, Table(server, AMBUSH), at="forecast", viewport={"width": 1366, "height": 500}).page
    expect(page.locator("#results")).to_contain_text(CONTESTED)
    page.get_by_label("Chance to win").evaluate("field => field.scrollIntoView({ block: 'end' })")
    page.get_by_label("Chance to win").press("Enter")
    expect(page.locator(".balance")).to_be_in_viewport(ratio=0.9)


def read_results(narrator):
    """Return what the forecast's page fetches as it loads."""
    form = next(each for each in narrator.look().iter("form") if each.get("hx-target") == "#results")
    return read_text(parse(narrator.fetch(form.get("hx-get"), params=list(list_fields(form)))))


def test_a_bystanders_side_is_no_part_of_the_forecast_and_a_won_fight_has_none(site):
    cast = [{"name": "Ann"}, {"name": "Orc", "side": "foes"}, {"name": "Priest", "side": "town"}]
    table = Table(site, {"characters": cast, "actions": [{"do": "start-fight", "participants": ["Ann", "Orc"]}]})
    narrator = sit_plainly(table)
    narrator.follow("Prepare")
    narrator.follow("Forecast")
    assert "Those who are not in the fight: Priest" in read_results(narrator)
    table.play("damage", target="Orc", amount=14)
    assert "needs two sides standing" in read_results(narrator)
    narrator.follow("Table")
    assert "No foe is standing" in narrator.text("#turn")


def test_a_new_servers_panel_does_not_wait_for_the_compiled_loop(tmp_path):
    # In a fork, Python takes the thread that will load the loop for one that has ended.
    prelude = "from soterion.forecast import runner; runner._LOADER = runner.Thread(target=runner.compiled_loop)"
    with Server(tmp_path, prelude=prelude) as server, closing((table := Table(server, AMBUSH)).browser()) as narrator:
        first, page, later = (
            narrator.get(f"/tables/{table.id}/forecast/{part}").text for part in ("panel", "results", "panel")
        )
    assert all("The party wins" in each for each in (first, page, later))
    assert ["rough" in each for each in (first, page, later)] == [True, False, False]
    assert ["hx-trigger" in each for each in (first, later)] == [True, False]
    assert "Getting ready" in first.partition("</summary>")[0]


def test_an_encounter_is_forecast_as_it_will_be_once_revealed(server):
    *party, raiders = AMBUSH["characters"]
    wolf = {"name": "Wolf", "side": "raiders", "tier": "easy", "hidden": True, "encounter": "Den"}
    table = Table(server, {"characters": [*party, raiders, wolf]})
    with closing(table.browser()) as narrator:

        def shown(address):
            return narrator.get(f"/tables/{table.id}/{address}").text

        def wins(text):
            return float(re.search(r"The party wins.*?<b>([\d.]+)%", text, re.DOTALL)[1])

        assert "leaves out those already on the table: Raider 1" in shown("balance?foe=impossible")
        before = shown("forecast/panel?encounter=Den")
        assert "already on the table: Raider 1, Raider 2" in before
        table.play("reveal", encounter="Den")
        assert abs(wins(before) - wins(shown("forecast/panel"))) < 5  # a busy machine plays fewer fights
        assert wins(before) < 60


def test_an_encounter_grows_on_its_own_side_and_things_as_they_stand_say_why_not(server, new_page):
    bands = [
        {"name": name, "side": f"{name}s", "tier": "easy", "hidden": True, "encounter": name} for name in ("Orc", "Elf")
    ]
    table = Table(server, {"characters": [{"name": "Ann"}, *bands]})
    narrator = sit_plainly(table)
    narrator.follow("Prepare")
    narrator.open("Add foes")
    assert [narrator.find(key)[0].get("value") for key in ("#tier-side", "#tier-encounter")] == ["Orcs", "Orc"]
    narrator.close()
    narrator.follow("Forecast")
    narrator.follow("As things stand")
    assert "the foes are all still hidden" in read_results(narrator)
    page = sit(new_page, table, at="odds").page
    page.get_by_label("Against", exact=True).select_option("Elf")
    expect(page.get_by_role("heading", name="Ann's damage a round against Elf")).to_be_visible()
    table.play("edit", target="Elf", set={"name": "Fay"})
    page.get_by_label("Character").select_option("Orc")
    expect(page.get_by_role("heading", name="Orc's damage a round against Fay")).to_be_visible()
