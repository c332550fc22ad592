"""Opening the port and running Uvicorn, with the backups and upkeep beside it."""

import asyncio
import atexit
import errno
import os
import re
import signal
import socket
import sys
from contextlib import suppress
from threading import Thread
from typing import Any, ClassVar

import uvicorn

from soterion import limits
from soterion.errors import BadInput
from soterion.web.server.listening import Server

WINDOWS = sys.platform == "win32"
_APPLICATION = "soterion.web.asgi:application"
# Callers are told apart by X-Forwarded-For, which is believed from a proxy on this computer or its own network.
_PROXIES = "127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"
# Open streams would otherwise keep the server from stopping.
_OPTIONS: dict[str, Any] = {
    "log_level": "error",
    "lifespan": "off",
    "ws": "none",
    "timeout_graceful_shutdown": 1,
    "timeout_keep_alive": 75,
}


def check_site(url: str, flag: str = "--url") -> str:
    """Return the normalized address of an HTTPS proxy or tunnel, or raise `BadInput`."""
    site = url.strip().lower().removesuffix("/")
    if not re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]{1,5})?", site):
        raise BadInput(f"{flag}: {url[:80]!r} should be an address such as https://soterion.example.org, with no path")
    return site.removesuffix(":443")


def listen(port: int, *, lan: bool) -> socket.socket:
    """Open the port. This comes first, so that no link is printed for a server that cannot start."""
    host, other = ("0.0.0.0", "127.0.0.1") if lan else ("127.0.0.1", "0.0.0.0")
    try:
        if sys.platform != "linux":  # elsewhere a server with --lan and one without could share the port
            with socket.socket() as probe:
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, not WINDOWS)  # as create_server does
                probe.bind((other, port))
        listener = socket.create_server((host, port), backlog=1024)
    except OSError as error:
        # os.strerror does not know Windows' numbers for sockets.
        said = str(error.strerror).partition(" (while")[0]
        cause = "is in use, perhaps by another Soterion" if error.errno == errno.EADDRINUSE else said
        raise BadInput(f"--port {port}: {cause}; choose another") from None
    # Without TCP_NODELAY, a response's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _LimitedListener(socket.socket):
    """Turns away the connections that Windows' `select` has no room for, since one too many would end the server."""

    _open: ClassVar[list[socket.socket]] = []  # shared, since connections outlive a listener that is replaced

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(fileno=listener.detach())

    def accept(self) -> tuple[socket.socket, Any]:
        """Raise `ConnectionAbortedError`, which asyncio ignores, for a connection that is gone or one too many."""
        try:
            connection, address = super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from None
            raise
        self._open[:] = [each for each in self._open if each.fileno() != -1]
        if len(self._open) >= limits.CONNECTIONS_ON_WINDOWS:
            connection.close()
            raise ConnectionAbortedError
        self._open.append(connection)
        return connection, address


def _serve_on_windows(listener: socket.socket) -> None:
    """Serve on the selector loop. The default one stops listening if a caller hangs up early (python/cpython#93821)."""
    config = uvicorn.Config(_APPLICATION, workers=1, **_OPTIONS)
    server = Server(config, lambda port, lan: _LimitedListener(listen(port, lan=lan)))
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([_LimitedListener(listener)]))


def _exit_cleanly_on_signals() -> None:
    """Turn signals into `KeyboardInterrupt`. Uvicorn raises SIGTERM again, which would skip the last checkpoint."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The terminal was closed, or on Windows Ctrl-Break was pressed. Under nohup the signal stays ignored.
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)
    elif signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def run(listener: socket.socket, addresses: list[str], workers: int, host_key: str) -> None:
    from soterion.web.server import backups, upkeep
    from soterion.web.storage import database_file

    os.environ["SOTERION_ADDRESSES"] = " ".join(addresses)
    os.environ["SOTERION_WORKERS"] = str(1 if WINDOWS else workers)
    os.environ["PYTHONSAFEPATH"] = "1"  # or a starting worker would import a `random.py` in the current folder
    if os.environ.get("SOTERION_URL"):
        os.environ.setdefault("FORWARDED_ALLOW_IPS", _PROXIES)
    Thread(target=backups.on_schedule, daemon=True).start()
    Thread(target=upkeep.on_schedule, args=[host_key], daemon=True).start()
    Thread(target=database_file.checkpoint_on_schedule, daemon=True).start()
    atexit.register(database_file.checkpoint)  # by then, the requests' threads have finished
    with suppress(KeyboardInterrupt):
        _exit_cleanly_on_signals()
        if WINDOWS:
            _serve_on_windows(listener)
        elif workers > 1:
            uvicorn.run(_APPLICATION, fd=listener.fileno(), workers=workers, **_OPTIONS)
        else:
            config = uvicorn.Config(_APPLICATION, **_OPTIONS)
            Server(config, lambda port, lan: listen(port, lan=lan)).run([listener])
