"""Listening, and serving."""

import ctypes
import os
import platform
import re
import socket
from contextlib import suppress
from threading import Thread
from typing import Any

import uvicorn

from soterion.errors import BadInput

_APPLICATION = "soterion.web.asgi:application"
_M_ARENA_MAX = -8  # from malloc.h
# Open streams would otherwise keep the server from stopping.
_OPTIONS: dict[str, Any] = {
    "log_level": "error",
    "lifespan": "off",
    "ws": "none",
    "timeout_graceful_shutdown": 1,
    "timeout_keep_alive": 75,
}


def check_site(url: str) -> str:
    """The address at which an HTTPS proxy shows this server."""
    site = url.strip().lower().removesuffix("/")
    if not re.fullmatch(r"https://[a-z0-9.-]+(:[0-9]{1,5})?", site):
        raise BadInput(f"--url: {url[:80]!r} should be an address such as https://soterion.example.org, with no path")
    return site.removesuffix(":443")


def listen(port: int, *, lan: bool) -> socket.socket:
    """Taking the port first means that a link is never printed for a server that cannot start."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        raise BadInput(f"--port {port}: {os.strerror(error.errno or 0)}; choose another") from None
    # Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _share_one_heap() -> None:
    """Otherwise glibc gives each thread a heap of its own, and what one has freed is of no use to the others."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        os.environ["MALLOC_ARENA_MAX"] = "1"  # for the workers, which read it as they start
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def run(listener: socket.socket, addresses: list[str], workers: int) -> None:
    from soterion.web.storage import backups

    os.environ["SOTERION_ADDRESSES"] = " ".join(addresses)
    _share_one_heap()
    Thread(target=backups.on_schedule, daemon=True).start()
    with suppress(KeyboardInterrupt):
        if workers > 1:
            uvicorn.run(_APPLICATION, fd=listener.fileno(), workers=workers, **_OPTIONS)
        else:
            uvicorn.Server(uvicorn.Config(_APPLICATION, **_OPTIONS)).run([listener])
