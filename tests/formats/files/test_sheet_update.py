import json
import shlex
import tomllib

import pytest
from typer.testing import CliRunner

from soterion.cli import app

INLINE = """\
# Ada, played by Zoë
Purse = "50 silver"  # owes Bo 3
name = 'Ada'
level = 4

armour = []
weapons = ["club", "long sword"]  # the club was her father's
gear = [
  # for the cliffs
  "Climbing Kit",  # borrowed
  "20 arrows",  # grey feathers
]

[Skills]
# her best
"Weapon Group Bow" = 4  # since the siege
bluff = 2
"""
TABLES = """\
name = "Ada"  # or Adah
level = 4
purse = 5000
skills.bow = 4  # since the siege

[[weapons]]
name = "club"

# What she carries
[[gear]]
name = "arrow"
quantity = 20  # grey feathers
"""
COMMANDS = ["buy 'arrow x5' leather 'disguise kit' knife", "level --skill bow=1 --skill climb=2", "sell club"]


def run(command, file):
    verb, *words = shlex.split(command)
    result = CliRunner().invoke(app, ["sheet", verb, str(file), *words, "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize("text", [INLINE, TABLES, INLINE.replace("\n", "\r\n")], ids=["inline", "tables", "CRLF"])
def test_a_changed_sheet_keeps_its_comments_and_order_and_reads_as_the_changed_character(tmp_path, text):
    file, afresh = tmp_path / "ada.toml", tmp_path / "afresh.json"
    file.write_bytes(text.encode())
    for command in COMMANDS:
        afresh.write_text(json.dumps(run(command, file)["sheet"]))
        assert run("show", file) == run("show", afresh)
    after = file.read_bytes().decode()
    comments = [line[line.index("#") :] for line in text.splitlines() if "#" in line]
    assert [line[line.index("#") :] for line in after.splitlines() if "#" in line] == comments
    keys = [key for key in tomllib.loads(text) if key in tomllib.loads(after)]
    assert [key for key in tomllib.loads(after) if key in keys] == keys
    assert after.count("\r\n") == (after.count("\n") if "\r" in text else 0)


def test_only_the_lines_that_changed_are_touched(tmp_path):
    (file := tmp_path / "ada.toml").write_text(INLINE, "utf-8")
    run("sell 'climbing kit' --price 100", file)
    run("level --skill bow=1", file)
    expected = INLINE.replace('"50 silver"', '"51 silver"').replace('  "Climbing Kit",  # borrowed\n', "")
    expected = expected.replace("level = 4", "level = 5").replace('Bow" = 4', 'Bow" = 5')
    assert file.read_text("utf-8") == expected


def test_a_json_sheet_keeps_its_order(tmp_path):
    (file := tmp_path / "ada.json").write_text('{"purse": 10, "$schema": "sheet.json", "name": "Ada"}')
    run("buy rock --price 10", file)
    assert list(json.loads(file.read_text()).items())[:3] == [
        ("purse", "0 drachma"),
        ("$schema", "sheet.json"),
        ("name", "Ada"),
    ]
