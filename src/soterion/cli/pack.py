"""The `pack check` command."""

from pathlib import Path
from typing import Annotated

import typer

from soterion.cli.options import AsJson, PackFiles
from soterion.cli.output import say, say_json
from soterion.errors import BadInput


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack, in TOML or JSON.")],
    packs: PackFiles = None,
    as_json: AsJson = False,
) -> None:
    """Find a pack's mistakes, or say what it adds and overrides. Give the packs that it builds on with --pack."""
    from soterion.documents import read_document
    from soterion.formats.files.detect import kind_of
    from soterion.packs.loading import book_with, find_mistakes, open_pack, read_pack
    from soterion.packs.merging import SECTIONS
    from soterion.rules.schema.fields import locating

    beneath = [open_pack(path) for path in packs or ()]
    before = book_with(beneath)
    with locating(str(file)):
        data = read_document(file)
    if problems := find_mistakes(data, str(file), beneath):
        if kind_of(data) == "scenario":
            raise BadInput(f"{file}: is a scenario, and a pack is wanted here")
        try:
            read_pack(data, str(file))
        except BadInput:  # not even its outline can be read
            raise BadInput("\n".join(problems)) from None
        if as_json:
            say_json({"problems": problems})
        for problem in () if as_json else problems:
            say((problem, "red"))
        raise typer.Exit(1)
    pack = read_pack(data, str(file))
    after = book_with([*beneath, pack])
    entries = ((section, key, each) for section in SECTIONS for key, each in getattr(after, section).items())
    touched = [(section, key) for section, key, each in entries if each.pack == pack.name]
    adds = [f"{section}.{key}" for section, key in touched if key not in getattr(before, section)]
    overrides = [f"{section}.{key}" for section, key in touched if key in getattr(before, section)]
    overrides += [f"rulings.{name}" for name, now in after.rulings if now != getattr(before.rulings, name)]
    if as_json:
        say_json({"problems": [], "name": pack.name, "adds": adds, "overrides": overrides})
        return
    say((f"{pack.name} has no mistakes.", "green"))
    for verb, keys in (("Adds", adds), ("Overrides", overrides)):
        if keys:
            say(f"{verb} {', '.join(keys)}")
