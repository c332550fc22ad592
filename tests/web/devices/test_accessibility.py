"""Screen readers, keyboards, narrow phones and odd names."""

import pytest
from playwright.sync_api import expect

from soterion.play.actions import ACTIONS
from soterion.web.static_files import STATIC_URL
from tests.support.web.accessibility import ODD_NAMES, SCRIPT, ZOE, check_both_themes
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import PHONE, Table

PAGES = (
    "prepare",
    "maps",
    "journal/search?q=bluff",
    "content?kind=conditions",
    "content/entry?kind=abilities&pattern=Blast",
    "content/stat-blocks",
    "rulings",
    "seats",
    "evenings",
    "files",
    "forecast",
    "odds",
    "rules?q=climb",
    "shop?name=Lurker",
    f"level?name={ZOE}",
)


OPEN_DIALOG = f"async (form) => (await import('{STATIC_URL}scripts/dialog.js')).openDialog(form)"


@pytest.mark.forecast_panel
def test_no_page_has_a_serious_fault_or_scrolls_sideways_at_360_px(server, new_page):
    table = Table(server, ODD_NAMES)
    narrator = Screen(new_page(PHONE))
    page, base = narrator.page, f"{server.url}/tables/{table.id}/"
    for address in (base, server.link, *(base + each for each in PAGES)):
        page.goto(address)
        check_both_themes(narrator)
    page.goto(base + "seats")
    page.goto(page.locator("#join-link").text_content())
    check_both_themes(narrator)
    narrator.tap("Make a character")
    expect(page.locator("#tally")).to_be_visible()
    check_both_themes(narrator)
    page.goto(base)
    check_both_themes(narrator)
    for path in (
        ["Ask for a check"],
        ["Add…", "Hero to play"],
        ["End the evening"],
        ["Find"],
        ["Damage or heal"],
        ["Attack <"],
        [ZOE, "Edit"],
    ):
        for button in path:
            narrator.open(button, exact=button == ZOE)
            check_both_themes(narrator)
        page.keyboard.press("Escape")
    zoe = sit(new_page, table, ZOE)
    for tab in ("Play", "Sheet", "Log"):
        zoe.tap(tab, exact=True)
        check_both_themes(zoe)


def test_every_action_has_a_form_that_fits_a_phone(server, new_page):
    table = Table(server, ODD_NAMES)
    narrator = Screen(new_page(PHONE))
    narrator.page.goto(f"{server.url}/narrator/{table.tokens[None]}")
    narrator.open("Find")
    narrator.open_with(narrator.dialog.get_by_role("option", name="All actions"))
    forms = narrator.dialog.locator("[data-found]").evaluate_all("(all) => all.map((each) => each.dataset.address)")
    forms = [form for form in forms if "form?do=" in form]
    assert {form.partition("form?do=")[2] for form in forms} == {word for word, kind in ACTIONS.items() if kind.menu}
    for form in forms:
        narrator.page.evaluate(OPEN_DIALOG, form)
        expect(narrator.dialog.locator("[name=do]")).to_have_value(form.partition("form?do=")[2])
        narrator.fits()


def test_a_turn_is_played_by_keyboard_and_announced(server, new_page):
    table = Table(server, ODD_NAMES | {"actions": []})
    zoe = sit(new_page, table, ZOE)
    zoe.page.on("dialog", lambda alert: pytest.fail("a name ran as a script"))
    table.play("start-fight", dice=[8, 2, 1])
    expect(zoe.page.get_by_role("status").filter(has_text="Your turn")).to_have_count(1)
    expect(zoe.page.get_by_role("button", name=f"Attack {SCRIPT}")).to_be_focused()
    zoe.page.keyboard.press("Enter")
    expect(zoe.dialog.get_by_role("button", name="Roll")).to_be_focused()
    zoe.page.keyboard.type("556")
    expect(zoe.page.get_by_role("log")).to_contain_text(f"{ZOE}: Attack with Short bow against {SCRIPT} hit")
    assert zoe.page.title().endswith(f"{SCRIPT} · Soterion")
