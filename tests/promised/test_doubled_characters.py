"""A table in which a correction of format 2 doubled the hidden Moth, and each later action added another."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.web.servers import Server, Table

FOLDER = Path(__file__).parent / "format-2-doubled"


def health(table):
    return {name: who["health"] for name, who in table.get()["characters"].items()}


def test_the_stored_table_and_its_old_export_come_back_with_one_moth(tmp_path):
    with closing(sqlite3.connect(tmp_path / "soterion.sqlite3")) as database:
        database.executescript((FOLDER / "database.sql").read_text("utf-8"))
    with Server(tmp_path) as server:
        stored = Table.existing(server, json.loads((FOLDER / "made.json").read_text("utf-8")))
        server.run("table", "export", stored.id, tmp_path / "new.jsonl")
        files = (FOLDER / "table.jsonl", tmp_path / "new.jsonl")
        for table in (stored, *(Table.existing(server, server.answer("table", "import", file)) for file in files)):
            assert health(table) == {"Ann": 14, "Moth": 8, "Orc": 17}
            assert table.get()["characters"]["Moth"]["sheet"]["hidden"]
            table.play("amend", of=8, set={"amount": 5})
            assert health(table)["Moth"] == 5
            while table.send("undo").status_code == 200:
                pass
            assert list(health(table).items()) == [("Ann", 14), ("Orc", 20), ("Moth", 10)]
