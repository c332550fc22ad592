"""Erasing a deleted table."""

import sqlite3
from contextlib import closing

import httpx

from tests.support.web.servers import Table, sql

REACHED_THROUGH_A_PAGE = {"web_showing", "web_pageversion"}  # Their foreign keys would stop an erasing that left any.


def rows(server, table):
    """How many rows of each of the database's tables hold this id."""
    listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if "DATABASE_URL" in server.env:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    counts = {}
    for (name,) in sql(server, listing):
        if name.startswith("web_") and name not in REACHED_THROUGH_A_PAGE:
            column = {"web_campaign": "id", "web_receipt": '"table"'}.get(name, "campaign_id")
            counts[name] = sql(server, f"SELECT count(*) FROM {name} WHERE {column} = '{table.id}'")[0][0]
    return counts


def test_erasing_removes_every_row_of_a_deleted_table_and_no_others(each_server):
    doomed, twin = (Table.existing(each_server, each_server.answer("table", "create", "--demo")) for _ in range(2))
    for each in (doomed, twin):
        each.browser().post(f"/tables/{each.id}/act", data={"do": "note", "text": "Hello", "id": "a"})
        each.play("note", text="Psst", to=["Wick"])
    before = rows(each_server, twin)
    assert all(before[f"web_{name}"] for name in ("blob", "logentry", "privateentry", "packcopy", "key", "receipt"))
    assert "is not deleted" in each_server.run("table", "erase", doomed.id, "--yes").stderr
    narrator = doomed.browser()
    each_server.run("table", "delete", doomed.id)
    assert doomed.request("POST", "/erase").status_code == 403
    assert narrator.post(f"/erase/{doomed.id}").status_code == 401
    assert "Erase it for good?" in each_server.run("table", "erase", doomed.id).stdout  # and nobody answers
    assert rows(each_server, doomed) == before

    host = httpx.Client(base_url=each_server.url, trust_env=False, follow_redirects=True, timeout=30)
    listed = host.get(each_server.link).text.partition("<h2>Deleted</h2>")[2]
    assert all(each in listed for each in (doomed.id, "Orsolya, Wick", "2 actions", "Last played", "Deleted"))
    assert "cannot be brought back" in host.get(f"/erase/{doomed.id}").text
    host.headers["X-CSRFToken"] = host.cookies["soterion-csrf"]
    for _ in range(2):  # as after a lost reply
        assert doomed.id not in host.post(f"/erase/{doomed.id}", data={"id": "b"}).raise_for_status().text
    assert not any(rows(each_server, doomed).values())
    assert doomed.request("GET").status_code == 401
    assert rows(each_server, twin) == before
    assert twin.browser().get(f"/tables/{twin.id}/export").status_code == 200

    each_server.run("table", "delete", twin.id)
    assert each_server.run("table", "erase", twin.id, "--yes").returncode == 0
    assert not any(rows(each_server, twin).values())


def test_an_erased_table_leaves_no_text_in_the_databases_files(own_server):
    doomed = Table(own_server, {"characters": [{"name": "Quillfeather"}]})
    # As SQLite leaves old rows on Windows, and as earlier releases did.
    with closing(sqlite3.connect(own_server.folder / "soterion.sqlite3", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("CREATE TABLE old AS SELECT replace(hex(zeroblob(90000)), '00', 'Quillfeather')")
        database.execute("DROP TABLE old")
    doomed.play("note", text="Quillfeather is the traitor")
    own_server.run("table", "delete", doomed.id)
    assert own_server.run("table", "erase", doomed.id, "--yes").returncode == 0
    assert [file.name for file in own_server.folder.glob("soterion.*") if b"Quillfeather" in file.read_bytes()] == []
