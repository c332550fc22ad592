"""The builder in several tabs, and pages with no connection."""

import pytest
from playwright.sync_api import expect

from tests.support.web.browser import Screen, sit
from tests.support.web.builder import Builder, arrive, open_builder
from tests.support.web.lost_replies import SCENE, cut, let_in, lose_reply
from tests.support.web.pages import open_page
from tests.support.web.servers import PHONE, Table


@pytest.fixture
def table(server):
    return Table(server, SCENE)


@pytest.fixture
def phone(table, new_page):
    return Screen(open_builder(new_page(PHONE), table))


def field(page, label):
    return page.get_by_label(label, exact=True)


def saved(page, text):
    expect(page.locator(f"#saved[data-fields*='{text}']")).to_have_count(1)


def test_an_old_tab_erases_nothing_and_says_what_it_could_not_keep(phone, table):
    new, old = phone.page, phone.page.context.new_page()
    old.goto(new.url)
    field(new, "Name").fill("Cy")
    field(new, "Notes").fill("A long story")
    saved(new, "long+story")
    field(old, "Name").fill("Di")
    field(old, "Agility").fill("14")
    expect(old.locator("main")).to_contain_text("Name was changed in another tab, and that is kept")
    expect(old.locator("main")).to_contain_text("Here you had typed “Di”")
    saved(old, "agility=14")
    expect(field(old, "Notes")).to_have_value("A long story")
    phone.tap("Finish")
    expect(new.locator("main")).to_contain_text("changed elsewhere")
    expect(field(new, "Agility")).to_have_value("14")
    phone.tap("Finish")
    phone.tap("Finish anyway")
    let_in(table, new)
    expect(new.locator("#purse")).to_contain_text("Cy")
    sheet = table.get()["characters"]["Cy"]["sheet"]
    assert (sheet["notes"], sheet["attributes"]["agility"]) == ("A long story", 14)


def test_allow_it_allows_only_what_the_narrator_saw(site):
    table = Table(site, SCENE)
    phone = Builder(arrive(table).press("Make a character"))
    phone.save({"ranks.rapid-shot": "2"})
    narrator = Builder(open_page(table.browser(), phone.page.url))
    phone.save({"ranks.rapid-shot": "13", "ranks.spin-attack": "9"})
    refused = narrator.press("Allow it")
    assert "nothing was allowed" in refused.text()
    assert "Spin Attack" in refused.text("#tally")
    assert "(allowed)" not in refused.text("#tally")
    assert "(allowed)" in narrator.press("Allow it").text("#tally")


def test_what_is_typed_offline_is_saved_later_even_across_a_reload(phone):
    page = phone.page
    lose_reply(page, "**/build/**")
    field(page, "Name").fill("C")
    saved(page, "name=C")
    page.context.set_offline(True)
    field(page, "Name").fill("Cy")
    expect(page.locator("main")).to_contain_text("No connection. What you type is kept")
    field(page, "Agility").fill("14")
    page.context.set_offline(False)
    saved(page, "name=Cy&scores.agility=14")
    expect(page.locator("main")).not_to_contain_text("No connection")

    page.context.set_offline(True)
    field(page, "Notes").fill("Typed in a tunnel")
    address, context = page.url, page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    saved(page, "in+a+tunnel")
    expect(field(page, "Notes")).to_have_value("Typed in a tunnel")
    expect(page.locator("main")).not_to_contain_text("another tab")


def test_figures_that_could_not_be_fetched_are_marked_and_catch_up(server, new_page):
    table = Table(server, {"characters": [SCENE["characters"][0], {"name": "Ogre", "side": "foes", "tier": "easy"}]})
    page = sit(new_page, table, at="forecast").page
    changes = {
        "forecast": ("**/forecast/results*", lambda: page.get_by_label("party: start").select_option("surprised")),
        "shop?name=Ann": (
            "**/suit?*",
            lambda: page.get_by_role("button", name="Leather 310.51 drachma", exact=True).click(),
        ),
        "level?name=Ann": ("**/level?*", lambda: page.get_by_role("button", name="More Spot").click()),
    }
    for address, (figures, change) in changes.items():
        if not page.url.endswith(address):
            page.goto(f"{server.url}/tables/{table.id}/{address}")
        expect(page.locator("[data-waiting]")).to_have_count(0)
        mend = cut(page, figures)
        change()
        expect(page.locator(".outdated")).to_contain_text(["No connection"])
        with page.expect_response(figures) as caught_up:
            mend()
        assert any(setting in caught_up.value.url for setting in ("=surprised", "set=leather", "ranks.spot=1"))
        expect(page.locator(".outdated")).to_have_count(0)
