"""Servers that are quick to start, being forked from a process that has the code and never opens the database."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module


def breed():
    """A line of input starts a server, and the next one kills it."""
    import django

    from soterion.cli import main

    os.environ["DJANGO_SETTINGS_MODULE"] = "soterion.web.settings"
    django.setup()
    for module in ("cli.serve", "web.server.data_folder", "web.server.run", "web.maps.views", "web.asgi"):
        import_module(f"soterion.{module}")
    import_module("uvicorn.protocols.http.auto")
    import_module("PIL.Image").init()
    assert import_module("django.db").connection.connection is None
    while sys.stdin.readline():
        if not (server := os.fork()):
            try:
                main()
            finally:
                print("Ended by itself", flush=True)
                os._exit(1)
        sys.stdin.readline()
        os.kill(server, signal.SIGKILL)
        print("Ended by", os.waitstatus_to_exitcode(os.waitpid(server, 0)[1]), flush=True)


class Nursery:
    def __init__(self, process):
        self.process = process

    def _ask(self, awaited):
        print(file=self.process.stdin, flush=True)
        line = next(line for line in self.process.stdout if "Ctrl-C" in line or "Ended by" in line)
        assert awaited in line

    def start(self):
        self._ask("Ctrl-C")

    def kill(self):
        self._ask(f"Ended by {-signal.SIGKILL}")


@contextmanager
def quick_to_start(server):
    """Gives what to start and kill in its place. Its data folder must have been opened before."""
    if server.flags or sys.platform != "linux":  # workers are never forked, and only Linux forks safely
        yield server
        return
    command = [sys.executable, __file__, "serve", "--port", str(server.port), "--no-browser"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=server.env) as process:
        yield Nursery(process)


if __name__ == "__main__":
    breed()
