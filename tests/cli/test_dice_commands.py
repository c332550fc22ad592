import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from soterion.cli import app


def soterion(*words):
    return CliRunner().invoke(app, words)


@pytest.mark.parametrize("words", [["3d8 - 2 the axe"], ["3d8", "-", "2", "the", "axe"], ["-2+3d8", "the axe"]])
def test_roll_takes_its_expression_quoted_or_not(words):
    answer = json.loads(soterion("roll", *words, "--dice", "5,6,2", "--json").stdout)
    assert (answer["total"], answer["label"]) == (11, "the axe")


def test_a_label_stays_text():
    shown = soterion("roll", "d6: [red]x[/] \x1b[2J", "--dice", "4").stdout
    assert shown == "1d6 [red]x[/] \ufffd[2J: [4] = 4\n"


@pytest.mark.parametrize("faces", ["5,6", "5,6,2,2", "5,6,9"])
def test_wrong_faces_are_refused_with_status_1(faces):
    result = soterion("roll", "3d8", "--dice", faces, "--json")
    assert (result.exit_code, list(json.loads(result.stdout))) == (1, ["refused"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roll 3d0", "sides"),
        ("roll 3d8 --jsn", "did you mean '--json'"),
        ("roll 3d8 --dice x", "--dice: 'x'"),
        ("roll 3d8 --dice 1,2,3 --seed 1", "not both"),
        ("odds --needed 3001", "--needed"),
    ],
)
def test_bad_input_has_its_cause_and_status_2(words, cause):
    result = soterion(*words.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_d2_odds_are_exact_under_the_chosen_ruling():
    assert json.loads(soterion("odds", "--needed", "48", "--json").stdout)["chance"] == "1/262144"
    assert soterion("odds", "--needed", "24", "--extra-dice", "None").stdout == "needs 24: <1% (exactly 1/512)\n"


def test_the_odds_table_runs_from_6_to_48():
    rows = [line.split()[:2] for line in soterion("odds").stdout.splitlines()]
    assert (rows[1], rows[-1]) == (["6", ">99%"], ["48", "<1%"])


def test_the_command_starts_without_its_heavy_dependencies():
    code = "import sys, soterion.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"django", "numpy", "pydantic", "rich"} & set(loaded)
