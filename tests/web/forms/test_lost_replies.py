"""An action applies once, and the page finds out whether it did."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from playwright.sync_api import expect

from tests.support.web.browser import Screen, sit
from tests.support.web.lost_replies import (
    SCENE,
    cut,
    deliver,
    health,
    join_link,
    let_in,
    lose_reply,
    purse,
    timed_clicks,
)
from tests.support.web.servers import PHONE, Table, sql


def start_gift(screen, amount):
    screen.more("Trade")
    screen.dialog.get_by_label("To", exact=True).select_option(label="Bo")
    screen.fill(amount=amount)


def test_a_gift_whose_reply_is_lost_is_paid_once_and_the_page_says_so(server, new_page):
    table = Table(server, SCENE)
    ann = sit(new_page, table, "Ann")
    start_gift(ann, 3)
    lose_reply(ann.page)
    ann.go()
    expect(ann.page.locator("#toast")).to_contain_text(re.compile("That went through: Ann .*3"))
    assert purse(table, "Bo") == 3

    start_gift(ann, 10)
    lose_reply(ann.page)
    mend = cut(ann.page, "**/outcome")
    ann.tap("Pay")
    expect(ann.dialog).to_contain_text("Finding out whether that went through")
    ann.tap("Close")
    start_gift(ann, 10)
    ann.tap("Pay")
    expect(ann.dialog).to_contain_text("Not sent")
    mend()
    expect(ann.dialog).to_contain_text(re.compile("Your earlier action went through: Ann .*10"))
    assert purse(table, "Bo") == 3 + 10

    lose_reply(ann.page)
    mend = cut(ann.page, "**/outcome")
    ann.tap("Pay")
    expect(ann.dialog).to_contain_text("Finding out")
    ann.fill(amount=100)
    mend()
    expect(ann.dialog).to_contain_text("What you changed here afterwards has not been sent")
    assert purse(table, "Bo") == 3 + 10 + 10
    ann.go()
    assert purse(table, "Bo") == 3 + 10 + 10 + 100


def test_a_request_that_is_said_not_to_have_arrived_never_does(server, new_page):
    table = Table(server, SCENE)
    ann, delayed = sit(new_page, table, "Ann"), []
    start_gift(ann, 3)
    ann.page.route("**/act", lambda route: delayed.append(route), times=1)
    ann.tap("Pay")
    expect(ann.dialog.locator(".primary[data-waiting]")).to_be_visible()
    expect(ann.page.locator("html[data-waiting]")).to_have_count(1)
    delayed[0].abort()
    expect(ann.dialog).to_contain_text("That did not go through")
    assert "arrived too late" in deliver(delayed[0].request).text
    assert purse(table, "Bo") == 0
    ann.go()
    assert purse(table, "Bo") == 3


def test_undo_works_after_a_lost_reply_and_once_for_each_deliberate_click(server, new_page):
    table = Table(server, SCENE)
    for _ in range(10):
        table.play("damage", target="Ann", amount=1)
    narrator = sit(new_page, table)
    page = narrator.page

    def left(blows):
        expect(narrator.log.locator(".entry.undone")).to_have_count(10 - blows)
        narrator.settled()
        assert health(table, "Ann") == 30 - blows

    lose_reply(page)
    narrator.tap("Undo")
    expect(page.locator("#toast")).to_contain_text("That went through: Undone: Ann takes 1")
    left(9)
    click = timed_clicks(page, page.locator("#undo"))
    for count in range(1, 7):
        click(count, 0.35 * count)
        left(9 - count)
    click(1, 10)
    left(2)
    click(2, 10.15)  # the second half of a double click, on the button that has been drawn meanwhile
    click(1, 20)
    left(1)


def test_a_seat_is_held_by_whoever_asked_though_the_reply_was_lost(server, new_page):
    table = Table(server, SCENE)
    link, phone = join_link(table), Screen(new_page(PHONE))

    def arrive_as_a_stranger():
        phone.page.unroute_all()
        phone.page.goto(f"{server.url}/static/styles/mark.svg")
        phone.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        phone.page.context.clear_cookies()
        phone.page.goto(link)
        lose_reply(phone.page, "**/join/**")

    arrive_as_a_stranger()
    mend = cut(phone.page, "**/outcome")
    phone.tap("Ann")
    expect(phone.page.locator("main")).to_contain_text("Finding out")
    phone.page.reload()
    mend()
    expect(phone.page.locator(".me h2")).to_have_text("Ann")

    arrive_as_a_stranger()
    phone.tap("Pell, scout")
    let_in(table, phone.page)
    expect(phone.page.locator(".me h2")).to_have_text("Pell")

    arrive_as_a_stranger()
    phone.tap("Make a character")
    phone.page.get_by_label("Name", exact=True).fill("Cy")
    phone.tap("Finish")
    expect(phone.page.get_by_role("button", name="Finish anyway")).to_be_visible()
    lose_reply(phone.page, "**/build/**")
    phone.page.get_by_role("button", name="Finish anyway").dblclick()
    let_in(table, phone.page)
    expect(phone.page.locator("#purse")).to_contain_text("Cy")
    assert list(table.get()["characters"]) == ["Ann", "Bo", "Pell", "Cy"]


def test_a_table_is_started_or_imported_once(own_server, new_page):
    page = new_page()
    for mishap in (lambda: None, lambda: lose_reply(page, "**/new")):
        page.goto(own_server.link)
        mishap()
        page.get_by_role("button", name="Try a sample fight").dblclick()
        page.wait_for_url("**/tables/**", wait_until="commit")
    export = page.request.get(f"{page.url}export").body()
    page.unroute_all()
    page.goto(own_server.url)
    page.get_by_label("An exported table").set_input_files(
        {"name": "a.jsonl", "mimeType": "text/plain", "buffer": export}
    )
    # Playwright cannot pass an upload on, so here it is the page's own fetch that loses the reply.
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = (to, how) => real(to, how).then((reply) => (to === "/import" ? Promise.reject() : reply));
    }""")
    page.get_by_role("button", name="Import").dblclick()
    page.wait_for_url("**/tables/**", wait_until="commit")
    page.goto(own_server.url)
    expect(page.locator("main a[href^='/tables/']")).to_have_count(3)


