"""Lists what programs may rely on. `python -m tools.surface` adds anything new to tests/promised/surface.txt."""

import inspect
import os
import subprocess
import sys
import tempfile
from dataclasses import fields
from pathlib import Path

import typer

import soterion
from soterion.cli import app
from soterion.forecast.advice import Advice, Advised
from soterion.forecast.balance import Balance
from soterion.forecast.results import Estimate, Fate, Forecast
from soterion.formats.files.scene import SceneFile
from soterion.packs.merging import SECTIONS, SETS, PackFile
from soterion.play.actions import ACTIONS
from soterion.play.engine.choices import Choice
from soterion.play.engine.next import Next
from soterion.play.engine.odds import Odds
from soterion.play.views.log import Entry, SeenRoll
from soterion.play.views.table import Figure
from soterion.rules.characters.belongings import Item, Weapon
from soterion.rules.characters.roster import Recruit
from soterion.rules.schema.rulings import Rulings
from tools.files_page import is_typed

FILE = Path(__file__).resolve().parents[1] / "tests" / "promised" / "surface.txt"
ROUTES = """
import pathlib, sys
from soterion.web.server.folder import data_folder
with data_folder(pathlib.Path(sys.argv[1])):
    from soterion.web.api.manual import document
    for path, methods in document()["paths"].items():
        for method, route in methods.items():
            print("route", method.upper(), path)
            for each in route["parameters"]:
                print("route", method.upper(), path, each["name"], *["REQUIRED"] * each["required"])
    for name, shape in document()["components"]["schemas"].items():
        for field in () if name.startswith("Typed") else shape.get("properties", ()):
            print("answer", name, field)
"""


def parameters(name, function):
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = "" if each.kind is each.KEYWORD_ONLY else f" at {place}"
        default = " REQUIRED" if each.default is each.empty else f" = {each.default!r}"
        yield f"python {name}({each.name}{position}){default}"


def library():
    yield from (f"python {name}" for name in soterion.__all__)
    yield from (f"python actions.{name}" for name in soterion.actions.__all__)
    yield from parameters("chance", soterion.chance)
    yield from parameters("Game", soterion.Game)
    for name, member in inspect.getmembers(soterion.Game([{"name": "A"}])):
        if not name.startswith("_"):
            yield f"python Game.{name}"
            yield from parameters(f"Game.{name}", member) if callable(member) else ()
    for result in (Entry, SeenRoll, Odds, Choice, Figure, Forecast, Fate, Estimate, Balance, Advice, Advised):
        yield from (f"result {result.__name__}.{each.name}" for each in fields(result))
    yield from (f"result Next.{name}" for name, each in vars(Next).items() if isinstance(each, property))


def commands(command, path="soterion"):
    yield f"command {path}"
    for each in command.params:
        yield from (f"command {path} {word}{' REQUIRED' * each.required}" for word in each.opts)
    for name in command.list_commands(None) if hasattr(command, "list_commands") else ():
        yield from commands(command.get_command(None, name), f"{path} {name}")


def files():
    actions = {f"action {word}": each for word, each in ACTIONS.items()}
    parts = {"scene": SceneFile, "sheet": Recruit, "weapon": Weapon, "item": Item, "ruling": Rulings, "pack": PackFile}
    for title, model in (actions | parts | {f"pack {name}": each for name, each in (SECTIONS | SETS).items()}).items():
        yield from (
            f"{title} {name.removesuffix('_')}{' REQUIRED' * field.is_required()}"
            for name, field in model.model_fields.items()
            if is_typed(field)
        )
    # Stored tables leave out a ruling that has its default, so a default can never change without a migration.
    yield from (f"ruling {name} = {value}" for name, value in Rulings().model_dump(mode="json").items())


def surface():
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"DATABASE_URL": ""}
        routes = subprocess.check_output([sys.executable, "-c", ROUTES, folder], text=True, env=env).splitlines()
    return {*library(), *commands(typer.main.get_command(app)), *files(), *routes}


if __name__ == "__main__":
    promised = FILE.read_text("utf-8").splitlines() if FILE.exists() else []
    FILE.write_text("\n".join(sorted({*promised, *surface()})) + "\n", "utf-8")
