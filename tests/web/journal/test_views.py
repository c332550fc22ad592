"""Writing, showing and finding pages in a browser."""

from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.web.accessibility import check_accessibility
from tests.support.web.browser import sit
from tests.support.web.markup import read_text
from tests.support.web.pages import open_page
from tests.support.web.servers import Table
from tests.support.web.uploads import SCENE, plain


def test_a_page_is_written_shown_and_kept_and_two_writers_lose_nothing(server, new_page):
    table = Table(server, SCENE)
    assert open_page(table.browser(), f"/tables/{table.id}/").follow("Journal").url.endswith("/journal")
    narrator, ann = sit(new_page, table, at="journal"), sit(new_page, table, "Ann", color_scheme="dark")
    laptop, phone = narrator.page, ann.page
    laptop.get_by_role("link", name="New page").click()
    laptop.get_by_label("Title").fill("The <b>letter</b>")
    laptop.keyboard.press("Enter")
    laptop.keyboard.insert_text("Ask [[Bo]] of the [[Lurker]].\n\n| Ale | Price |\n| --- | --: |\n| Dark | 2 |")
    laptop.locator("#picture-file").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": plain()})
    laptop.locator("#page-preview img").wait_for()
    narrator.tap("For me alone")
    laptop.keyboard.insert_text("It is forged.")
    laptop.reload()
    expect(laptop.locator("#page-preview .narrators-part")).to_contain_text(["It is forged."])
    check_accessibility(narrator)
    narrator.tap("Save")
    narrator.open("Show to…")
    narrator.tick("Ann")
    narrator.go()
    expect(laptop.locator("#reading")).to_contain_text("Shown to Ann")
    check_accessibility(narrator)

    handout = phone.locator("#handout")
    expect(handout.get_by_role("heading")).to_have_text(["The <b>letter</b>"])
    expect(handout.get_by_role("img")).to_have_js_property("naturalWidth", 60)
    expect(handout.locator(".mention")).to_have_text(["Bo"])
    expect(handout).not_to_contain_text("forged")
    narrator.tap("Make private")
    expect(handout).to_have_count(0)
    narrator.tap("Show to everyone")
    handout.get_by_role("button", name="Close").click()
    phone.get_by_role("link", name="Journal").click()
    expect(phone.locator("#contents")).to_contain_text("The <b>letter</b>")
    phone.get_by_role("link", name="The party's page").click()
    expect(phone.locator("#reading").get_by_role("heading", name="The party's page")).to_be_visible()
    check_accessibility(ann)
    phone.get_by_role("link", name="Edit").click()
    phone.get_by_label("Text").fill("Ann owes Zoë")
    phone.route("**/journal/save", lambda route: route.abort(), times=1)
    ann.tap("Save")
    phone.locator("#writing .refusal").wait_for()
    table.request("PATCH", "/pages/party", player="Bo", json={"old_text": "", "text": "Bo has the key"})
    phone.reload()
    ann.tap("Save")
    expect(phone.locator("#reading .prose")).to_have_text(["Bo has the key Ann owes Zoë"])
    expect(handout).to_have_count(0)

    table.request(
        "PATCH", "/pages/party", player="Bo", json={"old_text": table.get("/pages/party")["text"], "text": ""}
    )
    history = open_page(table.browser("Ann"), phone.url).follow("History")
    (link,) = (each for each in history.find("#contents")[0].iter("a") if "Ann" in read_text(each))
    phone.goto(urljoin(history.url, link.get("href")))
    check_accessibility(ann)
    restored = open_page(history.client, phone.url).press("Restore this version")
    assert restored.named("a", "Edit")
    assert restored.text(".prose") == "Bo has the key Ann owes Zoë"

    laptop.get_by_role("searchbox").fill("zoe")
    laptop.keyboard.press("Enter")
    expect(laptop.locator(".found mark")).to_have_text(["Zoë"])
