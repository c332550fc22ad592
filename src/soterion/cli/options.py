"""Options that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from soterion.errors import BadInput

if TYPE_CHECKING:
    from soterion.dice.sources import Dice

# Name this parameter `as_json`: refusals are then reported as JSON too.
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Faces = Annotated[str | None, typer.Option("--dice", metavar="FACES", help="The faces of real dice, like 5,6,2.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same dice.")]
PackFiles = Annotated[
    list[Path] | None, typer.Option("--pack", metavar="FILE", help="A homebrew pack to lay over the book. Repeatable.")
]


def chosen_dice(faces: str | None, seed: int | None) -> "Dice":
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


def starting(incomplete: str, words: Iterable[str]) -> list[str]:
    """The words that a shell should offer."""
    return [word for word in dict.fromkeys(words) if word.startswith(incomplete)]
