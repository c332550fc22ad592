"""The launchers and the installer's start, with stand-ins for the programs that they run."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

ROOT = Path(__file__).parents[1]
MACOS, LINUX = "Start on macOS.command", "Start on Linux.sh"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Mac's launcher would find its real Python")


@pytest.fixture
def download(tmp_path):
    """A download whose dev.py only says how it was run, and whose `bin` has no Python yet."""
    folder = tmp_path / "José's games"
    for name in ("tools", "bin"):
        (folder / name).mkdir(parents=True)
    for name in (MACOS, LINUX, "tools/start.sh"):
        shutil.copy(ROOT / name, folder / name)
    for name in ("sh", "dirname", "uname", "mktemp", "cat", "rm"):
        (folder / "bin" / name).symlink_to(shutil.which(name))
    (folder / "dev.py").write_text("import sys; print('ran', *sys.argv[1:])")
    return folder


def add_program(download, name, script):
    (download / "bin" / name).write_text(f"#!/bin/sh\n{script}")
    (download / "bin" / name).chmod(0o700)


def launch(download, launcher, **variables):
    env = {"PATH": str(download / "bin"), "TMPDIR": str(download), **variables}
    return subprocess.run([download / launcher], env=env, cwd="/", input="", capture_output=True, text=True, timeout=60)


@pytest.mark.parametrize("launcher", [MACOS, LINUX])
def test_a_launcher_says_what_to_install_until_a_python_is_new_enough(download, launcher):
    done = launch(download, launcher)
    assert (done.returncode, "3.11 or later, and this computer has no Python.\nInstall" in done.stderr) == (1, True)
    add_program(download, "python3", '[ "$1" = --version ] && echo Python 3.9.6')
    assert "this computer has Python 3.9.6." in launch(download, launcher).stderr
    (download / "bin/python3.12").symlink_to(sys.executable)
    done = launch(download, launcher)
    assert (done.returncode, done.stdout) == (0, "ran demo\n")


def test_on_a_linux_desktop_a_failure_is_shown_in_a_terminal_or_else_as_a_file(download):
    add_program(download, "xdg-open", 'echo opened; cat "$1"')
    assert launch(download, LINUX, DISPLAY="a stand-in").stdout.startswith("opened\n\nSoterion needs Python")
    add_program(download, "konsole", 'echo terminal "$1"; shift; "$@" 2>&1')
    assert launch(download, LINUX, DISPLAY="a stand-in").stdout.startswith("terminal -e\n\nSoterion needs Python")


def test_packaging_names_the_programs_that_it_lacks(download):
    add_program(download, "uv", "")
    command = [sys.executable, ROOT / "dev.py", "package"]
    done = subprocess.run(command, env={"PATH": str(download / "bin")}, capture_output=True, text=True)
    named = [line.split()[0] for line in done.stderr.splitlines()[1:]]
    assert (done.returncode, named) == (1, ["micromamba", "makensis"])


def refuse():
    print("The Narrator's link")
    print("Port 8338 is in use", file=sys.stderr)
    sys.exit(2)


@pytest.mark.parametrize(("main", "shown"), [(refuse, "Port 8338 is in use"), (lambda: 1 / 0, "ZeroDivisionError")])
def test_with_no_console_a_failure_is_shown_in_a_box_and_kept(main, shown, tmp_path):
    start, windows = runpy.run_path(str(ROOT / "tools/installer/start.py"))["start"], Mock()
    with (
        patch.dict(os.environ, SOTERION_DATA=str(tmp_path)),
        patch.multiple(sys, stdout=None, stderr=None, argv=["start.py"]),
        patch("ctypes.windll", windows, create=True),
        patch("soterion.cli.main", main),
    ):
        assert start() != 0
    box, kept = windows.user32.MessageBoxW.call_args.args[1], (tmp_path / "errors.txt").read_text()
    assert (shown in box, shown in kept, "Narrator's link" in kept) == (True, True, False)
