"""The manual's nginx set-up, and another nginx in place of a tunnel, on loopback."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.web.adapters import mock_adapters
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import PHONE, Server, Table, free_port

SITE = (Path(__file__).parents[3] / "docs/hosting/nginx.conf").read_text("utf-8")
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
CERTIFICATE = "openssl req -x509 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
CERTIFICATE += " -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
TUNNEL = """server {
    listen 443 ssl;
    ssl_certificate cert.pem;
    ssl_certificate_key key.pem;
    access_log off;
    location / { proxy_pass http://127.0.0.1:8338; proxy_http_version 1.1; HEADERS }
}"""
HOLDS_BACK = "proxy_ignore_headers X-Accel-Buffering; proxy_buffer_size 1m; proxy_buffers 4 1m;"
TUNNELS_HEADERS = {
    "keeps the host": "proxy_set_header Host $http_host;",
    "rewrites the host": "proxy_set_header X-Forwarded-Proto https;",
    "forwards the host": "proxy_set_header X-Forwarded-Host $http_host;",
}


@contextmanager
def nginx(site, folder, port, upstream):
    if not NGINX:
        pytest.skip("no nginx")
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "soterion.example.org": "localhost",
        "/etc/ssl/soterion.crt": "cert.pem",
        "/etc/ssl/private/soterion.key": "key.pem",
        ":8338;": f":{upstream};",
    }.items():
        site = site.replace(old, new)
    spools = "".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = "daemon off; master_process off; pid pid; error_log error.log; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log access.log; {spools} {site} }}")
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if not probe.connect_ex(("127.0.0.1", port)):
                        break
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def trusting(folder):
    return httpx.Client(verify=ssl.create_default_context(cafile=folder / "cert.pem"), trust_env=False, timeout=30)


@pytest.fixture
def proxied(tmp_path):
    server, port = Server(tmp_path / "tables", "--workers", "2"), free_port()
    server.env["SOTERION_URL"] = f"https://localhost:{port}"
    with nginx(SITE, tmp_path, port, server.port), server:
        yield server


def test_a_table_is_played_live_over_https_and_djangos_deployment_check_is_clean(proxied, new_page):
    narrator, phone = Screen(new_page(ignore_https_errors=True)), Screen(new_page(PHONE, ignore_https_errors=True))
    assert "max-age" in narrator.page.goto(proxied.link).headers["strict-transport-security"]
    narrator.tap("Try a sample fight")
    narrator.page.wait_for_url("**/tables/**")
    seats = narrator.page.request.get(urljoin(narrator.page.url, "seats")).text()
    phone.page.goto(re.search(r'id="join-link"[^>]*>\s*([^<\s]+)', seats)[1])
    phone.tap("Wick")
    expect(phone.page.locator(".me")).to_be_visible()
    phone.open("Bluff")
    phone.go()
    narrator.reads("Wick: Bluff")
    assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}

    check = "from django.core.management import call_command; call_command('check', deploy=True)"
    assert "no issues (2 silenced)" in proxied.run_in_django(check)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_proxy_at_another_address_is_not_redirected_and_hsts_covers_only_the_name(tmp_path):
    proxy = httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), trust_env=False, timeout=30)
    with Server(tmp_path, "--url", "https://localhost") as server, proxy:
        link = server.link.replace("https://localhost", server.url)
        secure = proxy.get(link, headers={"Host": "localhost", "X-Forwarded-Proto": "https"})
        plain = proxy.get(link, headers={"Host": "localhost", "X-Forwarded-Proto": "http"})
    assert (secure.status_code, secure.headers["Location"]) == (302, "/")
    assert secure.headers["Strict-Transport-Security"] == f"max-age={180 * 86400}"
    assert (plain.status_code, plain.headers["Location"]) == (301, server.link)


@pytest.mark.parametrize("as_documented", [True, False])
def test_no_log_records_a_token_when_the_server_is_down(tmp_path, as_documented):
    port = free_port()
    site = SITE if as_documented else SITE.replace("error_log", "#")
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))  # and never listens
        with nginx(site, tmp_path, port, down.getsockname()[1]), trusting(tmp_path) as client:
            link = f"https://localhost:{port}/seat/a-token"
            assert client.get(link).status_code == 502
            assert client.get(f"https://localhost:{port}/static/x", headers={"Referer": link}).status_code == 502
    logged = "".join(each.read_text() for each in tmp_path.glob("*.log"))
    assert ("a-token" in logged) != as_documented


@pytest.fixture(scope="module")
def tunnelled(tmp_path_factory):
    """A server that is started as the manual says, and its tunnel's port."""
    folder, port = tmp_path_factory.mktemp("tunnelled"), free_port()
    server = Server(folder / "tables", "--lan", "--tunnel", f"https://localhost:{port}")
    mock_adapters(server, folder, wlan0="192.0.2.7")
    with server:
        yield server, port


def test_one_player_joins_through_a_tunnel_while_another_stays_on_plain_http(tunnelled, tmp_path, new_page):
    server, port = tunnelled
    table = Table.existing(server, server.answer("table", "create", "--sample-fight"))
    site, headers = f"https://localhost:{port}", TUNNELS_HEADERS["rewrites the host"] + HOLDS_BACK
    with nginx(TUNNEL.replace("HEADERS", headers), tmp_path, port, server.port):
        narrator, near = sit(new_page, table, at="seats"), sit(new_page, table, "Orsolya")
        link = narrator.page.locator("#join-link")
        expect(link).to_contain_text("http://192.0.2.7")
        link = narrator.page.locator("#tunnel-link")
        expect(link).to_contain_text(site)

        narrator.tap("Copy the link for a player far away")
        narrator.page.evaluate("document.body.append(document.createElement('textarea'))")
        (pasted := narrator.page.locator("body > textarea")).press("ControlOrMeta+v")
        expect(pasted).to_have_value(address := link.text_content())
        narrator.page.goto("about:blank")

        far = Screen(new_page(PHONE, ignore_https_errors=True))
        with far.page.expect_request(lambda each: "poll=next" in each.url):
            assert "strict-transport-security" not in far.page.goto(address).headers
        with far.page.expect_response(lambda each: each.url.startswith(site) and "/tile?" in each.url) as tile:
            far.tap("Wick")
        assert tile.value.headers["content-type"].startswith("image/")
        far.open("Bluff")
        far.go()
        near.reads("Wick: Bluff")
        table.play("check", "Orsolya", actor="Orsolya", skill="spot")
        far.reads("Orsolya: Spot")
        expect(far.page.locator("#no-connection")).to_be_hidden()
        assert {each["secure"] for each in near.page.context.cookies()} == {False}


@pytest.mark.parametrize("kind", TUNNELS_HEADERS)
def test_through_a_tunnel_cookies_are_secure_and_forms_are_checked(tunnelled, tmp_path, kind):
    server, port = tunnelled
    site, table = f"https://localhost:{port}", Table(server, {"characters": [{"name": "Ann"}]})
    tunnel = TUNNEL.replace("HEADERS", TUNNELS_HEADERS[kind])
    with nginx(tunnel, tmp_path, port, server.port), trusting(tmp_path) as client:
        client.get(f"{site}/seat/{table.tokens['Ann']}", follow_redirects=True).raise_for_status()
        assert [each.secure for each in client.cookies.jar] == [True, True]
        token = client.cookies["soterion-csrf"]
        for origin, sent, status in ((site, token, 204), ("https://example.org", token, 403), (site, "", 403)):
            headers, note = {"Origin": origin, "X-CSRFToken": sent}, {"do": "note", "text": "Hello"}
            assert client.post(f"{site}/play/{table.id}/act", headers=headers, data=note).status_code == status


def test_a_tunnel_needs_an_https_address_and_no_proxy(tunnelled):
    server, _ = tunnelled
    for flags in (("--tunnel", "http://localhost"), ("--tunnel", "https://localhost", "--url", "https://localhost")):
        assert "--tunnel: " in server.run("serve", *flags, "--port", server.port).stderr
