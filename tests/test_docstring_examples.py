"""Runs the examples in the library's docstrings."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import soterion
from soterion import Game

PACKAGE = Path(soterion.__file__).parent
MODULES = [
    import_module(".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"))
    for file in sorted(PACKAGE.rglob("*.py"))
    if "    >>> " in file.read_text("utf-8")
]
EXAMPLES = {each.name: each for module in MODULES for each in doctest.DocTestFinder().find(module) if each.examples}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_prints_what_it_says(name, tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[1])
    example = EXAMPLES[name]
    # Every example may use the `game` that the docstring of `Game` makes.
    example.globs |= {"Game": Game, "folder": tmp_path}
    exec(doctest.script_from_examples(Game.__doc__), example.globs)
    assert doctest.DocTestRunner().run(example).failed == 0
