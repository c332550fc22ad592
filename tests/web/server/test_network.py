"""Which address the players' code is made with."""

import ifaddr
import pytest
from playwright.sync_api import expect

from soterion.web.server.network import lan_addresses
from tests.support.accessibility import check_accessibility
from tests.support.adapters import mock_adapters
from tests.support.browser import sit
from tests.support.lost_replies import SCENE
from tests.support.servers import Server, Table

# On Windows, as the description and the name that the user sees.
REAL = [
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"),
    ("Qualcomm Atheros QCA9377 Wireless Network Adapter", "WLAN"),
    ("Realtek PCIe GbE Family Controller", "以太网"),
    ("Intel(R) Ethernet Connection I219-V", "Ethernet 2"),
    *((name, name) for name in ("en0", "en7", "wlan0", "wlp3s0", "eth0", "enp0s31f6", "br0", "usb0")),
]
VIRTUAL = [
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 3"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2"),
    ("TAP-Windows Adapter V9", "Ethernet 4"),
    ("WireGuard Tunnel", "home"),
    ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter for Windows x64", "Ethernet 5"),
    ("ZeroTier Virtual Port", "ZeroTier One"),
    *((name, name) for name in ("bridge100", "utun3", "vmnet8", "vnic0", "ipsec0", "ppp0", "feth123", "vboxnet0")),
    *((name, name) for name in ("docker0", "br-0a1b2c", "virbr0", "lxdbr0", "tun0", "wg0", "tailscale0", "ztabc")),
]


@pytest.fixture
def ranked(monkeypatch):
    def hosts(*listed):
        adapters = [ifaddr.Adapter("id", what, [ifaddr.IP(ip, 24, name)]) for (what, name), ip in listed]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return [each.host for each in lan_addresses(8338)]

    return hosts


def test_a_real_adapter_comes_before_a_virtual_one_whatever_their_addresses(ranked):
    for real in REAL:
        for virtual in VIRTUAL:
            assert ranked((virtual, "192.168.1.1"), (real, "172.20.10.2"))[0] == "172.20.10.2", (real, virtual)


def test_wi_fi_comes_first_then_home_ranges_and_what_no_phone_can_reach_is_left_out(ranked):
    ips = {"en2": "192.168.56.1", "en1": "10.0.0.5", "en3": "192.168.1.5", "wlan0": "172.16.0.5"}
    ips |= {"lo": "127.0.0.1", "en4": "169.254.1.1", "en5": ("fe80::1", 0, 1), "en6": "0.0.0.0"}
    found = ranked(*(((name, name), ip) for name, ip in ips.items()))
    assert found == ["172.16.0.5", "192.168.1.5", "10.0.0.5", "192.168.56.1"]


def test_the_code_follows_the_network_and_the_narrator_can_pick_another_address(tmp_path, new_page):
    server = Server(tmp_path / "tables", "--lan")
    change = mock_adapters(server, tmp_path)
    with server:
        narrator = sit(new_page, Table(server, SCENE))
        page, link = narrator.page, narrator.page.locator("#join-link")
        page.get_by_role("link", name="Seats").click()
        expect(page.locator(".warning")).to_contain_text("on no network")
        change(docker0="192.0.2.1", wlan0="198.51.100.7")
        expect(link).to_contain_text(f"http://198.51.100.7:{server.port}/join/", timeout=15_000)
        page.get_by_role("link", name="docker0, virtual").click()
        expect(link).to_contain_text("192.0.2.1")
        check_accessibility(narrator)
        change(wlan0="203.0.113.9")
        expect(link).to_contain_text("203.0.113.9", timeout=15_000)
