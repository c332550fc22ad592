"""The server of one process, whose port can be opened to the network and closed again while it runs."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from soterion.errors import BadInput, Refusal

LOOPBACK = "127.0.0.1"
_SETTLING_SECONDS = 0.05  # a connection that was just accepted is not listed at once
_running: list["Server"] = []


def find_running() -> "Server | None":
    """Return this process's server, or None with several workers, whose shared socket cannot be replaced."""
    return _running[0] if _running else None


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, open_port: Callable[[int, bool], socket.socket]) -> None:
        """`open_port` listens on a port, either on every adapter or on loopback alone."""
        super().__init__(config)
        self._open_port, self._switching = open_port, asyncio.Lock()
        self.port, self.lan = 0, False

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        assert sockets
        self._loop, (self._listener,) = asyncio.get_running_loop(), sockets
        host, self.port = self._listener.getsockname()
        self.lan = host != LOOPBACK
        _running[:] = [self]
        await super().startup(sockets)

    def set_lan(self, *, on: bool) -> None:
        """Start or stop listening on the network. Call it from a request's thread."""
        asyncio.run_coroutine_threadsafe(self._switch(on), self._loop).result()

    async def _switch(self, lan: bool) -> None:
        """Close the socket and open a new one, since Linux cannot have both on one port. Open connections survive."""
        async with self._switching:
            if lan == self.lan or self.should_exit:
                return
            for server in self.servers:
                server.close()
            self._listener.close()
            try:
                await self.startup([self._open_port(self.port, lan)])
            except BadInput:
                await self.startup([self._open_port(self.port, self.lan)])
                raise Refusal(
                    f"Another program is using port {self.port}, so nothing has changed. Close it, and try again."
                ) from None
            if not lan:
                await asyncio.sleep(_SETTLING_SECONDS)
                self._close_network_connections()

    def _close_network_connections(self) -> None:
        for connection in list(self.server_state.connections):
            own_end = connection.transport.get_extra_info("sockname")
            if not own_end or own_end[0] != LOOPBACK:
                connection.transport.abort()
