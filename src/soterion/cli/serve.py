"""The `serve` command, and the options that `table` shares with it."""

import os
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.output import complain, say
from soterion.errors import BadInput

PORT = 8338
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", envvar="SOTERION_DATA", help="Where tables are kept. Default: your user folder."
    ),
]
Site = Annotated[
    str | None,
    typer.Option(
        "--url", metavar="URL", envvar="SOTERION_URL", help="The public address, if an HTTPS proxy serves the site."
    ),
]


def choose_site(url: str | None, port: int) -> str:
    """Return the address that links start with. Call it before opening the data folder, since settings read it."""
    from soterion.web.server.run import check_site

    if not url:
        return f"http://127.0.0.1:{port}"
    os.environ["SOTERION_URL"] = check_site(url)
    return os.environ["SOTERION_URL"]


def open_data_folder(data: Path | None, *, make: bool = True) -> AbstractContextManager[Path]:
    from soterion.web.server.data_folder import data_folder

    return data_folder(data, make=make)


def _open_running_server(data: Path | None, port: int) -> bool:
    """If this data folder's server has the port, open it in the browser and return True."""
    import webbrowser

    from soterion.web.server import running
    from soterion.web.server.data_folder import find_data_folder

    if not running.is_serving(find_data_folder(data), port):
        return False
    with open_data_folder(data):
        from soterion.web.auth import tokens

        # Unlike `issue_host_key`, this ends no older key, so the running server's link stays good.
        tokens.renew_host_key(key := tokens.issue(None))
    link = f"http://127.0.0.1:{port}/narrator/{key}"
    say("Soterion is already running, and keeps the options that it was started with.")
    say("The Narrator's link: ", (link, "bold"))
    print(end="", flush=True)
    webbrowser.open(link)
    return True


def serve(
    data: DataFolder = None,
    port: Annotated[int, typer.Option(min=1, max=65535, metavar="N", help="The port to listen on.")] = PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network take seats.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the Narrator's link in your browser.")] = True,
    url: Site = None,
    tunnel: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of an HTTPS tunnel, for players who are elsewhere.")
    ] = None,
    workers: Annotated[int, typer.Option(min=1, max=64, metavar="N", help="How many processes answer requests.")] = 1,
) -> None:
    """Run the web table, and print the Narrator's link. With DATABASE_URL set, tables are kept in PostgreSQL."""
    import webbrowser
    from threading import Thread

    from soterion.web.server import network, run, running, threads

    if url and tunnel:
        raise BadInput("--tunnel: cannot be used with --url, whose address is the only way in")
    # The settings and each worker read these.
    os.environ["SOTERION_TUNNEL"] = run.check_site(tunnel, "--tunnel") if tunnel else ""
    os.environ["SOTERION_LAN_PORT"] = str(port) if lan and not url else ""
    site = choose_site(url, port)
    try:
        listener = run.listen(port, lan=lan)
    except BadInput as error:
        # A script or a service opens no browser, and must learn that its own server did not start.
        if url or not browser or "is in use" not in str(error):
            raise
        if _open_running_server(data, port):
            return
        holder = "another program, or a Soterion of another version or with other tables"
        raise BadInput(f"Port {port} is in use by {holder}. Close that and start again, or choose a --port.") from None
    with open_data_folder(data) as folder:
        from soterion.web.auth import tokens
        from soterion.web.storage import table_list

        threads.check_connections(1 if run.WINDOWS else workers)
        host_key = tokens.issue_host_key()
        link = f"{site}/narrator/{host_key}"
        for fault in filter(None, (each.fault for each in table_list.list_tables())):
            complain(fault)
    say("Soterion keeps its ", "backups" if os.environ.get("DATABASE_URL") else "tables", " in ", str(folder))
    say("The Narrator's link: ", (link, "bold"))
    addresses = [site] if url else []
    if lan:
        reached = url or network.list_lan_addresses(port)
        say("Players scan the code on a table's Seats page." if reached else "This machine is on no network yet.")
    if tunnel:
        say("A table's Seats page has the link for a player who comes through the tunnel.")
    if workers > 1 and run.WINDOWS:
        say("On Windows one process answers all requests, whatever --workers says.")
    say("Press Ctrl-C to stop.")
    print(end="", flush=True)
    if browser and not url:
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    running.record(port)
    run.run(listener, addresses, workers, host_key)
