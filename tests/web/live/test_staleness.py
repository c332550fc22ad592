"""Every page that shows the table follows it, without disturbing whoever is using it."""

from playwright.sync_api import expect

from tests.support.web.browser import sit
from tests.support.web.servers import PHONE, Table
from tests.support.web.streams import program_stream

SCENE = {
    "characters": [
        {"name": "Ann", "skills": {"search": 30}, "armor": ["leather"], "purse": 10, "health_pool": 20},
        {"name": "Bob", "health_pool": 20},
        {"name": "Ogre", "side": "foes", "tier": "average"},
    ]
}
PACK = b'name = "House rules"\n[rulings]\nmargin_per_damage = 2\n'


def test_seats_and_the_join_page_show_who_has_sat_down_and_a_revoked_seat_is_shut_out(server, new_page):
    table = Table(server, SCENE)
    narrator, door = sit(new_page, table, at="seats").page, new_page(PHONE)
    seats, first_link = narrator.locator("main li .title"), narrator.locator("#join-link").get_attribute("href")
    expect(seats).to_have_text(["Ann free", "Bob free"])
    expect(narrator.get_by_role("button", name="'s seat")).to_have_count(0)
    door.goto(first_link)
    table.http.get(f"/seat/{table.tokens['Ann']}")
    expect(seats).to_have_text(["Ann taken", "Bob free"])
    expect(door.get_by_role("button", name="Ann taken")).to_be_visible()
    door.get_by_role("button", name="Bob").click()
    expect(seats).to_have_text(["Ann taken", "Bob taken"])
    expect(door.locator(".me")).to_contain_text("Bob")
    narrator.get_by_role("button", name="Revoke Bob's seat").click()
    expect(seats).to_have_text(["Ann taken", "Bob free"])
    expect(narrator.locator("#join-link")).not_to_have_text(first_link)
    expect(door.locator("main")).to_contain_text("You have no seat")
    door.goto(first_link)
    expect(door.locator("main")).to_contain_text("no longer good")


def test_prepare_shows_what_came_of_a_search_and_of_a_trap(server, new_page):
    table = Table(server, SCENE)
    narrator = sit(new_page, table, at="prepare")
    page = narrator.page
    page.get_by_label("A new scene's name").fill("7")
    table.play("place-device", name="Pit", find=10, disable=20, damage=4)
    trap = page.get_by_role("listitem").filter(has_text="Pit")
    expect(trap.locator(".tag")).to_have_text("hidden")
    page.keyboard.type("5")
    expect(page.get_by_label("A new scene's name")).to_have_value("75")
    table.play("ask", actors=["Ann"], skill="search", device="Pit")
    expect(page.locator(".asked")).to_contain_text("Ann: Search")
    table.play("answer", "Ann", actor="Ann", dice=[5, 5, 5])
    expect(trap.locator(".tag")).to_have_text("found")
    expect(page.locator("#latest")).to_contain_text("Search")
    narrator.open("Spring")
    narrator.fill(target="Bob")
    narrator.go()
    expect(page.locator("#latest .entry").first).to_contain_text("Bob takes 4")


def test_the_shop_follows_the_purse_and_takes_sold_armor_off_the_figure(server, new_page):
    table = Table(server, SCENE)
    page = sit(new_page, table, "Ann", at="shop").page
    expect(page.locator("#fitting .set-leather").first).to_be_attached()
    table.play("pay", actor="Ann", amount=3)
    expect(page.locator("#purse b")).to_have_text("7 drachma")
    page.once("dialog", lambda question: question.accept())
    page.locator("#owned").get_by_role("button", name="Sell").first.click()
    expect(page.locator("#owned")).to_contain_text("Nothing yet")
    expect(page.locator("#fitting .set-leather")).to_have_count(0)
    page.context.set_offline(True)
    expect(page.locator("#no-connection")).to_be_visible()
    table.play("undo")
    with page.expect_request(lambda request: "pieces=leather" in request.url):  # it is priced again
        page.context.set_offline(False)
    expect(page.locator("#fitting")).not_to_have_attribute("data-waiting", "")
    expect(page.locator("#fitting .set-leather").first).to_be_attached()
    expect(page.locator("#no-connection")).to_be_hidden()


