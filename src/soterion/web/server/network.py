"""The addresses at which other devices can reach this computer."""

from ipaddress import ip_address

import ifaddr


def lan_addresses(port: int) -> list[str]:
    """Where phones can reach this machine, likeliest first: home networks before those of containers and VPNs."""
    own = [ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    usable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return [f"http://{each}:{port}" for each in usable]
