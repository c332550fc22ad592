"""Running the web table."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.output import say

PORT = 8338
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", envvar="SOTERION_DATA", help="Where tables are kept. Default: your user folder."
    ),
]


def serve(
    data: DataFolder = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network take seats.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the Narrator's link in your browser.")] = True,
) -> None:
    """Run the web table, and print the Narrator's link."""
    import webbrowser
    from threading import Thread

    from soterion.web import server

    listener = server.listen(port, lan=lan)
    folder = server.open_folder(data)
    link = server.narrator_link(port)
    say("Soterion keeps its tables in ", str(folder))
    say("The Narrator's link: ", (link, "bold"))
    addresses = server.lan_addresses(port) if lan else []
    if lan:
        say("Players scan the code on a table's Seats page." if addresses else "This machine is on no network yet.")
    say("Press Ctrl-C to stop.")
    print(end="", flush=True)
    if browser:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    server.run(listener, addresses)
