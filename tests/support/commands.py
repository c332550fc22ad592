"""Running `soterion` commands without starting an interpreter for each."""

import os
import subprocess
from contextlib import suppress
from functools import cache
from pathlib import Path
from traceback import format_exception

import typer.testing
from typer.testing import CliRunner

from soterion.cli import app
from tests.support.processes import PROCESSES, set_environment

# Typer would build every command again from its signature, for each one that is run.
typer.testing._get_command = cache(typer.testing._get_command)


def _answer_commands(pipe, env):
    set_environment(env)
    with suppress(EOFError):
        while True:
            words, cwd, typed = pipe.recv()
            os.chdir(cwd)
            done = CliRunner().invoke(app, words, input=typed)
            crash = "" if isinstance(done.exception, SystemExit | None) else "".join(format_exception(done.exception))
            pipe.send((crash, done.exit_code, done.stdout, done.stderr))


class CommandRunner:
    """A process that runs one command after another on the same data folder."""

    def __init__(self, env):
        self.pipe, theirs = PROCESSES.Pipe()
        self.process = PROCESSES.Process(target=_answer_commands, args=(theirs, env), daemon=True)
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
