"""Uploads and downloads that stall, and uploads with no room."""

import http.client
import socket
import sys
from contextlib import ExitStack, closing

import pytest

from tests.support.web.servers import Server, Table, sql

SCENE = {"characters": [{"name": "Ann"}]}
FORM = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": "5000"}
CSRF = "soterion-csrf=" + "a" * 32


def stalled_upload(server, path, headers):
    line = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    line.request("POST", path, b"--x\r\n", FORM | headers)
    return closing(line)


def as_host(server):
    return {"Cookie": f"soterion-host.0000={server.link.rpartition('/')[2]}; {CSRF}"}


def test_uploads_that_stall_hold_up_no_action(each_server):
    table = Table(each_server, SCENE)
    paths = ("/import", "/new", f"/tables/{table.id}/packs", f"/api/v1/tables/{table.id}/actions")
    narrator = as_host(each_server) | {"Authorization": f"Bearer {table.tokens[None]}"}
    with ExitStack() as stack:
        for path in paths * 20:
            for headers in ({"Cookie": CSRF}, narrator):
                stack.enter_context(stalled_upload(each_server, path, headers))
        for _ in range(3):
            table.play("note", text="play goes on")


def test_exports_that_nobody_reads_hold_up_no_action(server):
    table = Table(server, SCENE)
    # More than the network's buffers take.
    form = f"'{table.id}', '', hex(zeroblob(4000000)), ''"
    sql(server, f"INSERT INTO web_halfmade (campaign_id, digest, form, allowed) VALUES ({form})")
    asked = f"GET /tables/{table.id}/export HTTP/1.1\r\nHost: x\r\nCookie: {as_host(server)['Cookie']}\r\n\r\n"
    with ExitStack() as stack:
        lines = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in range(9)]
        for line in lines:
            line.sendall(asked.encode())
        assert lines[0].recv(12) == b"HTTP/1.1 200"
        for _ in range(3):
            table.play("note", text="play goes on")
        sql(server, f"DELETE FROM web_halfmade WHERE campaign_id = '{table.id}'")


def test_a_stalled_import_is_given_up(tmp_path):
    server = Server(tmp_path, prelude="from soterion import limits; limits.REQUEST_SECONDS = 0.3")
    with server, stalled_upload(server, "/import", as_host(server)) as line:
        answer = line.getresponse()
        assert (answer.status, b"stopped arriving" in answer.read()) == (408, True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_an_upload_on_a_full_disk_is_a_plain_message(tmp_path, capfd):
    import resource

    with Server(tmp_path) as server, closing((table := Table(server, SCENE)).browser()) as host:
        host.get(server.link)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (100_000, resource.RLIM_INFINITY))
        answer = host.post("/import", files={"file": ("a.jsonl", b" " * 7_000_000)})
        assert (answer.status_code, "disk full" in answer.text) == (503, True)
        answer = host.post(f"/tables/{table.id}/packs", files={"file": ("a.toml", b"?" * 4_000_000)})
        assert (answer.status_code, "a.toml" in answer.text) == (422, True)
    assert "Traceback" not in capfd.readouterr().err
