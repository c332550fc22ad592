"""Python processes that start in milliseconds, by forking from one that has loaded Soterion already."""

import atexit
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

CAN_FORK = sys.platform == "linux"
PROCESSES = multiprocessing.get_context("forkserver" if CAN_FORK else "spawn")
if CAN_FORK:
    PROCESSES.set_forkserver_preload(["pytest", "tests.support.commands", "tests.support.preloaded"])


def set_environment(env):
    os.environ.clear()
    os.environ.update(env)


def _run_program(program, arguments, env, stdout, stderr):
    set_environment(env)
    for number, passed in ((1, stdout), (2, stderr)):
        os.dup2(passed.fileno(), number)
        passed.close()
    sys.stdout, sys.stderr = (os.fdopen(number, "w", 1, "utf-8", closefd=False) for number in (1, 2))
    sys.argv = ["-c", *arguments]
    atexit._clear()  # those of the process that this was forked from
    try:
        exec(program, {"__name__": "__main__"})
    finally:
        # An interpreter ends this way, and multiprocessing does not.
        threading._shutdown()
        atexit._run_exitfuncs()


class Fork:
    """Runs `python -c program` in a fork, and offers the part of `subprocess.Popen` that the tests use."""

    def __init__(self, program, arguments, env):
        reading, writing = os.pipe()
        # The present stderr is passed on, so that pytest shows it with the test that is running.
        with Connection(writing) as stdout, Connection(os.dup(2)) as stderr:
            self.process = PROCESSES.Process(target=_run_program, args=(program, arguments, env, stdout, stderr))
            self.process.start()
        self.pid, self.stdout = self.process.pid, os.fdopen(reading, encoding="utf-8")

    @property
    def returncode(self):
        return self.process.exitcode

    def send_signal(self, number):
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def communicate(self, timeout=None):
        """Wait for its end, and return what it printed, which has to fit in a pipe."""
        self.process.join(timeout)
        if self.returncode is None:
            self.process.kill()
            raise TimeoutError(f"process {self.pid} did not end")
        with self.stdout:
            return self.stdout.read(), None


def start_python(program, *arguments, env):
    """Start a program, in a fork where that is safe. Its output can be read from `stdout`."""
    if CAN_FORK:
        return Fork(program, arguments, env)
    return subprocess.Popen([sys.executable, "-c", program, *arguments], stdout=subprocess.PIPE, text=True, env=env)
