"""The switch for the Wi-Fi, and tunnels. A second loopback address stands in for the network."""

import os
import socket
import sys
import time
from html import unescape

import psutil
import pytest
from django.test import override_settings

from soterion.web.server import tunnel
from tests.support.web.adapters import mock_adapters
from tests.support.web.servers import Server, Table
from tests.support.web.streams import page_stream

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address, and a shell")
SCENE = {"characters": [{"name": "Ann"}]}
NETWORK, FAR = "127.0.0.2", "https://far.example"
CREATED = "https://calm-grey-heron.trycloudflare.com"
WORKS = f"""echo "$@" > "$0.given"
echo '2026-01-01T10:00:00Z INF Requesting new quick Tunnel on trycloudflare.com...' >&2
echo '2026-01-01T10:00:01Z INF |  {CREATED}   |' >&2
exec sleep 60"""
FAILS = """echo 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": <no such host>' >&2"""


def write_stand_in(folder, script):
    """Put a cloudflared there that contacts nothing. Return a PATH on which it comes first."""
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\necho $$ > "$0.pid"\n{script}\n')
    program.chmod(0o700)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def has_ended(folder):
    return not psutil.pid_exists(int((folder / "cloudflared.pid").read_text()))


class Host:
    """The browser that has opened the link which `serve` printed."""

    def __init__(self, server):
        self.server, self.table, self.http = server, Table(server, SCENE), server.client(follow_redirects=True)
        self.http.get(server.link)
        self.http.headers["X-CSRFToken"] = self.http.cookies["soterion-csrf"]
        self.seats = f"/tables/{self.table.id}/seats"

    def read(self):
        return unescape(self.http.get(self.seats).text)

    def post(self, what, **fields):
        return self.http.post(f"{self.seats}/{what}", data=fields)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inviting")
    server = Server(folder / "tables")
    server.env["PATH"] = write_stand_in(folder, WORKS)
    mock_adapters(server, folder, wlan0="192.0.2.7")
    with server:
        yield server


@pytest.fixture
def host(running):
    yield (host := Host(running))
    host.post("wifi", on="false").raise_for_status()
    host.post("tunnel", stop="true").raise_for_status()


def list_listening(server):
    sockets = psutil.Process(server.process.pid).net_connections("tcp")
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_the_switch_opens_the_port_to_the_network_and_closes_the_phones_connections(host):
    server = host.server
    assert (list_listening(server), 'class="qr"' in host.read()) == ({"127.0.0.1"}, False)
    with page_stream(host.table) as laptop:
        laptop.next()
        for _ in range(2):  # as from two tabs
            assert host.post("wifi", on="true").status_code == 204
        assert f"http://192.0.2.7:{server.port}/join/" in host.read()
        assert 'class="qr"' in host.read()
        with socket.create_connection((NETWORK, server.port), timeout=30) as phone:
            phone.sendall(b"HEAD /static/styles/mark.svg HTTP/1.1\r\nHost: table\r\n\r\n")
            assert phone.recv(9999).startswith(b"HTTP/1.1 200")
            assert host.post("wifi", on="false").status_code == 204
            assert phone.recv(9999) == b""
        assert (list_listening(server), 'class="qr"' in host.read()) == ({"127.0.0.1"}, False)
        host.table.play("note", text="Still here")
        assert "Still here" in laptop.data()["entries"]


def test_a_host_on_the_wifi_cannot_cut_off_their_own_page(host):
    host.post("wifi", on="true")
    cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in host.http.cookies.items())}
    address = f"http://{NETWORK}:{host.server.port}{host.seats}/wifi"
    assert host.http.post(address, data={"on": "false"}, headers=cookies).status_code == 409


def test_a_port_that_another_program_has_on_the_network_leaves_the_server_as_it_was(host):
    with socket.create_server((NETWORK, host.server.port)):
        assert "Another program is using port" in host.post("wifi", on="true").text
    assert list_listening(host.server) == {"127.0.0.1"}
    assert host.table.browser().get(host.seats).status_code == 200


def test_a_tables_narrator_is_not_the_host(host):
    narrator = host.table.browser()
    assert "Ask the host" in (page := narrator.get(host.seats).text)
    assert 'role="switch"' not in page
    for what, fields in (("wifi", {"on": "true"}), ("tunnel", {"start": "true"}), ("tunnel", {"address": FAR})):
        assert narrator.post(f"{host.seats}/{what}", data=fields).status_code == 403
    assert list_listening(host.server) == {"127.0.0.1"}


