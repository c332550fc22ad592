"""Exporting, importing and deleting a table, and getting a new link."""

import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from soterion.cli import COMMANDS
from tests.support.web.browser import Screen, sit
from tests.support.web.servers import Server, Table, sql

EXAMPLES = Path(__file__).parents[3] / "examples"
EVENING = tomllib.loads((EXAMPLES / "evening.toml").read_text("utf-8"))
MID_FIGHT = EVENING | {
    "actions": [*EVENING["actions"][:18], {"do": "undo"}, {"do": "note", "text": "Zoë 🐺", "secret": True, "id": "z"}]
}


@pytest.fixture(scope="module")
def exported(server, tmp_path_factory):
    table = Table(server, MID_FIGHT, "--pack", EXAMPLES / "fen-pack.toml")
    file = tmp_path_factory.mktemp("exports") / "table.jsonl"
    server.run("table", "export", table.id, file)
    return table, file


def test_an_export_replaces_only_an_export(exported, server, tmp_path):
    table, file = exported
    (again := tmp_path / "again.jsonl").write_bytes(file.read_bytes())
    (other := tmp_path / "other.jsonl").write_text('{"mine": 1}')
    assert [server.run("table", "export", table.id, each).returncode for each in (again, other)] == [0, 2]
    assert other.read_text() == '{"mine": 1}'


def test_a_table_moves_whole_to_another_server_and_undoes_alike(exported, each_server, tmp_path):
    original, file = exported
    assert not any(token in file.read_text() for token in original.tokens.values())
    (tmp_path / "notepad.jsonl").write_bytes(file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    copy = Table.existing(each_server, each_server.answer("table", "import", tmp_path / "notepad.jsonl"))
    copy.tokens["Tovi"] = each_server.answer("table", "link", copy.id, "--seat", "tovi")["token"]
    for player in (None, "Tovi"):
        assert (copy.get(player=player), copy.log(player)) == (original.get(player=player), original.log(player))
    copy.play("note", text="sent again", id="z")
    assert copy.play("check", actor="Maren", skill="punting", free=True)["rolls"][0]["title"] == "Maren: Punting"
    for _ in range(17 + 2):
        copy.play("undo")
    assert copy.send("undo").status_code == 409
    assert {name: who["purse_copper"] for name, who in copy.get()["characters"].items()}["Maren"] == 10_000


SPOILED = {
    "cut short": (lambda lines: lines[:-1], "has 19 of its 20 entries"),
    "cut within a line": (lambda lines: [*lines[:3], lines[3][:50]], "line 4: is not valid"),
    "lacking an entry": (lambda lines: [*lines[:2], *lines[3:]], "does not follow"),
    "with an undo of nothing": (lambda lines: [lines[0], lines[19]], "line 2: is an undo"),
    "newer": (lambda lines: [lines[0].replace('"format":3', '"format":4'), *lines[1:]], "is in format 4"),
    "with an edited start": (lambda lines: [lines[0].replace("25.01", "26", 1), *lines[1:]], "does not follow"),
    "a scene": (lambda lines: ['name = "A scene"'], "is not an exported table"),
    "empty": (lambda lines: [], "is empty"),
    "blank": (lambda lines: ["\ufeff", " ", ""], "is empty"),
    "in UTF-16": (lambda lines: lines, "save it again with the encoding UTF-8"),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_bad_import_names_its_fault_and_leaves_nothing(exported, each_server, tmp_path, how):
    spoil, cause = SPOILED[how]
    text = "\n".join(spoil(exported[1].read_text("utf-8").splitlines()))
    (tmp_path / "bad.jsonl").write_text(text, "utf-16" if how == "in UTF-16" else "utf-8")
    counts = "SELECT (SELECT COUNT(*) FROM web_campaign), (SELECT COUNT(*) FROM web_logentry)"
    before, done = sql(each_server, counts), each_server.run("table", "import", tmp_path / "bad.jsonl")
    assert (done.returncode, cause in done.stderr, sql(each_server, counts)) == (2, True, before), done.stderr


def test_the_buttons_export_import_delete_and_bring_back(own_server, new_page):
    server = own_server  # whose list of tables is short
    table = Table(server, EVENING, "--name", "Loft: “Zoë’s”\t/ ../")
    narrator, maren = Screen(new_page()), sit(new_page, table, "Maren")
    page = narrator.page
    page.request.get(server.link, max_redirects=0)
    page.goto(f"{server.url}/tables/{table.id}/files")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").click()
    assert download.value.suggested_filename == "loft-zoes.jsonl"
    narrator.tap("Delete")
    expect(maren.page.locator("main")).to_contain_text("This table is deleted")
    assert table.send("note", text="x").status_code == 404
    narrator.tap("Bring it back")
    narrator.reads("Tovi: level 3 → 4")
    expect(maren.page.locator(".me")).to_be_visible(timeout=15_000)
    page.goto(server.url)
    page.get_by_label("An exported table").set_input_files(download.value.path())
    narrator.tap("Import")
    narrator.reads("Tovi: level 3 → 4")
    assert table.id not in page.url


def test_a_new_link_opens_the_table_and_can_end_the_lost_one(each_server):
    table = Table(each_server, EVENING)
    lost = table.tokens[None]
    table.tokens[None] = each_server.answer("table", "link", table.id, "--revoke")["token"]
    assert table.get()["player"] is None
    table.tokens[None] = lost
    assert table.request("GET").status_code == 401
    assert table.get(player="Maren")["player"] == "Maren"


@pytest.fixture
def own_server(tmp_path):
    """This file's are not in ./tables, which the examples use as a second folder."""
    with Server(tmp_path / "data") as running:
        yield running


def test_the_table_commands_examples_run_in_order(own_server, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    server = own_server
    for command, (_, *examples) in COMMANDS.items():
        for words in examples if command.startswith("table") and command != "table erase" else ():
            done = server.run(*shlex.split(f"{command} {words}"), cwd=tmp_path)
            assert done.returncode == 0, done.stderr
    assert [each["deleted"] for each in server.answer("table", "list")["tables"]] == [False]
    server.run("table", "delete", "Heron Ford")
    asking, at_once = (shlex.split(f"table erase {words}") for words in COMMANDS["table erase"][1:])
    assert [server.run(*words, typed="n\n").returncode for words in (asking, at_once)] == [1, 0]
    assert server.answer("table", "list")["tables"] == []
