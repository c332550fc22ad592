"""A seat belongs to one character for life, and numbers its own log."""

from tests.support.web.servers import Table

PARTY = [{"name": "Ann", "purse": 10}, {"name": "Bo"}]


def test_a_player_who_takes_a_hidden_foes_name_keeps_her_seat_and_pays_once(each_server):
    table = Table(each_server, {"characters": [*PARTY, {"name": "Lurker", "side": "foes", "hidden": True}]})
    table.play("pay", "Ann", actor="Ann", amount=3, id="toll")
    table.play("edit", "Ann", target="Ann", set={"name": "Lurker"})
    table.play("pay", "Ann", actor="Ann", amount=3, id="toll")
    seen = table.get(player="Ann")
    assert (seen["player"], seen["characters"]["Lurker"]["purse_copper"]) == ("Lurker", 700)
    table.play("undo")
    assert table.get(player="Ann")["player"] == "Ann"


def test_a_dismissed_characters_token_opens_no_namesake(each_server):
    table = Table(each_server, {"characters": PARTY})
    table.play("dismiss", targets=["Bo"])
    table.play("join", characters=[{"name": "Bo"}])
    assert table.request("GET", player="Bo").status_code == 403


def test_each_seat_counts_the_entries_that_it_can_see_also_after_an_import(each_server, tmp_path):
    table = Table(each_server, {"characters": PARTY})
    for number, player in enumerate([None, "Ann", "Ann", None, "Bo", None, "Ann"]):
        own = {"do": "edit", "target": player, "set": {"notes": str(number)}}
        table.play(player=player, **(own if player else {"do": "note", "text": str(number)}))
    table.play("undo")
    table.play("undo")
    each_server.run("table", "export", table.id, tmp_path / "table.jsonl")
    copy = Table.existing(each_server, each_server.answer("table", "import", tmp_path / "table.jsonl"))
    notes = "Ann: notes changed"
    logs = {
        "Ann": (["0", notes, notes, "3", "5", notes, f"Undone: {notes}", "Undone: 5"], [6, 5]),
        "Bo": (["0", "3", "Bo: notes changed", "5", "Undone: 5"], [4]),
    }
    for player, (texts, undone) in logs.items():
        copy.tokens[player] = each_server.answer("table", "link", copy.id, "--seat", player)["token"]
        log = table.log(player)
        assert [(each["number"], each["lines"][0]["text"]) for each in log] == list(enumerate(texts, 1))
        assert [each["undoes"] for each in log if each["undoes"]] == undone
        assert copy.log(player) == log
        for after in range(len(log) + 2):
            assert table.get(f"/log?after={after}&limit=2", player)["entries"] == log[after : after + 2]