def test_with_several_workers_or_a_public_address_the_page_says_what_to_do(site):
    host = Host(site)  # which, like a worker, has no socket of its own
    assert "Start Soterion again with <code>--lan" in host.read()
    assert host.post("wifi", on="true").status_code == 409
    with override_settings(SITE=FAR):
        assert "needs no tunnel and no switch" in host.read()
        assert f"Everyone comes in at {FAR}" in host.post("tunnel", start="true").text


def test_a_typed_address_is_trusted_until_it_is_forgotten(host):
    ann = host.table.browser("Ann")

    def send_from(origin):
        note = {"do": "note", "text": "Hello"}
        return ann.post(f"/play/{host.table.id}/act", headers={"Origin": origin}, data=note).status_code

    assert send_from(FAR) == 403
    for typed in ("", "http://far.example", "far.example/join/1", "a" * 300, f"127.0.0.1:{host.server.port}"):
        assert host.post("tunnel", address=typed).status_code == 422
    for typed in (FAR, " Far.Example/ "):
        assert host.post("tunnel", address=typed).status_code == 204
        assert f'href="{FAR}/join/' in host.read()
    assert (send_from(FAR), send_from("https://other.example")) == (204, 403)
    host.post("tunnel", stop="true")
    assert send_from(FAR) == 403


@pytest.mark.parametrize(
    "sign", [{"Host": "far.example"}, {"X-Forwarded-Host": "far.example"}, {"X-Forwarded-Proto": "https"}]
)
def test_through_a_tunnel_cookies_are_secure_and_the_hosts_key_opens_nothing(host, sign):
    host.post("tunnel", address=FAR)
    key, far = host.server.link.rpartition("/")[2], host.server.client(headers=sign)
    assert "never works through a tunnel" in far.get(f"/narrator/{key}").text
    assert far.get(f"/api/v1/tables/{host.table.id}", headers={"Authorization": f"Bearer {key}"}).status_code == 401
    for page in ("/", host.seats):
        assert far.get(page, headers={"Cookie": f"soterion-host.test={key}"}).status_code == 401
    assert "; Secure" in far.get(f"/narrator/{host.table.tokens[None]}").headers["Set-Cookie"]


def test_cloudflared_is_started_once_and_stopped_on_request(host):
    folder = host.server.folder.parent
    for _ in range(2):
        assert host.post("tunnel", start="true").status_code == 204
    wait_for(lambda: f'href="{CREATED}/join/' in host.read())
    assert (folder / "cloudflared.given").read_text() == f"tunnel --no-autoupdate --url {host.server.url}\n"
    assert [each.name() for each in host.server.processes()].count("sleep") == 1
    host.post("tunnel", stop="true")
    assert CREATED not in host.read()
    wait_for(lambda: has_ended(folder))


def test_cloudflared_ends_even_if_the_server_is_killed(tmp_path):
    server = Server(tmp_path / "tables")
    server.env["PATH"] = write_stand_in(tmp_path, WORKS)
    with server:
        host = Host(server)
        host.post("tunnel", start="true")
        wait_for(lambda: CREATED in host.read())
        server.processes()[0].kill()
        wait_for(lambda: has_ended(tmp_path))


@pytest.mark.parametrize(
    ("script", "seconds", "failure", "last_words"),
    [
        (FAILS, 30, "did not start", "<no such host>"),
        (f"echo {CREATED}; echo '2026-01-01T10:00:00Z ERR Lost the edge'", 30, "has stopped", "Lost the edge"),
        ("exec sleep 60", 0.1, "got no address", ""),
    ],
)
def test_a_failure_of_cloudflared_is_explained(tmp_path, monkeypatch, script, seconds, failure, last_words):
    monkeypatch.setenv("PATH", write_stand_in(tmp_path, script))
    monkeypatch.setattr(tunnel, "START_SECONDS", seconds)
    started = tunnel.Tunnel()
    started.start(8338)
    assert failure in wait_for(lambda: started.status.failure)
    assert started.status.last_words.endswith(last_words)
    assert (started.status.address, started.status.running) == ("", False)


def test_a_long_poll_ends_after_one_event_and_a_later_one_waits_for_news(host):
    table = host.table
    with page_stream(table, "Ann", poll="first") as poll:
        first = poll.data()
        assert poll.next() is None
    with page_stream(table, "Ann", poll="next", version=first["version"], after=first["last"]) as poll:
        table.play("note", text="News")
        update = poll.data()
        assert (update["since"], "News" in update["entries"], poll.next()) == (first["version"], True, None)
