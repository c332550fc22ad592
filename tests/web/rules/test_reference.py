"""Searching the Rules tab."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.pages import open_page
from tests.support.web.servers import Table

# This runs when the page has been read, and before its scripts.
TYPE_EARLY = """document.addEventListener("readystatechange", () => {
    if (location.hash) document.getElementById("q").value = location.hash.slice(1);
}, { once: true })"""


def test_it_asks_only_for_what_was_typed_even_before_its_scripts_had_run(server, new_page):
    table, asked = Table(server, {"characters": [{"name": "Ann"}]}), []
    page = sit(new_page, table, at="rules?kind=race").page
    expect(page.locator("[name=kind][value=race]")).to_be_checked()
    page.on("request", lambda request: request.resource_type == "xhr" and asked.append(request.url.partition("?")[2]))
    page.add_init_script(TYPE_EARLY)
    page.reload()
    page.get_by_label("Search the rules").fill("gabad")
    expect(page.locator(".record[open] b")).to_contain_text(["Gabad"])
    page.goto(f"{server.url}/tables/{table.id}/rules?q=climb#battle-axe")
    expect(page.locator(".record[open] b")).to_contain_text(["Battle axe"])
    assert asked == ["q=gabad&kind=race", "q=battle-axe&kind="]


def test_the_tab_opens_on_every_kind_with_nothing_unfolded(site):
    table = Table(site, {"characters": [{"name": "Ann"}]})
    page = open_page(table.browser(), f"/tables/{table.id}/").follow("Rules")
    assert [each.get("value") for each in page.find("input") if "checked" in each.attrib] == [""]
    assert {"open" in each.attrib for each in page.find(".record")} == {False}
