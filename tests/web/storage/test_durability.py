"""A killed server, a full disk, damage, and newer data."""

import json
import os
import shutil
import signal
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Semaphore
from time import sleep

import httpx
import pytest

from soterion import limits
from soterion.formats.stored.tables import read_events, read_table
from soterion.formats.stored.verify_log import LogVerifier
from tests.support.web.servers import Server, Table, make_blank, sql
from tests.support.web.uploads import add_map, is_about, opened, plain

WRITERS = ["Ann", "Bob", "Cy", "Dee"]
SCENE = {"characters": [*({"name": name, "purse": 9000} for name in WRITERS), {"name": "Inn", "side": "town"}]}
KILLS = int(os.environ.get("SOTERION_KILLS", "5"))
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")


class Writers:
    """Five who write to one table, each one thing after another, and what the server has confirmed to them."""

    KINDS = ("pay", "pay_too", "move", "amend", "upload")

    def __init__(self, server):
        self.table = Table(
            server, SCENE | {"actions": [{"do": "add-map"}, {"do": "place", "target": "Inn", "off": True}]}
        )
        self.confirmed, self.unsure, self.pictures = Counter(), set(), []
        self.narrator, self.history, self.fetched = None, None, 0

    def pay(self, number, name="Ann"):
        self.table.play("pay", name, actor=name, target="Inn", amount=f"{number + 1} copper", id=str(number))

    def pay_too(self, number):
        self.pay(number, "Bob")

    def move(self, number):
        self.table.play("move", "Cy", actor="Cy", to=place(number), id=str(number))

    def amend(self, number):
        """Dee pays 1 copper, which is then corrected to 3."""
        if number % 2:
            self.table.play("amend", of=f"dee{number - 1}", set={"amount": "3 copper"}, id=f"dee{number}")
        else:
            self.table.play("pay", actor="Dee", target="Inn", amount="1 copper", id=f"dee{number}")

    def upload(self, number):
        picture = plain(color(number))
        self.pictures.append(add_map(self.table, self.narrator, picture, f"{number}.png", id=str(number)))

    def send(self, kind):
        self.unsure.add(kind)
        getattr(self, kind)(self.confirmed[kind])
        self.confirmed[kind] += 1
        self.unsure.remove(kind)

    def write(self, kind, progress):
        with suppress(httpx.TransportError):
            while kind != "upload" or len(self.pictures) < limits.MAPS - 1:
                self.send(kind)
                progress.release()

    def check(self):
        """It reads only what is new since the last time, so that a long run does not slow down."""
        self.narrator = self.narrator or self.table.browser()
        for kind in [*self.unsure]:  # each may or may not have landed; sent again, it must count once
            self.send(kind)
        done, seen = self.confirmed, self.table.get()["characters"]
        paid = {"Ann": sum(range(done["pay"] + 1)), "Bob": sum(range(done["pay_too"] + 1)), "Cy": 0}
        paid["Dee"] = done["amend"] // 2 * 3 + done["amend"] % 2
        purses = {name: who["purse_copper"] for name, who in seen.items()}
        assert purses == {name: 900_000 - paid[name] for name in WRITERS} | {"Inn": sum(paid.values())}
        assert not done["move"] or seen["Cy"]["at"] == place(done["move"] - 1)
        self.check_the_replay()
        digests = {each.id: each.picture for each in self.history.table.maps}
        for number in range(self.fetched, len(self.pictures)):
            page, _, id = self.pictures[number].partition("/map?id=")
            asked = f"{page}/tile?z=0&x=0&y=0&map={id}&picture={digests[id]}"
            assert is_about(opened(self.narrator.get(asked)).getpixel((9, 9)), color(number))
        self.fetched = len(self.pictures)

    def check_the_replay(self):
        server, table = self.table.server, self.table.id
        ((start, state),) = sql(server, f"SELECT start, state FROM web_campaign WHERE id = '{table}'")
        history = self.history = self.history or LogVerifier(read_table(json.loads(start)))
        new = f"campaign_id = '{table}' AND number > {history.count} ORDER BY number"
        for number, events in sql(server, f"SELECT number, events FROM web_logentry WHERE {new}"):
            history.add(read_events(json.loads(events)))
            assert history.count == number
        assert history.count == 2 + self.confirmed.total()
        assert history.table == read_table(json.loads(state))

    def check_it_all_again(self):
        self.history, self.fetched = None, 0
        self.check()


