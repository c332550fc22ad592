import json
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion.cli import COMMANDS, app


@pytest.fixture(autouse=True)
def _beside_the_examples(tmp_path, monkeypatch):
    root = Path(__file__).parents[2]
    shutil.copytree(root / "examples", tmp_path / "examples")
    shutil.copy(root / "README.md", tmp_path)
    monkeypatch.chdir(tmp_path)


def soterion(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def answer(line):
    return json.loads(soterion(f"{line} --json").stdout)


def scene(tmp_path, *actions, name="Ana"):
    file = tmp_path / "scene.json"
    file.write_text(json.dumps({"characters": [{"name": name, "purse": 5}], "actions": actions}))
    return shlex.quote(str(file))


def test_play_goes_on_after_a_refusal_and_exits_1(tmp_path):
    file = scene(tmp_path, *({"do": "pay", "actor": "Ana", "amount": amount} for amount in (6, 2)))
    played, shown = answer(f"play {file}"), soterion(f"play {file}")
    assert list(played["results"][0]) == ["refused"]
    assert played["characters"]["Ana"]["purse_copper"] == 300
    assert (shown.exit_code, "Action 1 is refused" in shown.stdout) == (1, True)


def test_bad_input_during_play_names_its_action_and_prints_nothing(tmp_path):
    check = {"do": "check", "actor": "Ana", "skill": "climb"}
    result = soterion(f"play {scene(tmp_path, check, check | {'difficulty': 'sheeer'})}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "scene.json: actions[2]: difficulty: unknown difficulty 'sheeer'; did you mean 'sheer'?" in result.stderr


def test_a_seed_repeats_a_scene(tmp_path):
    file = scene(tmp_path, *[{"do": "check", "actor": "Ana", "skill": "bluff"}] * 5)
    assert answer(f"play {file} --seed 1") == answer(f"play {file} --seed 1") != answer(f"play {file} --seed 2")


def test_a_name_stays_text(tmp_path):
    assert "[red]Ana[/]" in soterion(f"play {scene(tmp_path, name='[red]Ana[/]')}").stdout


@pytest.mark.parametrize(
    ("flags", "needed"),
    [
        ("bluff --rank 10 --situation Neutral --steps 1 --modifier 2", 21 + 2 - 10),
        ("Physical Strength --score 16 --difficulty 30", 30 - 16),
        ("disable device --rank 3 --difficulty hard", 27 - 3),
        ("bluff --ruling untrained_rank=-4", 15 + 4),
        ("climb --sheet examples/maren.toml --situation sheer", 27 - 8 - 1),
        ("climb --sheet examples/maren.toml --rank 2 --score 18", 15 - 2 - 4),
    ],
)
def test_d5_a_check_needs_its_target_number_less_its_bonus(flags, needed):
    assert answer(f"check {flags} --odds")["needed"] == needed
    assert answer(f"check {flags} --dice 5,6,2")["rolls"][0]["margin"] == 13 - needed


def test_a_term_that_is_switched_off_stays_listed():
    assert "(+0)" in soterion("check bluff --difficulty 20 --steps 1 --odds").stdout


@pytest.mark.parametrize("line", ["armor quote plate/helm chain/coif", "check defense", "check bluff --dice 5,6"])
def test_a_refusal_has_status_1(line):
    assert (soterion(line).exit_code, list(answer(line))) == (1, ["refused"])


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("Knight’s Plate", [("armor", "knights-plate")]),
        ("chain mail coif", [("armor piece", "chain/coif")]),
        ("Death At", [("ruling", "death_at")]),
        ("hard --kind Tiers", [("tier", "hard")]),
        ("miy", [("race", "miyka")]),
    ],
)
def test_rules_finds_a_name_as_it_is_typed(words, found):
    assert [(record["kind"], record["id"]) for record in answer(f"rules {words}")["records"]] == found


def test_rules_shows_figures_with_their_origin():
    assert {"label": "Large", "value": "2,772 drachma, 84 lb", "origin": "book"} in (
        answer("rules chain")["records"][0]["facts"]
    )
    assert "Long sword (weapon)  ruling" in soterion("rules long sword").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play nowhere.toml", "nowhere.toml: cannot be read"),
        ("play examples", "examples: cannot be read"),
        ("play README.md", "README.md: is not valid TOML"),
        ("check bluf", "did you mean 'bluff'"),
        ("check strenth", "did you mean 'strength'"),
        ("check ''", "unknown skill or attribute"),
        ("check bluff --rank -1", "--rank"),
        ("check strength --rank 1", "--score"),
        ("check bluff --steps 99", "steps"),
        ("check bluff --dice x", "--dice"),
        ("check bluff --odds --seed 1", "rolls nothing"),
        ("check bluff --ruling death_at", "NAME=VALUE"),
        ("check bluff --ruling deth_at=beyond", "did you mean 'death_at'"),
        ("check bluff --ruling extra_dice_chain=maybe", "extra_dice_chain"),
        ("check bluff --sheet examples/evening.toml", "evening.toml: is a scenario"),
        ("armor quote lether", "did you mean 'leather'"),
        ("armor quote chain --size vast", "--size"),
        ("rules climbb", "did you mean 'climb'"),
        ("rules --kind spell", "unknown kind"),
        ("chek", "'check'"),
    ],
)
def test_bad_input_has_its_cause_and_status_2(line, cause):
    result = soterion(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize("command", [name for name in COMMANDS if name.split()[0] not in ("serve", "table")])
def test_the_examples_in_the_help_run(command):
    lines = soterion(f"{command} --help").stdout.partition("Examples:")[2].split("soterion ")[1:]
    assert {soterion(line).exit_code for line in lines} == {0}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pl", ["play"]),
        ("check blu", ["bluff"]),
        ("check climb --situation she", ["sheer"]),
        ("armor quote doublet plate/h", ["plate/helm"]),
        ("rules death", ["death_at"]),
    ],
)
def test_the_shell_completes_names(typed, offered):
    env = {"_SOTERION_COMPLETE": "complete_bash", "COMP_WORDS": f"soterion {typed}"}
    result = CliRunner().invoke(app, env=env | {"COMP_CWORD": str(len(typed.split()))})
    assert result.stdout.split() == offered
