"""`play`."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.options import AsJson, Seed
from soterion.cli.output import say, say_json
from soterion.errors import BadInput, Refusal


def play(
    scene: Annotated[Path, typer.Argument(metavar="SCENE", help="A TOML or JSON file of characters and actions.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a scene file, explaining every number.

    A refused action changes nothing, play goes on, and the exit status is 1.
    """
    from soterion.cli.breakdowns import show_characters, show_entry
    from soterion.game import Game
    from soterion.play.log import Entry

    game = Game.open(scene, seed=seed)
    # Played through before anything is printed, so that bad input never leaves half an answer.
    results: list[Entry | str] = []
    for number, action in enumerate(game.script, 1):
        try:
            results.append(game.play(action))
        except Refusal as refusal:
            results.append(str(refusal))
        except BadInput as fault:
            raise fault.at(f"{scene}: actions[{number}]") from None
    if as_json:
        played = [{"refused": each} if isinstance(each, str) else each.fields() for each in results]
        say_json({"results": played, "characters": {name: who.fields() for name, who in game.characters.items()}})
    else:
        if game.name:
            say((game.name, "bold underline"))
            say()
        for number, result in enumerate(results, 1):
            if isinstance(result, str):
                say((f"Action {number} is refused: ", "bold red"), result)
            else:
                show_entry(result)
            say()
        show_characters(game.characters.values())
    if any(isinstance(each, str) for each in results):
        raise typer.Exit(1)
