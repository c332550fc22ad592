"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soterion.errors import BadInput

if TYPE_CHECKING:
    from soterion.dice.sources import Dice
    from soterion.rules.schema.book import Ruleset

# Name this parameter `as_json`: refusals are then reported as JSON too.
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Faces = Annotated[
    str | None, typer.Option("--dice", metavar="FACES", help="Use these faces, such as 5,6,2, instead of rolling.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")]
PackFiles = Annotated[
    list[Path] | None, typer.Option("--pack", metavar="FILE", help="A homebrew pack file to use. Repeatable.")
]
Paper = Annotated[str, typer.Option("--paper", metavar="SIZE", help="A4 or Letter.")]


def load_rules(packs: list[Path] | None) -> "Ruleset":
    from soterion.packs.loading import open_book
    from soterion.rules.schema.book import Ruleset

    book = open_book(packs or ())
    return Ruleset(book, book.rulings)


def read_pairs(flag: str, settings: list[str] | None, example: str) -> dict[str, str]:
    """Read a repeated option of the form NAME=VALUE."""
    found: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            raise BadInput(f"{flag}: {setting[:80]!r} should be NAME=VALUE, such as {example}")
        if name in found:
            raise BadInput(f"{flag}: {name[:80]!r} is given twice")
        found[name] = value
    return found


def choose_dice(faces: str | None, seed: int | None) -> "Dice":
    from soterion.dice.notation import read_faces
    from soterion.dice.sources import SeededDice, SystemDice, TypedDice

    if faces is None:
        return SystemDice() if seed is None else SeededDice(seed)
    if seed is not None:
        raise BadInput("give --dice or --seed, not both")
    try:
        return TypedDice(read_faces(faces))
    except BadInput as fault:
        raise fault.at("--dice") from None
