"""The HTTPS tunnel for players who are far away: an address that the host gave, or one from `cloudflared`."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock, Thread, Timer

from soterion.errors import Refusal

PROGRAM = "cloudflared"
START_SECONDS = 45
# Not api.trycloudflare.com, which cloudflared mentions in its error messages.
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com(?![\w.-])")
_LOG_PREFIX = re.compile(r"^\S+Z (?:[A-Z]{3} )?")
_QUOTED_LENGTH = 300
_SUPERVISOR = [sys.executable, "-P", "-c", f"from {__name__} import _supervise; _supervise()"]
if sys.platform == "win32":
    _FLAGS = subprocess.CREATE_NO_WINDOW
else:
    _FLAGS = 0


@dataclass(frozen=True)
class Status:
    address: str = ""
    running: bool = False
    """Soterion has started `cloudflared`, which may have no address yet."""
    failure: str = ""
    last_words: str = ""
    """What `cloudflared` printed last before it failed."""


class Tunnel:
    def __init__(self) -> None:
        self.status = Status()
        self._child: subprocess.Popen[str] | None = None
        self._lock = Lock()

    def use(self, address: str) -> None:
        """Stop `cloudflared` if it runs, and take this address instead. With an empty one there is no tunnel."""
        with self._lock:
            self._end(Status(address))

    def start(self, port: int) -> None:
        """Start `cloudflared`, unless it runs already. Its address or its failure appears in `status` later."""
        program = shutil.which(PROGRAM)
        if not program:
            raise Refusal("The program cloudflared is not installed on this computer.")
        command = [*_SUPERVISOR, program, "tunnel", "--no-autoupdate", "--url", f"http://127.0.0.1:{port}"]
        with self._lock:
            if self._child:
                return
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                creationflags=_FLAGS,
            )
            self.status = Status(running=True)
            Thread(target=self._follow, args=[self._child], daemon=True).start()

    def _end(self, status: Status) -> None:
        if self._child and self._child.stdin:
            self._child.stdin.close()
        self._child, self.status = None, status

    def _give_up(self, child: "subprocess.Popen[str]") -> None:
        with self._lock:
            if child is self._child and not self.status.address:
                failure = f"The tunnel got no address in {START_SECONDS} seconds. Is this computer on the internet?"
                self._end(Status(failure=failure))

    def _follow(self, child: "subprocess.Popen[str]") -> None:
        """Read the output to its end, since a full pipe would stall the program."""
        assert child.stdout
        patience, last = Timer(START_SECONDS, self._give_up, [child]), ""
        patience.daemon = True
        patience.start()
        for line in child.stdout:
            last = _LOG_PREFIX.sub("", line).strip()[:_QUOTED_LENGTH] or last
            with self._lock:
                if child is self._child and not self.status.address and (found := _ADDRESS.search(line)):
                    self.status = Status(found[0], running=True)
        patience.cancel()
        with self._lock:
            if child is self._child:
                stopped = "The tunnel has stopped, and its link no longer works. A new tunnel has a new link."
                failed = "The tunnel did not start. Is this computer on the internet?"
                self._end(Status(failure=stopped if self.status.address else failed, last_words=last))
        child.stdout.close()
        child.wait()


TUNNEL = Tunnel()


def _supervise() -> None:
    """Run a program until this process's input closes. So even a server that is killed leaves no tunnel open."""
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, creationflags=_FLAGS)
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be run: {error.strerror}")

    def end_with_input() -> None:
        os.read(0, 1)
        program.kill()

    Thread(target=end_with_input, daemon=True).start()
    with suppress(KeyboardInterrupt):
        program.wait()
    program.kill()
