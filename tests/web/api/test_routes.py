"""The API's answers, who may do what, and writers who arrive together."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.docs import blocks
from tests.support.web.servers import Table, sql

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eli"]
SCENE = {
    "characters": [
        *({"name": name, "purse": 100, "health_pool": 20, "skills": {"climb": 10}} for name in PLAYERS),
        {"name": "Ogre", "side": "foes", "tier": "average"},
    ]
}


@pytest.fixture(scope="module")
def server(each_server):
    return each_server


@pytest.fixture(scope="module")
def untouched(server):
    return Table(server, SCENE)


def test_a_check_gives_the_books_numbers_and_is_marked_as_typed(server):
    table = Table(server, SCENE)
    check = {"actor": "Ann", "skill": "climb", "difficulty": 27}
    odds = table.request("POST", "/odds", player="Ann", json={"do": "check", **check}).json()["odds"]
    assert (odds["needed"], odds["chance"]) == (17, "29815/65536")
    result = table.play("check", "Ann", **check, dice=[5, 8, 1, 4, 6])
    assert (result["rolls"][0]["margin"], result["feet"]) == (7, 12)
    assert result["marks"] == ["Ann typed the difficulty, dice"]


@pytest.mark.parametrize(
    ("status", "action"),
    [
        (403, {"do": "check", "actor": "Bob", "skill": "climb"}),
        (403, {"do": "check", "actor": "Ann", "skill": "climb", "force": True}),
        (403, {"do": "check", "actor": "Ann", "skill": "climb", "secret": True}),
        (403, {"do": "damage", "target": "Ogre", "amount": 5}),
        (403, {"do": "heal", "target": "Ann", "amount": 5}),
        (403, {"do": "earn", "actor": "Ann", "amount": 5}),
        (403, {"do": "edit", "target": "Bob", "set": {"level": 2}}),
        (403, {"do": "edit", "target": "Ann", "set": {"purse": 999}}),
        (403, {"do": "buy", "actor": "Ann", "item": "plate", "price": 1}),
        (403, {"do": "edit", "target": "Ann", "set": {"gear": [{"name": "pebble", "price": 900}]}}),
        (403, {"do": "edit", "target": "Ann", "set": {"armor": ["leather"]}}),
        (403, {"do": "outfit", "actor": "Ann", "armor": [{"name": "cloth", "bonus": 1}]}),
        (403, {"do": "undo"}),
        (409, {"do": "pay", "actor": "Ann", "amount": 101}),
        (409, {"do": "check", "actor": "Ann", "skill": "climb", "dice": [5, 8, 1]}),
        (403, {"do": "edit", "target": "Ann", "set": {"skills": {"rapid-shot": 5}}}),
        (422, {"do": "juggle"}),
        (422, {"do": "pay", "actor": "Ann", "amount": -1}),
        (422, ["do"]),
    ],
)
def test_what_a_player_may_not_do_changes_nothing(untouched, status, action):
    assert untouched.request("POST", "/actions", player="Ann", json=action).status_code == status
    assert untouched.get()["last"] == 0


def test_a_token_opens_only_its_own_table_and_role(server, untouched):
    other, seat = Table(server, SCENE), untouched.tokens["Ann"]
    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as visitor:
        for headers in ({}, {"Authorization": "Bearer guess"}, {"Authorization": f"Bearer {other.tokens[None]}"}):
            assert visitor.get(f"/api/v1/tables/{untouched.id}", headers=headers).status_code == 401
        assert visitor.get(f"/join/{untouched.id}/guess/").status_code == 403
        assert visitor.get(f"/seat/{seat}").status_code == 200
        for cookie in ("soterion-host", f"soterion-tables-{untouched.id}"):
            visitor.cookies.set(f"{cookie}.0000", seat)
        for page in ("", "log", "prepare", "rulings", "seats", "stream"):
            assert visitor.get(f"/tables/{untouched.id}/{page}").status_code == 401
        assert visitor.get("/").status_code == 401
        assert visitor.get(f"/play/{other.id}/").status_code == 401
        assert visitor.get(f"/join/{other.id}/guess/").status_code == 403


def test_a_form_needs_its_csrf_token_and_pages_allow_only_their_own_files(server, untouched):
    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True) as browser:
        page = browser.get(f"/narrator/{untouched.tokens[None]}")
        assert browser.post(f"/tables/{untouched.id}/act", data={"do": "note", "text": "x"}).status_code == 403
    policy = dict(rule.strip().split(" ", 1) for rule in page.headers["Content-Security-Policy"].split(";"))
    assert (policy["default-src"], set(policy.values())) == ("'none'", {"'none'", "'self'"})


def test_tokens_are_not_stored(server, untouched):
    everything = str(sql(server, "SELECT * FROM web_key"))
    assert untouched.id in everything
    assert not any(token in everything for token in untouched.tokens.values())


def test_the_log_is_read_from_a_given_point(server):
    table = Table(server, SCENE)
    for text in ("one", "two", "three"):
        table.play("note", text=text, secret=text == "two")
    table.play("undo")

    def read(query, player=None):
        entries = table.get(f"/log?{query}", player)["entries"]
        return [(each["number"], each["lines"][0]["text"], each["undone"]) for each in entries]

    assert read("after=1&limit=2") == [(2, "two", False), (3, "three", True)]
    assert read("after=1", "Ann") == [(2, "three", True), (3, "Undone: three", False)]


def test_a_seat_follows_a_change_of_name(server):
    table = Table(server, SCENE)
    table.play("edit", "Ann", target="Ann", set={"name": "Annika"})
    assert table.get(player="Ann")["player"] == "Annika"
    table.play("undo")
    assert table.get(player="Ann")["player"] == "Ann"


def test_five_players_at_once_are_all_kept_in_one_order(server):
    table = Table(server, SCENE)

    def pay(player):
        for turn in range(8):
            for _resend in range(2):
                table.play("pay", player, actor=player, target="Ogre", amount=1, id=f"turn {turn}")

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(pay, PLAYERS * 2))
    purses = {name: who["purse_copper"] for name, who in table.get()["characters"].items()}
    assert purses == dict.fromkeys(PLAYERS, 9200) | {"Ogre": 4000}
    logs = [table.get("/log", player)["entries"] for player in (None, *PLAYERS)]
    assert [each["number"] for each in logs[0]] == list(range(1, 41))
    assert all(log == logs[0] for log in logs)


def test_the_manuals_bot_plays_a_slot(server):
    table = Table(server, SCENE | {"actions": [{"do": "start-fight", "dice": [8, 1, 1, 1, 1, 1]}]})
    bot = blocks("docs/programming/api.md", "python")[-1]
    given = {"TABLE_URL": f"{server.url}/api/v1/tables/{table.id}", "TOKEN": table.tokens["Ann"]}
    printed = subprocess.check_output([sys.executable, "-c", bot], env=given, text=True)
    assert printed == "Ann: Attack with bare hands against Ogre\n"


def test_a_player_who_is_down_cannot_rise_by_editing_their_sheet(server):
    table = Table(server, SCENE)
    table.play("damage", target="Ann", amount=20)
    assert table.send("edit", "Ann", target="Ann", set={"health_pool": 24}).status_code == 403
    assert table.send("edit", "Bob", target="Bob", set={"level": 2}).status_code == 403
    table.play("award", points=1000, targets=["Bob"])
    assert table.send("edit", "Bob", target="Bob", set={"level": 2, "health_pool": 21}).status_code == 200
