"""A database and an export made by the release of format 2, with the tables that the earlier samples lack."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.support.web.servers import DIRECT, Server, Table
from tests.support.web.uploads import BLUE, GREEN, is_about, map_on, opened, tile_address

FOLDER = Path(__file__).with_name("format-2-released")
WAS = json.loads((FOLDER / "as-it-was.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    (folder / "secret").write_text("a key")  # the join link and the room's were made from it
    with closing(sqlite3.connect(folder / "soterion.sqlite3")) as database:
        database.executescript((FOLDER / "database.sql").read_text("utf-8"))
    with Server(folder) as server:
        yield server


def cut_down(got, was):
    """Without the fields that answers have gained since."""
    if isinstance(was, dict):
        return {key: cut_down(got.get(key), value) for key, value in was.items()}
    return [cut_down(*pair) for pair in zip(got, was, strict=True)] if isinstance(was, list) else got


def check(table):
    for player, answers in WAS["seen"].items():
        for path, was in answers.items():
            assert cut_down(table.get(path, player or None), was) == was, (player, path)
    maren, tovi = (table.get()["characters"][name] for name in ("Maren", "Tovi"))
    assert (maren["health"], tovi["purse_copper"], tovi["at"]) == (40 - 7, 5000 - 400, [12.5, 7.5])
    assert table.get("/scenes/Inn")["notes"] == "The host lies."
    assert ["forged" in table.get(f"/pages/{WAS['page']}", player)["text"] for player in (None, "Tovi")] == [
        True,
        False,
    ]
    assert is_about(opened(table.request("GET", f"/pictures/{WAS['picture']}", player="Tovi")).getpixel((9, 9)), GREEN)
    narrator = table.browser()
    tile = tile_address(map_on(narrator, f"/tables/{table.id}/")["tiles"], 0, 0, 0)
    assert is_about(opened(narrator.get(httpx.URL(f"/tables/{table.id}/").join(tile))).getpixel((9, 9)), BLUE)
    while table.send("undo").status_code == 200:
        pass
    assert [(who["health"], who["purse_copper"]) for who in table.get()["characters"].values()] == [(40, 5000)] * 2


def test_the_database_opens_with_its_links_pictures_pages_and_corrections(upgraded):
    with httpx.Client(base_url=upgraded.url, follow_redirects=True, timeout=30, **DIRECT) as visitor:
        assert [visitor.get(WAS[link]).status_code for link in ("join", "room")] == [200, 200]
    assert [each["name"] for each in upgraded.answer("table", "list")["tables"] if each["deleted"]] == ["Put away"]
    check(Table.existing(upgraded, WAS["made"]))


def test_the_export_imports(upgraded):
    table = Table.existing(upgraded, upgraded.answer("table", "import", FOLDER / "table.jsonl"))
    table.tokens["Tovi"] = upgraded.answer("table", "link", table.id, "--seat", "Tovi")["token"]
    check(table)
