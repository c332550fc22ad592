import re
import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.serving import Table
from tests.web.driving import sit

AMBUSH = tomllib.loads((Path(__file__).parents[3] / "examples" / "ambush.toml").read_text("utf-8"))
THE_USUAL = re.compile(r"The party wins\s+64\.\d%")


def test_the_panel_follows_the_fight_and_is_the_narrators_alone(server, new_page):
    table = Table(server, AMBUSH)
    narrator, maren = sit(new_page, table), sit(new_page, table, "Maren")
    panel = narrator.page.locator("#forecast")
    expect(panel).to_contain_text(THE_USUAL)
    for raider in (1, 2, 3):
        table.play("damage", target=f"Raider {raider}", amount=50)
    expect(panel).to_contain_text("The party wins >99.9%")
    assert maren.page.request.get(f"{server.url}/play/{table.id}/forecast/panel").status == 404


def test_a_prepared_encounter_is_forecast_balanced_and_drawn(server, new_page):
    *party, raiders = AMBUSH["characters"]
    narrator = sit(new_page, Table(server, {"characters": [*party, raiders | {"hidden": True, "encounter": "Ford"}]}))
    page = narrator.page
    page.get_by_role("link", name="Prepare").click()
    expect(page.locator(".forecast")).to_contain_text(THE_USUAL)
    page.get_by_label("Foes").select_option("impossible")
    page.get_by_label("To win").fill("99,9 %")
    narrator.tap("Work it out")
    expect(page.locator(".balance")).to_contain_text("Even one Impossible foe")
    page.get_by_role("link", name="Each one's fate").click()
    expect(page.locator("#results")).to_contain_text(THE_USUAL)
    page.get_by_label("raiders: start").select_option("surprised")
    expect(page.locator("#results")).to_contain_text(re.compile(r"The party wins\s+[789]\d"))
    page.get_by_role("link", name="Exact odds").click()
    page.get_by_label("Character").select_option("Isaura")
    expect(page.get_by_role("img", name="Attack with crossbow against Raider 1")).to_be_visible()
    expect(page.get_by_role("img", name=f"The roll needs {9 + 5 + 4 - 10 - 3}")).to_be_visible()


def test_a_bystanders_side_is_no_part_of_the_forecast_and_a_won_fight_has_none(server, new_page):
    cast = [{"name": "Ann"}, {"name": "Orc", "side": "foes"}, {"name": "Priest", "side": "town"}]
    table = Table(server, {"characters": cast, "actions": [{"do": "start-fight", "participants": ["Ann", "Orc"]}]})
    page = sit(new_page, table).page
    page.get_by_role("link", name="Forecast", exact=True).click()
    expect(page.locator("#results")).to_contain_text("Those who are not in the fight: Priest")
    table.play("damage", target="Orc", amount=14)
    page.reload()
    expect(page.locator("#results")).to_contain_text("needs two sides standing")
    page.get_by_role("link", name="Table", exact=True).click()
    expect(page.locator("#turn")).to_contain_text("No foe is standing")
