"""Asking for a taken seat, and the Narrator's answer."""

import re
from contextlib import closing
from html import unescape

import pytest
from playwright.sync_api import expect

from soterion import limits
from tests.support.web.accessibility import check_accessibility
from tests.support.web.browser import Screen, sit
from tests.support.web.lost_replies import freeze, join_link, lose_reply, timed_clicks
from tests.support.web.navigation import go_to
from tests.support.web.servers import PHONE, Table, sql
from tests.support.web.streams import page_stream

PARTY = ("Ann", "Bo", "Cy", "Di", "Ed")
SCENE = {"characters": [*({"name": name} for name in PARTY), {"name": "Lurker", "hidden": True}]}


class Asker:
    """A browser that has scanned the code."""

    def __init__(self, table, link):
        self.table, self.link = table, link
        self.http = table.server.client()
        self.http.get(link)
        self.http.headers.update({"X-CSRFToken": self.http.cookies["soterion-csrf"], "HX-Request": "true"})

    def send(self, **fields):
        return self.http.post(self.link, data=fields)

    def ask(self, name):
        assert self.send(ask=id_of(self.table, name)).status_code == 204
        self.number = re.search(r'request-number">(\d+)', self.page())[1]
        return self

    def page(self):
        return self.http.get(self.link).text

    def is_seated(self):
        return self.http.get(f"/play/{self.table.id}/").status_code == 200


class Door:
    """A table at which every seat is taken, and its Narrator."""

    def __init__(self, server):
        self.table = Table(server, SCENE)
        self.narrator, self.base = server.client(follow_redirects=True), f"/tables/{self.table.id}/"
        self.narrator.get(f"/narrator/{self.table.tokens[None]}", follow_redirects=False)
        self.link = re.search(r"http[^\"<\s]+/join/[^\"<\s]+", self.get("seats"))[0]
        self.narrator.headers["X-CSRFToken"] = self.narrator.cookies["soterion-csrf"]
        for name in PARTY:
            self.narrator.get(f"/seat/{self.table.tokens[name]}", follow_redirects=False)

    def asker(self):
        return Asker(self.table, self.link)

    def shown(self):
        """What each Grant button sends, by its number."""
        found = re.findall(r'name="grant"\s+value="(\w+)"\s+aria-label="[^"]* (\d+)"', self.get("seats"))
        return {number: request for request, number in found}

    def get(self, page):
        return self.narrator.get(self.base + page).text

    def post(self, page, **fields):
        return self.narrator.post(self.base + page, data=fields).status_code


def id_of(table, name):
    return table.get()["characters"][name]["id"]


def run_out(table):
    sql(table.server, f"UPDATE web_seatrequest SET expires = 1 WHERE campaign_id = '{table.id}'")


def test_only_the_browser_that_was_granted_gets_the_seat(each_server):
    door = Door(each_server)
    first, second, other = (door.asker().ask(name) for name in ("Ann", "Ann", "Bo"))
    shown = door.shown()
    assert list(shown) == [first.number, second.number, other.number]
    assert not second.is_seated()
    assert second.http.post(door.base + "seats/answer", data={"grant": shown[second.number]}).status_code == 401
    assert Door(each_server).post("seats/answer", grant=shown[second.number]) == 409

    with page_stream(door.table, "Ann") as old_holder:
        old_holder.next()
        assert [door.post("seats/answer", grant=shown[second.number], id="a") for _ in range(2)] == [204, 204]
        assert old_holder.next()[0] == "closed"
    assert [each.is_seated() for each in (first, second, other)] == [False, True, False]
    assert "did not give you Ann" in first.page()
    assert list(door.shown()) == [other.number]
    assert [door.post("seats/answer", grant=shown[each.number]) for each in (first, second)] == [409, 409]
    assert second.is_seated()
    assert door.table.request("GET", player="Bo").status_code == 200

    door.post("seats/free", character="Cy", revoke="true")  # while the granted phone sleeps
    assert second.http.get(door.link).headers["HX-Redirect"] == f"/play/{door.table.id}/"


