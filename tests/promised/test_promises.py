"""What was stored with an earlier release opens to the same state.

Nothing in a format's folder is ever edited. A new format gets a folder of its own when it is released.
"""

import json
import sqlite3
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

import pytest

from soterion import Game
from tests.support.comparing import named_part
from tests.support.web.servers import Server, Table

HERE = Path(__file__).parent
FORMATS = sorted(HERE.glob("format-?"))
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)


def saved(folder):
    return json.loads((folder / "as-it-was.json").read_text("utf-8"))


def without_id(figure):
    """Files hold no ids."""
    return {field: value for field, value in figure.items() if field != "id"}


def check(table, was):
    for player in ("", "Tovi"):
        seen = {"table": table.get(player=player or None), "log": table.log(player or None)}
        assert named_part(seen, was["seen"][player]) == was["seen"][player]
    assert table.play("attack", actor="Maren", target="Smuggler", dice=[2, 3, 4])["rolls"][0]["success"]
    while table.send("undo").status_code == 200:
        pass
    purses = {name: who["purse_copper"] for name, who in table.get()["characters"].items()}
    assert purses == {"Maren": 10_000, "Tovi": 2_000, "Gatekeeper": 0, "Smuggler": 2_501, "Lookout": 0}


@each_format
def test_a_stored_campaign_opens_with_its_tokens_plays_on_and_undoes_to_its_start(folder, tmp_path):
    with closing(sqlite3.connect(tmp_path / "soterion.sqlite3")) as database:
        database.executescript((folder / "database.sql").read_text("utf-8"))
    with Server(tmp_path) as server:
        check(Table.existing(server, saved(folder)["made"]), saved(folder))


@each_format
def test_an_exported_table_imports(folder, tmp_path):
    with Server(tmp_path) as server:
        table = Table.existing(server, server.answer("table", "import", folder / "table.jsonl"))
        table.tokens["Tovi"] = server.answer("table", "link", table.id, "--seat", "Tovi")["token"]
        check(table, saved(folder))


@each_format
@pytest.mark.parametrize("name", ["scene.toml", "scene.json"])
def test_a_saved_scene_opens_with_its_pack(folder, name):
    game, was = Game.open(folder / name, packs=[folder / "pack.toml"]), saved(folder)["seen"][""]["table"]
    seen = {
        "characters": {name: who.fields() for name, who in game.characters.items()},
        "next": game.next and asdict(game.next),
    }
    wanted = {"characters": {name: without_id(who) for name, who in was["characters"].items()}, "next": was["next"]}
    assert named_part(seen, wanted) == wanted


@each_format
def test_a_sheet_opens(folder, tmp_path):
    shown = Server(tmp_path).answer("sheet", "show", folder / "sheet.toml", "--pack", folder / "pack.toml")
    wanted = saved(folder)["seen"][""]["table"]["characters"]["Tovi"]["sheet"]
    assert named_part(shown["sheet"], wanted) == wanted


@pytest.mark.parametrize("folder", FORMATS[1:], ids=lambda folder: folder.name)
def test_a_campaign_with_maps_scenes_pages_and_corrections_imports_and_is_corrected_again(folder, tmp_path):
    with Server(tmp_path) as server:
        table = Table.existing(server, server.answer("table", "import", folder / "campaign.jsonl"))
        table.tokens["Tovi"] = server.answer("table", "link", table.id, "--seat", "Tovi")["token"]
        for player, answers in json.loads((folder / "campaign.json").read_text("utf-8")).items():
            for path, was in answers.items():
                assert named_part(table.get(path, player or None), was) == was, (player, path)
        table.play("amend", of="blow", set={"dice": [2, 2, 2]})
        assert table.get()["characters"]["Guard"]["health"] == 60
