"""The released schema, with a released table's rows, is upgraded on either database."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.serving import Table, sql

RELEASED = Path(__file__).parents[2] / "promised" / "format-1-renamed"
FIRST_SCHEMA = """
import django, os, pathlib
from django.core.management import call_command
pathlib.Path(os.environ["SOTERION_DATA"], "secret").write_text("a key")
os.environ["DJANGO_SETTINGS_MODULE"] = "soterion.web.settings"
django.setup()
call_command("migrate", "web", "0001", verbosity=0)
"""


def literal(value):
    return "NULL" if value is None else "'" + str(value).replace("'", "''") + "'"


def test_a_released_database_is_backed_up_and_upgraded(unstarted):
    unstarted.folder.mkdir()
    subprocess.run([sys.executable, "-c", FIRST_SCHEMA], env=unstarted.env, check=True)
    with closing(sqlite3.connect(":memory:")) as released:
        released.executescript((RELEASED / "database.sql").read_text("utf-8"))
        for name in ("web_campaign", "web_logentry", "web_key"):
            rows = released.execute(f"SELECT * FROM {name}")
            columns = [each[0] for each in rows.description]
            for row in rows:
                kept = {
                    key: value for key, value in zip(columns, row, strict=True) if key != "id" or name == "web_campaign"
                }
                quoted = ", ".join(f'"{key}"' for key in kept)
                sql(unstarted, f"INSERT INTO {name} ({quoted}) VALUES ({', '.join(map(literal, kept.values()))})")
    with unstarted:
        table = Table.existing(unstarted, json.loads((RELEASED / "made.json").read_text("utf-8")))
        table.play("pay", "Ann", actor="Zoë", amount=3, id="toll")
        assert table.get(player="Ann")["characters"]["Zoë"]["purse_copper"] == 700
        assert table.play("undo")["lines"] == [{"text": "Undone: Cleared away: Bo"}]
    assert len(list((unstarted.folder / "backups").glob("*before-upgrade*"))) == 1
