"""The addresses at which other devices can reach this computer. They are read from its adapters: nothing is sent."""

import os
import re
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from time import monotonic
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

_KEPT_SECONDS = 2  # Windows is slow to list its adapters


class Kind(IntEnum):
    """Of an adapter. Phones are likeliest to reach the first."""

    WI_FI = 0
    ETHERNET = 1
    UNKNOWN = 2
    VIRTUAL = 3


# Each has macOS's and Linux's prefixes, then words from Windows's descriptions. A virtual adapter often calls itself
# Ethernet or Wi-Fi too, so it is looked for first.
_NAMES = {
    Kind.VIRTUAL: (
        r"^(br-|bridge\d|veth|virbr|vboxnet|vmnet|vmenet|vnic|lx[cd]|incus|podman|cni|flannel|u?tun|tap|wg|zt|feth"
        r"|ppp|ipsec|gpd|cscotun|proton|dummy|lo\b)"
        r"|virtual|vmware|hyper-v|\bwsl\b|docker|parallels|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
        r"|nordlynx|mullvad|anyconnect|pangp|fortinet|juniper|cloudflare|loopback|bluetooth"
    ),
    Kind.WI_FI: r"^wl|wi-?fi|wireless|wlan|802\.11",
    Kind.ETHERNET: r"^(en|eth)|ethernet|\bgbe\b",
}
# Among adapters of one kind: VirtualBox's own range comes last, and those of home routers first.
_RANGES = {IPv4Network("192.168.56.0/24"): 3, IPv4Network("192.168.0.0/16"): 0, IPv4Network("10.0.0.0/8"): 1}


@dataclass(frozen=True)
class Address:
    url: str
    label: str = ""
    """What the Narrator knows it by, such as its adapter's name."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


def _kind(*names: str) -> Kind:
    found = (kind for kind, words in _NAMES.items() if any(re.search(words, name.lower()) for name in names))
    return next(found, Kind.UNKNOWN)


def _range_rank(ip: IPv4Address) -> int:
    return next((rank for network, rank in _RANGES.items() if ip in network), 2)


def lan_addresses(port: int) -> list[Address]:
    """Where phones can reach this machine, likeliest first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:  # as while an adapter is being removed
        return []
    # On Windows the adapter has the maker's description, and its address the name that the user sees.
    own = [
        (_kind(adapter.nice_name, each.nice_name), IPv4Address(each.ip), each.nice_name)
        for adapter in adapters
        for each in adapter.ips
        if isinstance(each.ip, str)
    ]
    return [
        Address(f"http://{ip}:{port}", f"{name}, virtual" if kind is Kind.VIRTUAL else name)
        for kind, ip, name in sorted(own, key=lambda each: (each[0], _range_rank(each[1]), each[2]))
        if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]


@lru_cache(maxsize=1)
def _lan_addresses_during(_period: float, port: int) -> tuple[Address, ...]:
    return tuple(lan_addresses(port))


def lan_port() -> int | None:
    """Where `serve --lan` listens, unless a proxy is the only way in."""
    return int(port) if (port := os.environ.get("SOTERION_LAN_PORT")) else None


def addresses() -> tuple[Address, ...]:
    """All that links can be made with now, best first."""
    port = lan_port()
    return (
        *map(Address, os.environ.get("SOTERION_ADDRESSES", "").split()),
        *(_lan_addresses_during(monotonic() // _KEPT_SECONDS, port) if port else ()),
        *([Address(settings.TUNNEL, "the tunnel")] if settings.TUNNEL else []),
    )
