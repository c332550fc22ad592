"""Format 1 kept names where there are now ids. This database was written by its release.

In it Ann is disguised in secret, holds the Orc in a fight, is asked for Spot, becomes Zoë and pays 3 of her 10 drachma
under the id "toll". Then Bo is dismissed.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.web.servers import Server, Table

FOLDER = Path(__file__).parent / "format-1-renamed"


def test_seats_resends_secrets_and_undo_outlast_the_upgrade(tmp_path):
    with closing(sqlite3.connect(tmp_path / "soterion.sqlite3")) as database:
        database.executescript((FOLDER / "database.sql").read_text("utf-8"))
    with Server(tmp_path) as server:
        table = Table.existing(server, json.loads((FOLDER / "made.json").read_text("utf-8")))
        table.play("pay", "Ann", actor="Zoë", amount=3, id="toll")
        seen = table.get(player="Ann")
        assert (seen["player"], seen["characters"]["Zoë"]["purse_copper"]) == ("Zoë", 700)
        assert "state" not in seen["characters"]["Zoë"]["sheet"]
        assert table.get()["characters"]["Zoë"]["sheet"]["state"]["disguise"]["score"] == 21
        assert seen["characters"]["Orc"]["tags"] == ["locked by Zoë"]

        table.play("join", characters=[{"name": "Bo"}])
        assert table.request("GET", player="Bo").status_code == 403
        assert server.run("table", "export", table.id, tmp_path / "both-formats.jsonl").returncode == 0
        copy = Table.existing(server, server.answer("table", "import", tmp_path / "both-formats.jsonl"))
        assert (copy.get(), copy.log()) == (table.get(), table.log())

        for _ in ("join", "dismiss", "pay", "edit"):
            table.play("undo")
        assert [table.get(player=name)["player"] for name in ("Ann", "Bo")] == ["Ann", "Bo"]
        assert table.get()["characters"]["Orc"]["tags"] == ["locked by Ann"]
        assert table.play("answer", "Ann", actor="Ann")["rolls"][0]["title"] == "Ann: Spot"
