import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from soterion import limits
from soterion.cli import app
from tests.support.docs import ROOT, blocks
from tests.support.web.servers import Server
from tools import commands_page, files_page, limits_page, rules_page

PAGES = ["README.md", *(each.relative_to(ROOT).as_posix() for each in sorted(ROOT.glob("docs/**/*.md")))]
ALL_PAGES = [*PAGES, "CONTRIBUTING.md", "benchmarks/README.md"]
PROGRAMS = [
    pytest.param(block, id=page) for page in PAGES for block in blocks(page, "python") if "from soterion" in block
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


@pytest.mark.parametrize("tool", [commands_page, files_page, limits_page, rules_page], ids=lambda tool: tool.__name__)
def test_a_generated_page_is_current(tool):
    assert tool.PAGE.read_text("utf-8") == tool.page(), "run: python -m tools"


def test_the_limits_page_states_every_limit():
    stated = set(re.findall(r"\{(\w+):,\}", limits_page.TEMPLATE.read_text("utf-8")))
    assert stated == {name for name in vars(limits) if name.isupper()}


def test_the_guide_stays_short():
    assert 0 < sum(len(page.read_text("utf-8").split()) for page in ROOT.glob("docs/guide/*.md")) <= 9_000


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/programming/architecture.md"])
def test_the_paths_in_a_developers_page_exist(page):
    """A path is given from the repository's root or from the package's."""
    paths = re.findall(r"`([\w.-]+/[\w./-]*|\w+\.(?:py|toml|yml))`", (ROOT / page).read_text("utf-8"))
    assert paths
    assert [path for path in paths if not ((ROOT / path).exists() or (ROOT / "src/soterion" / path).exists())] == []


def test_the_contributors_first_action_is_one_file_and_passes_its_test(tmp_path):
    action, test = blocks("CONTRIBUTING.md", "python")
    shutil.copytree(ROOT / "src/soterion", tmp_path / "soterion", ignore=shutil.ignore_patterns("web", "*.nb?"))
    (tmp_path / "soterion/play/actions/characters/catch_breath.py").write_text(action, "utf-8")
    program = f"{test}\ntest_catching_breath_gives_back_two_points()"
    subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}, check=True
    )


def test_the_walk_through_quotes_what_the_evening_prints():
    quoted = re.findall(r"```text\n(.*?)```", (ROOT / "docs/programming/scenarios.md").read_text("utf-8"), re.DOTALL)
    printed = CliRunner().invoke(app, ["play", str(ROOT / "examples" / "evening.toml")]).stdout
    assert quoted
    for block in quoted:
        assert block in printed


def test_links_lead_to_files():
    for page in (ROOT / name for name in ALL_PAGES):
        for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")])
def test_a_pages_commands_run_in_order_and_its_packs_are_sound(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("soterion ")]
    for number, pack in enumerate(block for block in blocks(page, "toml") if page == "docs/reference/packs.md"):
        (tmp_path / f"{number}.toml").write_text(pack, "utf-8")
        lines.append(f"soterion pack check {number}.toml")
    assert lines
    server = Server(tmp_path / "data")
    server.copy_empty_database()
    monkeypatch.chdir(tmp_path)
    for line in lines:
        words = shlex.split(line, comments=True)[1:]
        if page == "README.md":  # its commands also show that nothing need be loaded beforehand
            done = server.run_afresh(*words)
        elif words[0] in ("table", "serve"):  # a process can open only one data folder
            done = server.run(*words)
        else:
            ran = CliRunner().invoke(app, words, catch_exceptions=False)
            done = subprocess.CompletedProcess(words, ran.exit_code, ran.stdout, ran.stderr)
        assert done.returncode == 0, (line, done.stdout, done.stderr)
