"""What pages and programs are sent over their streams."""

import re
import socket
from contextlib import ExitStack, closing

from tests.support.web.servers import Table
from tests.support.web.streams import page_stream, program_stream

PLAYERS = ["Ann", "Bob", "Cy", "Dee", "Eli"]
SCENE = {
    "characters": [
        *({"name": name, "skills": {"bluff": 4}, "health_pool": 20} for name in PLAYERS),
        {"name": "Ogre", "side": "foes", "tier": "average"},
        {"name": "Lurker", "side": "foes", "tier": "average", "hidden": True},
    ]
}


def texts(event):
    return [(each["number"], each["lines"][0]["text"]) for each in event["entries"]]


def numbers(update):
    return [int(each) for each in re.findall(r'data-number="(\d+)"', update["entries"])]


def test_a_program_gets_the_table_and_then_only_what_changes(each_server):
    table = Table(each_server, SCENE)
    table.play("note", text="Before")
    with program_stream(table, "Ann") as ann:
        assert ann.next() == ("table", {"table": table.get(player="Ann"), "entries": []})
        table.play("damage", target="Bob", amount=3)
        name, change = ann.next()
        assert (name, ann.id, set(change["table"])) == ("change", "2", {"last", "characters"})
        assert {name: who["health"] for name, who in change["table"]["characters"].items()} == {"Bob": 17}
        assert change["entries"] == table.get("/log?after=1", "Ann")["entries"]
        table.play("dismiss", targets=["Ogre"])
        assert ann.data()["table"]["characters"] == {"Ogre": None}


def test_a_program_resumes_where_it_left_off_and_misses_no_entry(each_server):
    table = Table(each_server, SCENE | {"actions": [{"do": "note", "text": str(n)} for n in range(1, 131)]})
    with program_stream(table, after=10) as program:
        assert texts(program.data()) + texts(program.data()) == [(n, str(n)) for n in range(11, 131)]
    with program_stream(table, headers={"Last-Event-ID": "129"}, after=10) as program:
        assert texts(program.data()) == [(130, "130")]
    with program_stream(table, after="soon") as program:
        assert program.status == 422


def test_a_page_is_sent_only_the_fragments_that_differ_and_all_of_them_after_a_gap(each_server):
    table = Table(each_server, SCENE)
    cards = {name: f"card-{who['id']}" for name, who in table.get()["characters"].items()}
    with closing(table.browser("Ann")) as phone:
        drawn = re.search(r'name="screen"\s+content="(\w+)"', phone.get(f"/play/{table.id}/").text)[1]
    with page_stream(table, "Ann", version=drawn) as ann:
        greeting = ann.data()
        assert (greeting["version"], greeting["fragments"], greeting["entries"]) == (drawn, {}, "")
        table.play("damage", target="Bob", amount=3)
        update = ann.data()
    assert (update["since"], list(update["fragments"]), numbers(update)) == (drawn, [cards["Bob"]], [1])
    assert "<b>17</b>" in update["fragments"][cards["Bob"]]
    for text in ("Missed", "And missed"):
        table.play("note", text=text)
    with page_stream(table, "Ann", version=update["version"], after=1) as ann:
        caught_up = ann.data()
    assert numbers(caught_up) == [3, 2]
    assert {"me", "sheet", cards["Bob"], cards["Ogre"]} <= caught_up["fragments"].keys()


def test_a_secret_sends_a_seat_nothing_and_leaves_no_mark_on_what_follows(each_server):
    """The Narrator's stream shows when each secret has been pushed. A seat's next event must be the public one."""
    table = Table(each_server, SCENE)
    with ExitStack() as stack:
        streams = [page_stream(table, "Ann"), page_stream(table, "Ann", "shop"), program_stream(table, "Ann")]
        page, shop, program, narrator = map(stack.enter_context, [*streams, program_stream(table)])
        version, _, _, _ = page.data()["version"], shop.next(), program.next(), narrator.next()
        for do, fields in [
            ("note", {"text": "Hush", "secret": True}),
            ("check", {"actor": "Ann", "skill": "bluff", "secret": True}),
            ("damage", {"target": "Lurker", "amount": 5}),
            ("place-device", {"name": "Pit", "find": 20, "disable": 20}),
            ("undo", {}),
        ]:
            table.play(do, **fields)
            narrator.next()
            with page_stream(table, "Ann") as afresh:
                assert afresh.data()["version"] == version
        table.play("damage", target="Ann", amount=1)
        update = page.data()
        assert (update["since"], update["last"], numbers(update)) == (version, 1, [1])
        assert [each["number"] for each in program.data()["entries"]] == [1]
        with page_stream(table, "Ann", "shop") as afresh:
            assert shop.data()["version"] == afresh.data()["version"]