def place(number):
    return [10 + number % 80, 10 + number // 80]


def color(number):
    return tuple(80 * (number // step % 4) for step in (1, 4, 16))


def test_a_confirmed_action_survives_kill_9(with_workers):
    server = with_workers
    tables, random = [Writers(server)], Random(1)
    with ThreadPoolExecutor(len(Writers.KINDS)) as pool:
        for kill in range(1, KILLS + 1):
            server.start()
            try:
                tables[-1].check()
                if len(tables[-1].pictures) > limits.MAPS - 10:
                    tables.append(Writers(server))
                    tables[-1].check()
                progress = Semaphore(0)
                writing = [pool.submit(tables[-1].write, kind, progress) for kind in Writers.KINDS]
                assert all(progress.acquire(timeout=30) for _ in range(random.randint(1, 10)))
                sleep(random.uniform(0, 0.02))  # or it would always die just after an answer
            finally:
                server.kill()
            for each in writing:
                each.result()
            print(kill, "kills;", dict(sum((each.confirmed for each in tables), Counter())), flush=True)
        server.start()
        try:
            for each in tables:
                each.check_it_all_again()
        finally:
            server.kill()
    print("Nothing lost of", [dict(each.confirmed) for each in tables])


@on_linux
def test_a_full_disk_is_a_clear_error_and_keeps_the_last_good_state(own_server):
    import resource

    table, pid = Table(own_server, SCENE), own_server.process.pid
    table.play("note", text="kept")
    before = table.get(), table.log()
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    answer = table.send("damage", target="Ann", amount=1)
    assert (answer.status_code, "Is the disk full" in answer.json()["error"]) == (503, True)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert (table.get(), table.log()) == before
    assert table.play("damage", target="Ann", amount=1)["damage"] == 1


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name in ("secret", "soterion.sqlite3")}


# Root ignores permissions, unless it gives up its capabilities. The first number is the version of that call.
WITHOUT_ROOTS_POWERS = """
from ctypes import CDLL, c_uint32
assert CDLL(None).capset((c_uint32 * 2)(0x20080522), (c_uint32 * 6)()) == 0
"""


@on_linux
def test_a_read_only_folder_is_a_clear_error(tmp_path):
    server = Server(tmp_path / "tables")
    Table(server, SCENE)
    before = files(server.folder)
    for path in (*server.folder.iterdir(), server.folder):
        path.chmod(0o500)
    for words in (("serve", "--port", server.port, "--no-browser"), ("table", "create", "--demo")):
        said = server.run_after(WITHOUT_ROOTS_POWERS, *words, status=2)
        assert ("the folder read-only" in said, "Traceback" in said) == (True, False)
    assert files(server.folder) == before
    server.folder.chmod(0o700)


def test_a_database_from_a_newer_release_is_refused_and_untouched(unstarted):
    Table(unstarted, SCENE)
    sql(unstarted, "INSERT INTO django_migrations (app, name, applied) VALUES ('web', '0999_later', '2031-01-01')")
    before = files(unstarted.folder), sql(unstarted, "SELECT * FROM web_key")
    done = unstarted.run("serve", "--port", unstarted.port, "--no-browser")
    assert (done.returncode, "newer Soterion (0999_later)" in done.stderr) == (2, True)
    assert (files(unstarted.folder), sql(unstarted, "SELECT * FROM web_key")) == before


@pytest.mark.parametrize("theirs", ["invoices", "django_migrations"])
def test_another_programs_database_is_refused_and_untouched(unstarted, theirs):
    make_blank(unstarted)
    sql(unstarted, f"CREATE TABLE {theirs} (id integer, app text, name text, applied timestamp)")
    sql(unstarted, f"INSERT INTO {theirs} VALUES (1, 'web', '0001_initial', '2020-01-01 00:00:00')")
    done = unstarted.run("table", "create", "--demo")
    assert (done.returncode, f"another program's tables, such as '{theirs}'" in done.stderr) == (2, True)
    assert tables_in(unstarted) == [theirs]


def test_a_database_that_was_already_shared_with_another_program_still_opens(unstarted):
    table = Table(unstarted, SCENE)
    sql(unstarted, "CREATE TABLE invoices (id integer)")
    assert [each["id"] for each in unstarted.answer("table", "list")["tables"]] == [table.id]


def tables_in(server):
    listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if "DATABASE_URL" in server.env:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    return [name for (name,) in sql(server, listing)]


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_server_leaves_everything_in_the_one_file(tmp_path, ending):
    heeding = "import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)"  # the tests may be run under nohup
    # One is fresh, to show that a real interpreter ends so.
    server = Server(tmp_path / "tables", prelude=heeding, fresh=ending == "SIGTERM").start()
    table = Table(server, SCENE)
    table.play("note", text="the last word")
    server.process.send_signal(getattr(signal, ending))
    server.process.communicate(timeout=30)
    assert not any(file.stat().st_size for file in server.folder.glob("*-wal"))
    shutil.copy(server.folder / "soterion.sqlite3", tmp_path)
    assert "the last word" in str(sql(Server(tmp_path), "SELECT events FROM web_logentry"))


def test_a_damaged_or_newer_table_is_named_and_the_others_open(unstarted, tmp_path):
    scene = SCENE | {"actions": [{"do": "damage", "target": "Ann", "amount": 3}, {"do": "note", "text": "dusk"}]}
    good, torn, newer = (Table(unstarted, scene, "--name", name) for name in ("Good", "Torn", "Newer"))
    sql(unstarted, f"UPDATE web_campaign SET state = '{{\"charac' WHERE id = '{torn.id}'")
    sql(unstarted, f"UPDATE web_campaign SET format = 99 WHERE id = '{newer.id}'")
    sql(unstarted, f"UPDATE web_logentry SET events = '[1]' WHERE campaign_id = '{good.id}' AND number = 2")
    with unstarted:
        for table, cause in ((torn, f"“Torn” ({torn.id}) is damaged"), (newer, "newer Soterion (format 99)")):
            answer = table.send("note", text="x")
            assert (answer.status_code, cause in answer.json()["error"]) == (503, True)
        assert "Entry 2 of the log is damaged" in good.browser().get(f"/tables/{good.id}/").text
        assert good.send("undo").status_code == 503
        good.play("note", text="play goes on")
        listed = {each["name"]: bool(each["problem"]) for each in unstarted.answer("table", "list")["tables"]}
        assert listed == {"Good": False, "Torn": True, "Newer": True}
        assert "Entry 2" in unstarted.run("table", "export", "good", tmp_path / "good.jsonl").stderr
        assert not (tmp_path / "good.jsonl").exists()
        unstarted.run("table", "export", "torn", tmp_path / "torn.jsonl")
        mended = Table.existing(unstarted, unstarted.answer("table", "import", tmp_path / "torn.jsonl"))
        assert mended.get()["characters"]["Ann"]["health"] == 14 - 3
