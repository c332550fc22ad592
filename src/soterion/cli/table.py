"""The `table` commands, which manage a data folder's tables. They also work while a server is running."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.options import AsJson, PackFiles
from soterion.cli.output import say, say_json
from soterion.cli.serve import PORT, DataFolder, Site, choose_site, open_data_folder
from soterion.errors import BadInput

LinkPort = Annotated[int, typer.Option("--port", metavar="N", help="The server's port, for the links.")]
Which = Annotated[str, typer.Argument(metavar="TABLE", help="The table's name or id.")]


def create(
    scene: Annotated[
        Path | None, typer.Argument(metavar="[SCENARIO]", help="A scenario file. Without one, the table starts empty.")
    ] = None,
    data: DataFolder = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="By default, the scenario's name.")] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Start from the starter adventure.")] = False,
    sample_fight: Annotated[
        bool, typer.Option("--sample-fight", help="Start from a sample fight on a painted map.")
    ] = False,
    margin_per_damage: Annotated[
        int | None, typer.Option(metavar="N", help="How deadly hits are (ruling F4): 1 is deadly, 2 gentler.")
    ] = None,
    packs: PackFiles = None,
    port: LinkPort = PORT,
    url: Site = None,
    as_json: AsJson = False,
) -> None:
    """Create a table, and print its Narrator's and players' links.

    A scenario's actions are played into the table's log.
    """
    from soterion.formats.files.scene import open_scene
    from soterion.packs.loading import book_with, example_pack, open_pack

    if sum(map(bool, (scene, demo, sample_fight))) > 1:
        raise BadInput("give only one of a scenario, --demo and --sample-fight")
    sample = "demo" if demo else "sample-fight" if sample_fight else None
    homebrew = [*([example_pack()] if sample else []), *map(open_pack, packs or ())]
    book = book_with(homebrew)
    start = open_scene(scene, book) if scene else None
    site = choose_site(url, port)
    with open_data_folder(data):
        from soterion.web.auth import seats, tokens
        from soterion.web.home import new_tables
        from soterion.web.storage import tables

        start, picture = new_tables.read_sample(sample, book) if sample else (start, None)
        start = start or new_tables.make_empty_scene(book)
        campaign = new_tables.start_table(start, name, margin_per_damage, homebrew, picture)
        narrator = tokens.issue(campaign)
        players = {who: tokens.issue(campaign, key) for who, key in seats.party(tables.load_campaign(campaign)).items()}
    if as_json:
        say_json({"id": campaign.id, "narrator_token": narrator, "seat_tokens": players})
        return
    say((campaign.name, "bold"), f" is table {campaign.id}. The last part of each link is its token for the API.")
    say(f"Narrator: {site}/narrator/{narrator}")
    for who, token in players.items():
        say(f"{who}: {site}/seat/{token}")


def list_(data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the tables. If one is damaged, say so and exit with status 1."""
    from soterion.cli.breakdowns import show_table

    with open_data_folder(data, make=False) as folder:
        from soterion.web.storage import table_list

        tables = table_list.list_tables()
    rows = [
        {"id": c.id, "name": c.name, "actions": c.played, "created": f"{c.created:%Y-%m-%d}"}
        | {"deleted": each.deleted, "problem": each.fault}
        for each, c in ((each, each.campaign) for each in tables)
    ]
    if as_json:
        say_json({"tables": rows})
    elif rows:
        cells = [[*list(row.values())[:4], row["problem"] or ("deleted" if row["deleted"] else "")] for row in rows]
        show_table(("Id", "Name", "Actions", "Since", ""), cells)
    else:
        say(f"There are no tables in {folder}")
    if any(each.fault for each in tables):
        raise typer.Exit(1)