def test_a_seat_that_is_freed_or_revoked_hears_no_more(each_server):
    table = Table(each_server, SCENE)
    with page_stream(table, "Ann") as ann, program_stream(table, "Bob") as bob, closing(table.browser()) as narrator:
        assert (ann.next()[0], bob.next()[0]) == ("update", "table")
        narrator.post(f"/tables/{table.id}/seats/free", data={"character": "Ann"}).raise_for_status()
        each_server.answer("table", "link", table.id, "--seat", "Bob", "--revoke")
        table.play("note", text="Behind their backs")
        for each in (ann, bob):
            assert [each.next(), each.next()] == [("closed", {"error": "This token is no longer good"}), None]
    with program_stream(table, "Bob") as bob:
        assert bob.status == 401


def test_every_stream_hears_of_what_any_process_writes(each_server):
    table = Table(each_server, SCENE)
    with ExitStack() as stack:
        streams = [stack.enter_context(program_stream(table, player)) for player in PLAYERS * 2]
        assert {each.next()[0] for each in streams} == {"table"}
        for number, text in enumerate(["one", "two"], 1):
            table.play("note", text=text)
            assert [texts(each.data()) for each in streams] == [[(number, text)]] * 10
        each_server.run("table", "delete", table.id)
        assert [each.next() for each in streams] == [("closed", {"error": "This table is deleted"})] * 10


def raw_stream(table, player):
    """A stream that is not read beyond its status, into as small a buffer as there is."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    line.settimeout(30)
    line.connect(("127.0.0.1", table.server.port))
    head = f"GET /api/v1/tables/{table.id}/stream HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {table.tokens[player]}"
    line.sendall(f"{head}\r\n\r\n".encode())
    return line


def test_seats_cannot_take_the_narrators_streams(server):
    table = Table(server, SCENE)
    with ExitStack() as stack:

        def status(player):
            return int(stack.enter_context(raw_stream(table, player)).recv(12)[-3:])

        oldest = stack.enter_context(program_stream(table, "Ann"))
        oldest.next()
        assert [status("Ann") for _ in range(30)] == [200] * 30
        assert oldest.next() is None
        assert [status(player) for player in PLAYERS[1:4] * 20] == [200] * 60
        assert [status("Eli"), status(None)] == [429, 200]


def test_forecasts_are_small_while_many_tables_are_open(server):
    def panel(table, part="panel"):
        with closing(table.browser()) as narrator:
            return narrator.get(f"/tables/{table.id}/forecast/{part}").text

    tables = [Table(server, SCENE) for _ in range(10)]
    with ExitStack() as stack:
        streams = [stack.enter_context(program_stream(each)) for each in tables]
        assert {each.status for each in streams} == {200}
        assert "2,000 fights" in panel(tables[0])
        tables[0].play("start-fight")
        assert "Ask for it" in panel(tables[0], "advice")
        assert "could do" in panel(tables[0], "advice?asked=true")


def test_entries_that_arrive_one_by_one_are_grouped_as_in_a_log_that_is_fetched(server):
    table = Table(server, SCENE)
    actions = [
        {"do": "note", "text": "Dusk"},
        {"do": "start-fight", "participants": ["Ann", "Ogre"], "dice": [8, 1]},
        {"do": "note", "text": "A shout"},
        {"do": "pass", "actor": "Ann"},
        {"do": "undo"},
    ]
    with page_stream(table, "Bob") as page, closing(table.browser("Bob")) as phone:
        page.next()
        for number, action in enumerate(actions, 1):
            table.play(**action)
            fetched = phone.get(f"/play/{table.id}/log", params={"after": number - 1}).text
            assert page.data()["entries"] == fetched
            if action["do"] == "pass":
                assert ("Round 1 &#183; Ann" in fetched, "data-follows" in fetched) == (True, True)
