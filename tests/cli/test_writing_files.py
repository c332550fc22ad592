"""Nothing that writes a file replaces one of another kind, or writes what cannot be opened."""

import sys

import pytest
from typer.testing import CliRunner

from soterion import BadInput, Game, limits
from soterion.cli import app

SCENE = """[map]
width_ft = 50
height_ft = 50
walls = [[[0, 10], [12.5, 10], [12.5, 20]]]
[[characters]]
name = "Ann"
at = [5, 5]
notes = "[\\n  1,\\n  2\\n]"
"""


@pytest.fixture
def game(tmp_path):
    (tmp_path / "start.toml").write_text(SCENE)
    return Game.open(tmp_path / "start.toml")


@pytest.mark.parametrize(
    "text",
    [
        'name = "Fens"\n[gear.reed]\nprice = 1\n',
        'name = "Ann"\nlevel = 2\n',
        "Dear diary",
        '{"title": "My novel", "characters": ["Ann"]}',
        SCENE + '[[Actions]]\ndo = "rest"\n',
    ],
)
def test_a_save_replaces_nothing_but_a_scene_with_no_actions(game, tmp_path, text):
    (file := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInput, match="choose another name"):
        game.save(file)
    assert file.read_text() == text


@pytest.mark.parametrize("name", ["saved.toml", "saved.json"])
def test_a_save_has_a_wall_to_a_line_and_opens_again(game, tmp_path, name):
    (file := tmp_path / name).touch()
    game.save(file)
    Game.open(file).save(file)
    text = file.read_text()
    assert ("[[0.0, 10.0], [12.5, 10.0]]" in text, "[5.0, 5.0]" in text) == (True, True)
    assert Game.open(file).characters["Ann"].numbers.sheet.notes == "[\n  1,\n  2\n]"


def test_a_save_that_could_not_be_opened_is_not_written(game, tmp_path, monkeypatch):
    game.play({"do": "edit", "target": "Ann", "set": {"notes": "é" * 600}})
    monkeypatch.setattr(limits, "FILE_BYTES", 1_200)
    with pytest.raises(BadInput, match="none above 1,200 can be opened"):
        game.save(tmp_path / "start.toml")
    assert (tmp_path / "start.toml").read_text() == SCENE


@pytest.mark.skipif(sys.platform == "win32", reason="links and rights are POSIX's")
def test_a_save_keeps_a_link_and_a_private_file(game, tmp_path):
    (file := tmp_path / "start.toml").chmod(0o600)
    (link := tmp_path / "link.toml").symlink_to(file)
    game.save(link)
    assert (link.is_symlink(), file.stat().st_mode & 0o777, "format" in file.read_text()) == (True, 0o600, True)


def test_commands_leave_other_files_and_comments_alone(tmp_path, monkeypatch):
    def run(line):
        return CliRunner().invoke(app, line).exit_code

    monkeypatch.chdir(tmp_path)
    files = {
        "ann.toml": 'name = "Ann" # my first\n',
        "pack.toml": 'name = "Ann"\n[conditions.wet]\n',
        "book.pdf": "%PDF",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert [run(f"sheet show ann.toml --save {name}") for name in ("ann.toml", "pack.toml")] == [0, 2]
    assert [run(f"sheet pdf ann.toml -o {name}") for name in ("ann.pdf", "ann.pdf", "book.pdf")] == [0, 0, 2]
    assert {name: (tmp_path / name).read_text() for name in files} == files
