"""New characters and unearned levels wait for the Narrator."""

import re
from contextlib import closing
from html import unescape

import pytest

from tests.support.web.lost_replies import answer_request, join_link, waiting_requests
from tests.support.web.servers import Table

SCENE = {"characters": [{"name": "Ann", "skills": {"bow": 3}, "weapons": ["knife"]}]}


@pytest.fixture
def table(site):
    return Table(site, SCENE)


@pytest.fixture
def stranger(table):
    with table.server.client(follow_redirects=True) as client:
        client.link = join_link(table)
        client.get(client.link)
        client.headers["X-CSRFToken"] = client.cookies["soterion-csrf"]
        yield client


def party(table):
    return list(table.get()["characters"])


def test_a_ready_made_character_joins_only_when_it_is_let_in(table, stranger):
    for kind in ("archer", "scout", "scout"):
        assert "You have asked to join as" in stranger.post(stranger.link, data={"kind": kind}).text
    assert (party(table), len(waiting_requests(table, "grant"))) == (["Ann"], 1)
    assert stranger.get(f"/play/{table.id}/").status_code == 401
    answer_request(table, "grant")
    assert party(table) == ["Ann", "Pell"]
    assert stranger.get(stranger.link).url.path == f"/play/{table.id}/"


def test_a_built_character_is_kept_when_refused_and_cannot_change_while_it_waits(table, stranger):
    builder = stranger.post(stranger.link, data={"build": "true"}).url
    typed = {"name": "Cy", "notes": "A long story", "purse": "9000"}
    stranger.post(builder, data=typed | {"finish": "anyway"})
    answer_request(table, "refuse")
    assert "did not let that character in" in stranger.get(stranger.link).text
    assert "A long story" in stranger.get(builder).text

    stranger.post(builder, data=typed | {"finish": "anyway"})
    (shown,) = waiting_requests(table, "grant")
    stranger.post(builder, data=typed | {"scores.strength": "40", "finish": "anyway"})
    assert (answer_request(table, "grant", shown).status_code, party(table)) == (409, ["Ann"])
    answer_request(table, "grant")
    assert table.get()["characters"]["Cy"]["purse_copper"] == 200_000
    assert stranger.get(f"/play/{table.id}/").status_code == 200


def test_a_level_waits_keeps_its_choices_when_refused_and_is_given_once(table):
    def level():
        sheet = table.get()["characters"]["Ann"]["sheet"]
        return sheet.get("level", 1), sheet["skills"]["bow"]

    with closing(table.browser("Ann")) as ann:
        page = f"/play/{table.id}/level"
        for too_much in ({"ranks.bow": "60"}, {"health_pool": "900"}):
            assert ann.post(page, data=too_much).status_code == 403
        assert "Waiting for the Narrator to allow level 2" in ann.post(page, data={"ranks.bow": "2"}).text
        assert level() == (1, 3)
        asked = unescape(table.browser().get(f"/tables/{table.id}/seats").text)
        assert ("Bow 3 → 5" in asked, "Knife" in asked) == (True, False)
        answer_request(table, "refuse_level")
        assert "did not allow level 2" in ann.get(f"/play/{table.id}/").text
        ann.post(page, data={"withdraw": "true"})
        assert "allow level 2" not in ann.get(f"/play/{table.id}/").text
        assert re.search(r'name="ranks.bow"\s+value="2"', ann.get(page).text)

        ann.post(page, data={"ranks.bow": "2"})
        (earlier,) = waiting_requests(table, "allow_level")
        ann.post(page, data={"ranks.bow": "1"})
        (later,) = waiting_requests(table, "allow_level")
        assert ann.post(f"/play/{table.id}/seats/answer", data={"allow_level": later}).status_code == 404
    answers = [answer_request(table, "allow_level", each).status_code for each in (earlier, later, later)]
    assert (answers, level()) == ([409, 204, 409], (2, 4))
