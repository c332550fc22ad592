"""Looking after the tables in a data folder. These work while a server runs on it."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.options import AsJson, PackFiles
from soterion.cli.output import say, say_json
from soterion.cli.serve import PORT, DataFolder
from soterion.errors import BadInput

LinkPort = Annotated[int, typer.Option("--port", metavar="N", help="The server's port, for the links.")]


def create(
    scene: Annotated[
        Path | None, typer.Argument(metavar="[SCENE]", help="Without one, the table starts empty.")
    ] = None,
    data: DataFolder = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="By default, the scene's.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Start from the demo party.")] = False,
    margin_per_damage: Annotated[
        int | None, typer.Option(metavar="N", help="How deadly hits are (ruling F4): 1 is deadly, 2 gentler.")
    ] = None,
    packs: PackFiles = None,
    port: LinkPort = PORT,
    as_json: AsJson = False,
) -> None:
    """Start a table, and print the Narrator's and each seat's token. A scene's actions are played into its log."""
    from soterion.formats.scenes import open_scene
    from soterion.packs.loading import book_with, open_pack
    from soterion.web.server import open_folder

    if scene and demo:
        raise BadInput("give a scene or --demo, not both")
    homebrew = [open_pack(path) for path in packs or ()]
    book = book_with(homebrew)
    start = open_scene(scene, book) if scene else None
    open_folder(data)
    from soterion.web import founding, keys, seats, store

    start = start or (founding.demo_scene if demo else founding.empty_scene)(book)
    campaign = founding.found(start, name, margin_per_damage, homebrew)
    narrator = keys.issue(campaign)
    players = {who: keys.issue(campaign, who) for who in seats.seats(store.open_table(campaign.id))}
    if as_json:
        say_json({"id": campaign.id, "narrator_token": narrator, "seat_tokens": players})
        return
    say((campaign.name, "bold"), f" is table {campaign.id}. The last part of each link is its token for the API.")
    say(f"Narrator: http://127.0.0.1:{port}/narrator/{narrator}")
    for who, token in players.items():
        say(f"{who}: http://127.0.0.1:{port}/seat/{token}")
