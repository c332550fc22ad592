"""What differs on Windows and macOS, as far as Linux can stand in for them."""

import os
import socket
import struct
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support.web.servers import SOTERION, Server, Table

ROOT = Path(__file__).parents[1]
# Windows' select() has room for 512 sockets.
AS_WINDOWS = """
import select, selectors
from soterion.web.server import run

def at_most_512(readers, *rest):
    assert len(readers) <= 512, "too many file descriptors in select()"
    return select.select(readers, *rest)

run.WINDOWS = True
selectors.DefaultSelector = selectors.SelectSelector
selectors.SelectSelector._select = staticmethod(at_most_512)
"""
# There, a folder can refuse new names while it says that it can be written, and tempfile then goes on trying.
PROTECTED = """
import os, sys, tempfile, types

def refuse(event, given, tries=[]):
    folder = event in ("os.mkdir", "open") and os.path.basename(os.path.dirname(str(given[0])))
    if folder and folder.startswith(("protected", "backups", "kernel_")):  # the last is Numba's
        tries.append(given)
        if len(tries) > 500:
            os._exit(99)
        raise PermissionError(13, "Access is denied")

sys.addaudithook(refuse)
tempfile._os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
tempfile._O_TMPFILE_WORKS = False
tempfile.TMP_MAX = 2**31 - 1
"""
# One new interpreter runs a command, and then the server.
WITHOUT_TYPST_OR_NUMBA = """
import sys
sys.modules.update(typst=None, numba=None)
from typer.testing import CliRunner
from soterion.cli import app
done = CliRunner().invoke(app, ["sheet", "pdf", "--blank"])
print(done.exit_code, "need the typst package" in done.stderr)
"""


def run(*command, **options):
    return subprocess.run([*map(str, command)], capture_output=True, encoding="utf-8", timeout=120, **options)


def test_the_windows_server_outlives_resets_and_more_connections_than_it_can_watch(tmp_path):
    with Server(tmp_path, "--workers", "2", prelude=AS_WINDOWS) as server:
        table = Table(server, {"characters": [{"name": "Ann"}]})
        with ExitStack() as held:
            table.get()
            for _ in range(520):
                last = held.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
                last.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # closing resets it
            assert last.recv(1) == b""
        table.play("note", text="over the connection that was open")
        assert table.browser().get(f"/tables/{table.id}/").status_code == 200
        assert "On Windows one process answers" in server.printed


