"""Opening a data folder, and serving it."""

import os
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import django
import ifaddr
import uvicorn
from django.core.management import call_command
from platformdirs import user_data_path

from soterion.documents import replace_file
from soterion.errors import BadInput


def open_folder(folder: Path | None) -> Path:
    """Set Django up on a data folder, making it and bringing its database up to date as needed."""
    folder = (folder or user_data_path("soterion", appauthor=False)).resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot hold tables: {error.strerror}") from None
    if not (folder / "secret").exists():
        replace_file(folder / "secret", secrets.token_urlsafe(48).encode())
    os.environ.update(SOTERION_DATA=str(folder), DJANGO_SETTINGS_MODULE="soterion.web.settings")
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)
    return folder


def narrator_link(port: int) -> str:
    from soterion.web import keys

    return f"http://127.0.0.1:{port}/narrator/{keys.issue_host_key()}"


def lan_addresses(port: int) -> list[str]:
    """Where phones can reach this machine, likeliest first: home networks before those of containers and VPNs."""
    own = [ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return [f"http://{each}:{port}" for each in usable]


def listen(port: int, *, lan: bool) -> socket.socket:
    """Taking the port first means that a link is never printed for a server that cannot start."""
    try:
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=1024)
    except OSError as error:
        raise BadInput(f"--port {port}: {os.strerror(error.errno or 0)}; choose another") from None
    # Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(listener: socket.socket, addresses: list[str]) -> None:
    os.environ["SOTERION_ADDRESSES"] = " ".join(addresses)
    config = uvicorn.Config(
        "soterion.web.asgi:application", log_level="error", lifespan="off", timeout_graceful_shutdown=1
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
