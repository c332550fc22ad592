"""The released schema, with a released table's rows, is upgraded on either database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.web.pack_forms import FEN_RULINGS, fetched, remove, state
from tests.support.web.servers import Table, make_blank, sql

RELEASED = Path(__file__).parents[2] / "promised" / "format-1-renamed"
FIRST_SCHEMA = """
import django, os, pathlib
from django.core.management import call_command
pathlib.Path(os.environ["SOTERION_DATA"], "secret").write_text("a key")
os.environ["DJANGO_SETTINGS_MODULE"] = "soterion.web.settings"
django.setup()
call_command("migrate", "web", "0001", verbosity=0)
"""
# The process dies as it is about to record that a step is done.
KILLED = """
import os, pathlib, sys, django
from django.db.migrations.recorder import MigrationRecorder
record = MigrationRecorder.record_applied
MigrationRecorder.record_applied = lambda *step: os._exit(9) if step[2].startswith(sys.argv[1]) else record(*step)
"""
AS_NOW = """
from soterion.web.server.data_folder import data_folder
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])): pass
"""
AS_RELEASED = """
from django.core.management import call_command
os.environ["DJANGO_SETTINGS_MODULE"] = "soterion.web.settings"
django.setup()
call_command("migrate", verbosity=0)
"""


def literal(value):
    return "NULL" if value is None else "'" + str(value).replace("'", "''") + "'"


def fill(unstarted, folder):
    make_blank(unstarted)
    unstarted.run_python(FIRST_SCHEMA)
    with closing(sqlite3.connect(":memory:")) as released:
        released.executescript((folder / "database.sql").read_text("utf-8"))
        for name in ("web_campaign", "web_logentry", "web_key"):
            rows = released.execute(f"SELECT * FROM {name}")
            columns = [each[0] for each in rows.description]
            for row in rows:
                kept = {
                    key: value for key, value in zip(columns, row, strict=True) if key != "id" or name == "web_campaign"
                }
                quoted = ", ".join(f'"{key}"' for key in kept)
                sql(unstarted, f"INSERT INTO {name} ({quoted}) VALUES ({', '.join(map(literal, kept.values()))})")


def test_a_released_database_is_backed_up_and_upgraded(unstarted):
    fill(unstarted, RELEASED)
    with unstarted:
        table = Table.existing(unstarted, json.loads((RELEASED / "made.json").read_text("utf-8")))
        table.play("pay", "Ann", actor="Zoë", amount=3, id="toll")
        assert table.get(player="Ann")["characters"]["Zoë"]["purse_copper"] == 700
        assert table.play("undo")["lines"] == [{"text": "Undone: Cleared away: Bo"}]
        assert table.play("redo")["lines"] == [{"text": "Redone: Cleared away: Bo"}]
        assert "can only be undone" in table.send("amend", of=1, drop=True).json()["refused"]
    assert len(list((unstarted.folder / "backups").glob("*before-upgrade*"))) == 1


def upgrade_killed(server, step, how):
    server.run_python(KILLED + how, step, status=9)


def test_an_upgrade_that_is_killed_changes_nothing_and_keeps_its_first_backup(unstarted):
    fill(unstarted, RELEASED)
    before, backups = sql(unstarted, "SELECT * FROM web_campaign"), unstarted.folder / "backups"
    upgrade_killed(unstarted, "0009", AS_NOW)
    assert sql(unstarted, "SELECT name FROM django_migrations") == [("0001_initial",)]
    assert sql(unstarted, "SELECT * FROM web_campaign") == before
    (first,) = backups.iterdir()
    for number in range(2, 9):
        (backups / first.name.replace("-no1.", f"-no{number}.")).touch()
    assert [each["problem"] for each in unstarted.answer("table", "list")["tables"]] == [None]
    assert sorted(file.stem.rpartition("-")[2] for file in backups.iterdir()) == ["no1", "no9"]


@pytest.mark.parametrize("step", ["0006", "0009"])
def test_a_database_that_a_release_left_half_upgraded_opens(unstarted, step):
    fill(unstarted, RELEASED)
    upgrade_killed(unstarted, step, AS_RELEASED)
    assert sql(unstarted, "SELECT count(*) FROM web_blob") == [(0,)]
    assert [each["problem"] for each in unstarted.answer("table", "list")["tables"]] == [None]


def test_a_released_tables_pack_is_there_from_its_start_and_can_be_removed(unstarted, tmp_path):
    folder = RELEASED.with_name("format-1")
    fill(unstarted, folder)
    columns = "name, format, state, start, played, shown, pulse, join_epoch, created, standing"
    sql(unstarted, f"INSERT INTO web_campaign (id, packs, {columns}) SELECT 'torn', '[{{', {columns} FROM web_campaign")
    with unstarted:
        table = Table.existing(unstarted, json.loads((folder / "as-it-was.json").read_text("utf-8"))["made"])
        remove(table, "The Fens")
        _, rulings = state(table)
        assert [rulings[name] for name in ("margin_per_damage", "modifier_table", "death_at")] == [1, {}, "beyond"]
        (tmp_path / "table.jsonl").write_text(fetched(table, "export"))
        copy = Table.existing(unstarted, unstarted.answer("table", "import", tmp_path / "table.jsonl"))
        while copy.send("undo").status_code == 200:
            pass
        assert state(copy) == (["The Fens"], FEN_RULINGS)
        assert "is damaged" in unstarted.run("table", "export", "torn", tmp_path / "torn.jsonl").stderr