def test_a_late_price_does_not_put_sold_armor_back_on_the_figure(server, new_page):
    table, held = Table(server, SCENE), []
    page = sit(new_page, table, "Ann", at="shop").page
    page.route("**/suit?*", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/suit?*"):
        table.play("pay", actor="Ann", amount=3)
    table.play("sell", actor="Ann", item="leather")
    expect(page.locator("#fitting .set-leather")).to_have_count(0)
    held[0].continue_()
    expect(page.locator("#fitting")).not_to_have_attribute("data-waiting", "")
    expect(page.locator("#fitting .set-leather")).to_have_count(0)


def test_the_forecast_and_files_follow_the_table(server, new_page):
    table = Table(server, SCENE)
    page = sit(new_page, table, at="forecast").page
    expect(page.locator("#results tbody th")).to_have_text(["Ann", "Bob", "Ogre"])
    tactic = page.get_by_label("party: tactic")
    (chosen,) = tactic.select_option(index=1)
    table.play("join", characters=[{"name": "Wolf", "side": "beasts", "tier": "easy"}])
    expect(page.locator("#results tbody th")).to_have_text(["Ann", "Bob", "Ogre", "Wolf"])
    expect(page.get_by_label("beasts: tactic")).to_be_visible()
    expect(tactic).to_have_value(chosen)
    page.goto(f"{server.url}/tables/{table.id}/files")
    other = table.browser()
    other.post(f"/tables/{table.id}/packs", files={"file": ("house.toml", PACK)}).raise_for_status()
    other.close()
    expect(page.get_by_role("button", name="Remove House rules")).to_be_visible()


def test_a_seat_comes_back_by_itself(server, new_page):
    table = Table(server, SCENE)
    page = sit(new_page, table, "Ann").page
    table.play("edit", target="Ann", set={"hidden": True})
    expect(page.locator("main")).to_contain_text("not in the party just now")
    table.play("reveal", target="Ann")
    expect(page.locator(".me")).to_be_visible(timeout=15_000)
    server.run("table", "delete", table.id)
    expect(page.locator("main")).to_contain_text("This table is deleted")
    server.run("table", "restore", table.id)
    expect(page.locator(".me")).to_be_visible(timeout=15_000)


def test_a_push_spares_focus_what_is_unfolded_and_a_finger_on_a_button(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann")
    page = ann.page
    ann.tap("Sheet", exact=True)
    page.get_by_text("Other skills").click()
    climb = page.locator(".pane-sheet").get_by_role("button", name="Climb")
    climb.focus()
    table.play("edit", target="Ann", set={"attributes": {"agility": 14}})
    expect(climb).to_contain_text("+2")
    expect(climb).to_be_focused()
    climb.hover()
    page.mouse.down()
    with program_stream(table) as witness:
        witness.next()
        table.play("edit", target="Ann", set={"attributes": {"agility": 16}})
        witness.next()
    page.mouse.up()
    expect(ann.dialog).to_be_visible()
    expect(climb).to_contain_text("+3")


def test_a_hidden_tab_holds_no_stream_and_catches_up_when_shown(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann")
    show = """(shown) => {
        Object.defineProperty(document, "hidden", { value: !shown, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    table.play("note", text="Seen")
    ann.reads("Seen")
    with ann.page.expect_event("requestfailed", lambda request: request.resource_type == "eventsource"):
        ann.page.evaluate(show, False)
    table.play("damage", target="Bob", amount=3)
    ann.page.evaluate(show, True)
    expect(ann.page.locator(".card", has_text="Bob")).to_contain_text("17/20")
    expect(ann.log.locator(".entry")).to_have_count(2)
