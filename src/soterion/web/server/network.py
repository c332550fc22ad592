"""The addresses at which other devices can reach this computer. They are read from its adapters: nothing is sent."""

import os
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
from django.http import HttpRequest

from soterion.web.server.listening import find_running
from soterion.web.server.tunnel import TUNNEL

# The lowest rank is tried first: home routers' ranges come first, and VirtualBox's own last.
_RANGES = {IPv4Network("192.168.56.0/24"): 3, IPv4Network("192.168.0.0/16"): 0, IPv4Network("10.0.0.0/8"): 1}


@dataclass(frozen=True)
class Address:
    url: str
    label: str = ""
    """A name that the Narrator will recognize, such as the network adapter's."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


def _rank(address: ifaddr.IP) -> tuple[bool, int, str]:
    """Rank an address by how likely phones are to reach it, the likeliest lowest.

    A computer is the gateway (x.x.x.1) of its virtual machines and containers, and a VPN often gives it a lone address.
    """
    ip = IPv4Address(address.ip)
    looks_virtual = ip.packed[-1] == 1 or address.network_prefix == 32
    return looks_virtual, next((rank for network, rank in _RANGES.items() if ip in network), 2), address.nice_name


def list_lan_addresses(port: int) -> list[Address]:
    """Return the addresses at which phones may reach this computer, likeliest first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:  # as while an adapter is being removed
        return []
    own = sorted((each for adapter in adapters for each in adapter.ips if each.is_IPv4), key=_rank)
    return [
        Address(f"http://{ip}:{port}", each.nice_name)
        for each in own
        if not ((ip := IPv4Address(each.ip)).is_loopback or ip.is_link_local or ip.is_unspecified)
    ]


def find_lan_port() -> int | None:
    """Return the port that is open to the network now, or None if phones cannot connect directly."""
    if (server := find_running()) and not os.environ.get("SOTERION_URL"):
        return server.port if server.lan else None
    return int(port) if (port := os.environ.get("SOTERION_LAN_PORT")) else None


def addresses() -> tuple[Address, ...]:
    """Return every address that the players' join link can use just now, best first."""
    port = find_lan_port()
    return (
        *map(Address, os.environ.get("SOTERION_ADDRESSES", "").split()),
        *(list_lan_addresses(port) if port else ()),
    )


def came_through_tunnel(request: HttpRequest) -> bool:
    """Return whether a request came through the tunnel. Some send no X-Forwarded-Proto, so the host name counts too."""
    address = TUNNEL.status.address
    hosts = (request.headers.get("Host"), request.headers.get("X-Forwarded-Host"))
    return bool(address) and (request.is_secure() or urlsplit(address).netloc in hosts)