def export(
    table: Which,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write, ending in .jsonl.")],
    data: DataFolder = None,
) -> None:
    """Write a whole table to one file. The file holds no links or tokens."""
    from soterion.documents import read_file, replace_file
    from soterion.formats.files.detect import check_replaceable

    with open_data_folder(data, make=False):
        from soterion.web.files import exports
        from soterion.web.storage import table_list

        heading = f'"{exports.KIND}"'.encode()
        check_replaceable(file, "an exported table", lambda old: heading in read_file(old, 100))
        replace_file(file, exports.export_table(table_list.find_by_name(table)))
    say(f"Wrote {file}")


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An exported table.")],
    data: DataFolder = None,
    port: LinkPort = PORT,
    url: Site = None,
    as_json: AsJson = False,
) -> None:
    """Import an exported table as a new one, and print its Narrator's link."""
    from soterion.rules.schema.fields import locating

    site = choose_site(url, port)
    with open_data_folder(data), locating(str(file)):
        from soterion.web.auth import tokens
        from soterion.web.files import exports

        try:
            with file.open("rb") as lines:
                campaign = exports.import_table_file(lines)
        except OSError as error:
            raise BadInput(f"cannot be read: {error.strerror}") from None
        token = tokens.issue(campaign)
    if as_json:
        say_json({"id": campaign.id, "narrator_token": token})
    else:
        say((campaign.name, "bold"), f" is table {campaign.id}, with {campaign.played:,} actions.")
        say(f"Narrator: {site}/narrator/{token}")


def link(
    table: Annotated[
        str | None,
        typer.Argument(metavar="[TABLE]", help="A table's name or id. Without one, the link opens every table."),
    ] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print this character's player link instead.")
    ] = None,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="Make the earlier links of the same kind stop working.")
    ] = False,
    data: DataFolder = None,
    port: LinkPort = PORT,
    url: Site = None,
    as_json: AsJson = False,
) -> None:
    """Print a new Narrator's link, as when one is lost."""
    from soterion.names import Index

    if seat and not table:
        raise BadInput("--seat: needs a table")
    site = choose_site(url, port)
    with open_data_folder(data, make=False):
        from soterion.web.auth import seats, tokens
        from soterion.web.storage import table_list, tables

        campaign = table_list.find_by_name(table) if table else None
        who = Index("seat", seats.party(tables.load_campaign(campaign))).find(seat) if seat and campaign else None
        if revoke:
            tokens.revoke(campaign, who)
        token = tokens.issue(campaign, who)
    address = f"{site}/{'seat' if who else 'narrator'}/{token}"
    say_json({"token": token, "link": address}) if as_json else say(address)


def _set_deleted(table: str, data: Path | None, deleted: bool) -> str:
    with open_data_folder(data, make=False):
        from soterion.web.storage import table_list

        table_list.set_deleted(campaign := table_list.find_by_name(table), deleted)
    return campaign.id


def delete(table: Which, data: DataFolder = None) -> None:
    """Delete a table. Nothing is erased, and `table restore` brings it back."""
    say(f"Deleted. To take it back: soterion table restore {_set_deleted(table, data, True)}")


def restore(table: Which, data: DataFolder = None) -> None:
    """Bring back a deleted table, with its links and seats."""
    say(f"Table {_set_deleted(table, data, False)} is open again.")


def erase(
    table: Which,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    data: DataFolder = None,
) -> None:
    """Erase a deleted table for good. Backups that were made earlier still hold it."""
    with open_data_folder(data, make=False):
        from soterion.web.storage import table_list

        table_list.require_deleted(campaign := table_list.find_by_name(table))
        if not yes:
            say(f"“{campaign.name}” is table {campaign.id}, with {campaign.played:,} actions.")
            typer.confirm("Erase it for good?", abort=True)
        table_list.erase(campaign.id)
    say(f"Table {campaign.id} is erased. Backups that were made earlier still hold it.")


def backup(data: DataFolder = None) -> None:
    """Back up all tables now. A running server does so every hour."""
    with open_data_folder(data, make=False):
        from soterion.web.server import backups

        made = (label := backups.fingerprint()) and backups.back_up(label)
    say(f"The tables are backed up in {made}" if made else "There are no tables to back up.")
