"""The manual's nginx set-up, on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import PHONE, free_port
from tests.web.driving import Screen

SITE = (Path(__file__).parents[3] / "docs" / "nginx.conf").read_text("utf-8")
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"


@pytest.fixture
def proxied(unstarted, tmp_path):
    if not NGINX:
        pytest.skip("no nginx")
    port, site = free_port(), SITE
    for old, new in {
        "443": f"127.0.0.1:{port}",
        "soterion.example.org": "localhost",
        "/etc/ssl/soterion.crt": "cert.pem",
        "/etc/ssl/private/soterion.key": "key.pem",
        ":8338": f":{unstarted.port}",
    }.items():
        site = site.replace(old, new)
    spools = "".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {spools} {site} }}"
    )
    subprocess.run(CERTIFICATE.split(), cwd=tmp_path, check=True, capture_output=True)
    unstarted.env["SOTERION_URL"] = f"https://localhost:{port}"
    with unstarted, subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        while nginx.poll() is None:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.05)
        yield unstarted
        nginx.terminate()


def test_a_table_is_played_live_over_https_and_djangos_deployment_check_is_clean(proxied, new_page):
    narrator, phone = Screen(new_page(ignore_https_errors=True)), Screen(new_page(PHONE, ignore_https_errors=True))
    assert "max-age" in narrator.page.goto(proxied.link).headers["strict-transport-security"]
    narrator.tap("Try the demo party")
    narrator.page.get_by_role("link", name="Seats").click()
    phone.page.goto(narrator.page.locator("#join-link").text_content())
    narrator.page.get_by_role("link", name="Table", exact=True).click()
    phone.tap("Wick")
    expect(phone.page.locator(".me")).to_be_visible()
    phone.open("Bluff")
    phone.go()
    narrator.reads("Wick: Bluff")
    assert {cookie["secure"] for cookie in phone.page.context.cookies()} == {True}

    check = [sys.executable, "-m", "django", "check", "--deploy", "--settings", "soterion.web.settings"]
    assert "no issues (0 silenced)" in subprocess.check_output(check, env=proxied.env, text=True)
