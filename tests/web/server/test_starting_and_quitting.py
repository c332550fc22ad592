"""A second start opens the running server, and the host can quit from the list of tables."""

import os
import re
import shutil
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest.mock import patch

import pytest

from tests.support.web.servers import Server, Table

OPEN_NO_BROWSER = "import webbrowser; webbrowser.open = lambda link: print('opened', link)"


def start_again(server, port, status):
    return server.run_after(OPEN_NO_BROWSER, "serve", "--port", port, status=status)


def sign_in(server, link):
    browser = server.client(follow_redirects=True)
    page = browser.get(link)
    browser.headers["X-CSRFToken"] = browser.cookies.get("soterion-csrf", "")
    return browser, page


def test_a_second_start_opens_the_running_server_which_the_host_can_quit(tmp_path):
    with Server(tmp_path / "tables") as server:
        [link] = re.findall(r"opened (\S+)", start_again(server, server.port, 0))
        host, page = sign_in(server, link)
        assert (link.startswith(server.url), "Quit Soterion" in page.text) == (True, True)
        assert sign_in(server, server.link)[1].status_code == 200

        # A copy has the same secret, and is still another set of tables.
        (tmp_path / "copy").mkdir()
        shutil.copy(server.folder / "secret", tmp_path / "copy")
        refusal = start_again(Server(tmp_path / "copy"), server.port, 2)
        assert refusal.startswith(f"Port {server.port} is in use by another program, or a Soterion")

        process = server.processes()[0]
        assert "Soterion has stopped" in host.post("/quit").text
        process.wait(30)
    assert server.process.returncode == 0


def test_another_program_on_the_port_is_named_and_given_no_key(tmp_path):
    asked = []

    class Other(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\nhello")

    (tmp_path / "secret").write_text("a secret")
    with HTTPServer(("127.0.0.1", 0), Other) as other:
        Thread(target=other.handle_request, daemon=True).start()
        printed = start_again(Server(tmp_path), other.server_port, 2)
    assert ("is in use by another program" in printed, "opened" in printed) == (True, False)
    assert [path.split("/")[1] for path in asked] == ["running"]


@pytest.fixture
def quits():
    with (
        patch.dict(os.environ, SOTERION_PID="stand-in"),
        patch("soterion.web.server.running.quit_soon") as quit_soon,
    ):
        yield quit_soon


def test_only_the_host_quits_and_only_by_the_form(site, quits):
    table = Table(site, {"characters": [{"name": "Ann"}]})
    assert [table.browser(seat).post("/quit").status_code for seat in (None, "Ann")] == [401, 401]
    host, _ = sign_in(site, site.link)
    assert host.get("/quit?server=earlier").url.path == "/"
    assert host.post("/quit", headers={"X-CSRFToken": ""}).status_code == 403
    assert quits.call_count == 0
    last_page = host.post("/quit", headers={"HX-Request": "true"}).headers["HX-Redirect"]
    assert ("Soterion has stopped" in host.get(last_page).text, quits.call_count) == (True, 1)


def test_a_server_behind_a_proxy_cannot_be_quit_from_a_page(site, quits):
    with patch.dict(os.environ, SOTERION_URL="https://club.example.org"):
        host, page = sign_in(site, site.link)
        assert ("Quit Soterion" in page.text, host.post("/quit").status_code, quits.call_count) == (False, 403, 0)
