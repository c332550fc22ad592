"""The `play` command."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from soterion.cli.options import AsJson, PackFiles, Seed
from soterion.cli.output import complain, say, say_json
from soterion.errors import BadInput, Refusal

if TYPE_CHECKING:
    from soterion.game import Game
    from soterion.play.views.log import Entry


def play(
    scene: Annotated[Path, typer.Argument(metavar="SCENARIO", help="A TOML or JSON file of characters and actions.")],
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the final state as a scenario file.")] = None,
    choices: Annotated[
        bool, typer.Option("--choices", help="List what the fighter whose slot it is may do, with the odds.")
    ] = False,
    packs: PackFiles = None,
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Play a scenario file, explaining every number.

    A refused action changes nothing, play goes on, and the exit status is 1.
    """
    from soterion.game import Game

    game = Game.open(scene, packs=packs or (), seed=seed)
    # Played through and saved before anything is printed, so that bad input never leaves half an answer.
    results: list[Entry | str] = []
    for number, action in enumerate(game.script, 1):
        try:
            results.append(game.play(action))
        except Refusal as refusal:
            results.append(str(refusal))
        except BadInput as fault:
            raise fault.at(f"{scene}: actions[{number}]") from None
    if save:
        game.save(save)
    for name, lacks in game.missing.items():
        complain(f"{name}: kept, but unknown without its pack: {', '.join(lacks)}")
    if as_json:
        asked = {"choices": [each.fields() for each in game.choices()]} if choices else {}
        say_json(_build_json(game, results) | asked)
    else:
        _show(game, results, choices=choices)
        if save:
            say(f"Saved to {save}")
    if any(isinstance(each, str) for each in results):
        raise typer.Exit(1)


def _build_json(game: "Game", results: "list[Entry | str]") -> dict[str, Any]:
    from soterion.play.views.chests import describe_common

    return {
        "results": [{"refused": each} if isinstance(each, str) else each.fields() for each in results],
        "characters": {name: who.fields() for name, who in game.characters.items()},
        "clock": game.clock.model_dump(),
        "common": describe_common(game.common),
    } | ({"next": asdict(game.next)} if game.next else {})


def _show(game: "Game", results: "list[Entry | str]", *, choices: bool) -> None:
    from soterion.cli.breakdowns import describe_next_slot, show_characters, show_choices, show_entry, show_party

    if game.name:
        say((game.name, "bold underline"))
        say()
    for number, result in enumerate(results, 1):
        if isinstance(result, str):
            say((f"Action {number} is refused: ", "bold red"), result)
        else:
            show_entry(result)
            if awaited := result.facts.get("next"):
                say((f"  {describe_next_slot(awaited)}", "dim"))
        say()
    show_characters(game.characters.values())
    show_party(game.clock, game.common)
    if game.next or choices:
        say()
        say((describe_next_slot(asdict(game.next)), "bold") if game.next else "No fight is on, so anyone may act.")
    if choices and (found := game.choices()):
        show_choices(found)
