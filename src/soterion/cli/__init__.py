"""The `soterion` command. To start quickly, it loads only the module of the command that is run."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from soterion.cli.output import format_examples, report_errors

# For each command: its module, which has a function named after the command's last word, and then its help's examples.
COMMANDS = {
    "serve": (
        "serve",
        "",
        "--lan",
        "--lan --tunnel https://table.example.org",
        "--data ./tables --port 9000 --no-browser",
        "--url https://soterion.example.org --workers 2",
    ),
    "table create": ("table", '--demo --name "Heron Ford"', "examples/evening.toml --data ./tables --json"),
    "table list": ("table", "", "--data ./tables --json"),
    "table link": ("table", "", '"Heron Ford" --revoke', '"Heron Ford" --seat Wick --json'),
    "table export": ("table", '"Heron Ford" heron-ford.jsonl'),
    "table import": ("table", "heron-ford.jsonl --data ./tables"),
    "table delete": ("table", '"Heron Ford"'),
    "table restore": ("table", '"Heron Ford"'),
    "table erase": ("table", '"Heron Ford"', '"Heron Ford" --yes'),
    "table backup": ("table", ""),
    "check": (
        "check",
        "bluff --rank 10 --situation neutral --steps 1 --dice 5,6,2",
        "climb --sheet examples/maren.toml --situation sheer --odds",
        "strength --score 16 --difficulty 21 --ruling extra_dice_chain=true --json",
    ),
    "play": ("play", "examples/evening.toml", "examples/evening.toml --choices --json"),
    "simulate": (
        "forecast",
        "examples/ambush.toml",
        "examples/ambush.toml --fights 20000 --seed 1 --tactic raiders=weakest-first --at-risk party --json",
    ),
    "advise": ("forecast", "examples/mid-fight.toml --seed 1", "examples/mid-fight.toml --fights 2000 --json"),
    "balance": ("forecast", "examples/ambush.toml --tier difficult", "examples/ambush.toml --tier hard --chance 75"),
    "compare": ("forecast", 'examples/ambush.toml Isaura "Raider 1"', "examples/ambush.toml Tobit heroic --json"),
    "roll": ("dice", "2d6+3 falling rocks", '"3d8 - 2" --dice 5,6,2 --json'),
    "odds": ("dice", "", "--needed 17 --chart", "--by-rank", "--needed 50 --extra-dice chain --json"),
    "armor quote": ("armor", "doublet chain", "leather/jacket plate/helm doublet --size small --json"),
    "armor best": ("armor", "--budget 1,500", '--budget "20 silver" --weight 25 --sheet examples/maren.toml'),
    "sheet new": (
        "sheet",
        "sefa.toml --ready-made archer",
        "odo.toml --race daqad --score strength=15 --start axes --start climb --skill axes=5 --skill defense=8",
    ),
    "sheet show": ("sheet_view", "examples/maren.toml", "examples/maren.toml --save maren.json"),
    "sheet check": ("sheet_view", "examples/maren.toml", "examples/maren.toml --json"),
    "sheet buy": ("sheet", 'examples/maren.toml leather mace "arrow x20"', "examples/maren.toml lantern --price 3.50"),
    "sheet sell": ("sheet", 'examples/maren.toml "climbing kit"'),
    "sheet level": ("sheet", "examples/maren.toml --skill bluff=2 --skill defense=4"),
    "sheet pdf": ("sheet_view", "examples/maren.toml", "--blank --paper letter -o blank.pdf"),
    "creature read": ("creature", "examples/stat-block.txt --skill 8", "examples/stat-block.txt --json"),
    "map import": ("map", "examples/gatehouse.uvtt", "examples/gatehouse.uvtt --json"),
    "map generate": ("map", "--seed 7 --rooms 12", "--seed 7 --rooms 30 --json"),
    "reference": ("sheet_view", "", "examples/evening.toml --paper letter -o screen.pdf"),
    "pack check": ("pack", "examples/fen-pack.toml", "examples/fen-pack.toml --json"),
    "rules": ("rules", "", "climb", "knights plate", "margin_per_damage", "--kind weapon --json"),
}
_GROUPS = {
    "table": "Create, list, export, delete and back up the web server's tables.",
    "armor": "Price a suit of armor, or find the best.",
    "sheet": "Make, equip, check and print a character's sheet file. Changes keep the file's comments and layout.",
    "creature": "Turn a creature's stat block into a pack.",
    "map": "Generate a dungeon, or convert a map from another program.",
    "pack": "Check a homebrew pack.",
}
_RESERVED_IN_PYTHON = {"list", "import"}
_ALLOW_LEADING_MINUS = {"roll"}


def _build_command(name: str) -> Any:
    # Plain help keeps the examples' line breaks, and avoids loading Rich.
    holder = typer.Typer(name=name, help=_GROUPS.get(name), no_args_is_help=True, rich_markup_mode=None)
    for path, (module, *shown) in COMMANDS.items():
        if path.split()[0] == name:
            word = path.split()[-1]
            function = f"{word}_" if word in _RESERVED_IN_PYTHON else word
            command = getattr(import_module(f"soterion.cli.{module}"), function)
            holder.command(
                word,
                epilog=format_examples(*(f"soterion {path} {words}".strip() for words in shown)),
                context_settings={"ignore_unknown_options": path in _ALLOW_LEADING_MINUS},
            )(report_errors(command))
    group = typer.main.get_group(holder)
    return group if name in _GROUPS else group.commands[name]


class _LazyGroup(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys(path.split()[0] for path in COMMANDS))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = self.list_commands(ctx)
        # "Did you mean" chooses among the loaded commands, so a miss loads them all.
        for name in [cmd_name] if cmd_name in names else names:
            if name not in self.commands:
                self.commands[name] = _build_command(name)
        return self.commands.get(cmd_name)


app = typer.Typer(
    name="soterion",
    cls=_LazyGroup,
    epilog=format_examples("soterion check bluff --rank 10 --situation neutral", "soterion rules climb"),
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)


def _show_version(asked: bool) -> None:
    if asked:
        print("Soterion", import_module("importlib.metadata").version("soterion"))
        raise typer.Exit


@app.callback()
def _soterion(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An unofficial rules engine and play companion for Bridge Worlds: Soterion."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe or a file its old code page, which has no minus sign.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # Replace a character that the terminal cannot show, instead of failing.
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    try:
        app()
    finally:
        gc.freeze()  # Searching for garbage on the way out would take a sixth of a small command's time.
