"""The example evening, with every figure worked by hand."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion import Game
from soterion.cli import app

EVENING = Path(__file__).parents[3] / "examples" / "evening.toml"

# By the action's number: what each roll needed and its margin, then the result's own facts.
WORKED = {
    1: ([], {"price_copper": 4000}),
    2: ([], {"price_copper": 10 * 50}),
    3: ([(27 - 6 - 1, 1)], {}),
    5: ([(27 - 8 - 1, 0)], {"feet": 12, "climbed_ft": 12}),
    6: ([(18, -9)], {"feet": 0, "climbed_ft": 12}),
    7: ([(18, 2)], {"climbed_ft": 20, "at_top": True}),
    10: ([(21 - 6 - 2, 2)], {"found": "Needle trap"}),
    11: ([(21 - 5 - 1, -3), (21 - 10, -2)], {"triggered": True, "damage": 3, "poisoned": True}),
    14: ([], {"next": {"round": 1, "actor": "Tovi", "slot": "action"}}),
    15: ([(9 + 1 - 8 - 2 + 2, 7)], {"damage": 5 + 7 - 1}),
    16: ([(9 + 1 - 9 - 1, 6)], {"damage": 0, "next": {"round": 1, "actor": "Tovi", "slot": "second-shot"}}),
    18: ([(2, 6)], {"damage": 5 + 6 - 1}),
    19: ([(9 + 3 + 4 + 1 - 5, 3)], {"damage": 6 + 3 - 3}),
    20: ([(9 + 2 - 5, 3)], {"damage": 6 + 3, "next": {"round": 2, "actor": "Tovi", "slot": "action"}}),
    22: ([(0, 7)], {"damage": 8 + 3 + 7 - 1, "next": {"round": 2, "actor": "Lookout", "slot": "action"}}),
    26: ([], {"price_copper": 7650 // 2}),
}


def play(*words):
    return CliRunner().invoke(app, ["play", *map(str, words)], catch_exceptions=False)


def test_the_example_evening_comes_out_as_worked_by_hand():
    played = play(EVENING, "--json")
    assert played.exit_code == 0
    told = json.loads(played.stdout)
    for number, (rolls, facts) in WORKED.items():
        result = told["results"][number - 1]
        assert [(roll["needed"], roll["margin"]) for roll in result["rolls"]] == rolls, number
        assert {key: result[key] for key in facts} == facts, number
    end = {name: (who["health"], who["core"], who["purse_copper"]) for name, who in told["characters"].items()}
    assert end == {
        "Maren": (24 - 6 + 1 + 4, 12, 10000 - 4000 + 1251 + 3825),
        "Tovi": (22 - 3 - 3 - 9 + 5 + 1 + 4, 10, 2000 - 500 + 1250),
        "Gatekeeper": (20, 8, 0),
        "Smuggler": (0, 8 - (11 + 17 - 20), 0),
        "Lookout": (10, 8, 0),
    }
    assert told["characters"]["Tovi"]["sheet"]["gear"] == [{"name": "arrow", "quantity": 2 + 10 - 2}]


@pytest.mark.parametrize("name", ["saved.toml", "saved.json"])
def test_the_evening_ends_the_same_if_saved_and_reopened_after_every_action(tmp_path, name):
    straight, broken = Game.open(EVENING), Game.open(EVENING)
    for action in straight.script:
        assert broken.play(action).fields() == straight.play(action).fields()
        broken.save(tmp_path / name)
        broken = Game.open(tmp_path / name)
    # A file holds no ids, so what was bought or joined during play gets a new one.
    reopened, unbroken = (
        [each.fields() | {"id": ""} for each in game.characters.values()] for game in (broken, straight)
    )
    assert reopened == unbroken


def test_undoing_the_whole_evening_gives_back_its_start():
    game = Game.open(EVENING)
    start = game.characters
    for action in (*game.script, *[{"do": "undo"}] * len(game.script)):
        game.play(action)
    assert game.characters == start


@pytest.fixture
def marens_slot(tmp_path):
    """The evening up to Maren's first attack."""
    scene = tmp_path / "part.toml"
    scene.write_text("[[actions]]".join(EVENING.read_text("utf-8").split("[[actions]]")[:16]), "utf-8")
    return scene


def test_a_saved_fight_is_played_on_with_its_choices(marens_slot, tmp_path):
    saved = tmp_path / "saved.toml"
    assert play(marens_slot, "--save", saved).exit_code == 0
    told = json.loads(play(saved, "--choices", "--json").stdout)
    assert told["next"] == {"round": 1, "actor": "Maren", "slot": "action"}
    attack = told["choices"][0]
    assert attack["action"] == {"do": "attack", "actor": "Maren", "target": "Smuggler"}
    assert attack["odds"]["chance"] == "511/512"  # only a fumble misses
    lines = [" ".join(line.split()) for line in play(saved, "--choices").stdout.splitlines()]
    assert "Next: Maren's action, round 1" in lines
    assert "Attack Smuggler 0 >99% 26.8" in lines  # 8 + 3 − 1 + the mean 16.875, less the fumble's 16 / 512


def test_a_save_that_fails_or_would_erase_the_script_changes_nothing(marens_slot, tmp_path):
    text = marens_slot.read_text("utf-8")
    for file, cause in ((marens_slot, "holds actions"), (tmp_path / "no" / "such.toml", "cannot be written")):
        played = play(marens_slot, "--save", file)
        assert (played.exit_code, played.stdout) == (2, "")
        assert cause in played.stderr
    assert marens_slot.read_text("utf-8") == text
