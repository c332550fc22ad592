"""One bad byte in one table, and a database that is asked something wrong."""

from contextlib import closing
from pathlib import Path

from tests.support.web.servers import Server, Table, sql
from tests.support.web.streams import program_stream

SCENE = {"characters": [{"name": "Ann"}], "actions": [{"do": "damage", "target": "Ann", "amount": 3}]}
PACK = Path(__file__).parents[3] / "examples" / "fen-pack.toml"
PARTS = ("state", "start", "content", "events")
ELSEWHERE = {"events": ("web_logentry", "campaign_id"), "content": ("web_packcopy", "campaign_id")}
# PostgreSQL stores nothing that is not UTF-8. The second is within a name, where a stand-in would pass for good JSON.
NO_JSON = "'?' || substr({0}, 2)"
NO_UTF_8 = "replace(replace({0}, 'Ann', 'A' || x'ff' || 'n'), 'Fens', 'F' || x'ff')"


def spoil(table, part, how):
    rows, key = ELSEWHERE.get(part, ("web_campaign", "id"))
    sql(table.server, f"UPDATE {rows} SET {part} = {how.format(part)} WHERE {key} = '{table.id}'")
    sql(table.server, f"UPDATE web_campaign SET pulse = pulse + 1 WHERE id = '{table.id}'")


def test_one_bad_byte_stops_nothing_else(unstarted, tmp_path, capfd):
    ways = [NO_JSON] if "DATABASE_URL" in unstarted.env else [NO_JSON, NO_UTF_8]
    with unstarted as server:
        good = Table(server, SCENE)
        spoiled = [(Table(server, SCENE, "--pack", PACK), part, how) for part in PARTS for how in ways]
        with program_stream(good) as others:
            others.next()
            for table, part, how in spoiled:
                with program_stream(table) as own:
                    own.next()
                    spoil(table, part, how)
                    if part == "state":  # a pack that has been read is not read again
                        assert "is damaged" in own.data()["error"]
                good.play("note", text=part)
                assert others.data()["entries"][0]["lines"][0]["text"] == part
        server.restart()
        server.commands.close()  # it would remember the packs as it first read them
        server.commands = None
        listed = {each["id"]: bool(each["problem"]) for each in server.answer("table", "list")["tables"]}
        assert listed == {good.id: False} | {table.id: part in ("state", "content") for table, part, _ in spoiled}
        assert server.run("table", "backup").returncode == 0
        assert server.run("table", "export", good.id, tmp_path / "good.jsonl").returncode == 0
        with closing(good.browser()) as host:
            assert host.get(server.link).text.count("is damaged") == 2 * len(ways)
            for table, part, _ in spoiled:
                done = server.run("table", "export", table.id, file := tmp_path / f"{table.id}.jsonl")
                assert (file.exists(), "is damaged" in done.stderr) == (part == "state", part != "state")
                if part == "state":
                    mended = Table.existing(server, server.answer("table", "import", file))
                    assert mended.get()["characters"]["Ann"]["health"] == 14 - 3
                elif part != "content":
                    table.play("note", text="play goes on")
                    assert "Ann" in host.get(f"/tables/{table.id}/scene").text
    assert "Traceback" not in capfd.readouterr().err


def test_a_bad_byte_in_a_tables_name_is_shown_as_one(site):
    table = Table(site, SCENE, "--name", "Annals")
    spoil(table, "name", NO_UTF_8)
    assert "A\N{REPLACEMENT CHARACTER}nals" in table.get()["name"]


def test_a_wrong_query_is_not_blamed_on_the_disk(unstarted):
    with unstarted as server:
        table = Table(server, SCENE)
        sql(server, "ALTER TABLE web_campaign RENAME COLUMN standing TO gone")
        answer = table.send("note", text="x")
        assert answer.status_code == 500
        for said in (answer.json()["error"], server.run("table", "list").stderr):
            assert ("Soterion itself has failed" in said, "disk" in said) == (True, False)


def test_a_damaged_database_is_called_damaged(tmp_path):
    (tmp_path / "soterion.sqlite3").write_text("This is no database. " * 100)
    done = Server(tmp_path).run("table", "list")
    assert (done.returncode, "database is damaged" in done.stderr) == (2, True)
