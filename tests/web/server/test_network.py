"""Which address the players' code is made with."""

import ifaddr
import pytest
from playwright.sync_api import expect

from soterion.web.server.network import list_lan_addresses
from tests.support.web.accessibility import check_accessibility
from tests.support.web.adapters import mock_adapters
from tests.support.web.browser import sit
from tests.support.web.lost_replies import SCENE
from tests.support.web.servers import Server, Table

REAL = ["192.168.1.23/24", "10.0.0.5/24", "172.20.10.2/28"]  # the last is from an iPhone's hotspot
# The defaults of Docker, WSL, libvirt, VirtualBox, VMware and macOS's bridge; then Tailscale and WireGuard.
VIRTUAL = ["172.17.0.1/16", "172.29.64.1/20", "192.168.122.1/24", "192.168.56.1/24", "192.168.159.1/24"]
VIRTUAL += ["192.168.64.1/24", "100.101.102.103/32", "10.2.0.2/32"]


@pytest.fixture
def ranked(monkeypatch):
    def hosts(*listed):
        ips = [ifaddr.IP(each.partition("/")[0], int(each.partition("/")[2]), "adapter") for each in listed]
        adapters = [ifaddr.Adapter("id", "adapter", [ifaddr.IP(("fe80::1", 0, 1), 64, "adapter"), *ips])]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return [each.host for each in list_lan_addresses(8338)]

    return hosts


def test_a_real_adapter_comes_before_a_virtual_one(ranked):
    for real in REAL:
        for virtual in VIRTUAL:
            assert ranked(virtual, real)[0] == real.partition("/")[0], (real, virtual)


def test_home_ranges_come_first_and_what_no_phone_can_reach_is_left_out(ranked):
    ips = ["192.168.56.7", "10.0.0.5", "192.168.1.5", "172.16.0.5", "127.0.0.1", "169.254.1.1", "0.0.0.0"]
    assert ranked(*(f"{ip}/24" for ip in ips)) == ["192.168.1.5", "10.0.0.5", "172.16.0.5", "192.168.56.7"]


def test_the_code_follows_the_network_and_the_narrator_can_pick_another_address(tmp_path, new_page):
    server = Server(tmp_path / "tables", "--lan")
    change = mock_adapters(server, tmp_path)
    with server:
        narrator = sit(new_page, Table(server, SCENE), at="seats")
        page, link = narrator.page, narrator.page.locator("#join-link")
        expect(page.locator(".warning")).to_contain_text("on no network")
        change(docker0="192.0.2.1", wlan0="198.51.100.7")
        expect(link).to_contain_text(f"http://198.51.100.7:{server.port}/join/", timeout=15_000)
        page.get_by_role("link", name="docker0").click()
        expect(link).to_contain_text("192.0.2.1")
        check_accessibility(narrator)
        change(wlan0="203.0.113.9")
        expect(link).to_contain_text("203.0.113.9", timeout=15_000)
