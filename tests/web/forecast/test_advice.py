"""Advice, the course of a fight, and foes who play their best."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.examples import EXAMPLE_PACK
from tests.support.web.accessibility import check_accessibility
from tests.support.web.browser import Screen, sit
from tests.support.web.pages import sit_plainly
from tests.support.web.servers import PHONE, Table

# Whoever strikes first all but surely wins: each can hardly miss, and falls to one blow.
DEADLY = {"health_pool": 1, "skills": {"one-handed-swords": 20}, "weapons": ["long sword"]}
DUEL = {"characters": [{"name": "Ann", **DEADLY}, {"name": "Orc", "side": "foes", **DEADLY}]}


def duel(server):
    table = Table(server, DUEL)
    table.play("start-fight", dice=[8, 1])
    return table


def test_advice_is_for_the_present_slot_and_a_tap_opens_or_plays_it(server, new_page):
    table = duel(server)
    narrator = sit(new_page, table, advice=True)
    page, best = narrator.page, narrator.page.locator(".ranks").get_by_role("group", name="Best")
    height = page.locator("#turn").bounding_box()["height"]
    expect(best).to_contain_text(re.compile(r"Attack Orc\s+(>99|9\d)%"))
    assert page.locator("#turn").bounding_box()["height"] == height
    for_ann = best.get_by_role("button").get_attribute("data-act")
    best.get_by_role("button").click()
    expect(narrator.dialog).to_contain_text("Ann: Attack with Long sword against Orc")
    page.keyboard.press("Escape")

    narrator.tap("All ")
    check_accessibility(narrator)
    page.locator("#all-advice").get_by_role("button", name="Pass").dblclick()
    expect(best).to_contain_text("Attack Ann")
    assert [each["lines"][0]["text"] for each in table.log()[1:]] == ["Ann passes"]
    with closing(table.browser()) as stale:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert "Play has moved on" in stale.post(f"/tables/{table.id}/act", content=for_ann, headers=form).text
        assert stale.get(f"/tables/{table.id}/forecast/advice?table=earlier").status_code == 204
    narrator.tap("All ")
    expect(narrator.dialog).to_be_visible()
    table.play("undo")
    expect(narrator.dialog).to_be_hidden()
    expect(best).to_contain_text("Attack Orc")


def test_a_choice_shows_its_whole_name_beside_a_map(server, new_page):
    names = ["Bramble Creeper 1", "Bramble Creeper 2", "Bramble Creeper 3"]
    foes = [{"name": name, "side": "foes", **DEADLY} for name in names]
    table = Table(server, {"characters": [{"name": "Ann", **DEADLY}, *foes]})
    table.play("start-fight", dice=[8, 1, 1, 1])
    page = sit(new_page, table, advice=True).page
    page.locator("#turn").evaluate("panel => panel.style.width = '660px'")  # As beside a map, in a window of 1280.
    labels = page.locator(".ranks button span")
    expect(labels).to_have_count(3)
    for label in labels.all():
        assert label.evaluate("it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 2")


def test_the_turn_panel_says_when_it_is_the_party_that_has_fallen(site):
    table = duel(site)
    table.play("damage", target="Ann", amount=1)
    assert "None of the party is standing" in sit_plainly(table).text("#turn")


def test_the_api_advises_the_narrator_and_no_seat_gets_any(server):
    table = duel(server)
    advice = table.get("/advice?seed=3&fights=200")
    assert (advice["actor"], advice["side"], advice["fights"], advice["seed"]) == ("Ann", "party", 200, 3)
    assert advice["choices"][0]["action"].items() >= {"do": "attack", "target": "Orc"}.items()
    assert table.request("GET", "/advice?fights=0").status_code == 422
    with closing(table.browser("Ann")) as seat:
        assert 'id="advice"' not in seat.get(f"/play/{table.id}/").text
        for route in ("advice", "course"):
            assert table.request("GET", f"/{route}", player="Ann").status_code == 403
            assert seat.get(f"/play/{table.id}/forecast/{route}").status_code == 404
            assert seat.get(f"/tables/{table.id}/forecast/{route}").status_code == 401
    table.play(**advice["choices"][0]["action"])
    table.play("end-fight")
    assert "there is no fight" in table.request("GET", "/advice").json()["error"]


@pytest.mark.forecast_panel
def test_the_chart_of_a_fight_names_its_turning_point(server, new_page):
    assert Table(server, DUEL).get("/course") == {"moments": [], "turning_point": None}
    table = duel(server)
    table.play("damage", target="Orc", amount=5)
    table.play("undo")
    table.play("note", text="Ann hesitates")
    table.play("pass", actor="Ann")
    table.play("attack", actor="Orc", target="Ann", dice=[4, 4, 4])
    table.play("end-fight")
    course = table.get("/course")
    assert [(each["entry"], round(each["wins"])) for each in course["moments"]] == [(1, 1), (5, 0), (6, 0)]
    assert course["turning_point"] == 1

    narrator = Screen(new_page(PHONE))
    narrator.page.goto(f"{server.url}/narrator/{table.tokens[None]}")
    narrator.tap("How the fight went")
    expect(narrator.dialog).to_contain_text("The turning point, in round 1: “Ann passes”")
    expect(narrator.dialog.get_by_role("img", name=re.compile(r"goes from .* to 0%"))).to_be_visible()
    narrator.dialog.get_by_text("Action by action").click()
    check_accessibility(narrator)


def test_the_foes_use_their_abilities(site):
    witch = {"name": "Hag", "side": "foes", "class": "hedge witch", "level": 4, "skills": {"spellcraft": 10}}
    table = Table(site, {"characters": [{"name": "Ann", "armor": ["chain"]}, witch]}, "--pack", EXAMPLE_PACK)
    table.play("start-fight", dice=[1, 8])
    narrator = sit_plainly(table)
    narrator.tap("Play the foes")
    narrator.reads("Hag uses")
