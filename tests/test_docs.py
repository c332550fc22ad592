import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from soterion.cli import app
from tools import files_page, rules_page

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


PROGRAMS = [
    pytest.param(block, id=page.name)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for block in blocks(page, "python")
    if "from soterion" in block
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_program_prints_what_its_comments_say(program, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    exec(program, {})
    promised = re.findall(r"^ *print\(.*  # (.*)$", program, re.MULTILINE)
    assert promised
    assert capsys.readouterr().out.splitlines() == promised


def test_the_readme_command_prints_what_is_shown():
    command, _, shown = blocks("README.md", "console")[0].partition("\n")
    assert CliRunner().invoke(app, shlex.split(command)[2:]).stdout == shown


def test_the_rules_page_is_current():
    assert rules_page.PAGE.read_text("utf-8") == rules_page.page(), "run: python tools/rules_page.py"


def test_the_files_page_is_current():
    assert files_page.PAGE.read_text("utf-8") == files_page.page(), "run: python -m tools.files_page"


def test_the_walk_through_quotes_what_the_evening_prints():
    quoted = re.findall(r"```text\n(.*?)```", (ROOT / "docs" / "playing.md").read_text("utf-8"), re.DOTALL)
    printed = CliRunner().invoke(app, ["play", str(ROOT / "examples" / "evening.toml")]).stdout
    assert quoted
    for block in quoted:
        assert block in printed


def test_links_lead_to_files():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
