"""A real `soterion serve` on loopback, and a Chromium to visit it."""

import json
import os
import re
import shutil
import socket
import sqlite3
import ssl
import subprocess
import sys
import uuid
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg
import pytest

from tests.support.commands import CommandRunner
from tests.support.processes import CAN_FORK, start_python
from tests.support.whole_run import EMPTY_DATABASE, POSTGRES_TEMPLATE, one_worker_at_a_time

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
UNUSED_FEATURES = [
    "RenderDocument",  # a new frame and compositor for each page
    # Chromium would draw the address bar's hidden pop-ups for each new context, at more cost than the page's.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    # Playwright's own list, which this one replaces.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "HttpsUpgrades", "LensOverlay"),
    *("HttpsFirstBalancedModeAutoEnable", "MediaRouter", "PaintHolding", "SuppressFullscreenFromUnfocusedView"),
    *("ThirdPartyStoragePartitioning", "AvoidCorsURLLoaderRestartOnRedirect", "TcpPortRandomizationWin"),
    *("OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
]
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# httpx would read every trusted certificate for each client, though the servers speak plain HTTP.
DIRECT = {"trust_env": False, "verify": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}
# The last is set by `Site`, for its own process.
NOT_INHERITED = ("DATABASE_URL", "SOTERION_URL", "DJANGO_ALLOW_ASYNC_UNSAFE")
SOTERION = [sys.executable, "-c", "from soterion.cli import main; main()"]
IN_DJANGO = """
import os, pathlib
from soterion.web.server.data_folder import data_folder
with data_folder(pathlib.Path(os.environ["SOTERION_DATA"])):
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def launch_chromium(playwright, *flags):
    path = os.environ.get("SOTERION_CHROMIUM") or shutil.which("chromium")
    return playwright.chromium.launch(
        executable_path=path, args=[*QUIET, *flags, f"--disable-features={','.join(UNUSED_FEATURES)}"]
    )


def empty_database():
    """Return a migrated SQLite file. Copying it saves each new data folder half a second."""
    with one_worker_at_a_time():
        if not EMPTY_DATABASE.exists():
            with TemporaryDirectory(dir=EMPTY_DATABASE.parent) as folder:
                Server(folder).answer("table", "list")
                Path(folder, "soterion.sqlite3").rename(EMPTY_DATABASE)
    return EMPTY_DATABASE.read_bytes()


class Server:
    forks_workers = True

    def __init__(self, folder, *flags, database=None, prelude="", fresh=False):
        """A `fresh` server starts in a new interpreter, not a fork. `prelude` is Python that it runs first."""
        # Benchmarks measure a server's memory, of which a fork shares most.
        self.fresh = fresh or "PYTEST_VERSION" not in os.environ
        self.folder, self.flags, self.port = Path(folder), flags, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.prelude, self.running, self.commands = prelude, False, None
        self.env = {name: value for name, value in os.environ.items() if name not in NOT_INHERITED}
        self.env |= {"SOTERION_DATA": str(folder)} | ({"DATABASE_URL": database} if database else {})

    def copy_empty_database(self):
        database = self.folder / "soterion.sqlite3"
        if not (self.fresh or "DATABASE_URL" in self.env or database.exists()):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            database.write_bytes(empty_database())

    def command(self, *words):
        return [*SOTERION[:-1], f"{self.prelude}\n{SOTERION[-1]}", *map(str, words)]

    def start(self):
        self.copy_empty_database()
        words = ["serve", "--port", str(self.port), "--no-browser", *self.flags]
        if self.fresh or not CAN_FORK:
            self.process = subprocess.Popen(self.command(*words), stdout=subprocess.PIPE, text=True, env=self.env)
        else:
            workers = (
                "import tests.support.web.forked_workers" if self.forks_workers and "--workers" in self.flags else ""
            )
            self.process = start_python(f"{self.prelude}\n{workers}\n{SOTERION[-1]}", *words, env=self.env)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if "Ctrl-C" in line:
                break
        self.link = re.search(r"http\S+/narrator/\S+", self.printed)[0]
        return self

    def run(self, *words, **options):
        """Another command on the same tables."""
        if self.running and "--data" not in words:  # a process can open only one data folder
            self.commands = self.commands or CommandRunner(self.env)
            return self.commands.run(*words, **options)
        with closing(CommandRunner(self.env)) as commands:
            return commands.run(*words, **options)

    def run_afresh(self, *words, **options):
        """In a new interpreter, as a shell would."""
        return subprocess.run(
            self.command(*words), env=self.env, capture_output=True, text=True, timeout=120, check=False, **options
        )

    def run_python(self, program, *arguments, status=0):
        """Run a program with the server's environment, check its exit status, and return what it printed."""
        process = start_python(program, *arguments, env=self.env)
        printed, _ = process.communicate(timeout=120)
        assert process.returncode == status
        return printed

    def run_after(self, prelude, *words, status=0):
        """Run Python and then a command, check the exit status, and return all that they printed."""
        program = f"{prelude}\nimport sys; sys.stderr = sys.stdout\n{SOTERION[-1]}"
        return self.run_python(program, *map(str, words), status=status)

    def run_in_django(self, code):
        """Run code with Django set up on the server's data folder, and return what it printed."""
        return self.run_python(IN_DJANGO + indent(code, "    "))

    def client(self, **options):
        return httpx.Client(base_url=self.url, timeout=30, **DIRECT, **options)

    def answer(self, *words):
        done = self.run(*words, "--json")
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def processes(self):
        main = psutil.Process(self.process.pid)
        return [main, *main.children(recursive=True)]

    def kill(self):
        doomed = self.processes()
        for each in doomed:
            with suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.communicate()  # the pipe closes when the last of them has gone

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def restart(self):
        self.stop()
        self.start()

    def __enter__(self):
        self.running = True
        return self.start()

    def __exit__(self, *_):
        self.stop()
        if self.commands:
            self.commands.close()
        self.running, self.commands = False, None


class Table:
    """A table made by `soterion table create` on a server's folder, reached through the API."""

    def __init__(self, server, scene, *flags):
        if isinstance(server, Server):
            server.copy_empty_database()
        server.folder.mkdir(exist_ok=True)
        file = server.folder / f"scene-{uuid.uuid4()}.json"
        file.write_text(json.dumps(scene))
        self.take(server, server.answer("table", "create", file, *flags))

    @classmethod
    def existing(cls, server, made):
        table = cls.__new__(cls)
        table.take(server, made)
        return table

    def take(self, server, made):
        self.server, self.id = server, made["id"]
        self.tokens = {None: made["narrator_token"], **made.get("seat_tokens", {})}
        self.http = server.client()

    def request(self, method, path="", *, player=None, **options):
        headers = {"Authorization": f"Bearer {self.tokens[player]}"}
        return self.http.request(method, f"/api/v1/tables/{self.id}{path}", headers=headers, **options)

    def get(self, path="", player=None):
        return self.request("GET", path, player=player).raise_for_status().json()

    def send(self, do, player=None, **fields):
        return self.request("POST", "/actions", player=player, json={"do": do, **fields})

    def play(self, do, player=None, **fields):
        answer = self.send(do, player, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def log(self, player=None):
        entries = []
        while more := self.get(f"/log?after={len(entries)}&limit=500", player)["entries"]:
            entries += more
        return entries

    def browser(self, player=None):
        """A client that has opened its link."""
        client = self.server.client(follow_redirects=True)
        client.get(f"/{'seat' if player else 'narrator'}/{self.tokens[player]}")
        client.headers["X-CSRFToken"] = client.cookies.get("soterion-csrf", "")
        return client


@contextmanager
def server_on(kind, folder):
    """Not yet started. On PostgreSQL it has two workers, and a new database on the server that the tests were given."""
    if kind == "sqlite":
        yield Server(folder)
        return
    if not os.environ.get("SOTERION_TEST_POSTGRES"):
        pytest.skip("no PostgreSQL: set SOTERION_TEST_POSTGRES to the URL of one in which databases may be made")
    with new_postgres_database(template=migrated_postgres_database()) as (_, url):
        yield Server(folder, "--workers", "2", database=url)


@contextmanager
def new_postgres_database(template="template1"):
    """Yield its name and its URL."""
    admin, name = os.environ["SOTERION_TEST_POSTGRES"], f"soterion_{uuid.uuid4().hex}"
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield name, urlsplit(admin)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def migrated_postgres_database():
    """Return the name of a database to copy, which lasts for the whole run."""
    with one_worker_at_a_time():
        if not POSTGRES_TEMPLATE.exists():
            with new_postgres_database() as (name, url), TemporaryDirectory() as folder:
                Server(folder, database=url).answer("table", "list")
                with psycopg.connect(os.environ["SOTERION_TEST_POSTGRES"], autocommit=True) as connection:
                    connection.execute(f"CREATE DATABASE {name}_kept TEMPLATE {name}")
            POSTGRES_TEMPLATE.write_text(f"{name}_kept")
        return POSTGRES_TEMPLATE.read_text()


def make_blank(server):
    """Give a server that has not run yet a data folder, and a database without Soterion's tables."""
    server.folder.mkdir()
    if "DATABASE_URL" in server.env:
        sql(server, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def sql(server, statement):
    """Behind the server's back."""
    url = server.env.get("DATABASE_URL")
    with closing(psycopg.connect(url) if url else sqlite3.connect(server.folder / "soterion.sqlite3")) as connection:
        cursor = connection.execute(statement)
        rows = cursor.fetchall() if cursor.description else None
        connection.commit()
    return rows
