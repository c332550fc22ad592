import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from soterion import Game
from tools import schemas

ROOT = Path(__file__).parents[3]
FILES = {
    "sheet": ["examples/maren.toml"],
    "scene": ["examples/evening.toml", *ROOT.glob("src/soterion/web/home/*.toml")],
    "pack": ["examples/fen-pack.toml", *ROOT.glob("src/soterion/packs/book/*.toml")],
}


def faults(kind, data):
    schema = json.loads((schemas.FOLDER / f"{kind}.json").read_text("utf-8"))
    return [f"{list(each.path)}: {each.message}"[:200] for each in Draft202012Validator(schema).iter_errors(data)]


def test_the_published_schemas_are_current():
    published = {file.stem: file.read_text("utf-8") for file in schemas.FOLDER.glob("*.json")}
    assert published == schemas.schemas(), "run: python -m tools.schemas"


@pytest.mark.parametrize("kind", FILES)
def test_the_examples_and_the_book_fit_their_schema(kind):
    for file in FILES[kind]:
        assert faults(kind, tomllib.loads((ROOT / file).read_text("utf-8"))) == []


def test_a_saved_fight_fits_the_schema(tmp_path):
    game = Game.open(ROOT / "examples" / "evening.toml")
    for action in game.script[:18]:
        game.play(action)
    game.save(tmp_path / "saved.json")
    assert faults("scene", json.loads((tmp_path / "saved.json").read_text("utf-8"))) == []


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("sheet", {"name": "A", "level": 0}),
        ("scene", {"characters": [{"name": "A"}], "actions": [{"do": "attack", "actor": "A"}]}),
        ("pack", {"weapons": {"pike": {"damage": "heavy"}}}),
        ("pack", {"spells": {}}),
    ],
)
def test_a_schema_catches_a_mistake(kind, data):
    assert faults(kind, data)