def test_a_busy_port_is_named_as_that(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = Server(tmp_path).run("serve", "--port", port, "--no-browser")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == f"--port {port}: is in use, perhaps by another Soterion; choose another\n"


@pytest.mark.parametrize("words", ["sheet new protected/sefa.toml --ready-made archer", "table backup --data tables"])
def test_a_protected_folder_is_a_message_and_no_hang(words, tmp_path):
    (tmp_path / "protected").mkdir()
    server = Server(tmp_path / "tables")
    if "backup" in words:
        Table(server, {"characters": [{"name": "Ann"}]})
    prelude = f"{PROTECTED}\nos.chdir({str(tmp_path)!r})"
    assert "Access is denied" in server.run_after(prelude, *words.split(), status=2)


def run_with_numba(program, folder, **variables):
    """Return what a program prints in a folder. A fork has loaded Numba already, which must read its settings again."""
    server = Server(folder)
    server.env |= variables
    return server.run_python(f"import os, numba; os.chdir({str(folder)!r}); numba.config.reload_config()\n{program}")


@pytest.mark.skipif(not find_spec("numba"), reason="no Numba")
def test_numba_passes_over_a_protected_place_for_its_cache(tmp_path):
    program = f"{PROTECTED}\nfrom soterion.forecast.compiled import play\nprint(play.stats.cache_path)"
    assert str(tmp_path) in run_with_numba(program.removeprefix(PROTECTED), tmp_path, NUMBA_CACHE_DIR=str(tmp_path))
    assert str(tmp_path) not in run_with_numba(program, tmp_path, NUMBA_CACHE_DIR=str(tmp_path))


@pytest.mark.skipif(not find_spec("numba"), reason="no Numba")
def test_loading_numba_leaves_tempfile_as_it_was(tmp_path):
    program = "import tempfile; tempfile.TMP_MAX = 12345; import soterion.forecast.compiled; print(tempfile.TMP_MAX)"
    assert run_with_numba(program, tmp_path, NUMBA_CACHE_DIR=str(tmp_path)) == "12345\n"


COMPILER = """
import subprocess
from soterion.forecast import compiled
print(compiled._hash_sources())
# The compiler's own command, with a module that is quick to run and that imports `random`, as Numba does.
start = subprocess.Popen
subprocess.Popen = lambda command, **options: start([*command[:-1], "tempfile"], **options)
print(compiled._start_compiler().wait())
"""


@pytest.mark.skipif(not find_spec("numba"), reason="no Numba")
def test_the_compiler_runs_no_file_in_the_current_folder_and_stamps_its_processor(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit(7)")
    here, elsewhere = (
        run_with_numba(COMPILER, tmp_path, **processor).split() for processor in ({}, {"NUMBA_CPU_NAME": "generic"})
    )
    assert (here[1], here[0] == elsewhere[0]) == ("0", False)


@pytest.mark.parametrize(("chosen", "shown"), [("", "Zoë"), ("ascii", "Zo?")])
def test_piped_output_is_utf_8_unless_another_encoding_is_chosen(chosen, shown):
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": chosen}
    program = f"import sys; sys.argv += {['roll', '1d6', 'Zoë']!a}; {SOTERION[-1]}"  # the locale could not pass it
    done = run(sys.executable, "-c", program, env=os.environ | ascii_locale)
    assert shown in done.stdout


def test_without_typst_and_numba_only_the_pdfs_are_missing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path, prelude=WITHOUT_TYPST_OR_NUMBA, fresh=True) as server:
        assert server.printed.startswith("1 True\n")
        table = Table.existing(server, server.answer("table", "create", "--sample-fight"))
        narrator = table.browser()
        for page in ("reference.pdf", "sheet.pdf?blank=true", "evening.pdf?number=1"):
            answer = narrator.get(f"/tables/{table.id}/{page}")
            assert (answer.status_code, "need the typst package" in answer.text) == (409, True)
        assert "The party wins" in narrator.get(f"/tables/{table.id}/forecast/results").text


@pytest.mark.parametrize(
    ("system", "machine", "python", "wanted"),
    [
        ("linux", "x86_64", "3.11", ["numba>=0.61", "typst>=0.14"]),
        ("win32", "AMD64", "3.14", ["numba>=0.61", "typst>=0.14"]),
        ("win32", "ARM64", "3.13", []),
        ("win32", "ARM64", "3.14", ["numba>=0.61"]),
        ("win32", "ARM64", "3.15", []),
        ("darwin", "arm64", "3.14", ["numba>=0.61", "typst>=0.14"]),
        ("darwin", "x86_64", "3.13", ["numba<0.63,>=0.61", "typst>=0.14"]),
        ("darwin", "x86_64", "3.14", ["typst>=0.14"]),
    ],
)
def test_numba_and_typst_are_asked_for_only_where_they_have_wheels(system, machine, python, wanted):
    listed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
    here = {"sys_platform": system, "platform_machine": machine, "python_version": python}
    needed = [each for each in listed if each.name in ("numba", "typst") and each.marker.evaluate(here)]
    assert [f"{each.name}{each.specifier}" for each in needed] == wanted


def test_sqlite_is_told_to_flush_a_macs_drive(tmp_path):
    code = "from django.db import connection; print(*connection.cursor().execute('PRAGMA fullfsync').fetchone())"
    assert Server(tmp_path).run_in_django(code) == "1\n"
