"""Running `soterion` commands in a process of their own, without loading the engine for each."""

import multiprocessing
import os
import subprocess
from contextlib import suppress
from pathlib import Path
from traceback import format_exception

from typer.testing import CliRunner

from soterion.cli import app

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    # Nothing here may set Django up, since each clerk does so on its own folder.
    PROCESSES.set_forkserver_preload(
        [
            __name__,
            "pytest",
            "soterion.cli.breakdowns",
            "soterion.formats.files.scene",
            "soterion.web.server.data_folder",
        ]
    )
else:
    PROCESSES = multiprocessing.get_context("spawn")


def work(pipe, env):
    os.environ.clear()
    os.environ.update(env)
    with suppress(EOFError):
        while True:
            words, cwd, typed = pipe.recv()
            os.chdir(cwd)
            done = CliRunner().invoke(app, words, input=typed)
            crash = "" if isinstance(done.exception, SystemExit | None) else "".join(format_exception(done.exception))
            pipe.send((crash, done.exit_code, done.stdout, done.stderr))


class Clerk:
    """Runs one command after another on the same tables, and remembers what a process would."""

    def __init__(self, env):
        self.pipe, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=work, args=(theirs, env), daemon=True)
        with theirs:
            self.process.start()

    def run(self, *words, cwd=None, typed=None):
        self.pipe.send(([*map(str, words)], cwd or Path.cwd(), typed))
        assert self.pipe.poll(120), words
        crash, *answer = self.pipe.recv()
        if crash:
            raise RuntimeError(crash)
        return subprocess.CompletedProcess(words, *answer)

    def close(self):
        self.pipe.close()
        self.process.join(30)
