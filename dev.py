"""Sets Soterion up in .venv, then runs it or its checks.

python3 dev.py demo [ARGUMENTS FOR soterion serve]
python3 dev.py run [ARGUMENTS FOR soterion]
python3 dev.py test [--quick] [ARGUMENTS FOR pytest]
python3 dev.py package [--quick]

`package` builds the Windows installer in dist/. It needs micromamba, uv and makensis.
`test --quick` runs ruff and the tests that need no server, browser, forecast or long random run.
`check` and `pytest` are the two halves of `test`, and each can be run alone.

On Windows, type py for python3.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCE = ROOT / "src"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
COMPILE = "python -m soterion.forecast.compiled"
# The longest come first. Collecting the tests once leaves their bytecode for all of pytest's workers.
CHECKS = [COMPILE, "mypy", "pytest --collect-only -qq", "python -m tools.formatting --check"]
CHECKS += ["mkdocs build --strict --quiet", "lint-imports", "ruff check"]


def run(*command):
    return subprocess.call([str(word) for word in command], cwd=ROOT)


def require(advice, *command):
    if run(*command):
        sys.exit(advice)


def point_at_source():
    """Put src on Python's path, since iCloud hides the editable install's .pth file and Python then skips it."""
    if str(SOURCE) not in (paths := os.environ.get("PYTHONPATH", "")).split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(SOURCE), paths]))


def report(progress):
    print(progress, file=sys.stderr, flush=True)


def run_pip(*arguments):
    """Run pip, and report its progress in a line for each package. Its errors are shown as they are."""
    command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary", *arguments]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, errors="replace") as pip:
        for line in pip.stdout:
            if fetched := re.match(r"Collecting ([\w.-]+)", line):
                report(f"  {fetched[1]}")
            elif line.startswith("Installing collected packages"):
                report("Step 3 of 3: unpacking, which can take a minute")
    if pip.returncode:
        sys.exit("Could not install Soterion; pip says why above. Setting up needs the internet.")


@contextmanager
def lock_set_up():
    """Make a second double click wait for the first one's set-up. Windows has the installer for double clicks."""
    with Path(__file__).open("rb") as file:
        if os.name != "nt":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                report("Waiting for the set-up in another window to finish")
                fcntl.flock(file, fcntl.LOCK_EX)
            except OSError:
                pass  # some network drives have no locks
        yield


def install_with_pip(target, has_venv):
    report("Setting Soterion up. This is done once, and needs the internet.\nStep 1 of 3: making the folder .venv")
    if not has_venv:
        advice = "Could not make .venv. On Debian or Ubuntu, install python3-venv first."
        require(advice, sys.executable, "-m", "venv", VENV)
    report("Step 2 of 3: fetching what Soterion needs")
    run_pip("--editable", target)


def install_for_tests(target, has_venv):
    """Use uv if it is there, since it takes a seventh of pip's time."""
    if not (uv := shutil.which("uv")):
        return install_with_pip(target, has_venv)
    advice = "Could not install Soterion; uv says why above."
    if not has_venv:
        require(advice, uv, "venv", "--quiet", "--seed", "--allow-existing", "--python", sys.executable, VENV)
    return require(advice, uv, "pip", "install", "--quiet", "--python", PYTHON, "--editable", target)


def install(target, installer=install_with_pip):
    """Install "." or ".[dev]", unless that was done for this very pyproject.toml."""
    point_at_source()
    stamp = VENV / "installed.txt"
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    with lock_set_up():
        has_venv = PYTHON.exists() and shutil.which("pip", path=str(BIN))
        if has_venv and stamp.exists() and stamp.read_text() in (f"{digest} {target}", f"{digest} .[dev]"):
            return
        installer(target, has_venv)
        stamp.write_text(f"{digest} {target}")


def soterion(arguments):
    install(".")
    command = [str(BIN / "soterion"), *arguments]
    if os.name != "nt":
        # The command's first line names Python by its whole path, which is wrong once the folder has been moved.
        os.execv(PYTHON, [PYTHON, *command])
    # Windows cannot replace a process. Ctrl-C reaches the server too, so wait while it closes.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def demo(arguments):
    return soterion(["serve", *arguments])


def package(arguments):
    return run(sys.executable, ROOT / "tools/installer/build.py", *arguments)


def set_up_for_tests():
    # uv writes no bytecode, so Python does when it first imports a module.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    install(".[dev]", install_for_tests)
    os.environ["PATH"] = os.pathsep.join([str(BIN), os.environ.get("PATH", os.defpath)])


def run_check(check):
    """Run a check and return whether it passed. If it did not, print its output in one piece."""
    tool, *options = check.split()
    done = subprocess.run([BIN / tool, *options], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    outcome = f"failed\n{done.stdout.decode(errors='replace')}" if done.returncode else "ok"
    print(f"== {check}: {outcome}", flush=True)
    return not done.returncode


def check(arguments):
    set_up_for_tests()
    checks = ["ruff check"] if "--quick" in arguments else CHECKS
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        failed = [each for each, passed in zip(checks, pool.map(run_check, checks), strict=True) if not passed]
    return f"Failed: {', '.join(failed)}" if failed else 0


def find_chromium():
    chromium = os.environ.get("SOTERION_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium:
        os.environ["SOTERION_CHROMIUM"] = chromium
    else:
        advice = "Could not fetch Chromium. Install it, then put it on PATH or name it in SOTERION_CHROMIUM."
        require(advice, BIN / "playwright", "install", "chromium")


def pytest(arguments):
    set_up_for_tests()
    quick = "--quick" in arguments
    if not quick:
        find_chromium()
        run(PYTHON, *COMPILE.split()[1:])
    # It takes four workers to keep two cores busy, since many tests wait for a browser or a server.
    # They take whole files, in the order that tests/conftest.py gives.
    workers = ("-n", 2 if quick else 4, "--dist", "loadfile", "--no-loadscope-reorder")
    status = run(BIN / "pytest", *workers, "-ra", *arguments)
    if not (quick or os.environ.get("SOTERION_TEST_POSTGRES")):
        print("Skipped the storage and concurrency tests on PostgreSQL. .ci/run starts one and runs them too.")
    return "Failed: pytest" if status else 0


def test(arguments):
    return "\n".join(filter(None, [check(arguments), pytest(arguments)])) or 0


def main():
    if sys.version_info < OLDEST_PYTHON:
        return "Soterion needs Python 3.11 or later."
    commands = {"demo": demo, "run": soterion, "test": test, "check": check, "pytest": pytest, "package": package}
    command = commands.get("".join(sys.argv[1:2]))
    if command is None:
        print(__doc__)
        return 0 if sys.argv[1:] in (["-h"], ["--help"]) else 2
    try:
        return command(sys.argv[2:])
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
