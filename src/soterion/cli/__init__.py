"""The `soterion` command. Each module holds a group of commands, and imports what is heavy inside them."""

import io
import sys
from collections.abc import Callable

import typer

from soterion.cli import dice
from soterion.cli.output import examples, reporting

app = typer.Typer(
    name="soterion",
    help="A rules engine and play companion for Bridge Worlds: Soterion.",
    epilog=examples('soterion roll "2d6+3 falling rocks"', "soterion odds --needed 17"),
    no_args_is_help=True,
    rich_markup_mode=None,  # Plain help keeps the lines of its examples, and Rich unloaded.
    pretty_exceptions_enable=False,
)


def add(command: Callable[..., None], *shown: str, to: typer.Typer = app, dashes: bool = False) -> None:
    """Registers a command with the examples for its help. With `dashes`, an argument may start with a minus."""
    to.command(epilog=examples(*shown), context_settings={"ignore_unknown_options": dashes})(reporting(command))


add(dice.roll, "soterion roll 2d6+3 falling rocks", 'soterion roll "3d8 - 2" --dice 5,6,2 --json', dashes=True)
add(dice.odds, "soterion odds", "soterion odds --needed 17", "soterion odds --needed 50 --extra-dice chain --json")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A terminal without some sign still gets the rest.
    app()
