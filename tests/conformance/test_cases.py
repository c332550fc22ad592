"""Runs every case in this folder's .toml files through the command.

A case is a scene whose actions may carry `expect`, with `final` for the characters afterwards; or `args` for another
command, with `expect`, `exit` and a `file` or `text` that FILE stands for. A file's `pack` is used in all its cases.
Only the keys that a case names are compared.
`refused = true` accepts any reason, and `mentions` lists words that the output must hold.
"""

import json
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion.cli import app
from tests.support.comparing import named_part

CASES = [
    pytest.param({"pack": whole.get("pack")} | case, id=f"{file.stem}: {case['name']}")
    for file in sorted(Path(__file__).parent.glob("*.toml"))
    for whole in [tomllib.loads(file.read_text("utf-8"))]
    for case in whole["case"]
]


@pytest.mark.parametrize("case", CASES)
def test_case(case, tmp_path):
    file = tmp_path / "case.json"
    if "args" in case:
        content, words, want, status = case.get("file", {}), case["args"], case.get("expect"), case.get("exit", 0)
    else:
        actions = [dict(action) for action in case["actions"]]
        want = {"results": [action.pop("expect", {}) for action in actions], "characters": case.get("final", {})}
        content = {"rulings": case.get("rulings", {}), "characters": case["characters"], "actions": actions}
        content |= {key: case[key] for key in ("map", "devices", "chests") if key in case}
        words, status = ["play", "FILE"], int(any(result.get("refused") for result in want["results"]))
    file.write_text(case.get("text") or json.dumps(content), "utf-8")
    if case["pack"]:
        (tmp_path / "pack.json").write_text(json.dumps(case["pack"]))
        words = [*words, "--pack", str(tmp_path / "pack.json")]
    words = [str(file) if word == "FILE" else word for word in words]
    result = CliRunner().invoke(app, [*words, "--json"], catch_exceptions=False)
    if want:
        assert result.stdout, result.stderr
        assert named_part(json.loads(result.stdout), want) == want
    for word in case.get("mentions", []):
        assert word.lower() in result.output.lower()
    assert result.exit_code == status, result.output
