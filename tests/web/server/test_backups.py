"""Backups: before an upgrade and on schedule, and which of them are kept."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime

from tests.support.web.servers import Server, Table, sql

SCENE = {"characters": [{"name": "Ann"}]}
LATER_RELEASE = """
import os, pathlib
from django.db.migrations import loader
from soterion.web import migrations
from soterion.web.server.data_folder import data_folder
loader.reload = lambda module: None  # reloading the package of migrations would forget the added folder
migrations.__path__.append({folder!r})
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])): pass
"""
MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("web", {last!r})]
    operations = [migrations.RunSQL("UPDATE web_campaign SET name = 'Upgraded'")]
"""


def names_in(backup):
    if backup.suffix == ".pgdump":
        return subprocess.check_output(["pg_restore", "--file=-", "--table=web_campaign", backup], text=True)
    with closing(sqlite3.connect(backup)) as copy:
        return str(copy.execute("SELECT name FROM web_campaign").fetchall())


def test_a_backup_is_made_before_a_migration(unstarted, tmp_path):
    Table(unstarted, SCENE, "--name", "Untouched")
    ((last,),) = sql(unstarted, "SELECT MAX(name) FROM django_migrations")
    (tmp_path / "0999_later.py").write_text(MIGRATION.format(last=last))
    unstarted.run_python(LATER_RELEASE.format(folder=str(tmp_path)))
    assert sql(unstarted, "SELECT name FROM web_campaign") == [("Upgraded",)]
    (backup,) = (unstarted.folder / "backups").glob("*before-upgrade*")
    assert "Untouched" in names_in(backup)


def test_backups_are_kept_within_three_times_the_database_and_reach_back(site):
    from soterion.web.server.backups import choose_outdated  # its models need Django to be set up

    newest, an_hour_ago, last_week = "2020-03-15T21-x", "2020-03-15T20-x", "2020-03-08T22-x"
    last_month, upgrade = "2020-02-23T22-x", "2020-01-05T18-before-upgrade"
    usual = [newest, an_hour_ago, last_week, "2020-03-08T21-x", "2020-03-01T22-x", last_month, upgrade]
    recent = f"{datetime.now(UTC):%Y-%m-%d}T18-before-upgrade"
    tries = [f"2020-03-16T{hour}-before-upgrade" for hour in range(20, 10, -1)]
    cases = [
        ((dict.fromkeys(usual, 100), 100), [newest, last_week, last_month]),
        ((dict.fromkeys([newest, recent, *usual], 100), 100), [newest, recent, last_week]),
        ((dict.fromkeys(tries + usual, 100), 100), [tries[0], tries[-1], *usual]),
        # The database was lost, and an empty one took its place.
        (({newest: 1, last_week: 100, last_month: 100}, 1), [newest, last_week, last_month]),
    ]
    for (sizes, database_size), wanted in cases:
        assert sizes.keys() - choose_outdated(sizes, database_size) == set(wanted)


SCHEDULE = """
from soterion.web.server import backups
from soterion.web import models
from soterion.web.storage import tables
from soterion.web.storage.viewer import Viewer
hours = iter(range(3))
def an_hour(seconds):
    print(seconds, len(list(backups.folder().iterdir())), flush=True)
    hour = next(hours, None)
    if hour == 1:
        tables.act(Viewer(models.Campaign.objects.get().id), {"do": "note", "text": "news"})
    if hour is None:
        os._exit(0)
backups.sleep, backups.choose_outdated = an_hour, lambda *_: set()
backups.on_schedule()
"""


def test_the_schedule_backs_up_each_hour_in_which_something_changed(unstarted):
    Table(unstarted, SCENE)
    assert unstarted.run_in_django(SCHEDULE).splitlines() == ["3600 1", "3600 1", "3600 2", "3600 2"]


def test_old_backups_are_pruned_and_one_opens_in_a_new_folder(tmp_path):
    server = Server(tmp_path / "tables")
    table = Table(server, SCENE | {"actions": [{"do": "damage", "target": "Ann", "amount": 3}]})
    (folder := server.folder / "backups").mkdir()
    hourly = [f"2020-03-{day:02}T{hour:02}0000-x.sqlite3" for day in range(1, 21) for hour in range(20)]
    monthly = [f"2019-{month:02}-{day}T120000-x.sqlite3" for month in range(1, 13) for day in (10, 20)]
    upgrades = [f"201{year}-01-01T000000-before-upgrade.sqlite3" for year in range(8)]
    for name in (*hourly, *monthly, *upgrades, "my own copy.sqlite3"):
        (folder / name).touch()
    new = server.run("table", "backup").stdout.split()[-1]
    # With the new one: the last 12, the last of each of 14 days, and the last of each month.
    kept = {*hourly[-11:], *hourly[19::20][-13:], *monthly[1::2], *upgrades[-5:], "my own copy.sqlite3"}
    assert {file.name for file in folder.iterdir() if str(file) != new} == kept

    (tmp_path / "again").mkdir()
    shutil.copy(new, tmp_path / "again" / "soterion.sqlite3")
    with Server(tmp_path / "again") as again:
        table = Table.existing(again, {"id": table.id, "narrator_token": table.tokens[None]})
        assert table.get()["characters"]["Ann"]["health"] == 14 - 3


SET_BACK = """
from soterion.web.server import backups
class Clock(backups.datetime):
    now = lambda zone: Clock(year, 1, 1)
backups.datetime, backups._copy = Clock, pathlib.Path.touch
for year in [2040] * 13 + [2001] * 13 + [2041]:
    print(backups.back_up(backups.BEFORE_UPGRADE).name, backups.back_up("x").name)
"""


def test_the_newest_backups_are_kept_whatever_the_clock_says(tmp_path):
    upgrades, regular = zip(*map(str.split, Server(tmp_path).run_in_django(SET_BACK).splitlines()), strict=True)
    last_of_2040 = regular[12]
    assert {file.name for file in (tmp_path / "backups").iterdir()} == {*regular[-12:], *upgrades[-5:], last_of_2040}