ENDINGS = {
    "refused": lambda door, asker: door.post("seats/answer", refuse=door.shown()[asker.number]),
    "withdrawn": lambda door, asker: asker.send(withdraw=asker.number),
    "ran out": lambda door, asker: run_out(door.table),
    "seat freed": lambda door, asker: door.post("seats/free", character="Ann"),
    "code replaced": lambda door, asker: door.post("seats/free", character="Bo", revoke="true"),
    "code replaced with no seat freed": lambda door, asker: door.post("seats/code"),
    "asked for another": lambda door, asker: asker.send(ask=id_of(door.table, "Bo")),
    "opened a link": lambda door, asker: asker.http.get(f"/seat/{door.table.tokens['Bo']}"),
    "sat elsewhere": lambda door, asker: (
        door.post("seats/free", character="Bo"),
        asker.send(character=id_of(door.table, "Bo")),
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_request_that_has_ended_cannot_be_granted(site, ending):
    door = Door(site)
    asker = door.asker().ask("Ann")
    (request,) = door.shown().values()
    ENDINGS[ending](door, asker)
    assert request not in door.shown().values()
    assert door.post("seats/answer", grant=request) == 409
    assert door.table.request("GET", player="Ann").status_code == (401 if ending == "seat freed" else 200)


def test_a_stale_tab_neither_asks_twice_nor_withdraws_a_later_request(site):
    door = Door(site)
    asker = door.asker().ask("Ann")
    shown = door.shown()
    asker.ask("Ann").send(withdraw="1")
    assert door.shown() == shown
    door.post("seats/free", character="Bo")
    asker.send(ask=id_of(door.table, "Bo"))
    assert asker.is_seated()


def test_requests_are_bounded(site):
    door = Door(site)
    for name in PARTY[: limits.SEAT_REQUESTS // limits.REQUESTS_A_SEAT]:
        for _ in range(limits.REQUESTS_A_SEAT):
            door.asker().ask(name)
        if name == "Ann":
            assert "for that seat are waiting" in door.asker().send(ask=id_of(door.table, name)).text
    assert "for seats are waiting" in door.asker().send(ask=id_of(door.table, "Ed")).text
    assert len(door.shown()) == limits.SEAT_REQUESTS
    for _ in range(3):
        run_out(door.table)
        door.asker().ask("Ann")
    kept = sql(site, f"SELECT count(*) FROM web_seatrequest WHERE campaign_id = '{door.table.id}'")
    assert kept == [(limits.SEAT_REQUESTS + 1,)]


def test_nobody_else_learns_of_a_request_and_an_asker_learns_of_nobody_hidden(site):
    door = Door(site)
    bystander, asker = door.asker(), door.asker()
    with closing(door.table.browser("Ann")) as holder:

        def seen():
            return holder.get(f"/play/{door.table.id}/").text, re.sub('token" value="\\w+', "", bystander.page())

        before = seen()
        asker.ask("Ann")
        assert seen() == before
    answers = [asker.send(ask=each) for each in (id_of(door.table, "Lurker"), "Lurker", "nobody", "", "\0")]
    assert len({(each.status_code, each.text) for each in answers}) == 1
    assert list(door.shown()) == [asker.number]
    assert {door.post("seats/answer", **each) for each in ({}, {"grant": "\0"}, {"refuse": "é"})} == {409}


def scan(new_page, link):
    phone = Screen(new_page(PHONE))
    phone.page.goto(link)
    return phone


def number_on(phone):
    return phone.page.locator("#request-number").text_content()


def test_a_careless_player_gets_the_seat_back_in_one_tap_of_the_narrators(server, new_page):
    table = Table(server, SCENE)
    narrator, old = sit(new_page, table), sit(new_page, table, "Ann")
    link = join_link(table)
    phone, rival = scan(new_page, link), scan(new_page, link)
    lose_reply(phone.page, "**/join/**")
    phone.button("Ann taken", False).dblclick()
    number = number_on(phone)
    rival.tap("Ann taken")
    expect(narrator.page.locator("#seat-requests li")).to_contain_text([number, number_on(rival)])
    stale = sit(new_page, table)
    freeze(stale)

    lose_reply(narrator.page, "**/seats/answer")
    narrator.button(f"Grant Ann's seat to {number}", True).dblclick()
    expect(phone.page.locator(".me")).to_contain_text("Ann")
    expect(old.page.locator("main")).to_contain_text("You have no seat")
    expect(rival.page.locator("#request")).to_contain_text("did not give you Ann's seat")
    expect(narrator.page.locator("#seat-requests")).to_have_count(0)
    stale.page.get_by_role("button", name="Grant").last.click()
    expect(stale.page.locator(".refusal")).to_contain_text("nothing has changed")


def press(screen, name):
    """With the keyboard alone."""
    button = screen.button(name, False)
    expect(button).to_be_visible()
    focused = "(document.activeElement.closest('button')?.outerText ?? '').trim()"
    words = button.evaluate("(button) => button.outerText.trim()")
    for _ in range(60):
        if screen.page.evaluate(focused) == words:  # finding the button anew at each key would cost far more
            expect(button).to_be_focused()
            return screen.page.keyboard.press("Enter")
        screen.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")


def test_it_is_done_by_keyboard_passes_axe_and_runs_out_on_both_screens(server, new_page):
    door = Door(server)
    narrator, phone = sit(new_page, door.table), scan(new_page, door.link)
    press(phone, "Ann taken")
    expect(narrator.page.locator("#herald")).to_contain_text(number_on(phone))
    check_accessibility(phone)
    check_accessibility(narrator)
    run_out(door.table)
    expect(phone.page.locator("#request")).to_contain_text("not answered in time")
    expect(narrator.page.locator("#seat-requests")).to_have_count(0)

    go_to(narrator.page, "Seats")
    press(phone, "Ann taken")
    number_on(phone)
    check_accessibility(narrator)
    press(narrator, "Refuse")
    expect(phone.page.locator("#request")).to_contain_text("did not give")
    press(phone, "Ann taken")
    press(narrator, f"Grant Ann's seat to {number_on(phone)}")
    expect(phone.page.locator(".me")).to_contain_text("Ann")


def test_a_slow_double_click_on_grant_does_not_grant_the_next_request(server, new_page):
    door = Door(server)
    first, second = door.asker().ask("Ann"), door.asker().ask("Bo")
    page = sit(new_page, door.table).page
    grants = page.get_by_role("button", name="Grant")
    click = timed_clicks(page, grants.first)
    click(1, 0)
    expect(page.locator("#toast")).to_contain_text(f"Ann's seat has gone to {first.number}.")
    expect(grants).to_have_count(1)
    click(2, 0.45)
    page.get_by_role("button", name="Refuse").click()
    expect(page.locator("#toast")).to_contain_text(f"Request {second.number} is refused.")
    assert (first.is_seated(), second.is_seated()) == (True, False)


@pytest.mark.parametrize("scripts", ["loaded", "still on their way"])
def test_a_second_tap_on_a_taken_name_lands_on_the_same_name(server, new_page, scripts):
    door, page = Door(server), new_page(PHONE)
    if scripts != "loaded":
        page.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    page.goto(door.link)
    name = page.get_by_role("button", name="Bo taken")
    place = name.bounding_box()
    name.click()
    expect(page.locator("#request")).to_contain_text("You have asked for Bo's seat")
    assert name.bounding_box() == place


@pytest.mark.parametrize(
    ("headers", "advice"),
    [
        ({"Origin": "https://renamed.example"}, "enter the new one under Seats"),
        ({}, "If the page was still loading"),
        ({"Cookie": ""}, "Allow cookies"),
    ],
)
def test_a_form_that_is_turned_away_says_what_to_do(site, headers, advice):
    asker = Door(site).asker()
    del asker.http.headers["X-CSRFToken"]
    answer = asker.http.post(asker.link, data={"build": "true"}, headers=headers)
    assert (answer.status_code, advice in answer.text) == (403, True)


def test_the_table_offers_an_invitation_until_somebody_joins_and_then_names_them(site):
    table = Table(site, {"characters": [{"name": name} for name in ("Ann", "Bo", "Cy")]})
    narrator = table.browser()
    for newcomer, label in [(None, "Invite players"), ("Bo", "Bo joined · Invite"), ("Ann", "Ann and Bo joined")]:
        if newcomer:
            table.browser(newcomer)
        assert label in " ".join(unescape(narrator.get(f"/tables/{table.id}/").text).split())
    seats = narrator.get(f"/tables/{table.id}/seats").text
    assert re.findall(r"Revoke (\w+)'s seat", seats) == ["Ann", "Bo"]
    table.browser("Cy")
    assert "3 players joined </a>" in " ".join(narrator.get(f"/tables/{table.id}/").text.split())