def test_an_id_stands_for_one_request_of_one_browser(each_server):
    table = Table(each_server, SCENE)
    gift = {"do": "pay", "actor": "Ann", "target": "Bo", "amount": "3", "id": "gift"}
    with closing(table.browser("Ann")) as ann, closing(table.browser("Bo")) as bo, ThreadPoolExecutor(6) as pool:
        address = f"/play/{table.id}/act"
        assert {each.status_code for each in pool.map(lambda _: ann.post(address, data=gift), range(6))} == {204}
        changed = ann.post(address, data=gift | {"amount": "4"})
        assert (changed.status_code, "Something else was already done" in changed.text) == (409, True)
        assert [each.post("/outcome", data={"id": "gift"}).status_code for each in (bo, ann)] == [410, 204]
        assert purse(table, "Bo") == 3

        for number in range(12):  # whichever wins the race, the answer is true
            sent, before = gift | {"id": f"race {number}"}, purse(table, "Bo")
            asked = pool.submit(ann.post, address, data=sent)
            went_through = ann.post("/outcome", data={"id": sent["id"]}).status_code == 204
            assert (asked.result().status_code == 204, purse(table, "Bo") - before) == (went_through, 3 * went_through)


def test_an_import_sent_twice_leaves_one_table_and_a_seat_can_be_revoked(each_server):
    table = Table(each_server, SCENE)
    with closing(table.browser()) as host:
        host.get(each_server.link)
        file = {"file": ("a.jsonl", host.get(f"/tables/{table.id}/export").content)}
        first, again = (host.post("/import", data={"id": "import"}, files=file).url for _ in range(2))
        assert first == again
        assert sql(each_server, "SELECT id FROM web_campaign WHERE standing = 'arriving'") == []
        link = join_link(table)
        assert host.post(f"/tables/{table.id}/seats/free", data={"character": "Ann", "revoke": "true"}).is_success
        assert join_link(table) != link
        assert table.request("GET", player="Ann").status_code == 401
